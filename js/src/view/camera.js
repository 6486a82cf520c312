import { Controller } from '../controllers/controller.js';
import { Block } from '../core/block.js';
import { badValue, checkArguments, constantOf } from '../core/checks.js';
import { check, core, f64, io, u32, u8 } from '../core/core.js';
import { fieldsOf, makeTuning } from '../core/tuning.js';
import { Quat, readPose, Vec3 } from '../core/vectors.js';
import {
    CAMERA_BLOCK,
    CHASE_MODE,
    FOLLOW_CAMERA,
    FOOTSTEP_NAMES,
    IO,
    LOOK,
    VIEW,
} from '../generated/layout.js';
import { clockAddress } from './clock.js';
import { writeSubject } from './subject.js';

/** @import { Quaternion, Vector } from '../core/vectors.js' */
/** @import { FOOTSTEP } from '../generated/layout.js' */
/** @import { CameraTuning } from '../generated/tunings.js' */
/** @import { Clock } from './clock.js' */

const FOLLOW = CAMERA_BLOCK.follow;
const YAW = FOLLOW + FOLLOW_CAMERA.look + LOOK.yaw;
const PITCH = FOLLOW + FOLLOW_CAMERA.look + LOOK.pitch;

/** @param {Controller} target */
function motionOf(target) {
    if (!(target instanceof Controller)) throw badValue('a camera needs a controller to follow');
    return target._shownMotion;
}

/**
 * Holds the player's look direction and the pose to draw from. Call one of `firstPerson`, `orbit`, `follow`
 * and `chase` once a frame, after the ticks, and copy `position` and `quaternion` to your renderer's camera.
 */
export class Camera {
    /** @readonly @type {CameraTuning} */
    tuning;
    /** The look's yaw about up, in radians. Turning right lowers the yaw. Copy it to the command. */
    yaw = 0;
    /** The look's pitch in radians, positive up, and within 89° of horizontal. */
    pitch = 0;
    /** Multiplies the follow camera's distance. The camera eases to a new value. */
    zoom = 1;
    /** @readonly @type {Vector} */
    position = new Vec3();
    /**
     * The camera's rotation. The camera looks along its own -Z, as a three.js camera does.
     * @readonly @type {Quaternion}
     */
    quaternion = new Quat();

    /** @internal Whether the last view was the follow camera's, whose pitch does not steer the character. */
    _isFollowing = false;
    #block = Block.collected(CAMERA_BLOCK.sizeOf, 'this camera');

    /** @param {Partial<CameraTuning>} [tuning] Changes to the default tuning. */
    constructor(tuning) {
        checkArguments(arguments.length, 1, 'new Camera');
        this.tuning = makeTuning('camera', this.#block, CAMERA_BLOCK.tuning, tuning);
        core.camera_start(this.#block.address);
    }

    /** Lists every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('camera');
    }

    /**
     * The foot that came down in this frame, or null.
     * @returns {keyof typeof FOOTSTEP | null}
     */
    get footstep() {
        return FOOTSTEP_NAMES[u32[(this.#block.address + CAMERA_BLOCK.view + VIEW.footstep) >> 2]] ?? null;
    }

    /**
     * Turns the look by the mouse.
     * @param {number} right The mouse's movement to the right, in pixels.
     * @param {number} down The mouse's movement down, in pixels.
     */
    turn(right, down) {
        checkArguments(arguments.length, 2, 'turn');
        f64[(io + IO.right) >> 3] = right;
        f64[(io + IO.up) >> 3] = -down;
        this.#loadLook(core.camera_turn(this.#storeLook()));
    }

    /**
     * Turns the look by a stick that is held for a frame.
     * @param {number} right The stick's right axis, from -1 to 1.
     * @param {number} up The stick's up axis, from -1 to 1.
     * @param {number} frameSeconds
     */
    steer(right, up, frameSeconds) {
        f64[(io + IO.right) >> 3] = right;
        f64[(io + IO.up) >> 3] = up;
        f64[(io + IO.seconds) >> 3] = frameSeconds;
        this.#loadLook(core.camera_steer(this.#storeLook()));
    }

    /**
     * Places the camera at the target's eyes, with step smoothing and head bob.
     * @param {Controller} target
     * @param {Clock} clock
     */
    firstPerson(target, clock) {
        checkArguments(arguments.length, 2, 'firstPerson');
        const motion = motionOf(target);
        this.#loadView(core.camera_first_person(this.#storeLook(), motion, clockAddress(clock)));
    }

    /**
     * Places a third-person camera behind the target along the look, and never inside the level.
     * @param {Controller} target
     * @param {Clock} clock
     */
    orbit(target, clock) {
        checkArguments(arguments.length, 2, 'orbit');
        const motion = motionOf(target);
        const world = target.world._address;
        target._writeFilter();
        this.#loadView(core.camera_orbit(this.#storeLook(), motion, clockAddress(clock), world));
    }

    /**
     * Places a third-person camera with a shoulder offset, lag, zoom and recentring. Await `Figure.init()`
     * first.
     * @param {Controller} target A walker or a hover character.
     * @param {Clock} clock
     */
    follow(target, clock) {
        checkArguments(arguments.length, 2, 'follow');
        writeSubject(target);
        target._writeFilter();
        const address = this.#storeLook();
        f64[(address + FOLLOW + FOLLOW_CAMERA.zoom) >> 3] = this.zoom;
        const code = core.figure_follow(address, clockAddress(clock), target.world._address);
        this.#loadLook(code);
        this.#loadView(code);
        this._isFollowing = true;
    }

    /** Swings the follow camera behind its target, until it is there or the player turns the look. */
    recentre() {
        u8[this.#block.address + FOLLOW + FOLLOW_CAMERA.isRecentring] = 1;
    }

    /**
     * Places a chase camera for a car. The camera follows the car's heading and ignores the look.
     * @param {Controller} target
     * @param {Clock} clock
     * @param {keyof typeof CHASE_MODE} [mode]
     */
    chase(target, clock, mode = 'chase') {
        checkArguments(arguments.length, 3, 'chase');
        const motion = motionOf(target);
        const world = target.world._address;
        const view = constantOf(CHASE_MODE, mode, 'a chase mode');
        target._writeFilter();
        this.#loadView(core.camera_chase(this.#storeLook(), motion, clockAddress(clock), world, view));
    }

    /** Copies the yaw and the pitch to the core, and returns the camera's address. */
    #storeLook() {
        const address = this.#block.address;
        f64[(address + YAW) >> 3] = this.yaw;
        f64[(address + PITCH) >> 3] = this.pitch;
        return address;
    }

    /** @param {number} code */
    #loadLook(code) {
        check(code);
        this.yaw = f64[(this.#block.address + YAW) >> 3];
        this.pitch = f64[(this.#block.address + PITCH) >> 3];
    }

    /** @param {number} code */
    #loadView(code) {
        check(code);
        readPose(this, this.#block.address + CAMERA_BLOCK.view + VIEW.pose);
        this._isFollowing = false;
    }
}
