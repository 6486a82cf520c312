import { badValue, checkArguments, constantOf } from '../core/checks.js';
import { check, core, f64, io, u32 } from '../core/core.js';
import { initPart } from '../core/init.js';
import { fieldsOf } from '../core/tuning.js';
import { writeVector } from '../core/vectors.js';
import { XrCommand } from '../generated/commands.js';
import { IO, XR, XR_BLOCK, XR_HALT } from '../generated/layout.js';
import { XrArc, XrView } from '../generated/records.js';
import { XrState } from '../generated/states.js';
import { clockAddress } from '../view/clock.js';
import { withMover } from './layouts.js';

/** @import { Vector } from '../core/vectors.js' */
/** @import { XrTuning } from '../generated/tunings.js' */
/** @import { Clock } from '../view/clock.js' */
/** @import { World } from '../world/world.js' */
/** @import { SpawnOptions } from './controller.js' */

/** @type {import('./controller.js').ControllerType<XrCommand>} */
const TYPE = {
    section: 'xr', title: 'rig', bodyKind: 'character', layout: XR_BLOCK, state: withMover(XR),
    Command: XrCommand,
};

/** Locomotion for a headset: sticks, turning, walking in the room, teleporting, climbing and comfort. */
export class XrRig extends XrState {
    #view = new XrView();
    #arc = new XrArc();

    /**
     * @param {World} world
     * @param {Omit<SpawnOptions<XrTuning>, 'report'>} [options]
     */
    constructor(world, options = {}) {
        checkArguments(arguments.length, 2, 'new XrRig');
        super(TYPE, world, options);
    }

    /**
     * Loads this controller's code, and calls the package's `init`. Await this before making a rig.
     * @param {import('../core/init.js').WasmSource} [source] The default is the package's `tread-xr.wasm`.
     */
    static init(source) {
        return initPart('xr', source, {
            file: () => new URL('../tread-xr.wasm', import.meta.url),
            embedded: () => import('../generated/embedded/tread-xr.js'),
        });
    }

    /** Lists every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('xr');
    }

    /** The height of the room's floor above the feet, in m. Calibration sets the lift, and so may you. */
    get lift() {
        return f64[(this._address + XR.lift) >> 3];
    }

    set lift(metres) {
        if (!Number.isFinite(metres)) throw badValue('lift must be a finite number');
        f64[(this._address + XR.lift) >> 3] = metres;
    }

    /**
     * Returns whether the rig ignored the sticks in the last tick.
     * @param {keyof typeof XR_HALT} [reason] The reason to ask about. The default is any reason.
     */
    isHalted(reason) {
        const mask = reason === undefined ? ~0 : constantOf(XR_HALT, reason, 'a reason to halt');
        return (u32[(this._address + XR.halts) >> 2] & mask) !== 0;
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
        checkArguments(arguments.length, 2, 'teleport');
        writeVector(io + IO.vector, position, 'position');
        f64[(io + IO.angle) >> 3] = yaw;
        check(core.xr_teleport(this._block.address));
        this._refresh();
    }

    /**
     * Returns the teleport that releasing the button would make now. The object is reused.
     * @returns {XrArc}
     */
    aim() {
        this.command._store();
        check(core.xr_aim(this._block.address));
        return this.#arc._read(this.world, this._block.address + XR_BLOCK.arc);
    }

    /**
     * Returns the room's pose to draw. Call this once a frame, after the ticks. The object is reused.
     * @param {Clock} clock
     * @returns {XrView}
     */
    view(clock) {
        checkArguments(arguments.length, 1, 'view');
        const address = this._block.address;
        this.command._store();
        check(core.xr_view(address, clockAddress(clock)));
        return this.#view._read(this.world, address + XR_BLOCK.view);
    }
}
