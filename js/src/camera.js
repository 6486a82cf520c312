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
 * Makes the camera see what its target does, but not the target itself.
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
 * Where the player looks, and where to draw from. Call one of `firstPerson`, `orbit` and `chase`
 * once a frame, after the ticks, and copy `position` and `quaternion` to your renderer's camera.
 */
export class Camera {
    /** @readonly @type {CameraTuning} */
    tuning;
    /** Radians about up; turning right lowers it. Copy it to the command. */
    yaw = 0;
    /** Radians, positive up, within 89° of level. */
    pitch = 0;
    /** @readonly @type {Vector} */
    position = new Vec3();
    /**
     * It looks along its own -Z, as a three.js camera does.
     * @readonly @type {Quaternion}
     */
    quaternion = new Quat();

    #block = Block.collected(CAMERA.sizeOf, 'this camera');

    /** @param {Partial<CameraTuning>} [tuning] Changes to the default tuning. */
    constructor(tuning) {
        this.tuning = makeTuning('camera', this.#block, CAMERA.tuning, tuning);
    }

    /** Every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('camera');
    }

    /**
     * The foot that came down in this frame.
     * @returns {keyof typeof FOOTSTEPS | null}
     */
    get footstep() {
        return FOOTSTEP_NAMES[u32[(this.#block.address + CAMERA.footstep) >> 2]] ?? null;
    }

    /**
     * Turns the look by the mouse.
     * @param {number} right Pixels.
     * @param {number} down Pixels.
     */
    turn(right, down) {
        f64[(io + IO.right) >> 3] = right;
        f64[(io + IO.up) >> 3] = -down;
        this.#takeLook(core.camera_turn(this.#withLook()));
    }

    /**
     * Turns the look by a stick that is held for a frame.
     * @param {number} right From -1 to 1.
     * @param {number} up From -1 to 1.
     * @param {number} frameSeconds
     */
    steer(right, up, frameSeconds) {
        f64[(io + IO.right) >> 3] = right;
        f64[(io + IO.up) >> 3] = up;
        f64[(io + IO.seconds) >> 3] = frameSeconds;
        this.#takeLook(core.camera_steer(this.#withLook()));
    }

    /**
     * From the eyes, with steps smoothed and the head bobbing.
     * @param {Controller} target
     * @param {Clock} clock
     */
    firstPerson(target, clock) {
        const motion = motionOf(target);
        this.#show(core.camera_first_person(this.#withLook(), motion, clockAddress(clock)));
    }

    /**
     * From behind the look, and never inside the level.
     * @param {Controller} target
     * @param {Clock} clock
     */
    orbit(target, clock) {
        const motion = motionOf(target);
        const world = target.world._address;
        writeFilter(target);
        this.#show(core.camera_orbit(this.#withLook(), motion, clockAddress(clock), world));
    }

    /**
     * For a car. It swings round by itself, and takes no notice of the look.
     * @param {Controller} target
     * @param {Clock} clock
     * @param {keyof typeof CHASE_MODES} [mode]
     */
    chase(target, clock, mode = 'chase') {
        const motion = motionOf(target);
        const world = target.world._address;
        const view = constantOf(CHASE_MODES, mode, 'a chase mode');
        writeFilter(target);
        this.#show(core.camera_chase(this.#withLook(), motion, clockAddress(clock), world, view));
    }

    /** Its address, once the core has the look. */
    #withLook() {
        const address = this.#block.address;
        f64[(address + CAMERA.yaw) >> 3] = this.yaw;
        f64[(address + CAMERA.pitch) >> 3] = this.pitch;
        return address;
    }

    /** @param {number} code */
    #takeLook(code) {
        check(code);
        this.yaw = f64[(this.#block.address + CAMERA.yaw) >> 3];
        this.pitch = f64[(this.#block.address + CAMERA.pitch) >> 3];
    }

    /** @param {number} code */
    #show(code) {
        check(code);
        readPose(this, this.#block.address + CAMERA.pose);
    }
}
