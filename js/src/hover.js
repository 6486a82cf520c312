import { Controller } from './controller.js';
import { check, core } from './core.js';
import { ForceRecord, readForces, ReusedList } from './findings.js';
import { HOVER } from './generated/layout.js';
import { initPart } from './init.js';
import { fieldsOf } from './tuning.js';
import { WalkerCommand } from './walker-command.js';

/** @import { Body } from './body.js' */
/** @import { SpawnOptions } from './controller.js' */
/** @import { Force } from './findings.js' */
/** @import { HoverTuning } from './generated/tunings.js' */
/** @import { World } from './world.js' */

/** @type {import('./controller.js').Model<WalkerCommand>} */
const MODEL = {
    section: 'hover', title: 'hover', bodyKind: 'loose', layout: HOVER, Command: WalkerCommand,
};

/**
 * A character that is a capsule in your physics engine, and is moved only by forces.
 * @extends {Controller<HoverTuning, WalkerCommand>}
 */
export class Hover extends Controller {
    #forces = new ReusedList(ForceRecord);

    /**
     * @param {World} world
     * @param {Omit<SpawnOptions<HoverTuning>, 'solid'>} [options]
     */
    constructor(world, options = {}) {
        super(MODEL, world, options);
        this._refresh();
    }

    /**
     * Loads its code, and the core's if `init` has not. Await it before making a hover.
     * @param {import('./init.js').WasmSource} [source] By default, the file beside this module.
     */
    static init(source = new URL('./tread-hover.wasm', import.meta.url)) {
        return initPart('hover', source);
    }

    /** Every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('hover');
    }

    /**
     * Its capsule, a loose body. Make the engine's where this starts, with the tuning's size and
     * mass and with no friction or damping. Then keep this up to date.
     */
    get body() {
        return /** @type {Body} */ (this._body);
    }

    /**
     * For the engine's next step. The first is on its own body. The array is reused.
     * @returns {readonly Readonly<Force>[]}
     */
    get forces() {
        return readForces(this.#forces, this.world, this._block.address + HOVER.forces);
    }

    /** The loose body that it carries, or null. */
    get load() {
        return this.world._bodyAt(this._block.address + HOVER.load);
    }

    /** Call it after the engine's step, once `body` is up to date. It moves `position` there. */
    follow() {
        check(core.hover_follow(this._block.address));
        this._refresh();
    }

    /** The same when you have put the body somewhere else, so that cameras do not sweep. */
    teleported() {
        check(core.hover_teleported(this._block.address));
        this._refresh();
    }
}
