import { toFlags, toFloats, toIndices } from './arrays.js';
import { Block, withCopy } from './block.js';
import { Body, writeNewBody } from './body.js';
import { badValue, checkBits, checkInteger, checkNumber, checkOptions } from './checks.js';
import { check, core, f64, io, u32, u8 } from './core.js';
import { TreadError } from './errors.js';
import { BODY, FILTER, HIT, IO, WORLD } from './generated/layout.js';
import { Level } from './level.js';
import { readPose, readVector, Vec3, writeVector } from './vectors.js';

/** @import { BodyOptions } from './body.js' */
/** @import { Vector } from './vectors.js' */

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
 * @typedef {object} Hit
 * @property {Body | null} body
 * @property {number} fraction The fraction of the displacement at which the ray hit, from 0 to 1.
 * @property {Vector} point
 * @property {Vector} normal The surface normal, which faces the ray's start.
 */

/**
 * @typedef {object} RayFilter
 * @property {number} [mask] The ray hits only the bodies whose layers share a bit with the mask.
 * @property {Body | null} [ignore]
 */

// Ids stay below 2³⁰, which JavaScript engines hold without boxing. The world picks from the upper half.
const FIRST_AUTOMATIC_ID = 2 ** 29;
const UNSCALED = { x: 1, y: 1, z: 1 };
const RAY_OPTIONS = ['mask', 'ignore'];

class RayHit {
    /** @type {Body | null} */
    body = null;
    fraction = 0;
    point = new Vec3();
    normal = new Vec3();
}

/** The geometry that controllers move through. Call `dispose` when the world is no longer needed. */
export class World {
    /** @internal @type {Map<number, Body>} */
    _bodies = new Map();
    /** @internal @type {Set<{ dispose(): void }>} */
    _controllers = new Set();
    /** @internal @type {{ _publish(): void }[]} */
    _published = [];
    #block = new Block(WORLD.sizeOf, 'this world');
    #nextId = FIRST_AUTOMATIC_ID;
    #hit = new RayHit();

    constructor() {
        try {
            check(core.world_create(this._address));
        } catch (error) {
            this.dispose();
            throw error;
        }
    }

    /** @internal */
    get _address() {
        return this.#block.address;
    }

    /**
     * Adds the meshes of a three.js object at their current poses. Each mesh's name gives its role.
     * @param {import('./three.js').SceneObject} root
     * @returns {Level}
     */
    addLevel(root) {
        return new Level(this, root);
    }

