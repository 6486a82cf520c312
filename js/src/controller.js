import { Block } from './block.js';
import { Body } from './body.js';
import { badValue, checkBits, checkNumber, checkOptions, constantOf } from './checks.js';
import { clockAddress } from './clock.js';
import { check, core, f64, io, u32 } from './core.js';
import { Encodable } from './encodable.js';
import { ContactRecord, readVisits, ReusedList, VisitRecord } from './records.js';
import { EVENTS, FILTER, IO, MOTION, SPAWN } from './generated/layout.js';
import { makeTuning } from './tuning.js';
import { PoseRecord, Quat, readPose, readVector, Vec3, writeVector } from './vectors.js';
import { World } from './world.js';
import { writable } from './writable.js';

/** @import { Clock } from './clock.js' */
/** @import { Contact, Visit } from './records.js' */
/** @import { Pose, Quaternion, Vector } from './vectors.js' */

/**
 * Where and how a controller starts.
 * @template Tuning
 * @typedef {object} SpawnOptions
 * @property {Vector | null} [position] The position of the feet. The default is the origin.
 * @property {number} [yaw] The facing about up, in radians. 0 faces -Z.
 * @property {Vector} [up] The up direction. The default is +Y.
 * @property {Partial<Tuning>} [tuning] Changes to the default tuning.
 * @property {number} [mask] The controller collides with the bodies whose layers share a bit with the mask.
 * @property {boolean} [solid] Gives the controller a body, which rays and other solid controllers hit.
 * @property {number} [id] The id of a solid controller's body. By default the world picks an id.
 */

/**
 * Describes one type of controller. The layout holds byte offsets in the controller's block.
 * @template Command
 * @typedef {object} ControllerType
 * @property {new (block: Block, offset: number) => Command} Command
 * @property {'walker' | 'hover' | 'car' | 'xr'} section
 * @property {string} title
 * @property {Body['kind']} bodyKind
 * @property {Record<'sizeOf' | 'world' | 'tuning' | 'state' | 'motion' | 'events' | 'ground'
 *     | 'filter' | 'command' | 'volumes', number> & Partial<Record<'id' | 'velocity', number>>} layout
 */

const OPTIONS = ['position', 'yaw', 'up', 'tuning', 'mask', 'solid', 'id'];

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
    /**
     * The position of the feet at the last tick. Teleport the controller to change its position.
     * @readonly @type {Vector}
     */
    position = new Vec3();
    /**
     * The facing at the last tick.
     * @readonly @type {Quaternion}
     */
    quaternion = new Quat();
    /**
     * The controller's height in metres. Crouching lowers the height.
     * @readonly @type {number}
     */
    height = 0;

    /** @internal @type {Body | null} */
    _body = null;
    /** @internal @type {number} */
    _motionOffset = 0;
    /** @internal @type {number} */
    _filterOffset = 0;
    /** @internal */
    _velocity = new Vec3();
    #layout;
    #step;
    #publish;
    #ground = new ContactRecord();
    #visits = new ReusedList(VisitRecord);
    #interpolated = new PoseRecord();

    /**
     * @internal
     * @param {ControllerType<Command>} model
     * @param {World} world
     * @param {SpawnOptions<Tuning>} options
     */
    constructor({ section, title, bodyKind, layout, Command }, world, options) {
        if (!(world instanceof World)) throw badValue(`a ${title} needs a World to be in`);
        checkOptions(options, OPTIONS, `a ${title}'s options`);
        const worldAddress = world._address;
        const isSolid = section === 'hover' || Boolean(options.solid);
        if (options.id !== undefined && !isSolid) throw badValue('an id needs solid: true');
        const id = isSolid ? world._freeId(options.id) : 0;
        const block = new Block(layout.sizeOf, `this ${title}`);
        super(section, block, layout.state);
        this.world = world;
        this.command = new Command(block, layout.command);
        this.#layout = layout;
        this._motionOffset = layout.motion;
        this._filterOffset = layout.filter;
        this.#step = core[`${section}_step`];
        this.#publish = section === 'hover' || !isSolid ? null : core[`${section}_publish`];
        try {
            u32[(block.address + layout.world) >> 2] = worldAddress;
            this.tuning = makeTuning(section, block, layout.tuning, options.tuning);
            writeSpawn(options, id);
            check(core[`${section}_spawn`](block.address));
            this._body = isSolid ? this.#makeBody(id, bodyKind) : null;
        } catch (error) {
            block.release();
            throw error;
        }
        world._controllers.add(this);
    }

    /** The body that others collide with, or null if the controller is not solid. */
    get body() {
        return this._body;
    }

    /**
     * The controller's contact with the ground, or null in the air. The object is reused.
     * @returns {Readonly<Contact> | null}
     */
    get ground() {
        return this.#ground.read(this.world, this._block.address + this.#layout.ground);
    }

    /**
     * The volumes (triggers) that the controller is in, or has just left. The array is reused.
     * @returns {readonly Readonly<Visit>[]}
     */
    get volumes() {
        return readVisits(this.#visits, this.world, this._block.address + this.#layout.volumes);
    }

    /**
     * Advances the controller by one tick, using its `command`.
     * @param {number} seconds The length of the tick, above 0 and at most 1.
     */
    step(seconds) {
        const address = this._block.address;
        this.command._store();
        f64[(io + IO.seconds) >> 3] = seconds;
        check(this.#step(address));
        this._refresh();
    }

    /**
     * Returns whether an event happened in the last tick.
     * @param {keyof typeof EVENTS} event
     */
    did(event) {
        const events = u32[(this._block.address + this.#layout.events) >> 2];
        return (events & constantOf(EVENTS, event, 'an event')) !== 0;
    }

    /**
     * Returns the feet's pose in this frame, interpolated between the last two ticks. The object is reused.
     * @param {Clock} clock
     * @returns {Pose}
     */
    poseAt(clock) {
        core.motion_pose(this._block.address + this._motionOffset, clockAddress(clock));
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
        if (this.#layout.id !== undefined) {
            const at = (this._block.address + this.#layout.id) >> 2;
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
        const address = this._block.address;
        const { motion, velocity } = this.#layout;
        readPose(this, address + motion + MOTION.current);
        writable(this).height = f64[(address + motion + MOTION.height) >> 3];
        if (velocity !== undefined) readVector(this._velocity, address + velocity);
    }

    /** @internal */
    _publish() {
        if (this.#publish === null || this._body === null) return;
        check(this.#publish(this._block.address));
        readPose(this._body, io + IO.pose);
    }

    /**
     * @param {number} id
     * @param {Body['kind']} kind
     */
    #makeBody(id, kind) {
        if (this.#publish !== null) check(this.#publish(this._block.address));
        const body = new Body(this.world, id, kind, 0);
        readPose(body, io + IO.pose);
        body.owner = this;
        body._isOfController = true;
        this.world._register(body);
        this.world._published.push(this);
        return body;
    }
}
