// Turns plain descriptions of shapes into the core's.
import { toFlags, toFloats, toIndices } from '../core/arrays.js';
import { Block, withCopy } from '../core/block.js';
import { badValue, checkInteger, checkNumber, checkOptions } from '../core/checks.js';
import { check, core, f64, io, u32, u8 } from '../core/core.js';
import { Quat, Vec3, writePose, writeVector } from '../core/vectors.js';
import { CONVEX, IO, SHAPE } from '../generated/layout.js';

/** @import { Quaternion, Vector } from '../core/vectors.js' */

/**
 * A convex shape, centred on its origin: a sphere, a capsule along Y whose `height` includes its caps, a box
 * of a full `size`, or the hull of the x, y and z of some `points`. A `radius` inflates a box or a hull.
 * @typedef {{ radius: number, height?: number } | { size: Vector, radius?: number }
 *     | { points: ArrayLike<number>, radius?: number }} Convex
 */

/**
 * Triangles may be degenerate, duplicated or wound either way. The arrays are copied.
 * @typedef {object} Triangles
 * @property {ArrayLike<number>} positions The x, y and z of each vertex.
 * @property {ArrayLike<number> | null} [indices] Without indices, every three vertices are a triangle.
 */

/**
 * A heightmap. Sample (column, row) lies at x = column, z = row, before the scale.
 * @typedef {object} HeightField
 * @property {ArrayLike<number>} heights The samples, row after row.
 * @property {number} columns
 * @property {ArrayLike<number | boolean>} [holes] A flag for each cell: true where the cell is a hole.
 * @property {Vector} [scale]
 */

/**
 * One shape of a body. Shapes that have the same `positions` and `indices` arrays share one copy of them.
 * @typedef {(Convex | HeightField | (Triangles & { scale?: Vector }))
 *     & { position?: Vector, quaternion?: Quaternion }} Shape
 */

const CONVEX_KEYS = ['radius', 'height', 'size', 'points'];
const PLACED_CONVEX_KEYS = [...CONVEX_KEYS, 'position', 'quaternion'];
const MESH_KEYS = ['positions', 'indices', 'heights', 'columns', 'holes', 'scale', 'position', 'quaternion'];
const UNSCALED = { x: 1, y: 1, z: 1 };
const ORIGIN = new Vec3();
const IDENTITY = new Quat();

/** A mesh in the core, which is freed when its last user lets go of it. */
export class SharedMesh {
    /** The core's address, or 0 once the mesh is freed. */
    address = u32[(io + IO.shape + SHAPE.mesh) >> 2];
    #users = 0;

    retain() {
        this.#users++;
    }