    /**
     * @param {Triangles} triangles
     * @param {BodyOptions} [options]
     */
    addMesh(triangles, options) {
        const positions = toFloats(triangles?.positions, 'positions');
        const indices = triangles.indices ? toIndices(triangles.indices) : undefined;
        return this.#add(options, (world) => {
            writeVector(io + IO.vector, UNSCALED, 'scale');
            return withCopy(positions, (vertices) => withCopy(indices, (corners) =>
                core.add_mesh(world, vertices, positions.length / 3, corners, indices?.length ?? 0),
            ));
        });
    }

    /**
     * @param {HeightField} field
     * @param {BodyOptions} [options]
     */
    addHeightField(field, options) {
        checkOptions(field, ['heights', 'columns', 'holes', 'scale'], 'a height field');
        const columns = checkInteger(field.columns, 'columns', 1, 2 ** 30);
        const heights = toFloats(field.heights, 'heights', columns);
        const rows = heights.length / columns;
        const holes = field.holes ? toFlags(field.holes, 'holes') : undefined;
        if (holes && holes.length !== (columns - 1) * (rows - 1)) {
            throw badValue(`holes needs a flag for each of ${(columns - 1) * (rows - 1)} cells`);
        }
        return this.#add(options, (world) => {
            writeVector(io + IO.vector, field.scale ?? UNSCALED, 'scale');
            return withCopy(heights, (samples) => withCopy(holes, (flags) =>
                core.add_height_field(world, samples, columns, rows, flags),
            ));
        });
    }

    /**
     * @param {Vector} size The full extent along each axis. The box is centred on its position.
     * @param {BodyOptions} [options]
     */
    addBox(size, options) {
        return this.#add(options, (world) => {
            writeVector(io + IO.vector, size, 'size');
            return core.add_box(world);
        });
    }

    /**
     * @param {number} radius
     * @param {BodyOptions} [options]
     */
    addSphere(radius, options) {
        return this.#add(options, (world) => {
            f64[(io + IO.radius) >> 3] = checkNumber(radius, 'radius');
            return core.add_sphere(world);
        });
    }

    /**
     * @param {number} radius
     * @param {number} height The height along the capsule's Y axis, caps included.
     * @param {BodyOptions} [options]
     */
    addCapsule(radius, height, options) {
        return this.#add(options, (world) => {
            f64[(io + IO.radius) >> 3] = checkNumber(radius, 'radius');
            f64[(io + IO.height) >> 3] = checkNumber(height, 'height');
            return core.add_capsule(world);
        });
    }

    /**
     * Adds the convex hull of some points.
     * @param {ArrayLike<number>} points The x, y and z of each point.
     * @param {BodyOptions} [options]
     */
    addHull(points, options) {
        const floats = toFloats(points, 'points');
        return this.#add(options, (world) =>
            withCopy(floats, (address) => core.add_hull(world, address, floats.length / 3)));
    }

    /** Puts every body at rest until it is moved again. A world with no moving body can skip this call. */
    beginTick() {
        check(core.begin_tick(this._address));
    }

    /** Updates the bodies of solid controllers, so that they collide. Call this once all have stepped. */
    endTick() {
        if (this.#block.isReleased) throw new TreadError('disposed', 'this world has been disposed');
        for (let i = 0; i < this._published.length; i++) this._published[i]._publish();
    }

    /**
     * Finds the first surface that a ray hits. Rays pass through volumes.
     * @param {Vector} start
     * @param {Vector} displacement The vector from the ray's start to its end.
     * @param {RayFilter} [filter]
     * @returns {Readonly<Hit> | null} The hit, which the next cast overwrites.
     */
    castRay(start, displacement, filter) {
        const world = this._address;
        core.default_filter();
        if (filter !== undefined) this.#writeFilter(filter);
        writeVector(io + IO.pose, start, 'start');
        writeVector(io + IO.vector, displacement, 'displacement');
        check(core.cast_ray(world));
        const at = io + IO.hit;
        if (u8[at + HIT.found] === 0) return null;
        this.#hit.body = this._bodyAt(at + HIT.body);
        this.#hit.fraction = f64[(at + HIT.fraction) >> 3];
        readVector(this.#hit.point, at + HIT.point);
        readVector(this.#hit.normal, at + HIT.normal);
        return this.#hit;
    }

    /** Frees the world, with its bodies and its controllers. A second call does nothing. */
    dispose() {
        if (this.#block.isReleased) return;
        for (const controller of this._controllers) controller.dispose();
        // The core keeps its bodies in order of id, and the last is the quickest to remove.
        for (const body of [...this._bodies.values()].reverse()) body.dispose();
        core.world_destroy(this._address);
        this.#block.release();
    }

    /**
     * @internal
     * @param {number} address The address of a body's id.
     */
    _bodyAt(address) {
        const id = u32[address >> 2];
        return id === 0 ? null : (this._bodies.get(id) ?? null);
    }

    /**
     * Returns the id for the next body. The id stays free until `_register` is called.
     * @internal
     * @param {number | undefined} wanted
     */
    _freeId(wanted) {
        if (wanted === undefined) return this.#nextId;
        if (this._bodies.has(checkInteger(wanted, 'id', 1, FIRST_AUTOMATIC_ID - 1))) {
            throw new TreadError('badBodyId', `a body in this world has the id ${wanted} already`);
        }
        return wanted;
    }

    /**
     * @internal
     * @param {Body} body
     */
    _register(body) {
        this._bodies.set(body.id, body);
        if (body.id === this.#nextId) this.#nextId++;
    }

    /**
     * @param {BodyOptions | undefined} options
     * @param {(world: number) => number} addShape Returns the core's status code.
     */
    #add(options = {}, addShape) {
        const world = this._address;
        writeNewBody(options);
        const id = this._freeId(options.id);
        u32[(io + IO.body + BODY.id) >> 2] = id;
        check(addShape(world));
        const body = new Body(this, id, options.kind ?? 'solid', u32[(world + WORLD.newMesh) >> 2]);
        body.name = options.name ?? '';
        readPose(body, io + IO.body + BODY.pose);
        this._register(body);
        return body;
    }

    /** @param {RayFilter} filter */
    #writeFilter(filter) {
        checkOptions(filter, RAY_OPTIONS, "a ray's filter");
        const at = io + IO.filter;
        if (filter.mask !== undefined) u32[(at + FILTER.mask) >> 2] = checkBits(filter.mask, 'mask');
        if (filter.ignore) {
            if (!(filter.ignore instanceof Body) || !filter.ignore._isIn(this)) {
                throw badValue('ignore must be a body of this world');
            }
            u32[(at + FILTER.ignore) >> 2] = filter.ignore.id;
        }
    }
}
