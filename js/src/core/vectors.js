// Copies vectors and rotations between JavaScript objects and the core's memory.
import { badValue } from './checks.js';
import { f64 } from './core.js';
import { POSE } from '../generated/layout.js';

/**
 * Anything with these fields: a three.js Vector3, a Rapier Vector, a DOMPoint.
 * @typedef {{ readonly x: number, readonly y: number, readonly z: number }} Vector
 */

/**
 * A quaternion of length 1.
 * @typedef {Vector & { readonly w: number }} Quaternion
 */

/** @typedef {{ readonly position: Vector, readonly quaternion: Quaternion }} Pose */

// Dedicated classes let JavaScript engines keep these fields as doubles and change them in place.
export class Vec3 {
    x = 0;
    y = 0;
    z = 0;
}

export class Quat {
    x = 0;
    y = 0;
    z = 0;
    w = 1;
}

function refuse() {
    throw badValue('this value is read only: change it by a call such as teleport, push or moveTo');
}

/**
 * Gives an object its components as own properties, so that spreading it still copies them. The getters are
 * in an array, because an object with functions as its x, y and z would make V8 box the numbers of every
 * object of that shape.
 * @param {object} target
 * @param {((this: any) => number)[]} getters
 */
function defineComponents(target, getters) {
    getters.forEach((get, i) =>
        Object.defineProperty(target, 'xyzw'[i], { get, set: refuse, enumerable: true }),
    );
}

const INSPECT = Symbol.for('nodejs.util.inspect.custom');

/** A copy of a vector of the core. Writing to it would change nothing there, so writing throws. */
export class ReadOnlyVector {
    #values = new Vec3();

    /** @type {((this: ReadOnlyVector) => number)[]} */
    static #getters = [
        function () { return this.#values.x; },
        function () { return this.#values.y; },
        function () { return this.#values.z; },
    ];

    constructor() {
        defineComponents(this, ReadOnlyVector.#getters);
    }

    /**
     * @param {number} address
     * @returns {Vector}
     */
    _read(address) {
        readVector(this.#values, address);
        return /** @type {any} */ (this);
    }

    /** @param {number} address */
    _store(address) {
        storeVector(address, this.#values);
    }

    [INSPECT]() {
        return { ...this.#values };
    }
}

class ReadOnlyQuaternion {
    #values;

    /** @type {((this: ReadOnlyQuaternion) => number)[]} */
    static #getters = [
        function () { return this.#values.x; },
        function () { return this.#values.y; },
        function () { return this.#values.z; },
        function () { return this.#values.w; },
    ];

    /** @param {Quat} values */
    constructor(values) {
        this.#values = values;
        defineComponents(this, ReadOnlyQuaternion.#getters);
    }

    [INSPECT]() {
        return { ...this.#values };
    }
}

/** A copy of a pose of the core, to which a game cannot write. */
export class ReadOnlyPose {
    #rotation = new Quat();
    #position = new ReadOnlyVector();
    position = /** @type {Vector} */ (/** @type {unknown} */ (this.#position));
    quaternion = /** @type {Quaternion} */ (/** @type {unknown} */ (new ReadOnlyQuaternion(this.#rotation)));

    /** @param {number} address */
    read(address) {
        this.#position._read(address);
        readQuaternion(this.#rotation, address + POSE.rotation);
    }
}

export class PoseRecord {
    position = new Vec3();
    quaternion = new Quat();
}

/**
 * @param {Vec3} target
 * @param {number} address
 */
export function readVector(target, address) {
    const at = address >> 3;
    target.x = f64[at];
    target.y = f64[at + 1];
    target.z = f64[at + 2];
}

/**
 * @param {Quat} target
 * @param {number} address
 */
function readQuaternion(target, address) {
    const at = address >> 3;
    target.x = f64[at];
    target.y = f64[at + 1];
    target.z = f64[at + 2];
    target.w = f64[at + 3];
}

/**
 * @param {Pose} target A pose that is made of a Vec3 and a Quat.
 * @param {number} address
 */
export function readPose(target, address) {
    readVector(target.position, address);
    readQuaternion(target.quaternion, address + POSE.rotation);
}

/**
 * @param {Float64Array} target
 * @param {number} address
 */
export function readDoubles(target, address) {
    for (let i = 0; i < target.length; i++) target[i] = f64[(address >> 3) + i];
    return target;
}

/**
 * The core checks the numbers. This function catches only a value that is not a vector, such as an array.
 * @param {Vector} vector
 * @param {string} name
 */
function checkVector(vector, name) {
    if (typeof vector !== 'object' || vector === null || !('z' in vector)) {
        throw badValue(`${name} must be an object with x, y and z`);
    }
}

/**
 * @param {Vec3} target
 * @param {Vector} vector
 * @param {string} name
 */
export function copyVector(target, vector, name) {
    checkVector(vector, name);
    target.x = vector.x;
    target.y = vector.y;
    target.z = vector.z;
}

/**
 * @param {number} address
 * @param {Vec3} vector
 */
export function storeVector(address, { x, y, z }) {
    f64[address >> 3] = x;
    f64[(address >> 3) + 1] = y;
    f64[(address >> 3) + 2] = z;
}

/**
 * @param {number} address
 * @param {Vector} vector
 * @param {string} name
 */
export function writeVector(address, vector, name) {
    // An engine would box the numbers of every vector if it met a getter among them.
    if (vector instanceof ReadOnlyVector) return vector._store(address);
    checkVector(vector, name);
    const at = address >> 3;
    f64[at] = vector.x;
    f64[at + 1] = vector.y;
    f64[at + 2] = vector.z;
}

/**
 * Writes a vector with a length of 1.
 * @param {number} address
 * @param {Vector} vector
 * @param {string} name
 */
export function writeDirection(address, vector, name) {
    checkVector(vector, name);
    const { x, y, z } = vector;
    const length = Math.sqrt(x * x + y * y + z * z);
    if (!(length > 0 && length < Infinity)) throw badValue(`${name} must be finite, and not zero`);
    writeVector(address, { x: x / length, y: y / length, z: z / length }, name);
}

/**
 * @param {number} address
 * @param {Vector} position
 * @param {Quaternion} quaternion
 */
export function writePose(address, position, quaternion) {
    if (typeof quaternion !== 'object' || quaternion === null || !('w' in quaternion)) {
        throw badValue('quaternion must be an object with x, y, z and w');
    }
    const at = (address + POSE.rotation) >> 3;
    writeVector(address, position, 'position');
    f64[at] = quaternion.x;
    f64[at + 1] = quaternion.y;
    f64[at + 2] = quaternion.z;
    f64[at + 3] = quaternion.w;
}