    release() {
        if (--this.#users > 0) return;
        core.mesh_destroy(this.address);
        this.address = 0;
    }
}

/**
 * Catches a misspelt `indices`. Triangles may have other keys, since they often come from a larger object.
 * @param {Triangles} triangles
 */
export function checkTriangleKeys(triangles) {
    const wrong = triangles.indices
        ? undefined
        : Object.keys(triangles).find((key) => /^ind(?!ices$)/i.test(key));
    if (wrong !== undefined) throw badValue(`there is no '${wrong}' in triangles; did you mean 'indices'?`);
}

/** @param {Triangles} triangles */
function createMesh(triangles) {
    const positions = toFloats(triangles.positions, 'positions');
    const indices = triangles.indices ? toIndices(triangles.indices) : undefined;
    check(withCopy(positions, (vertices) => withCopy(indices, (corners) =>
        core.mesh_create(vertices, positions.length / 3, corners, indices?.length ?? 0))));
    return new SharedMesh();
}

/** @param {HeightField} field */
function createHeightField(field) {
    const columns = checkInteger(field.columns, 'columns', 1, 2 ** 30);
    const heights = toFloats(field.heights, 'heights', columns);
    const rows = heights.length / columns;
    const holes = field.holes ? toFlags(field.holes, 'holes') : undefined;
    if (holes && holes.length !== (columns - 1) * (rows - 1)) {
        throw badValue(`holes needs a flag for each of ${(columns - 1) * (rows - 1)} cells`);
    }
    check(withCopy(heights, (samples) => withCopy(holes, (flags) =>
        core.mesh_create_height_field(samples, columns, rows, flags))));
    return new SharedMesh();
}

/** @type {Block | undefined} The points of the last hull that a query used. */
let queryPoints;

/** @param {number} size */
function allocateForQuery(size) {
    queryPoints?.release();
    return (queryPoints = new Block(size, 'a hull')).address;
}

/**
 * Writes a convex shape to `io.shape`.
 * @param {Convex} shape
 * @param {string[]} known
 * @param {(size: number) => number} allocate Gives the memory for a hull's points.
 */
export function writeConvex(shape, known = CONVEX_KEYS, allocate = allocateForQuery) {
    checkOptions(shape, known, 'a shape');
    if ('size' in shape) {
        writeVector(io + IO.vector, shape.size, 'size');
        core.shape_box();
    } else if ('points' in shape) {
        const points = toFloats(shape.points, 'points');
        const address = allocate(points.byteLength);
        u8.set(new Uint8Array(points.buffer, points.byteOffset, points.byteLength), address);
        core.shape_hull(address, points.length / 3);
    } else {
        f64[(io + IO.radius) >> 3] = checkNumber(shape.radius, 'radius');
        if ('height' in shape) f64[(io + IO.height) >> 3] = checkNumber(shape.height, 'height');
        if ('height' in shape) core.shape_capsule();
        else core.shape_sphere();
        return;
    }
    f64[(io + IO.shape + SHAPE.convex + CONVEX.radius) >> 3] = checkNumber(shape.radius ?? 0, 'radius');
}

/**
 * @typedef {Map<unknown, Map<unknown, SharedMesh>>} MeshCache Meshes by their positions and their indices.
 */

/** The shapes of a new body, as an array in the core's memory. */
export class ShapeList {
    /** @type {Set<SharedMesh>} */
    meshes = new Set();
    #blocks;
    #count = 0;
    #cache;

    /**
     * @param {number} capacity
     * @param {MeshCache} cache Lets several bodies share meshes, while their arrays do not change.
     */
    constructor(capacity, cache = new Map()) {
        this.#blocks = [new Block(capacity * SHAPE.sizeOf, 'the shapes')];
        this.#cache = cache;
    }

    get address() {
        return this.#blocks[0].address;
    }

    /** @param {Shape} shape */
    push(shape) {
        if (typeof shape === 'object' && shape !== null && ('positions' in shape || 'heights' in shape)) {
            checkOptions(shape, MESH_KEYS, 'a shape');
            core.shape_mesh(this.#meshOf(shape).address);
            writeVector(io + IO.shape + SHAPE.scale, shape.scale ?? UNSCALED, 'scale');
        } else {
            writeConvex(shape, PLACED_CONVEX_KEYS, (size) => {
                this.#blocks.push(new Block(size, 'a hull'));
                return this.#blocks[this.#blocks.length - 1].address;
            });
        }
        const from = io + IO.shape;
        writePose(from + SHAPE.pose, shape.position ?? ORIGIN, shape.quaternion ?? IDENTITY);
        u8.copyWithin(this.address + SHAPE.sizeOf * this.#count++, from, from + SHAPE.sizeOf);
    }

    release() {
        for (const each of [...this.#blocks, ...this.meshes]) each.release();
    }

    /** @param {Triangles | HeightField} shape */
    #meshOf(shape) {
        let mesh;
        if ('heights' in shape) {
            mesh = createHeightField(shape);
        } else {
            const byIndices = this.#cache.get(shape.positions) ?? new Map();
            mesh = byIndices.get(shape.indices) ?? createMesh(shape);
            this.#cache.set(shape.positions, byIndices.set(shape.indices, mesh));
        }
        if (!this.meshes.has(mesh)) mesh.retain();
        this.meshes.add(mesh);
        return mesh;
    }
}
