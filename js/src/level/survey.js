// Passes a scene's nodes through the C level library, which applies the rules of names to them.
import { withCopy } from '../core/block.js';
import { core, f64, io, lastMessage, readText, renewViews, u32, u8 } from '../core/core.js';
import { TreadError } from '../core/errors.js';
import { readVector, Vec3 } from '../core/vectors.js';
import { IO, KIND_NAMES, PART, ROLE_NAMES } from '../generated/layout.js';
import { withText } from './names.js';

/** @import { Geometries } from './geometry.js' */
/** @import { Matrix } from './matrices.js' */
/** @import { AnyObject, SceneNode } from './three.js' */

/** @typedef {ReturnType<typeof readPart> & { node: SceneNode }} Part */
/** @typedef {{ positions: Float32Array, indices: Uint32Array }} Triangles */

/** After this many triangles, the further copies of a mesh are only boxes to the search for floors. */
const MOST_TRIANGLES = 300_000;

/** Says that a node has a mesh, where its shape does not matter. */
const ANY_MESH = { positions: new Float32Array(3), indices: new Uint32Array(3) };

/** Each digit is a corner of a box, whose three bits are its signs along X, Y and Z. */
const BOX_INDICES = Uint32Array.from('046062137175015054267273023031457476');

/**
 * @template Result
 * @param {string} name
 * @param {() => Result} work
 */
export function withNameInErrors(name, work) {
    try {
        return work();
    } catch (cause) {
        if (!(cause instanceof TreadError) || cause.message.startsWith(`'${name}'`)) throw cause;
        throw new TreadError(cause.code, `'${name}': ${cause.message}`, { cause });
    }
}

/** @param {number} code */
function check(code) {
    renewViews();
    if (code !== 0) throw new TreadError('badGeometry', lastMessage());
}

/** @param {number} at */
function readPart(at) {
    renewViews();
    const number = u32[(at + PART.role) >> 2];
    const part = {
        at,
        role: ROLE_NAMES[number],
        surface: ROLE_NAMES[u32[(at + PART.surface) >> 2]],
        kind: /** @type {import('../world/body.js').BodyOptions['kind']} */ (
            KIND_NAMES[core.level_kind(number)]
        ),
        position: new Vec3(),
        yaw: f64[(at + PART.yaw) >> 3],
        mass: f64[(at + PART.mass) >> 3],
        isHidden: u8[at + PART.isHidden] !== 0,
        isConvex: u8[at + PART.isConvex] !== 0,
        isClimbable: u8[at + PART.isClimbable] !== 0,
        hasTriangles: u32[(at + PART.triangleCount) >> 2] > 0,
    };
    readVector(part.position, at + PART.position);
    return part;
}

/**
 * Returns whether a part is an ordinary mesh, whose body is made from the scene's own geometry.
 * @param {ReturnType<typeof readPart>} part
 */
export function isPlainMesh({ kind, role, isConvex }) {
    return kind === 'solid' && role !== 'rigid' && !isConvex;
}

/**
 * @param {number} address
 * @param {number} count
 */
function copyFloats(address, count) {
    return new Float32Array(u8.buffer, address, count).slice();
}

/** @param {Triangles} triangles */
function boxAround({ positions }) {
    const bounds = [[Infinity, Infinity, Infinity], [-Infinity, -Infinity, -Infinity]];
    positions.forEach((value, i) => {
        bounds[0][i % 3] = Math.min(bounds[0][i % 3], value);
        bounds[1][i % 3] = Math.max(bounds[1][i % 3], value);
    });
    const corners = Float32Array.from(
        { length: 24 },
        (_, i) => bounds[(Math.floor(i / 3) >> (i % 3)) & 1][i % 3],
    );
    return { positions: corners, indices: BOX_INDICES };
}

/** @param {SceneNode['meshes']} meshes */
function instancesOf(meshes) {
    const length = Math.max(1, ...meshes.map(({ matrices }) => matrices.length));
    return Array.from({ length }, (_, i) => (
        meshes.map(({ object, matrices }) => ({ object, matrices: matrices.slice(i, i + 1) }))));
}

/** One pass over a scene. The core holds one survey at a time, from its construction to `close`. */
export class Survey {
    /** @type {Part[]} */
    parts = [];
    /** @type {Set<AnyObject>} The meshes that their names hide. */
    hidden = new Set();
    #geometries;
    #withFloors;
    #triangleCount = 0;
    /** @type {Map<Triangles, Triangles | null>} The meshes that have been added, and the box of each. */
    #boxes = new Map();

