// Affine transforms, as three.js keeps them: 4 by 4 matrices, column by column.
import { PoseRecord } from '../core/vectors.js';

/** @import { Pose } from '../core/vectors.js' */

/** @typedef {ArrayLike<number>} Matrix */

/** A matrix whose columns are this near to square with each other, relative to their length, has no shear. */
const SHEAR_TOLERANCE = 1e-6;

/**
 * Finds the position and the rotation in a matrix that may also scale, shear or mirror.
 * @param {PoseRecord} target
 * @param {Matrix} m
 */
export function readMatrixPose({ position, quaternion }, m) {
    position.x = m[12];
    position.y = m[13];
    position.z = m[14];
    // The rotation's X axis is along the first column, and its Z axis is normal to the first two columns.
    const xScale = 1 / Math.sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
    const xx = m[0] * xScale, xy = m[1] * xScale, xz = m[2] * xScale;
    const nx = xy * m[6] - xz * m[5], ny = xz * m[4] - xx * m[6], nz = xx * m[5] - xy * m[4];
    const zScale = 1 / Math.sqrt(nx * nx + ny * ny + nz * nz);
    const zx = nx * zScale, zy = ny * zScale, zz = nz * zScale;
    const yx = zy * xz - zz * xy, yy = zz * xx - zx * xz, yz = zx * xy - zy * xx;

    // Each branch gives a multiple of the quaternion. The branch is chosen to keep it far from zero.
    let x = 0, y = 0, z = 0, w = 1;
    if (xx + yy + zz > 0) {
        x = yz - zy;
        y = zx - xz;
        z = xy - yx;
        w = 1 + xx + yy + zz;
    } else if (xx > yy && xx > zz) {
        x = 1 + xx - yy - zz;
        y = xy + yx;
        z = zx + xz;
        w = yz - zy;
    } else if (yy > zz) {
        x = xy + yx;
        y = 1 + yy - xx - zz;
        z = yz + zy;
        w = zx - xz;
    } else if (Number.isFinite(zScale)) { // A matrix that collapses X or Y has no rotation.
        x = zx + xz;
        y = yz + zy;
        z = 1 + zz - xx - yy;
        w = xy - yx;
    }
    const length = Math.sqrt(x * x + y * y + z * z + w * w);
    quaternion.x = x / length;
    quaternion.y = y / length;
    quaternion.z = z / length;
    quaternion.w = w / length;
}

/** @param {Matrix} matrix */
export function poseOf(matrix) {
    const pose = new PoseRecord();
    readMatrixPose(pose, matrix);
    return pose;
}

/**
 * @param {Matrix} a
 * @param {Matrix} b
 */
export function multiply(a, b) {
    const product = new Float64Array(16);
    for (let i = 0; i < 16; i++) {
        const [row, column] = [i % 4, i - (i % 4)];
        for (let k = 0; k < 4; k++) product[i] += a[row + 4 * k] * b[column + k];
    }
    return product;
}

/** @param {{ x: number, y: number, z: number }} offset */
export function translation({ x, y, z }) {
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
}

/**
 * Returns a matrix as it is seen from a pose.
 * @param {Pose} pose
 * @param {Matrix} matrix
 */
export function relativeTo({ position, quaternion: { x, y, z, w } }, matrix) {
    const moved = Float64Array.from(matrix);
    moved.set([matrix[12] - position.x, matrix[13] - position.y, matrix[14] - position.z], 12);
    return multiply([
        1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), 0,
        2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), 0,
        2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), 0,
        0, 0, 0, 1,
    ], moved);
}

/**
 * Returns the scale of a matrix that does nothing else, or else null.
 * @param {Matrix} m
 */
export function pureScaleOf(m) {
    const isAlone = (/** @type {number} */ diagonal, /** @type {number[]} */ ...others) => (
        others.every((i) => Math.abs(m[i]) <= SHEAR_TOLERANCE * Math.abs(m[diagonal])));
    const isPure = isAlone(0, 1, 2) && isAlone(5, 4, 6) && isAlone(10, 8, 9) && !m[12] && !m[13] && !m[14];
    return isPure ? { x: m[0], y: m[5], z: m[10] } : null;
}

/**
 * @param {Float32Array} points The x, y and z of each point.
 * @param {Matrix} m
 */
export function transformed(points, m) {
    const result = new Float32Array(points.length);
    for (let i = 0; i < points.length; i++) {
        const row = i % 3;
        const at = i - row;
        result[i] =
            m[row] * points[at] + m[row + 4] * points[at + 1] + m[row + 8] * points[at + 2] + m[row + 12];
    }
    return result;
}
