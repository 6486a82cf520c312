import { badValue, constantOf, namesOf } from './checks.js';
import { clockAddress } from './clock.js';
import { Controller } from './controller.js';
import { check, core, f64, io, u32, u8 } from './core.js';
import { ContactRecord } from './records.js';
import { ARC, HALTS, IO, LIMITS, RIG, VERDICTS } from './generated/layout.js';
import { initPart } from './init.js';
import { fieldsOf } from './tuning.js';
import { PoseRecord, readPose, readVector, Vec3, writeVector } from './vectors.js';
import { writable } from './writable.js';
import { XrCommand } from './xr-command.js';

/** @import { Clock } from './clock.js' */
/** @import { SpawnOptions } from './controller.js' */
/** @import { Contact } from './records.js' */
/** @import { XrTuning } from './generated/tunings.js' */
/** @import { Pose, Vector } from './vectors.js' */
/** @import { World } from './world.js' */

/**
 * The room's pose in the world: make the XR camera and the hands its children. `fade` darkens all
 * of the picture and `vignette` its edges, each from 0 to 1.
 * @typedef {Pose & { readonly fade: number, readonly vignette: number }} XrView
 */

/**
 * A teleport's arc, in the world.
 * @typedef {object} Arc
 * @property {keyof typeof VERDICTS} verdict
 * @property {Float64Array} points The x, y and z of each point.
 * @property {number} pointCount The number of points in use.
 * @property {Vector} feet The landing position, if the verdict is `'canLand'`.
 * @property {Vector} facing The horizontal direction that the player will face after landing.
 */

/** @type {import('./controller.js').ControllerType<XrCommand>} */
const TYPE = {
    section: 'xr', title: 'rig', bodyKind: 'character', layout: RIG, Command: XrCommand,
};
const VERDICT_NAMES = namesOf(VERDICTS);

class ViewRecord extends PoseRecord {
    fade = 0;
    vignette = 0;
}

class ArcRecord {
    /** @type {keyof typeof VERDICTS} */
    verdict = 'noAim';
    points = new Float64Array(3 * LIMITS.arcPoints);
    pointCount = 0;
    feet = new Vec3();
    facing = new Vec3();
}

/**
 * Locomotion for a headset: sticks, turning, walking in the room, teleporting and comfort.
 * @extends {Controller<XrTuning, XrCommand>}
 */
export class XrRig extends Controller {
    /**
     * The velocity in m/s, without walking in the room or any moving platform's velocity.
     * @readonly @type {Vector}
     */
    velocity = this._velocity;
    /**
     * The room's rotation about up, in radians from -π to π.
     * @readonly @type {number}
     */
    yaw = 0;

    #obstacle = new ContactRecord();
    #view = new ViewRecord();
    #arc = new ArcRecord();

    /**
     * @param {World} world
     * @param {SpawnOptions<XrTuning>} [options]
     */
    constructor(world, options = {}) {
        super(TYPE, world, options);
        this._refresh();
    }

    /**
     * Loads this controller's code, and calls the package's `init`. Await this before making a rig.
     * @param {import('./init.js').WasmSource} [source] The default is the file beside this module.
     */
    static init(source = new URL('./tread-xr.wasm', import.meta.url)) {
        return initPart('xr', source);
    }

    /** Lists every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('xr');
    }

    /** The height of the room's floor above the feet, in m. Calibration sets the lift, and so may you. */
    get lift() {
        return f64[(this._block.address + RIG.lift) >> 3];
    }

    set lift(metres) {
        if (!Number.isFinite(metres)) throw badValue('lift must be a finite number');
        f64[(this._block.address + RIG.lift) >> 3] = metres;
    }

    /** Whether to draw the arc that `aim` gives. */
    get isAiming() {
        return u8[this._block.address + RIG.isAiming] !== 0;
    }

    /**
     * The last wall or ceiling that the controller hit in the last tick, or null. The object is reused.
     * @returns {Readonly<Contact> | null}
     */
    get obstacle() {
        return this.#obstacle.read(this.world, this._block.address + RIG.obstacle);
    }

    /**
     * Returns whether the rig ignored the sticks in the last tick.
     * @param {keyof typeof HALTS} [reason] The reason to ask about. The default is any reason.
     */
    isHalted(reason) {
        const mask = reason === undefined ? ~0 : constantOf(HALTS, reason, 'a reason to halt');
        return (u32[(this._block.address + RIG.halts) >> 2] & mask) !== 0;
    }

    /** Call this after restoring a saved game, so that no button counts as pressed. A rollback must not. */
    resume() {
        check(core.xr_resume(this._block.address));
    }

    /**
     * Puts the feet somewhere else, with the head over them.
     * @param {Vector} position
     * @param {number} [yaw] The default is the current yaw.
     */
    teleport(position, yaw = this.yaw) {
        writeVector(io + IO.vector, position, 'position');
        f64[(io + IO.angle) >> 3] = yaw;
        check(core.xr_teleport(this._block.address));
        this._refresh();
    }

    /**
     * Returns the teleport that releasing the button would make now. The object is reused.
     * @returns {Readonly<Arc>}
     */
    aim() {
        this.command._store();
        check(core.xr_aim(this._block.address));
        const at = this._block.address + RIG.arc;
        const arc = this.#arc;
        arc.verdict = VERDICT_NAMES[u32[(at + ARC.verdict) >> 2]];
        arc.pointCount = u32[(at + ARC.pointCount) >> 2];
        const first = (at + ARC.points) >> 3;
        for (let i = 0; i < 3 * arc.pointCount; i++) arc.points[i] = f64[first + i];
        readVector(arc.feet, at + ARC.feet);
        readVector(arc.facing, at + ARC.facing);
        return arc;
    }

    /**
     * Returns the room's pose to draw. Call this once a frame, after the ticks. The object is reused.
     * @param {Clock} clock
     * @returns {XrView}
     */
    view(clock) {
        const address = this._block.address;
        this.command._store();
        check(core.xr_view(address, clockAddress(clock)));
        readPose(this.#view, address + RIG.origin);
        this.#view.fade = f64[(address + RIG.fade) >> 3];
        this.#view.vignette = f64[(address + RIG.vignette) >> 3];
        return this.#view;
    }

    /** @internal */
    _refresh() {
        const address = this._block.address;
        super._refresh();
        writable(this).yaw = f64[(address + RIG.yaw) >> 3];
    }
}
