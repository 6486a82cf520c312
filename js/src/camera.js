import { Block } from './block.js';
import { badValue, constantOf, namesOf } from './checks.js';
import { clockAddress } from './clock.js';
import { Controller } from './controller.js';
import { check, core, f64, io, u32 } from './core.js';
import { CAMERA, CHASE_MODES, FILTER, FOOTSTEPS, IO } from './generated/layout.js';
import { fieldsOf, makeTuning } from './tuning.js';
import { Quat, readPose, Vec3 } from './vectors.js';

/** @import { Clock } from './clock.js' */
/** @import { CameraTuning } from './generated/tunings.js' */
/** @import { Quaternion, Vector } from './vectors.js' */

const FOOTSTEP_NAMES = namesOf(FOOTSTEPS);

/** @param {Controller} target */
function motionOf(target) {
    if (!(target instanceof Controller)) throw badValue('a camera needs a controller to follow');
    return target._block.address + target._motionOffset;
}

/**
 * Makes the camera collide with the same layers as its target, but not with the target itself.
 * @param {Controller} target
 */
function writeFilter(target) {
    const at = io + IO.filter;
    const own = target._block.address + target._filterOffset;
    core.default_filter();
    u32[(at + FILTER.mask) >> 2] = u32[(own + FILTER.mask) >> 2];
    u32[(at + FILTER.ignore) >> 2] = target._body === null ? 0 : target._body.id;
}

/**
 * Holds the player's look direction and the pose to draw from. Call one of `firstPerson`, `orbit` and `chase`
 * once a frame, after the ticks, and copy `position` and `quaternion` to your renderer's camera.
 */
export class Camera {
    /** @readonly @type {CameraTuning} */
    tuning;
    /** The look's yaw about up, in radians. Turning right lowers the yaw. Copy it to the command. */
    yaw = 0;
    /** The look's pitch in radians, positive up, and within 89° of horizontal. */
    pitch = 0;
    /** @readonly @type {Vector} */
    position = new Vec3();
    /**
     * The camera's rotation. The camera looks along its own -Z, as a three.js camera does.
     * @readonly @type {Quaternion}
     */
    quaternion = new Quat();

    #block = Block.collected(CAMERA.sizeOf, 'this camera');

    /** @param {Partial<CameraTuning>} [tuning] Changes to the default tuning. */
    constructor(tuning) {
        this.tuning = makeTuning('camera', this.#block, CAMERA.tuning, tuning);
    }

    /** Lists every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('camera');
    }

    /**
     * The foot that came down in this frame, or null.
     * @returns {keyof typeof FOOTSTEPS | null}
     */
    get footstep() {
        return FOOTSTEP_NAMES[u32[(this.#block.address + CAMERA.footstep) >> 2]] ?? null;
    }

    /**
     * Turns the look by the mouse.
     * @param {number} right The mouse's movement to the right, in pixels.
     * @param {number} down The mouse's movement down, in pixels.
     */
    turn(right, down) {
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
        const motion = motionOf(target);
        this.#loadView(core.camera_first_person(this.#storeLook(), motion, clockAddress(clock)));
    }

    /**
     * Places a third-person camera behind the target along the look, and never inside the level.
     * @param {Controller} target
     * @param {Clock} clock
     */
    orbit(target, clock) {
        const motion = motionOf(target);
        const world = target.world._address;
        writeFilter(target);
        this.#loadView(core.camera_orbit(this.#storeLook(), motion, clockAddress(clock), world));
    }

    /**
     * Places a chase camera for a car. The camera follows the car's heading and ignores the look.
     * @param {Controller} target
     * @param {Clock} clock
     * @param {keyof typeof CHASE_MODES} [mode]
     */
    chase(target, clock, mode = 'chase') {
        const motion = motionOf(target);
        const world = target.world._address;
        const view = constantOf(CHASE_MODES, mode, 'a chase mode');
        writeFilter(target);
        this.#loadView(core.camera_chase(this.#storeLook(), motion, clockAddress(clock), world, view));
    }

    /** Copies the yaw and the pitch to the core, and returns the camera's address. */
    #storeLook() {
        const address = this.#block.address;
        f64[(address + CAMERA.yaw) >> 3] = this.yaw;
        f64[(address + CAMERA.pitch) >> 3] = this.pitch;
        return address;
    }

    /** @param {number} code */
    #loadLook(code) {
        check(code);
        this.yaw = f64[(this.#block.address + CAMERA.yaw) >> 3];
        this.pitch = f64[(this.#block.address + CAMERA.pitch) >> 3];
    }

    /** @param {number} code */
    #loadView(code) {
        check(code);
        readPose(this, this.#block.address + CAMERA.pose);
    }
}
