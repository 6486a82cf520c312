import { Block } from '../core/block.js';
import {
    badValue,
    checkArguments,
    checkBits,
    checkInteger,
    checkOptions,
    constantOf,
} from '../core/checks.js';
import { check, core, io, u32 } from '../core/core.js';
import { TreadError } from '../core/errors.js';
import { Quat, writePose, writeVector } from '../core/vectors.js';
import { BODY, FILTER, IO, KIND, WORLD_BLOCK } from '../generated/layout.js';
import { Hit } from '../generated/records.js';
import { Level } from '../level/level.js';
import { Body, writeNewBody } from './body.js';
import { checkTriangleKeys, ShapeList, writeConvex } from './shapes.js';

/** @import { Quaternion, Vector } from '../core/vectors.js' */
/** @import { BodyOptions } from './body.js' */
/** @import { Convex, HeightField, Shape, Triangles } from './shapes.js' */

/**
 * @typedef {object} Filter
 * @property {number} [mask] The query sees only the bodies whose layers share a bit with the mask.
 * @property {Body | null} [ignore]
 * @property {readonly (keyof typeof KIND)[]} [kinds] The kinds to see. The default is all but volumes.
 */

/** @typedef {Filter & { quaternion?: Quaternion }} ShapeFilter A filter, with the rotation of the shape. */

// Ids stay below 2³⁰, which JavaScript engines hold without boxing. The world picks from the upper half.
const FIRST_AUTOMATIC_ID = 2 ** 29;
const ID_BYTES = 8;
const RAY_OPTIONS = ['mask', 'ignore', 'kinds'];
const SHAPE_OPTIONS = [...RAY_OPTIONS, 'quaternion'];
const IDENTITY = new Quat();

/** The geometry that controllers move through. Call `dispose` when the world is no longer needed. */
export class World {
    /** @internal @type {Map<number, Body>} */
    _bodies = new Map();
    /** @internal @type {Set<{ dispose(): void }>} */
    _controllers = new Set();
    /** @internal @type {{ _publish(): void }[]} */
    _published = [];
    #block = new Block(WORLD_BLOCK.sizeOf, 'this world');
    #nextId = FIRST_AUTOMATIC_ID;
    #hit = new Hit();
    /** @internal Counts the ticks that have begun. */
    _tick = 0;
    #hasMoved = false;
    /** Whether a controller has stepped since a body moved in this tick. */
    #hasStepped = false;

