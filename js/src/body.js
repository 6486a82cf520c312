import { badValue, checkBits, checkNumber, checkOptions, constantOf } from './checks.js';
import { check, core, f64, io, u32, u8 } from './core.js';
import { TreadError } from './errors.js';
import { BODY, IO, KINDS } from './generated/layout.js';
import { Quat, readPose, Vec3, writePose, writeVector } from './vectors.js';

/** @import { Quaternion, Vector } from './vectors.js' */
/** @import { World } from './world.js' */

/**
 * What can be changed in a body at any time.
 * @typedef {object} BodyProperties
 * @property {number} [layers] One bit for each layer that it is on; 1 by default.
 * @property {number} [grip] Multiplies the acceleration of what walks on it. Ice has 0.1.
 * @property {number} [drag] Per second; adds to the rolling drag of a car on it.
 * @property {Vector} [flow] m/s along its own axes: a conveyor's belt, or the current in water.
 * @property {Vector} [gravity] In a gravity volume, "down" along its own axes; 1 is normal.
 * @property {number} [pull] In a gravity volume, the same toward its origin, as on a planet.
 */

/**
 * @typedef {object} BodyStart
 * @property {Vector} [position]
 * @property {Quaternion} [quaternion]
 * @property {keyof typeof KINDS} [kind] `'solid'` by default. Volumes cannot be meshes.
 * @property {number} [mass] kg. A loose body needs one.
 * @property {number} [id] From 1 to 2²⁹ − 1. States hold ids, so peers must agree on them.
 * @property {string} [name]
 */

/** @typedef {BodyProperties & BodyStart} BodyOptions */

/**
 * A loose body as its physics engine has it, in the world's axes.
 * @typedef {object} Rigid
 * @property {Vector} centre Of mass.
 * @property {Vector} velocity m/s of that centre.
 * @property {Vector} spin rad/s.
 * @property {number} mass kg.
 * @property {ArrayLike<number>} inverseInertia The tensor's nine numbers, in 1/(kg m²).
 */

const PROPERTIES = ['layers', 'grip', 'drag', 'flow', 'gravity', 'pull'];
const OPTIONS = [...PROPERTIES, 'position', 'quaternion', 'kind', 'mass', 'id', 'name'];
const ORIGIN = new Vec3();
const UNTURNED = new Quat();

/** @param {BodyProperties} properties */
function writeProperties({ layers, grip, drag, flow, gravity, pull }) {
    const at = io + IO.body;
    if (layers !== undefined) u32[(at + BODY.layers) >> 2] = checkBits(layers, 'layers');
    if (grip !== undefined) f64[(at + BODY.grip) >> 3] = checkNumber(grip, 'grip');
    if (drag !== undefined) f64[(at + BODY.drag) >> 3] = checkNumber(drag, 'drag');
    if (pull !== undefined) f64[(at + BODY.pull) >> 3] = checkNumber(pull, 'pull');
    if (flow !== undefined) writeVector(at + BODY.flow, flow, 'flow');
    if (gravity !== undefined) writeVector(at + BODY.gravity, gravity, 'gravity');
}

/**
 * Describes a new body to the core, but for its id.
 * @internal
 * @param {BodyOptions} options
 */
export function writeNewBody(options) {
    checkOptions(options, OPTIONS, "a body's options");
    const { position = ORIGIN, quaternion = UNTURNED, kind = 'solid', mass } = options;
    const at = io + IO.body;
    core.default_body();
    writePose(at + BODY.pose, position, quaternion);
    writeProperties(options);
    u32[(at + BODY.kind) >> 2] = constantOf(KINDS, kind, 'a kind of body');
    if (mass !== undefined) {
        if (kind !== 'loose') throw badValue("only a body of the kind 'loose' has a mass");
        f64[(at + BODY.inverseMass) >> 3] = 1 / checkNumber(mass, 'mass');
        writeVector(at + BODY.centre, position, 'position');
    }
}

/** A shape in a world. The world's `add…` methods make one. */
export class Body {
    /** @readonly @type {number} */
    id;
    /** @readonly @type {keyof typeof KINDS | 'character' | 'car'} */
    kind;
    /** @type {string} */
    name = '';
    /** @readonly @type {Vector} */
    position = new Vec3();
    /** @readonly @type {Quaternion} */
    quaternion = new Quat();
    /**
     * Yours. In a level it starts as the three.js mesh, and in a controller's body as that.
     * @type {any}
     */
    owner = null;

    /** @internal Only its controller may remove it. */
    _isOfController = false;
    #world;
    #mesh = 0;
    /** @internal */
    _isRemoved = false;

    /**
     * @internal
     * @param {World} world
     * @param {number} id
     * @param {Body['kind']} kind
     * @param {number} mesh The address of the mesh that it owns, or 0.
     */
    constructor(world, id, kind, mesh) {
        this.#world = world;
        this.id = id;
        this.kind = kind;
        this.#mesh = mesh;
    }

    /**
     * Moves it through this tick: it carries its riders and pushes what is in its way. Call it
     * after `world.beginTick()`, and at most once in a tick.
     * @param {Vector} position
     * @param {Quaternion} [quaternion] By default, as it was.
     */
    moveTo(position, quaternion = this.quaternion) {
        const world = this.#worldAddress();
        writePose(io + IO.pose, position, quaternion);
        check(core.body_move(world, this.id));
        readPose(this, io + IO.pose);
    }

    /**
     * Puts it somewhere without carrying or pushing anything, as for a rollback.
     * @param {Vector} position
     * @param {Quaternion} [quaternion] By default, as it was.
     */
    placeAt(position, quaternion = this.quaternion) {
        const at = this.#read();
        writePose(at + BODY.pose, position, quaternion);
        u8[at + BODY.hasMoved] = 0;
        this.#write();
        readPose(this, at + BODY.pose);
    }

    /**
     * Changes the properties that are given.
     * @param {BodyProperties} properties
     */
    set(properties) {
        checkOptions(properties, PROPERTIES, "a body's properties");
        this.#read();
        writeProperties(properties);
        this.#write();
    }

    /**
     * Says how a loose body is moving. Call it after each step of its physics engine.
     * @param {Rigid} rigid
     */
    setRigid(rigid) {
        if (this.kind !== 'loose') throw badValue("only a body of the kind 'loose' is rigid");
        if (rigid?.inverseInertia?.length !== 9) throw badValue('inverseInertia needs 9 numbers');
        const at = this.#read();
        writeVector(at + BODY.centre, rigid.centre, 'centre');
        writeVector(at + BODY.velocity, rigid.velocity, 'velocity');
        writeVector(at + BODY.spin, rigid.spin, 'spin');
        f64[(at + BODY.inverseMass) >> 3] = 1 / rigid.mass;
        f64.set(rigid.inverseInertia, (at + BODY.inverseInertia) >> 3);
        this.#write();
    }

    /** Takes it out of its world, and frees it. A second call does nothing. */
    dispose() {
        if (this._isRemoved) return;
        if (this._isOfController) throw badValue("this body is a controller's: dispose of that");
        core.body_remove(this.#world._address, this.id, this.#mesh);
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
