import {
    badValue,
    checkArguments,
    checkBits,
    checkNumber,
    checkOptions,
    constantOf,
} from '../core/checks.js';
import { check, core, f64, io, u32, u8 } from '../core/core.js';
import { TreadError } from '../core/errors.js';
import { BODY, IO, KIND, RIGID } from '../generated/layout.js';
import { PoseRecord, Quat, ReadOnlyPose, readPose, Vec3, writePose, writeVector } from '../core/vectors.js';
import { clockAddress } from '../view/clock.js';

/** @import { Pose, Quaternion, Vector } from '../core/vectors.js' */
/** @import { Clock } from '../view/clock.js' */
/** @import { SharedMesh } from './shapes.js' */
/** @import { World } from './world.js' */

/**
 * The properties of a body that can be changed at any time.
 * @typedef {object} BodyProperties
 * @property {number} [layers] One bit for each collision layer that the body is on. The default is 1.
 * @property {number} [grip] Multiplies the acceleration of a controller on the body. Ice has 0.1.
 * @property {number} [drag] Adds to the rolling drag of a car on the body, in 1/s.
 * @property {Vector} [flow] Surface velocity in m/s along the body's axes: a conveyor belt or a current.
 * @property {Vector} [gravity] A gravity volume's "down", along its axes. Length 1 is normal gravity.
 * @property {number} [pull] A gravity volume's pull toward its origin, as on a planet. 1 is normal gravity.
 * @property {number} [surface] The game's own material id, which contacts and hits return.
 * @property {boolean} [isClimbable] Whether an XR rig's hands can hold the body and climb it.
 */

/**
 * @typedef {object} BodyStart
 * @property {Vector} [position]
 * @property {Quaternion} [quaternion]
 * @property {Exclude<keyof typeof KIND, 'character' | 'car'>} [kind] The default is `'solid'`. A volume
 *     cannot be a mesh.
 * @property {number} [mass] Mass in kg. A dynamic body, of the kind `'loose'`, must have a mass.
 * @property {number} [id] The body's id, from 1 to 2²⁹ − 1. States hold ids, so peers must agree on them.
 * @property {string} [name]
 */

/** @typedef {BodyProperties & BodyStart} BodyOptions */

/**
 * A dynamic body's motion and mass as its physics engine has them, in the world's axes.
 * @typedef {object} Rigid
 * @property {Vector} centre The centre of mass.
 * @property {Vector} velocity The velocity of the centre of mass, in m/s.
 * @property {Vector} spin The angular velocity, in rad/s.
 * @property {number} mass The mass, in kg.
 * @property {ArrayLike<number>} inverseInertia The inverse inertia tensor's nine numbers, in 1/(kg m²).
 */

const PROPERTIES = ['layers', 'grip', 'drag', 'flow', 'gravity', 'pull', 'surface', 'isClimbable'];
/** The kinds that a game may give to a body. */
const KINDS = /** @type {typeof KIND} */ (
    Object.fromEntries(Object.entries(KIND).filter(([name]) => name !== 'character' && name !== 'car')));
const OPTIONS = [...PROPERTIES, 'position', 'quaternion', 'kind', 'mass', 'id', 'name'];
const ORIGIN = new Vec3();
const IDENTITY = new Quat();

/** @param {BodyProperties} properties */
function writeProperties({ layers, grip, drag, flow, gravity, pull, surface, isClimbable }) {
    const at = io + IO.body;
    if (layers !== undefined) u32[(at + BODY.layers) >> 2] = checkBits(layers, 'layers');
    if (grip !== undefined) f64[(at + BODY.grip) >> 3] = checkNumber(grip, 'grip');
    if (drag !== undefined) f64[(at + BODY.drag) >> 3] = checkNumber(drag, 'drag');
    if (pull !== undefined) f64[(at + BODY.pull) >> 3] = checkNumber(pull, 'pull');
    if (surface !== undefined) u32[(at + BODY.surface) >> 2] = checkBits(surface, 'surface');
    if (isClimbable !== undefined) u8[at + BODY.isClimbable] = isClimbable ? 1 : 0;
    if (flow !== undefined) writeVector(at + BODY.flow, flow, 'flow');
    if (gravity !== undefined) writeVector(at + BODY.gravity, gravity, 'gravity');
}

/**
 * Writes everything about a new body except its id to `io.body`.
 * @internal
 * @param {BodyOptions} options
 */
export function writeNewBody(options) {
    checkOptions(options, OPTIONS, "a body's options");
    const { position = ORIGIN, quaternion = IDENTITY, kind = 'solid', mass } = options;
    const at = io + IO.body;
    core.default_body();
    writePose(at + BODY.pose, position, quaternion);
    writeProperties(options);
    u32[(at + BODY.kind) >> 2] = constantOf(KINDS, kind, 'a kind of body');
    if (mass !== undefined) {
        if (kind !== 'loose') throw badValue("only a body of the kind 'loose' has a mass");
        f64[(at + BODY.rigid + RIGID.inverseMass) >> 3] = 1 / checkNumber(mass, 'mass');
        writeVector(at + BODY.rigid + RIGID.centre, position, 'position');
    }
}

