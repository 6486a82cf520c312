import { badValue, checkArguments, checkNumber, checkOptions } from '../core/checks.js';
import { check, core, f64, io } from '../core/core.js';
import { fieldsOf } from '../core/tuning.js';
import { Vec3, writeDirection, writeVector } from '../core/vectors.js';
import { WalkerCommand } from '../generated/commands.js';
import { IO, LEDGE_SEARCH, WALKER, WALKER_BLOCK } from '../generated/layout.js';
import { Hit, Ledge } from '../generated/records.js';
import { WalkerState } from '../generated/states.js';
import { face } from './facing.js';
import { withMover } from './layouts.js';

/** @import { Vector } from '../core/vectors.js' */
/** @import { Report } from '../generated/records.js' */
/** @import { WalkerTuning } from '../generated/tunings.js' */
/** @import { World } from '../world/world.js' */
/** @import { SpawnOptions } from './controller.js' */

/**
 * Where to look for a ledge.
 * @typedef {object} LedgeSearch
 * @property {Vector} direction The ledge lies within 60 degrees of this horizontal direction.
 * @property {number} reach The greatest gap between the capsule's side and the edge, in m.
 * @property {number} lowest The edge's least height above the feet, in m.
 * @property {number} highest The edge's greatest height above the feet, in m.
 */

/** @type {import('./controller.js').ControllerType<WalkerCommand>} */
const TYPE = {
    section: 'walker', title: 'walker', bodyKind: 'character', layout: WALKER_BLOCK, state: withMover(WALKER),
    Command: WalkerCommand,
};
const SEARCH_OPTIONS = ['direction', 'reach', 'lowest', 'highest'];
const ANY_SIDE = new Vec3();

/** A kinematic character controller, which takes stairs, jumps, rides platforms, climbs and swims. */
export class Walker extends WalkerState {
    #hit = new Hit();
    #ledge = new Ledge();

    /**
     * @param {World} world
     * @param {SpawnOptions<WalkerTuning>} [options]
     */
    constructor(world, options = {}) {
        checkArguments(arguments.length, 2, 'new Walker');
        super(TYPE, world, options);
        face(this.command, options.yaw);
    }

    /** Lists every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('walker');
    }

    /**
     * How the walker really moved in the last tick, and what it touched. This needs the option `report`.
     * The object is reused.
     * @returns {Report}
     */
    get report() {
        return this._readReport();
    }

    /** Whether the next step would find a jump press, which a custom move can take with `drive.jump`. */
    get wantsJump() {
        return core.walker_wants_jump(this._block.address) !== 0;
    }

    /**
     * Sets the up direction outside gravity volumes.
     * @param {Vector} up
     */
    setUp(up) {
        checkArguments(arguments.length, 1, 'setUp');
        writeDirection(this._address + WALKER.up, up, 'up');
    }

    /** Call this after restoring a saved game, so that no button counts as pressed. A rollback must not. */
    resume() {
        check(core.walker_resume(this._block.address));
    }

    /**
     * Puts the feet somewhere else. The walker keeps its velocity, its crouch and its timers.
     * @param {Vector} position
     * @param {number} [yaw] Turns the walker and its command too.
     */
    teleport(position, yaw) {
        checkArguments(arguments.length, 2, 'teleport');
        if (yaw !== undefined && !Number.isFinite(yaw)) throw badValue('yaw must be a finite number');
        writeVector(io + IO.vector, position, 'position');
        check(core.walker_teleport(this._block.address));
        face(this.command, yaw);
        if (yaw !== undefined) f64[(this._address + WALKER.yaw) >> 3] = yaw;
        this._refresh();
    }

    /**
     * Adds to the walker's velocity, for knockback or a jump pad.
     * @param {Vector} velocity
     */
    push(velocity) {
        checkArguments(arguments.length, 1, 'push');
        writeVector(io + IO.vector, velocity, 'velocity');
        check(core.walker_push(this._block.address));
        this._refresh();
    }

    /**
     * Finds the nearest wall at chest height. The next probe overwrites the hit.
     * @param {number} reach The greatest gap between the capsule's side and the wall, in m.
     * @param {Vector} [direction] The wall lies within 60 degrees of this. The default is any side.
     * @returns {Hit | null}
     */
    probeWall(reach, direction = ANY_SIDE) {
        checkArguments(arguments.length, 2, 'probeWall');
        f64[(io + IO.reach) >> 3] = checkNumber(reach, 'reach');
        writeVector(io + IO.vector, direction, 'direction');
        check(core.walker_probe_wall(this._block.address));
        return this.#hit._read(this.world, io + IO.hit);
    }

    /**
     * Finds the first surface under a point, if the walker can walk on it. The next probe overwrites the hit.
     * @param {Vector} point
     * @param {number} depth In m.
     * @returns {Hit | null}
     */
    probeGround(point, depth) {
        checkArguments(arguments.length, 2, 'probeGround');
        f64[(io + IO.reach) >> 3] = checkNumber(depth, 'depth');
        writeVector(io + IO.vector, point, 'point');
        check(core.walker_probe_ground(this._block.address));
        return this.#hit._read(this.world, io + IO.hit);
    }

    /**
     * Finds the lowest ledge that a search covers. The object is reused.
     * @param {LedgeSearch} search
     * @returns {Ledge | null}
     */
    probeLedge(search) {
        checkArguments(arguments.length, 1, 'probeLedge');
        checkOptions(search, SEARCH_OPTIONS, 'a search for a ledge');
        const at = io + IO.search;
        writeVector(at + LEDGE_SEARCH.direction, search.direction, 'direction');
        f64[(at + LEDGE_SEARCH.reach) >> 3] = checkNumber(search.reach, 'reach');
        f64[(at + LEDGE_SEARCH.lowest) >> 3] = checkNumber(search.lowest, 'lowest');
        f64[(at + LEDGE_SEARCH.highest) >> 3] = checkNumber(search.highest, 'highest');
        check(core.walker_probe_ledge(this._block.address));
        return this.#ledge._read(this.world, io + IO.ledge);
    }
}
