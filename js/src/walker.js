import { namesOf } from './checks.js';
import { Controller } from './controller.js';
import { check, core, io, u32 } from './core.js';
import { ContactRecord, ForceRecord, readForces, ReusedList } from './records.js';
import { GAITS, IO, WALKER } from './generated/layout.js';
import { fieldsOf } from './tuning.js';
import { writeVector } from './vectors.js';
import { WalkerCommand } from './walker-command.js';

/** @import { SpawnOptions } from './controller.js' */
/** @import { Contact, Force } from './records.js' */
/** @import { WalkerTuning } from './generated/tunings.js' */
/** @import { Vector } from './vectors.js' */
/** @import { World } from './world.js' */

/** @type {import('./controller.js').ControllerType<WalkerCommand>} */
const TYPE = {
    section: 'walker', title: 'walker', bodyKind: 'character', layout: WALKER, Command: WalkerCommand,
};
const GAIT_NAMES = namesOf(GAITS);

/**
 * A kinematic character controller, which takes stairs, jumps, rides platforms, climbs and swims.
 * @extends {Controller<WalkerTuning, WalkerCommand>}
 */
export class Walker extends Controller {
    /**
     * The velocity in m/s, on top of any moving platform's. Call `push` to change the velocity.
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
        super(TYPE, world, options);
        this._refresh();
    }

    /** Lists every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('walker');
    }

    /**
     * The walker's movement mode in the last tick. Walking includes jumping and falling.
     * @returns {keyof typeof GAITS}
     */
    get gait() {
        return GAIT_NAMES[u32[(this._block.address + WALKER.gait) >> 2]];
    }

    /**
     * The last wall or ceiling that the controller hit in the last tick, or null. The object is reused.
     * @returns {Readonly<Contact> | null}
     */
    get obstacle() {
        return this.#obstacle.read(this.world, this._block.address + WALKER.obstacle);
    }

    /**
     * The forces on dynamic bodies, for their physics engine to apply. The array is reused.
     * @returns {readonly Readonly<Force>[]}
     */
    get forces() {
        return readForces(this.#forces, this.world, this._block.address + WALKER.forces);
    }

    /** The dynamic body that the character is carrying, or null. */
    get load() {
        return this.world._bodyAt(this._block.address + WALKER.load);
    }

    /** Call this after restoring a saved game, so that no button counts as pressed. A rollback must not. */
    resume() {
        check(core.walker_resume(this._block.address));
    }

    /**
     * Puts the feet somewhere else. The walker keeps its velocity, its crouch and its timers.
     * @param {Vector} position
     */
    teleport(position) {
        writeVector(io + IO.vector, position, 'position');
        check(core.walker_teleport(this._block.address));
        this._refresh();
    }

    /**
     * Adds to the walker's velocity, for knockback or a jump pad.
     * @param {Vector} velocity
     */
    push(velocity) {
        writeVector(io + IO.vector, velocity, 'velocity');
        check(core.walker_push(this._block.address));
        this._refresh();
    }
}