/** A collider: a shape in a world. The world's `add…` methods make bodies. */
export class Body {
    /** @readonly @type {number} */
    id;
    /** @readonly @type {keyof typeof KIND} */
    kind;
    /** @type {string} */
    name = '';
    /**
     * User data. It starts as the three.js mesh in a level's body, and as the controller in a controller's.
     * @type {any}
     */
    owner = null;

    /** @internal A controller's body may be removed only by the controller. */
    _isOfController = false;
    #world;
    #meshes;
    /** @internal */
    _pose = new ReadOnlyPose();
    /** @type {PoseRecord | undefined} */
    #interpolated;
    /** @internal */
    _isRemoved = false;

    /**
     * @internal
     * @param {World} world
     * @param {number} id
     * @param {Body['kind']} kind
     * @param {SharedMesh[]} meshes The meshes that the body uses.
     */
    constructor(world, id, kind, meshes) {
        this.#world = world;
        this.id = id;
        this.kind = kind;
        this.#meshes = meshes;
        for (const mesh of meshes) mesh.retain();
    }

    /** The position at the last tick. Call `moveTo` or `placeAt` to change it. */
    get position() {
        return this._pose.position;
    }

    get quaternion() {
        return this._pose.quaternion;
    }

    /**
     * Returns the pose at which to draw a moving body in this frame, interpolated as its riders are.
     * The object is reused.
     * @param {Clock} clock
     * @returns {Pose}
     */
    poseAt(clock) {
        checkArguments(arguments.length, 1, 'poseAt');
        const address = clockAddress(clock);
        this.#read();
        core.body_pose(address);
        readPose(this.#interpolated ??= new PoseRecord(), io + IO.pose);
        return this.#interpolated;
    }

    /**
     * Moves the body as a moving platform, which carries its riders and pushes what is in its path.
     * Call this at most once in a tick, before the controllers step.
     * @param {Vector} position
     * @param {Quaternion} [quaternion] The default is the current quaternion.
     */
    moveTo(position, quaternion = this.quaternion) {
        checkArguments(arguments.length, 2, 'moveTo');
        const world = this.#worldAddress();
        writePose(io + IO.pose, position, quaternion);
        this.#world._beforeMove();
        check(core.body_move(world, this.id));
        this._pose.read(io + IO.pose);
    }

    /**
     * Teleports the body without carrying or pushing anything, as for a rollback.
     * @param {Vector} position
     * @param {Quaternion} [quaternion] The default is the current quaternion.
     */
    placeAt(position, quaternion = this.quaternion) {
        checkArguments(arguments.length, 2, 'placeAt');
        const at = this.#read();
        writePose(at + BODY.pose, position, quaternion);
        u8[at + BODY.hasMoved] = 0;
        this.#write();
        this._pose.read(at + BODY.pose);
    }

    /**
     * Changes the properties that are given.
     * @param {BodyProperties} properties
     */
    set(properties) {
        checkArguments(arguments.length, 1, 'set');
        checkOptions(properties, PROPERTIES, "a body's properties");
        this.#read();
        writeProperties(properties);
        this.#write();
    }

    /**
     * Updates a dynamic body's motion and mass. Call this after each step of its physics engine.
     * @param {Rigid} rigid
     */
    setRigid(rigid) {
        if (this.kind !== 'loose') throw badValue("only a body of the kind 'loose' is rigid");
        if (rigid?.inverseInertia?.length !== 9) throw badValue('inverseInertia needs 9 numbers');
        const at = this.#read();
        writeVector(at + BODY.rigid + RIGID.centre, rigid.centre, 'centre');
        writeVector(at + BODY.rigid + RIGID.velocity, rigid.velocity, 'velocity');
        writeVector(at + BODY.rigid + RIGID.spin, rigid.spin, 'spin');
        f64[(at + BODY.rigid + RIGID.inverseMass) >> 3] = 1 / rigid.mass;
        f64.set(rigid.inverseInertia, (at + BODY.rigid + RIGID.inverseInertia) >> 3);
        this.#write();
    }

    /** Removes the body from its world and frees it. A second call does nothing. */
    dispose() {
        if (this._isRemoved) return;
        if (this._isOfController) throw badValue("this body is a controller's: dispose of that");
        core.body_remove(this.#world._address, this.id);
        for (const mesh of this.#meshes) mesh.release();
        this.#world._bodies.delete(this.id);
        this._isRemoved = true;
    }

    /**
     * @internal
     * @param {World} world
     */
    _isIn(world) {
        return this.#world === world;
    }

    #worldAddress() {
        if (this._isRemoved) throw new TreadError('disposed', 'this body has been disposed');
        if (this.kind === 'character' || this.kind === 'car') {
            throw badValue("this body is a controller's, and follows it");
        }
        return this.#world._address;
    }

    #read() {
        check(core.body_get(this.#worldAddress(), this.id));
        return io + IO.body;
    }

    #write() {
        check(core.body_set(this.#world._address));
    }
}
