// Smooths what a networked game draws. From an `update` to the controller's next step, `poseAt`, cameras,
// figures and a car's `view` all show the smoothed motion. The controller's state does not change.
import { badValue, checkArguments, checkInteger, checkOptions } from '../core/checks.js';
import { check, core, u8 } from '../core/core.js';
import { initPart } from '../core/init.js';
import { CORRECTION_BLOCK, MOTION, REMOTE } from '../generated/layout.js';
import { CorrectionState, RemoteState } from '../generated/states.js';
import { clockAddress } from './clock.js';

/** @import { Controller } from '../controllers/controller.js' */
/** @import { WasmSource } from '../core/init.js' */
/** @import { Clock } from './clock.js' */

/** @param {WasmSource} [source] */
function initSmoothing(source) {
    return initPart('smoothing', source, {
        file: () => new URL('../tread-smoothing.wasm', import.meta.url),
        embedded: () => import('../generated/embedded/tread-smoothing.js'),
    });
}

/** Hides the visible jump when a rollback moves a predicted controller. */
export class Correction extends CorrectionState {
    /**
     * @param {Controller} target
     * @param {{ rate?: number, largest?: number }} [options]
     */
    constructor(target, options = {}) {
        checkArguments(arguments.length, 2, 'new Correction');
        checkOptions(options, ['rate', 'largest'], "a correction's options");
        super(target, CORRECTION_BLOCK.sizeOf, 'correction');
        core.smoothing_start_correction(this._address);
        Object.assign(this, options);
    }

    /**
     * Loads the code of `Correction` and `Remote`, and calls the package's `init`.
     * @param {WasmSource} [source] The default is the package's `tread-smoothing.wasm`.
     */
    static init(source) {
        return initSmoothing(source);
    }

    /**
     * Runs a rollback, and starts hiding the distance by which it moved the controller.
     * @param {Clock} clock
     * @param {() => void} rollBack Restores the server's state, and replays the commands that came after it.
     */
    reconcile(clock, rollBack) {
        checkArguments(arguments.length, 2, 'reconcile');
        if (typeof rollBack !== 'function') throw badValue('rollBack must be a function');
        const clockAt = clockAddress(clock);
        const motion = this.target._motion;
        u8.copyWithin(this._address + CORRECTION_BLOCK.predicted, motion, motion + MOTION.sizeOf);
        rollBack();
        check(core.smoothing_correct(this._address, this.target._motion, clockAt));
    }

    /**
     * Fades the hidden error. Call this once a frame, after the ticks and before the views.
     * @param {Clock} clock
     */
    update(clock) {
        checkArguments(arguments.length, 1, 'update');
        const { _motion, _block } = this.target;
        check(core.smoothing_show_corrected(this._address, _motion, clockAddress(clock), _block.address));
        this.target._isSmoothed = true;
    }
}

/** Shows another player a little in the past, interpolated between the snapshots that have arrived. */
export class Remote extends RemoteState {
    #hasSnapshot = false;

    /**
     * @param {Controller} target A controller that stands for the player, and that you never step.
     * @param {{ delay?: number }} [options]
     */
    constructor(target, options = {}) {
        checkArguments(arguments.length, 2, 'new Remote');
        checkOptions(options, ['delay'], "a remote player's options");
        super(target, REMOTE.sizeOf, 'remote player');
        core.smoothing_start_remote(this._address);
        Object.assign(this, options);
    }

    /**
     * Loads the code of `Correction` and `Remote`, and calls the package's `init`.
     * @param {WasmSource} [source] The default is the package's `tread-smoothing.wasm`.
     */
    static init(source) {
        return initSmoothing(source);
    }

    /**
     * Restores a snapshot to the controller, and queues its motion. Snapshots may be late, doubled or lost.
     * @param {number} tick The sender's tick after which the state was saved.
     * @param {Uint8Array} bytes
     */
    add(tick, bytes) {
        checkArguments(arguments.length, 2, 'add');
        checkInteger(tick, 'tick', 0, 0xffffffff);
        this.target.restore(bytes);
        check(core.smoothing_add_snapshot(this._address, tick, this.target._motion));
        this.#hasSnapshot = true;
    }

    /**
     * Advances the playback. Call this once a frame, before the views.
     * @param {Clock} clock
     */
    update(clock) {
        checkArguments(arguments.length, 1, 'update');
        const clockAt = clockAddress(clock);
        if (!this.#hasSnapshot) return;
        check(core.smoothing_show_remote(this._address, clockAt, this.target._block.address));
        this.target._isSmoothed = true;
    }
}
