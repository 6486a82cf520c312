import { Block } from '../core/block.js';
import {
    badValue,
    checkArguments,
    checkBits,
    checkNumber,
    checkOptions,
    constantOf,
} from '../core/checks.js';
import { check, core, f64, io, u32, u8 } from '../core/core.js';
import { Encodable } from '../core/encodable.js';
import { ReusedList } from '../core/reused-list.js';
import { makeTuning } from '../core/tuning.js';
import { PoseRecord, ReadOnlyPose, readPose, writeVector } from '../core/vectors.js';
import { COMMON, EVENT, FILTER, IO, MOTION, SPAWN, VISIT, VOLUMES } from '../generated/layout.js';
import { Contact, Report, Visit } from '../generated/records.js';
import { clockAddress } from '../view/clock.js';
import { Body } from '../world/body.js';
import { World } from '../world/world.js';

/** @import { Pose, Vector } from '../core/vectors.js' */
/** @import { Preset } from '../generated/tunings.js' */
/** @import { Clock } from '../view/clock.js' */

/**
 * Where and how a controller starts.
 * @template Tuning
 * @typedef {object} SpawnOptions
 * @property {Vector | null} [position] The position of the feet. The default is the origin.
 * @property {number} [yaw] The facing about up, in radians. 0 faces -Z.
 * @property {Vector} [up] The up direction. The default is +Y.
 * @property {Preset} [preset] The tuning to start from.
 * @property {Partial<Tuning>} [tuning] Changes to the preset's tuning.
 * @property {number} [mask] The controller collides with the bodies whose layers share a bit with the mask.
 * @property {boolean} [solid] Gives the controller a body, which rays and other solid controllers hit.
 * @property {number} [id] The id of a solid controller's body. By default the world picks an id.
 * @property {boolean} [report] Makes each step of a walker or a hover character fill in its `report`.
 */

/**
 * Describes one type of controller. `layout` holds byte offsets in the controller's block, and
 * `state` holds those in its state.
 * @template Command
 * @typedef {object} ControllerType
 * @property {new (block: Block, offset: number) => Command} Command
 * @property {'walker' | 'hover' | 'car' | 'xr'} section
 * @property {string} title
 * @property {Body['kind']} bodyKind
 * @property {Record<'sizeOf' | 'tuning' | 'state' | 'command', number>} layout
 * @property {Record<'motion' | 'events' | 'ground' | 'filter' | 'volumes', number> & { id?: number }} state
 */

const OPTIONS = ['position', 'yaw', 'up', 'preset', 'tuning', 'mask', 'solid', 'id'];
const REPORTING = ['walker', 'hover'];

/**
 * @param {SpawnOptions<object>} options
 * @param {number} id
 */
function writeSpawn({ position, yaw, up, mask }, id) {
    const at = io + IO.spawn;
    core.default_spawn();
    if (position !== undefined && position !== null) {
        writeVector(at + SPAWN.feet, position, 'position');
    }
    if (up !== undefined) writeVector(at + SPAWN.up, up, 'up');
    if (yaw !== undefined) f64[(at + SPAWN.yaw) >> 3] = checkNumber(yaw, 'yaw');
    if (mask !== undefined) u32[(at + SPAWN.filter + FILTER.mask) >> 2] = checkBits(mask, 'mask');
    u32[(at + SPAWN.id) >> 2] = id;
}

/**
 * The base class of the walker, the hover character, the car and the XR rig.
 * @template {object} [Tuning=object]
 * @template {Encodable} [Command=Encodable]
 */
export class Controller extends Encodable {
    /** @readonly @type {World} */
    world;
    /**
     * The controller's settings. The fields may be set between steps.
     * @readonly @type {Tuning}
     */
    tuning;
    /**
     * The input that each step uses. Set the command's fields before stepping.
     * @readonly @type {Command}
     */
    command;

    /** @internal @type {Body | null} */
    _body = null;
    /** @internal Whether views show the smoothed motion, which is so from an update to the next step. */
    _isSmoothed = false;
    /** @internal @type {ControllerType<Command>['section']} */
    _section;
    /** @internal The length of the last step, until a physics engine has taken its forces. */
    _unappliedSeconds = 0;
    #state;
    #step;
    #publish;
    /** The world's count of ticks at the last step among moving bodies. */
    #lastTick = -1;
    #pose = new ReadOnlyPose();
    #ground = new Contact();
    #visits = new ReusedList(Visit, VISIT.sizeOf);
    #interpolated = new PoseRecord();
    /** @type {Report | null} */
    #report = null;

    /**
     * @internal
     * @param {ControllerType<Command>} model
     * @param {World} world
     * @param {SpawnOptions<Tuning>} options
     */
    constructor({ section, title, bodyKind, layout, state, Command }, world, options) {
        if (!(world instanceof World)) throw badValue(`a ${title} needs a World to be in`);
        checkOptions(
            options,
            REPORTING.includes(section) ? [...OPTIONS, 'report'] : OPTIONS,
            `a ${title}'s options`,
        );
        const worldAddress = world._address;
        const isSolid = section === 'hover' || Boolean(options.solid);
        if (options.id !== undefined && !isSolid) throw badValue('an id needs solid: true');
        const id = isSolid ? world._freeId(options.id) : 0;
        const block = new Block(layout.sizeOf, `this ${title}`);
        super(section, block, layout.state);
        this.world = world;
        this.command = new Command(block, layout.command);
        this._section = section;
        this.#state = state;
        this.#report = options.report ? new Report() : null;
        this.#step = core[`${section}_step`];
        this.#publish = section === 'hover' || !isSolid ? null : core[`${section}_publish`];
        try {
            u32[(block.address + COMMON.world) >> 2] = worldAddress;
            u8[block.address + COMMON.wantsReport] = options.report ? 1 : 0;
            this.tuning = makeTuning(section, block, layout.tuning, options.tuning, options.preset);
            writeSpawn(options, id);
            check(core[`${section}_spawn`](block.address));
            this._body = isSolid ? this.#makeBody(id, bodyKind) : null;
        } catch (error) {
            block.release();
            throw error;
        }
        world._controllers.add(this);
        this.#pose.read(this._motion + MOTION.current);
    }

