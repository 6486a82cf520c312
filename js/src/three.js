// Reads three.js objects by duck typing, so that the package need not import three.js.
import { badValue } from './checks.js';

/** @import { PoseRecord } from './vectors.js' */

/**
 * A three.js Object3D.
 * @typedef {object} SceneObject
 * @property {string} name
 * @property {boolean} visible
 * @property {{ x: number, y: number, z: number }} position
 * @property {Record<string, any>} userData
 * @property {readonly SceneObject[]} children
 * @property {{ elements: ArrayLike<number> }} matrixWorld
 * @property {(updateParents: boolean, updateChildren: boolean) => void} updateWorldMatrix
 */

/**
 * @typedef {{ count: number } & Record<'getX' | 'getY' | 'getZ', (at: number) => number>} Attribute
 */

/**
 * @typedef {object} MeshFields
 * @property {boolean} [isMesh]
 * @property {boolean} [isBatchedMesh]
 * @property {{ array: ArrayLike<number> }} [instanceMatrix]
 * @property {number} count The number of instances.
 * @property {{ attributes: { position?: Attribute }, index: Attribute | null,
 *     drawRange: { start: number, count: number } }} geometry
 */

/**
 * Finds the position and the rotation in a matrix that may also scale, shear or mirror.
 * @internal
 * @param {PoseRecord} target
 * @param {ArrayLike<number>} m A 4 by 4 matrix, column by column.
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

/**
 * @param {number[]} point The point to transform, in place.
 * @param {ArrayLike<number>} m
 * @param {number} at The index in `m` at which the matrix starts.
 * @param {number} w 1 applies the matrix's translation, and 0 leaves it out.
 */
function transform(point, m, at, w) {
    const [x, y, z] = point;
    for (let row = 0, i = at; row < 3; row++, i++) {
        point[row] = m[i] * x + m[i + 4] * y + m[i + 8] * z + m[i + 12] * w;
    }
}

/**
 * Returns the matrix that rotates by the inverse of a quaternion.
 * @param {PoseRecord['quaternion']} quaternion
 */
function inverseRotationMatrix({ x, y, z, w }) {
    return [
        1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), 0,
        2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), 0,
        2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), 0,
        0, 0, 0, 1,
    ];
}

/**
 * Returns the triangles that an object draws, nine numbers each, scaled and relative to its pose.
 * @internal
 * @param {SceneObject} object
 * @param {PoseRecord} pose
 */
export function cornersOf(object, pose) {
    const mesh = /** @type {SceneObject & MeshFields} */ (object);
    if (mesh.isBatchedMesh) throw badValue("a BatchedMesh cannot be read; end its name in '-nocol'");
    const vertices = mesh.isMesh ? mesh.geometry.attributes.position : undefined;
    if (vertices === undefined) return new Float32Array(0);
    const { index, drawRange } = mesh.geometry;
    const drawn = Math.min(drawRange.count, (index ?? vertices).count - drawRange.start);
    const count = Math.max(drawn - (drawn % 3), 0);
    const instances = mesh.instanceMatrix ? mesh.count : 1;
    const corners = new Float32Array(3 * count * instances);
    const inverseRotation = inverseRotationMatrix(pose.quaternion);
    for (let i = 0; i < count * instances; i++) {
        const corner = drawRange.start + (i % count);
        const vertex = index ? index.getX(corner) : corner;
        const point = [vertices.getX(vertex), vertices.getY(vertex), vertices.getZ(vertex)];
        if (mesh.instanceMatrix) {
            transform(point, mesh.instanceMatrix.array, 16 * Math.floor(i / count), 1);
        }
        transform(point, object.matrixWorld.elements, 0, 0);
        transform(point, inverseRotation, 0, 0);
        corners.set(point, 3 * i);
    }
    return corners;
}

/**
 * Returns the triangles of the box that Blender draws for an empty, which reaches 1 along each axis.
 * @internal
 * @param {SceneObject} object
 * @param {PoseRecord} pose
 */
export function boxCornersOf(object, pose) {
    // Each digit is a corner, whose three bits are its signs along X, Y and Z.
    return Float32Array.from([...'046062137175015054267273023031457476'].flatMap((digit) => {
        const point = [1, 2, 4].map((bit) => (Number(digit) & bit ? 1 : -1));
        transform(point, object.matrixWorld.elements, 0, 0);
        transform(point, inverseRotationMatrix(pose.quaternion), 0, 0);
        return point;
    }));
}

/**
 * Returns the bounding box of some corners, in the world.
 * @internal
 * @param {Float32Array} corners
 * @param {PoseRecord} pose
 */
export function boundsOf(corners, { position, quaternion: { x, y, z, w } }) {
    const toWorld = inverseRotationMatrix({ x, y, z, w: -w });
    toWorld.splice(12, 3, position.x, position.y, position.z);
    const min = [Infinity, Infinity, Infinity];
    const max = [-Infinity, -Infinity, -Infinity];
    for (let i = 0; i < corners.length; i += 3) {
        const point = [corners[i], corners[i + 1], corners[i + 2]];
        transform(point, toWorld, 0, 1);
        for (let axis = 0; axis < 3; axis++) {
            min[axis] = Math.min(min[axis], point[axis]);
            max[axis] = Math.max(max[axis], point[axis]);
        }
    }
    return { min, max };
}

/**
 * Returns some corners together with a copy of them that is `depth` lower in the world.
 * @internal
 * @param {Float32Array} corners
 * @param {PoseRecord} pose
 * @param {number} depth
 */
export function extrudedDown(corners, pose, depth) {
    const down = [0, -depth, 0];
    transform(down, inverseRotationMatrix(pose.quaternion), 0, 0);
    return Float32Array.from([...corners, ...corners.map((value, i) => value + down[i % 3])]);
}
