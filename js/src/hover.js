import { Controller } from './controller.js';
import { check, core } from './core.js';
import { ForceRecord, readForces, ReusedList } from './records.js';
import { HOVER } from './generated/layout.js';
import { initPart } from './init.js';
import { fieldsOf } from './tuning.js';
import { WalkerCommand } from './walker-command.js';

/** @import { Body } from './body.js' */
/** @import { SpawnOptions } from './controller.js' */
/** @import { Force } from './records.js' */
/** @import { HoverTuning } from './generated/tunings.js' */
/** @import { World } from './world.js' */

/** @type {import('./controller.js').ControllerType<WalkerCommand>} */
const TYPE = {
    section: 'hover', title: 'hover', bodyKind: 'loose', layout: HOVER, Command: WalkerCommand,
};

/**
 * A physics-driven character controller: a floating capsule in your engine, moved only by forces.
 * @extends {Controller<HoverTuning, WalkerCommand>}
 */
export class Hover extends Controller {
    #forces = new ReusedList(ForceRecord);

    /**
     * @param {World} world
     * @param {Omit<SpawnOptions<HoverTuning>, 'solid'>} [options]
     */
    constructor(world, options = {}) {
        super(TYPE, world, options);
        this._refresh();
    }

    /**
     * Loads this controller's code, and calls the package's `init`. Await this before making a hover.
     * @param {import('./init.js').WasmSource} [source] The default is the file beside this module.
     */
    static init(source = new URL('./tread-hover.wasm', import.meta.url)) {
        return initPart('hover', source);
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
     * The forces for the engine's next step, starting with the force on the capsule. The array is reused.
     * @returns {readonly Readonly<Force>[]}
     */
    get forces() {
        return readForces(this.#forces, this.world, this._block.address + HOVER.forces);
    }

    /** The dynamic body that the character is carrying, or null. */
    get load() {
        return this.world._bodyAt(this._block.address + HOVER.load);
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