    /**
     * @param {SceneNode[]} nodes
     * @param {Geometries} geometries
     * @param {boolean} withFloors Whether the core gets the ordinary meshes, for water and for a spawn.
     */
    constructor(nodes, geometries, withFloors) {
        this.#geometries = geometries;
        this.#withFloors = withFloors;
        /** @type {SceneNode[]} */
        const owners = [];
        check(core.level_open());
        try {
            for (const node of nodes) withNameInErrors(node.name, () => this.#addNode(node, owners));
            check(core.level_finish());
        } catch (error) {
            this.close();
            throw error;
        }
        this.parts = owners.map((node, index) => ({ ...readPart(core.level_part(index)), node }));
    }

    get warnings() {
        const warnings = [];
        while (core.level_warning(warnings.length) !== 0)
            warnings.push(readText(core.level_warning(warnings.length)));
        return warnings;
    }

    /**
     * Returns nine numbers for each triangle, relative to the part's position.
     * @param {Part} part
     */
    cornersOf({ at }) {
        return copyFloats(u32[(at + PART.corners) >> 2], 9 * u32[(at + PART.triangleCount) >> 2]);
    }

    /**
     * Returns the points of each hull of a volume or a convex solid, relative to the part's position.
     * @param {Part} part
     */
    hullsOf({ at }) {
        check(core.level_make_hulls(at));
        const size = (io + IO.size) >> 2;
        return Array.from({ length: u32[size] }, (_, index) => copyFloats(core.level_hull(index), u32[size]));
    }

    /**
     * Returns null if no floor has room.
     * @param {number} world The address of a world that holds the level.
     */
    findSpawn(world) {
        const feet = new Vec3();
        const isFound = core.level_find_spawn(world) !== 0;
        renewViews();
        readVector(feet, io + IO.vector);
        return isFound ? { ...feet } : null;
    }

    close() {
        core.level_close();
    }

    /**
     * @param {SceneNode} node
     * @param {number} name The address of the node's name.
     */
    #begin({ object, depth, matrix }, name) {
        f64.set(matrix, (io + IO.matrix) >> 3);
        f64[(io + IO.mass) >> 3] = object.userData.mass > 0 ? object.userData.mass : 0;
        return readPart(core.level_begin_node(name, depth));
    }

    /**
     * @param {SceneNode} node
     * @param {SceneNode[]} owners Receives the node once for each part that it makes.
     */
    #addNode(node, owners) {
        const { object: { position }, meshes } = node;
        const hasPosition = Boolean(position.x || position.y || position.z);
        withText(node.name, (name) => {
            const part = this.#begin(node, name);
            const isPlain = isPlainMesh(part);
            const needsShape = isPlain ? this.#withFloors : !['noCollision', 'leftOut'].includes(part.role);
            if (part.isHidden) for (const { object } of meshes) this.hidden.add(object);
            // Each instance of a hull or a prop is a part of its own, as in a file.
            const batches = part.kind === 'solid' && !isPlain ? instancesOf(meshes) : [meshes];
            for (const [index, batch] of batches.entries()) {
                if (index > 0) this.#begin(node, name);
                if (needsShape) this.#addMeshes(batch, isPlain);
                else if (batch.length > 0) this.#addTriangles(ANY_MESH, [node.matrix]);
                check(core.level_end_node(Number(hasPosition)));
                while (owners.length < core.level_part_count()) owners.push(node);
            }
        });
    }

    /**
     * @param {SceneNode['meshes']} meshes
     * @param {boolean} mayBeBoxes
     */
    #addMeshes(meshes, mayBeBoxes) {
        for (const { object, matrices } of meshes) {
            for (const patch of this.#geometries.patchesOf(object)) {
                const size = patch.indices.length / 3;
                const room = Math.floor((MOST_TRIANGLES - this.#triangleCount) / size);
                const whole = mayBeBoxes ? Math.max(room, this.#boxes.has(patch) ? 0 : 1) : Infinity;
                this.#addTriangles(patch, matrices.slice(0, whole));
                if (!this.#boxes.has(patch)) this.#boxes.set(patch, null);
                if (whole >= matrices.length) continue;
                const box =
                    this.#boxes.get(patch) ??
                    (patch.indices.length > BOX_INDICES.length ? boxAround(patch) : patch);
                this.#boxes.set(patch, box);
                this.#addTriangles(box, matrices.slice(whole));
            }
        }
    }

    /**
     * @param {Triangles} triangles
     * @param {Matrix[]} matrices
     */
    #addTriangles({ positions, indices }, matrices) {
        if (matrices.length === 0) return;
        this.#triangleCount += (matrices.length * indices.length) / 3;
        withCopy(positions, (vertices) => withCopy(indices, (corners) => {
            for (const matrix of matrices) {
                f64.set(matrix, (io + IO.matrix) >> 3);
                check(core.level_add_triangles(vertices, corners, indices.length));
            }
        }));
    }
}
