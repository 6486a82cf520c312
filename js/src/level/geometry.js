// Reads the triangles that a three.js mesh draws.
import { badValue } from '../core/checks.js';
import { TreadError } from '../core/errors.js';
import { hintsOf } from './names.js';

/** @import { Role } from './names.js' */
/** @import { AnyObject } from './three.js' */

/**
 * The triangles of a mesh whose materials give them one surface, in the mesh's own space.
 * @typedef {{ positions: Float32Array, indices: Uint32Array, surface: Role }} Patch
 */

/** @param {AnyObject} mesh */
function isDeformed({ isSkinnedMesh, morphTargetInfluences, instanceMatrix }) {
    return Boolean(isSkinnedMesh || (!instanceMatrix && morphTargetInfluences?.some(Boolean)));
}

/** @param {AnyObject} mesh */
function positionsOf(mesh) {
    const vertices = mesh.geometry.attributes.position;
    const positions = new Float32Array(3 * vertices.count);
    const point = /** @type {any} */ (mesh.position).clone();
    const deforms = isDeformed(mesh);
    for (let i = 0; i < vertices.count; i++) {
        if (deforms) mesh.getVertexPosition(i, point);
        else point.fromBufferAttribute(vertices, i);
        point.toArray(positions, 3 * i);
    }
    return positions;
}

/**
 * @param {any} geometry
 * @param {{ start: number, count: number }[]} ranges
 */
function indicesOf({ index, drawRange, attributes: { position } }, ranges) {
    const indices = [];
    for (const { start, count } of ranges) {
        const first = Math.max(start, drawRange.start);
        const end = Math.min(start + count, drawRange.start + drawRange.count, (index ?? position).count);
        for (let i = first; i < end - ((end - first) % 3); i++) indices.push(index ? index.getX(i) : i);
    }
    if (indices.some((each) => !(each < position.count))) {
        throw new TreadError('badGeometry', 'an index is beyond the last vertex');
    }
    return Uint32Array.from(indices);
}

/** Reads each geometry once, however many meshes draw it. */
export class Geometries {
    /** @type {Map<unknown, Map<string, Patch[]>>} */
    #patches = new Map();

    /** @param {AnyObject} mesh */
    patchesOf(mesh) {
        if (mesh.isBatchedMesh) {
            throw badValue("a BatchedMesh cannot be read; end its name in '-nocol', or filter it out");
        }
        const { geometry, material } = mesh;
        const surfaces = [material].flat().map((each) => hintsOf(each?.name ?? '').surface);
        const owner = isDeformed(mesh) ? mesh : geometry;
        const bySurfaces = this.#patches.get(owner) ?? new Map();
        if (!bySurfaces.has(surfaces.join())) {
            const positions = positionsOf(mesh);
            /** @type {{ start: number, count: number, materialIndex: number }[]} */
            const groups = new Set(surfaces).size > 1 ? geometry.groups : [{ start: 0, count: Infinity }];
            const patches = [...new Set(surfaces)].map((surface) => {
                const ranges = groups.filter(({ materialIndex = 0 }) => surfaces[materialIndex] === surface);
                return { positions, indices: indicesOf(geometry, ranges), surface };
            });
            bySurfaces.set(surfaces.join(), patches.filter(({ indices }) => indices.length > 0));
            this.#patches.set(owner, bySurfaces);
        }
        return /** @type {Patch[]} */ (bySurfaces.get(surfaces.join()));
    }
}
