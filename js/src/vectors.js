// Copies vectors and rotations between JavaScript objects and the core's memory.
import { badValue } from './checks.js';
import { f64 } from './core.js';
import { POSE } from './generated/layout.js';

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
 * @param {Pose} target A pose that is made of a Vec3 and a Quat.
 * @param {number} address
 */
export function readPose(target, address) {
    const at = (address + POSE.rotation) >> 3;
    const quaternion = /** @type {Quat} */ (target.quaternion);
    readVector(target.position, address);
    quaternion.x = f64[at];
    quaternion.y = f64[at + 1];
    quaternion.z = f64[at + 2];
    quaternion.w = f64[at + 3];
}

/**
 * The core checks the numbers. This function catches only a value that is not a vector, such as an array.
 * @param {number} address
 * @param {Vector} vector
 * @param {string} name
 */
export function writeVector(address, vector, name) {
    if (typeof vector !== 'object' || vector === null || !('z' in vector)) {
        throw badValue(`${name} must be an object with x, y and z`);
    }
    const at = address >> 3;
    f64[at] = vector.x;
    f64[at + 1] = vector.y;
    f64[at + 2] = vector.z;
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