    /** The position of the feet at the last tick. Teleport the controller to change its position. */
    get position() {
        return this.#pose.position;
    }

    /** The facing at the last tick. */
    get quaternion() {
        return this.#pose.quaternion;
    }

    /** The controller's height in metres. Crouching lowers the height. */
    get height() {
        return f64[(this._motion + MOTION.height) >> 3];
    }

    /** The body that others collide with, or null if the controller is not solid. */
    get body() {
        return this._body;
    }

    /**
     * The controller's contact with the ground, or null in the air. The object is reused.
     * @returns {Contact | null}
     */
    get ground() {
        return this.#ground._read(this.world, this._address + this.#state.ground);
    }

    /**
     * The volumes (triggers) that the controller is in, or has just left. The array is reused.
     * @returns {readonly Visit[]}
     */
    get volumes() {
        const at = this._address + this.#state.volumes;
        return this.#visits.read(this.world, at + VOLUMES.visits, u32[(at + VOLUMES.count) >> 2]);
    }

    /**
     * Advances the controller by one tick, using its `command`.
     * @param {number} seconds The length of the tick, above 0 and at most 1.
     */
    step(seconds) {
        const address = this._block.address;
        checkArguments(arguments.length, 1, 'step');
        this.command._store();
        this.#lastTick = this.world._beforeStep(this.#lastTick);
        f64[(io + IO.seconds) >> 3] = seconds;
        check(this.#step(address));
        this._isSmoothed = false;
        this._unappliedSeconds = seconds;
        this._refresh();
    }

    /**
     * Returns whether an event happened in the last tick.
     * @param {keyof typeof EVENT} event
     */
    did(event) {
        checkArguments(arguments.length, 1, 'did');
        const events = u32[(this._address + this.#state.events) >> 2];
        return (events & constantOf(EVENT, event, 'an event')) !== 0;
    }

    /**
     * Returns the feet's pose in this frame, interpolated between the last two ticks. The object is reused.
     * @param {Clock} clock
     * @returns {Pose}
     */
    poseAt(clock) {
        checkArguments(arguments.length, 1, 'poseAt');
        core.motion_pose(this._shownMotion, clockAddress(clock));
        readPose(this.#interpolated, io + IO.pose);
        return this.#interpolated;
    }

    /**
     * Checks a saved state and restores it. The controller keeps its own body, tuning and command.
     * @param {Uint8Array} bytes
     * @param {number} [size] The number of bytes to read. The default is all of them.
     */
    restore(bytes, size) {
        super.restore(bytes, size);
        this.#lastTick = -1;
        if (this.#state.id !== undefined) {
            const at = (this._address + this.#state.id) >> 2;
            u32[at] = this._body === null ? 0 : this._body.id;
            u32[at + 1] = 0;
        }
        this._publish();
    }

    /** Removes the controller from its world and frees it. A second call does nothing. */
    dispose() {
        if (this._block.isReleased) return;
        if (this._body !== null) {
            this._body._isOfController = false;
            this._body.dispose();
            this.world._published = this.world._published.filter((other) => other !== this);
        }
        this.world._controllers.delete(this);
        this._block.release();
    }

    /** @internal */
    _refresh() {
        this.#pose.read(this._motion + MOTION.current);
        // Reading the velocity updates its object, which a game may have kept.
        if ('velocity' in this) void this.velocity;
    }

    /** @internal The address of the state's motion. */
    get _motion() {
        return this._address + this.#state.motion;
    }

    /** @internal The address of the motion to draw. */
    get _shownMotion() {
        return this._isSmoothed ? this._block.address + COMMON.smoothed : this._motion;
    }

    /** @internal */
    _readReport() {
        if (this.#report === null) throw badValue('a report needs the option report: true');
        return this.#report._read(this.world, this._block.address + COMMON.report);
    }

    /**
     * Makes a camera or a cast see the same layers as this controller, but not the controller itself.
     * @internal
     */
    _writeFilter() {
        const at = io + IO.filter;
        core.default_filter();
        u32[(at + FILTER.mask) >> 2] = u32[(this._address + this.#state.filter + FILTER.mask) >> 2];
        u32[(at + FILTER.ignore) >> 2] = this._body === null ? 0 : this._body.id;
    }

    /** @internal */
    _publish() {
        if (this.#publish === null || this._body === null) return;
        check(this.#publish(this._block.address));
        this._body._pose.read(io + IO.pose);
    }

    /**
     * @param {number} id
     * @param {Body['kind']} kind
     */
    #makeBody(id, kind) {
        if (this.#publish !== null) check(this.#publish(this._block.address));
        const body = new Body(this.world, id, kind, []);
        body._pose.read(io + IO.pose);
        body.owner = this;
        body._isOfController = true;
        this.world._register(body);
        this.world._published.push(this);
        return body;
    }
}
