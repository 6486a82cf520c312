// Converts shapes between Rapier and Tread.
import { badValue } from '../core/checks.js';

/** @import RAPIER from '@dimforge/rapier3d-compat' */
/** @import { Shape } from '../world/shapes.js' */
/** @import { Vector } from '../core/vectors.js' */

/** A cylinder or a cone has this many sides, which leaves it within 0.5% of its radius. */
const SIDES = 32;
/** A half-space becomes a slab of this width and depth, in m. */
const HALF_SPACE = { x: 20_000, y: 10, z: 20_000 };

/**
 * @param {number} radius
 * @param {number} y
 */
function ring(radius, y) {
    const angles = Array.from({ length: SIDES }, (_, side) => (2 * Math.PI * side) / SIDES);
    return angles.flatMap((angle) => [radius * Math.cos(angle), y, radius * Math.sin(angle)]);
}

/**
 * Rapier's heights go column after column, and are centred on the collider.
 * @param {RAPIER.Heightfield} field
 * @returns {Shape}
 */
function heightFieldOf({ nrows, ncols, heights, scale }) {
    const columns = ncols + 1;
    return {
        heights: heights.map((_, i) => heights[(i % columns) * (nrows + 1) + Math.floor(i / columns)]),
        columns,
        scale: { x: scale.x / ncols, y: scale.y, z: scale.z / nrows },
        position: { x: -scale.x / 2, y: 0, z: -scale.z / 2 },
    };
}

/**
 * @param {Vector} normal
 * @returns {Shape}
 */
function halfSpaceOf({ x, y, z }) {
    const length = Math.hypot(x, y, z);
    const depth = -HALF_SPACE.y / 2 / length;
    const norm = Math.hypot(z, x, length + y);
    return {
        size: HALF_SPACE,
        position: { x: depth * x, y: depth * y, z: depth * z },
        quaternion:
            norm > 0
                ? { x: z / norm, y: 0, z: -x / norm, w: (length + y) / norm }
                : { x: 1, y: 0, z: 0, w: 0 },
    };
}

/**
 * Returns the shapes of a Tread body for a collider's shape. A volume must be convex.
 * @param {any} shape
 * @param {Record<number, string>} typeNames Rapier's `ShapeType`.
 * @param {boolean} isVolume
 * @returns {Shape[]}
 */
export function toTread(shape, typeNames, isVolume) {
    const { radius, halfHeight, halfExtents: half, borderRadius = 0, vertices } = shape;
    const hull = (/** @type {ArrayLike<number>} */ points) => [{ points, radius: borderRadius }];
    switch (typeNames[shape.type].replace('Round', '')) {
    case 'Ball': return [{ radius }];
    case 'Capsule': return [{ radius, height: 2 * (halfHeight + radius) }];
    case 'Cuboid': return [{ size: { x: 2 * half.x, y: 2 * half.y, z: 2 * half.z }, radius: borderRadius }];
    case 'Cylinder': return hull([...ring(radius, -halfHeight), ...ring(radius, halfHeight)]);
    case 'Cone': return hull([...ring(radius, -halfHeight), 0, halfHeight, 0]);
    case 'Triangle': return hull([shape.a, shape.b, shape.c].flatMap(({ x, y, z }) => [x, y, z]));
    case 'ConvexPolyhedron': return hull(vertices);
    case 'TriMesh': return isVolume ? hull(vertices) : [{ positions: vertices, indices: shape.indices }];
    case 'HeightField': return [heightFieldOf(shape)];
    case 'HalfSpace': return [halfSpaceOf(shape.normal)];
    case 'Compound': // Rapier allows only convex shapes in a compound, and those have no pose of their own.
        return shape.shapes.flatMap((/** @type {unknown} */ each, /** @type {number} */ i) => ({
            ...toTread(each, typeNames, true)[0],
            position: shape.positions[i],
            quaternion: shape.rotations[i],
        }));
    default:
        throw badValue(
            `Tread cannot collide with Rapier's ${typeNames[shape.type]}; leave it out with filter`,
        );
    }
}

/**
 * Returns the collider for one of a level's shapes, which is a mesh or a hull. A flat hull may have none.
 * @param {any} shape
 * @param {typeof RAPIER.ColliderDesc} ColliderDesc
 */
export function toRapier({ points, positions, indices, scale, position, quaternion }, ColliderDesc) {
    if (points) return ColliderDesc.convexHull(points);
    const factors = scale ? [scale.x, scale.y, scale.z] : [1, 1, 1];
    const description = ColliderDesc.trimesh(
        Float32Array.from(positions, (/** @type {number} */ value, i) => value * factors[i % 3]),
        indices ?? Uint32Array.from({ length: positions.length / 3 }, (_, i) => i),
    );
    return position
        ? description.setTranslation(position.x, position.y, position.z).setRotation(quaternion)
        : description;
}