    constructor() {
        checkArguments(arguments.length, 0, 'new World');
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
     * @param {import('../level/three.js').SceneObject} root
     * @param {import('../level/level.js').LevelOptions} [options]
     * @returns {Level}
     */
    addLevel(root, options = {}) {
        checkArguments(arguments.length, 2, 'addLevel');
        return new Level(this, root, options);
    }

    /**
     * @param {Triangles} triangles
     * @param {BodyOptions} [options]
     */
    addMesh(triangles, options) {
        checkArguments(arguments.length, 2, 'addMesh');
        if (triangles?.positions !== undefined) checkTriangleKeys(triangles);
        return this._add([{ positions: triangles?.positions, indices: triangles?.indices }], options);
    }

    /**
     * @param {HeightField} field
     * @param {BodyOptions} [options]
     */
    addHeightField(field, options) {
        checkArguments(arguments.length, 2, 'addHeightField');
        checkOptions(field, ['heights', 'columns', 'holes', 'scale'], 'a height field');
        return this._add([{ ...field, heights: field.heights }], options);
    }

    /**
     * @param {Vector} size The full extent along each axis. The box is centred on its position.
     * @param {BodyOptions} [options]
     */
    addBox(size, options) {
        checkArguments(arguments.length, 2, 'addBox');
        return this._add([{ size }], options);
    }

    /**
     * @param {number} radius
     * @param {BodyOptions} [options]
     */
    addSphere(radius, options) {
        checkArguments(arguments.length, 2, 'addSphere');
        return this._add([{ radius }], options);
    }

    /**
     * @param {number} radius
     * @param {number} height The height along the capsule's Y axis, caps included.
     * @param {BodyOptions} [options]
     */
    addCapsule(radius, height, options) {
        checkArguments(arguments.length, 3, 'addCapsule');
        return this._add([{ radius, height }], options);
    }

    /**
     * Adds the convex hull of some points.
     * @param {ArrayLike<number>} points The x, y and z of each point.
     * @param {BodyOptions} [options]
     */
    addHull(points, options) {
        checkArguments(arguments.length, 2, 'addHull');
        return this._add([{ points }], options);
    }

    /**
     * Adds one body that is made of several shapes, each at its own pose within the body.
     * @param {readonly Shape[]} shapes
     * @param {BodyOptions} [options]
     */
    addCompound(shapes, options) {
        checkArguments(arguments.length, 2, 'addCompound');
        if (!Array.isArray(shapes) || shapes.length === 0)
            throw badValue('shapes must be an array of shapes');
        return this._add(shapes, options);
    }

    /**
     * Puts every body at rest until it is moved again. The world does this by itself when a body moves after
     * a controller has stepped, or when a controller steps for the second time.
     */
    beginTick() {
        checkArguments(arguments.length, 0, 'beginTick');
        check(core.begin_tick(this._address));
        this._tick = (this._tick + 1) % FIRST_AUTOMATIC_ID;
        this.#hasMoved = this.#hasStepped = false;
    }

    /** Updates the bodies of solid controllers, so that they collide. Call this once all have stepped. */
    endTick() {
        if (this.#block.isReleased) throw new TreadError('disposed', 'this world has been disposed');
        for (let i = 0; i < this._published.length; i++) this._published[i]._publish();
    }

    /**
     * Finds the first surface that a ray hits.
     * @param {Vector} start
     * @param {Vector} displacement The vector from the ray's start to its end.
     * @param {Filter} [filter]
     * @returns {Hit | null} The hit, which the next cast overwrites.
     */
    castRay(start, displacement, filter) {
        checkArguments(arguments.length, 3, 'castRay');
        const world = this._address;
        this.#writeFilter(filter, RAY_OPTIONS);
        writeVector(io + IO.pose, start, 'start');
        writeVector(io + IO.vector, displacement, 'displacement');
        check(core.cast_ray(world));
        return this.#hit._read(this, io + IO.hit);
    }

    /**
     * Moves a convex shape along a line, and finds the first surface that it hits.
     * @param {Convex} shape
     * @param {Vector} start The position of the shape's centre.
     * @param {Vector} displacement
     * @param {ShapeFilter} [filter]
     * @returns {Hit | null} The hit, which the next cast overwrites.
     */
    castShape(shape, start, displacement, filter) {
        checkArguments(arguments.length, 4, 'castShape');
        const world = this.#writeQuery(shape, start, filter);
        writeVector(io + IO.vector, displacement, 'displacement');
        check(core.cast_shape(world));
        return this.#hit._read(this, io + IO.hit);
    }

    /**
     * Returns a new array of the bodies that overlap or touch a convex shape.
     * @param {Convex} shape
     * @param {Vector} position The position of the shape's centre.
     * @param {ShapeFilter} [filter]
     */
    overlap(shape, position, filter) {
        checkArguments(arguments.length, 3, 'overlap');
        const world = this.#writeQuery(shape, position, filter);
        for (let capacity = 64, count; ; capacity = count) {
            const ids = new Block(ID_BYTES * capacity, 'the overlaps');
            try {
                check(core.overlap(world, ids.address, capacity));
                count = u32[(io + IO.size) >> 2];
                if (count > capacity) continue;
                const bodyAt = (/** @type {number} */ i) => this._bodyAt(ids.address + ID_BYTES * i);
                return /** @type {Body[]} */ (Array.from({ length: count }, (_, i) => bodyAt(i)));
            } finally {
                ids.release();
            }
        }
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
     * Begins a tick if the last one's moves have been used already.
     * @internal
     */
    _beforeMove() {
        if (this.#hasStepped) this.beginTick();
        this.#hasMoved = true;
    }

    /**
     * Begins a tick if this one's moves would otherwise carry a controller twice.
     * @internal
     * @param {number} lastTick What this call returned for the controller's last step.
     */
    _beforeStep(lastTick) {
        if (lastTick === this._tick) this.beginTick();
        this.#hasStepped = this.#hasMoved;
        return this.#hasMoved ? this._tick : -1;
    }

    /**
     * @internal
     * @param {readonly Shape[]} shapes
     * @param {BodyOptions} [options]
     * @param {import('./shapes.js').MeshCache} [cache]
     */
    _add(shapes, options = {}, cache) {
        const world = this._address;
        const list = new ShapeList(shapes.length, cache);
        try {
            for (const shape of shapes) list.push(shape);
            writeNewBody(options);
            const id = this._freeId(options.id);
            u32[(io + IO.body + BODY.id) >> 2] = id;
            const isSimple = shapes.length === 1 && !shapes[0].position && !shapes[0].quaternion;
            check(isSimple ? core.body_add(world, list.address)
                : core.body_add_compound(world, list.address, shapes.length));
            const body = new Body(this, id, options.kind ?? 'solid', [...list.meshes]);
            body.name = options.name ?? '';
            body._pose.read(io + IO.body + BODY.pose);
            this._register(body);
            return body;
        } finally {
            list.release();
        }
    }

    /**
     * @param {Convex} shape
     * @param {Vector} position
     * @param {ShapeFilter | undefined} filter
     */
    #writeQuery(shape, position, filter) {
        const world = this._address;
        writeConvex(shape);
        this.#writeFilter(filter, SHAPE_OPTIONS);
        writePose(io + IO.pose, position, filter?.quaternion ?? IDENTITY);
        return world;
    }

    /**
     * @param {Filter | undefined} filter
     * @param {string[]} known
     */
    #writeFilter(filter, known) {
        core.default_filter();
        if (filter === undefined) return;
        checkOptions(filter, known, "a query's filter");
        const { mask, ignore, kinds } = filter;
        const at = io + IO.filter;
        if (mask !== undefined) u32[(at + FILTER.mask) >> 2] = checkBits(mask, 'mask');
        if (ignore) {
            if (!(ignore instanceof Body) || !ignore._isIn(this)) {
                throw badValue('ignore must be a body of this world');
            }
            u32[(at + FILTER.ignore) >> 2] = ignore.id;
        }
        if (kinds !== undefined) {
            if (!Array.isArray(kinds)) throw badValue("kinds must be an array, such as ['water']");
            let bits = 0;
            for (let i = 0; i < kinds.length; i++) bits |= constantOf(KIND, kinds[i], 'a kind of body');
            u32[(at + FILTER.kinds) >> 2] = bits;
        }
    }
}
