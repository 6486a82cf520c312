import { checkArguments } from '../core/checks.js';
import { check, core } from '../core/core.js';
import { initPart } from '../core/init.js';
import { fieldsOf } from '../core/tuning.js';
import { writeDirection } from '../core/vectors.js';
import { WalkerCommand } from '../generated/commands.js';
import { HOVER, HOVER_BLOCK } from '../generated/layout.js';
import { HoverState } from '../generated/states.js';
import { face } from './facing.js';

/** @import { Vector } from '../core/vectors.js' */
/** @import { HoverTuning } from '../generated/tunings.js' */
/** @import { Body } from '../world/body.js' */
/** @import { World } from '../world/world.js' */
/** @import { SpawnOptions } from './controller.js' */

/** @type {import('./controller.js').ControllerType<WalkerCommand>} */
const TYPE = {
    section: 'hover', title: 'hover', bodyKind: 'loose', layout: HOVER_BLOCK, state: HOVER,
    Command: WalkerCommand,
};

/** A physics-driven character controller: a floating capsule in your engine, moved only by forces. */
export class Hover extends HoverState {
    /**
     * @param {World} world
     * @param {Omit<SpawnOptions<HoverTuning>, 'solid'>} [options]
     */
    constructor(world, options = {}) {
        checkArguments(arguments.length, 2, 'new Hover');
        super(TYPE, world, options);
        face(this.command, options.yaw);
    }

    /**
     * Loads this controller's code, and calls the package's `init`. Await this before making a hover.
     * @param {import('../core/init.js').WasmSource} [source] The default is the package's `tread-hover.wasm`.
     */
    static init(source) {
        return initPart('hover', source, {
            file: () => new URL('../tread-hover.wasm', import.meta.url),
            embedded: () => import('../generated/embedded/tread-hover.js'),
        });
    }

    /** Lists every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('hover');
    }

    /**
     * The character's capsule, as a dynamic body. Make a capsule in your engine at this body's first pose,
     * with the tuning's size and mass and with no friction or damping. Then keep this body up to date.
     */
    get body() {
        return /** @type {Body} */ (this._body);
    }

    /**
     * How the character really moved in the engine's last step, and what it touches. This needs the option
     * `report`. The object is reused.
     * @returns {import('../generated/records.js').Report}
     */
    get report() {
        return this._readReport();
    }

    /**
     * Sets the up direction outside gravity volumes. It must be against the engine's gravity.
     * @param {Vector} up
     */
    setUp(up) {
        checkArguments(arguments.length, 1, 'setUp');
        writeDirection(this._address + HOVER.up, up, 'up');
    }

    /** Call this after restoring a saved game, so that no button counts as pressed. A rollback must not. */
    resume() {
        check(core.hover_resume(this._block.address));
    }

    /** Moves `position` to the capsule. Call this after the engine's step, once `body` is up to date. */
    follow() {
        check(core.hover_follow(this._block.address));
        this._refresh();
    }

    /** Call this in place of `follow` after teleporting the body, so that cameras do not interpolate. */
    teleported() {
        check(core.hover_teleported(this._block.address));
        this._refresh();
    }
}
