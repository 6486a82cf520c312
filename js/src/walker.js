import { namesOf } from './checks.js';
import { Controller } from './controller.js';
import { check, core, io, u32 } from './core.js';
import { ContactRecord, ForceRecord, readForces, ReusedList } from './findings.js';
import { GAITS, IO, WALKER } from './generated/layout.js';
import { fieldsOf } from './tuning.js';
import { writeVector } from './vectors.js';
import { WalkerCommand } from './walker-command.js';

/** @import { SpawnOptions } from './controller.js' */
/** @import { Contact, Force } from './findings.js' */
/** @import { WalkerTuning } from './generated/tunings.js' */
/** @import { Vector } from './vectors.js' */
/** @import { World } from './world.js' */

/** @type {import('./controller.js').Model<WalkerCommand>} */
const MODEL = {
    section: 'walker', title: 'walker', bodyKind: 'character', layout: WALKER, Command: WalkerCommand,
};
const GAIT_NAMES = namesOf(GAITS);

/**
 * A first-person walker. It takes stairs, jumps, rides platforms, climbs and swims.
 * @extends {Controller<WalkerTuning, WalkerCommand>}
 */
export class Walker extends Controller {
    /**
     * m/s, on top of that of whatever carries it. To change it, push.
     * @readonly @type {Vector}
     */
    velocity = this._velocity;

    #obstacle = new ContactRecord();
    #forces = new ReusedList(ForceRecord);

    /**
     * @param {World} world
     * @param {SpawnOptions<WalkerTuning>} [options]
     */
    constructor(world, options = {}) {
        super(MODEL, world, options);
        this._refresh();
    }

    /** Every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('walker');
    }

    /**
     * What moved it in the last tick. Walking includes jumping and falling.
     * @returns {keyof typeof GAITS}
     */
    get gait() {
        return GAIT_NAMES[u32[(this._block.address + WALKER.gait) >> 2]];
    }

    /**
     * The wall or ceiling that it last ran into in this tick, or null. The object is reused.
     * @returns {Readonly<Contact> | null}
     */
    get obstacle() {
        return this.#obstacle.read(this.world, this._block.address + WALKER.obstacle);
    }

    /**
     * On loose bodies, for their engine to apply. The array is reused.
     * @returns {readonly Readonly<Force>[]}
     */
    get forces() {
        return readForces(this.#forces, this.world, this._block.address + WALKER.forces);
    }

    /** The loose body that it carries, or null. */
    get load() {
        return this.world._bodyAt(this._block.address + WALKER.load);
    }

    /**
     * Puts the feet somewhere else. It keeps its velocity, its crouch and its timers.
     * @param {Vector} position
     */
    teleport(position) {
        writeVector(io + IO.vector, position, 'position');
        check(core.walker_teleport(this._block.address));
        this._refresh();
    }

    /**
     * Adds to its velocity, as a blast or a jump pad does.
     * @param {Vector} velocity
     */
    push(velocity) {
        writeVector(io + IO.vector, velocity, 'velocity');
        check(core.walker_push(this._block.address));
        this._refresh();
    }
}
