// Turns the parts of a survey into the shapes and the options of bodies.
import { islandsOf } from './islands.js';
import { poseOf, pureScaleOf, relativeTo, transformed, translation } from './matrices.js';
import { propertiesOf } from './names.js';
import { isPlainMesh } from './survey.js';

/** @import { BodyOptions } from '../world/body.js' */
/** @import { Shape } from '../world/shapes.js' */
/** @import { Geometries, Patch } from './geometry.js' */
/** @import { Matrix } from './matrices.js' */
/** @import { Part, Survey } from './survey.js' */
/** @import { AnyObject } from './three.js' */

/** @typedef {{ object: AnyObject, shapes: Shape[], options: BodyOptions }} Collider */

/** A copy of a mesh that is scaled by more than this, or by less than its inverse, gets its own vertices. */
const MOST_SCALE = 1000;

/**
 * A copy of a mesh shares its triangles with the other copies, unless it is sheared.
 * @param {Patch} patch
 * @param {Matrix} matrix From the mesh's space to the body's.
 * @param {boolean} isInstance
 * @returns {Shape}
 */
function shapeOf({ positions, indices }, matrix, isInstance) {
    const pose = isInstance ? poseOf(matrix) : null;
    const scale = pureScaleOf(pose ? relativeTo(pose, matrix) : matrix);
    const sizes = scale ? Object.values(scale).map(Math.abs) : [0];
    return scale && sizes.every((size) => size <= MOST_SCALE && size >= 1 / MOST_SCALE)
        ? { positions, indices, scale, ...pose }
        : { positions: transformed(positions, matrix), indices };
}

/**
 * A scale of zero is how games hide an instance.
 * @param {Matrix} m
 */
function hasSize(m) {
    return [0, 1, 2, 4, 5, 6, 8, 9, 10].some((i) => m[i] !== 0);
}

/**
 * A body is at its object's pose, so that it can follow the object.
 * @param {Survey} survey
 * @param {Geometries} geometries
 * @param {Part} part
 * @returns {Collider[]}
 */
export function collidersOf(survey, geometries, part) {
    const { kind, node, isClimbable } = part;
    if (kind === undefined || !part.hasTriangles) return [];
    const options = { kind, name: node.name, isClimbable };
    if (isPlainMesh(part)) {
        return node.meshes.flatMap(({ object, matrices }) => geometries.patchesOf(object).map((patch) => {
            const pose = poseOf(object.matrixWorld.elements);
            const shapes = matrices.filter(hasSize)
                .map((matrix) => shapeOf(patch, relativeTo(pose, matrix), Boolean(object.instanceMatrix)));
            const surface = patch.surface === 'solid' ? part.surface : patch.surface;
            return { object, shapes, options: { ...options, ...pose, ...propertiesOf(surface) } };
        })).filter(({ shapes }) => shapes.length > 0);
    }
    const pose = poseOf(node.matrix);
    const toBody = relativeTo(pose, translation(part.position));
    const isMesh = kind === 'oneWay' || (kind === 'solid' && !part.isConvex);
    // A one-way body must not lie above itself, so it is split into islands.
    const split = kind === 'oneWay' ? islandsOf : (/** @type {Float32Array} */ corners) => [corners];
    return (isMesh ? split(survey.cornersOf(part)) : survey.hullsOf(part)).map((points) => ({
        object: node.object,
        shapes: [
            isMesh ? { positions: transformed(points, toBody) } : { points: transformed(points, toBody) },
        ],
        options: { ...options, ...pose, ...propertiesOf(part.surface) },
    }));
}
