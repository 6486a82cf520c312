import { badValue } from './checks.js';
import { TreadError } from './errors.js';
import { piecesOf } from './pieces.js';
import { helpersOf, kindOf, nameOf, roleOf, surfaceOf } from './roles.js';
import { boundsOf, cornersOf, deepened, readPlacement } from './three.js';
import { Placement } from './vectors.js';

/** @import { Body } from './body.js' */
/** @import { Role } from './roles.js' */
/** @import { SceneObject } from './three.js' */
/** @import { Vector } from './vectors.js' */
/** @import { World } from './world.js' */

/**
 * @typedef {object} Part
 * @property {SceneObject} object
 * @property {SceneObject[]} pieces It and its helpers.
 * @property {string} name
 * @property {Role} role
 * @property {Placement} placement
 * @property {Float32Array} corners
 */

/** Water no deeper than this, in metres, is a sheet that stands for a surface. */
const SHEET_DEPTH = 0.01;

/**
 * @template Result
 * @param {string} name
 * @param {() => Result} work
 */
function namingErrors(name, work) {
    try {
        return work();
    } catch (cause) {
        if (!(cause instanceof TreadError)) throw cause;
        throw new TreadError(cause.code, `'${name}': ${cause.message}`, { cause });
    }
}

/**
 * @param {SceneObject[]} objects
 * @param {Placement} placement
 */
function joinedCorners(objects, placement) {
    const each = objects.map((object) => cornersOf(object, placement));
    const joined = new Float32Array(each.reduce((sum, { length }) => sum + length, 0));
    let end = 0;
    for (const corners of each) {
        joined.set(corners, end);
        end += corners.length;
    }
    return joined;
}

/**
 * @param {SceneObject} object
 * @returns {Generator<Part>}
 */
function* partsOf(object) {
    const name = nameOf(object);
    const role = roleOf(name);
    if (role === 'leftOut') return;
    const pieces = role === 'solid' ? [object] : [object, ...helpersOf(object)];
    if (role === 'spawn' || kindOf(role) !== undefined) {
        const placement = new Placement();
        readPlacement(placement, object.matrixWorld.elements);
        const corners = namingErrors(name, () => joinedCorners(pieces, placement));
        yield { object, pieces, name, role, placement, corners };
    }
    for (const child of pieces.flatMap(({ children }) => children)) {
        if (!pieces.includes(child)) yield* partsOf(child);
    }
}

/**
 * A marker with no position of its own, as in OBJ, stands for the middle of its underside.
 * @param {Part} part
 */
function feetOf({ object, placement, corners }) {
    const own = object.position;
    if (own.x !== 0 || own.y !== 0 || own.z !== 0 || corners.length === 0) return { ...placement.position };
    const { min, max } = boundsOf(corners, placement);
    return { x: (min[0] + max[0]) / 2, y: min[1], z: (min[2] + max[2]) / 2 };
}

/** @param {Part[]} parts */
function bottomOf(parts) {
    const lows = parts.map((part) => boundsOf(part.corners, part.placement).min[1]);
    return lows.reduce((lowest, low) => Math.min(lowest, low), Infinity) - 1;
}

/**
 * @param {Float32Array} piece
 * @param {Placement} placement
 * @param {number} bottom Where a sheet reaches down to.
 */
function waterOf(piece, placement, bottom) {
    const { min, max } = boundsOf(piece, placement);
    return max[1] - min[1] > SHEET_DEPTH ? piece : deepened(piece, placement, max[1] - bottom);
}

/** The bodies that `world.addLevel` made from a three.js object. */
export class Level {
    /**
     * Where the object named `spawn` is, if there is one.
     * @readonly @type {Vector | null}
     */
    spawn;

    /** @type {Map<SceneObject, Body[]>} */
    #bodies = new Map();
    /** @type {Map<Body | null, Role>} */
    #roles = new Map();
    #placement = new Placement();
    #isDisposed = false;

    /**
     * @internal
     * @param {World} world
     * @param {SceneObject} root
     */
    constructor(world, root) {
        if (typeof root?.updateWorldMatrix !== 'function') {
            throw badValue("a level must be a three.js Object3D, such as a glTF's scene");
        }
        root.updateWorldMatrix(true, true);
        const parts = [...partsOf(root)];
        const marker = parts.find((part) => part.role === 'spawn');
        const bottom = parts.some((part) => part.role === 'water') ? bottomOf(parts) : 0;
        this.spawn = marker === undefined ? null : feetOf(marker);
        try {
            for (const part of parts) namingErrors(part.name, () => this.#add(world, part, bottom));
        } catch (error) {
            this.dispose();
            throw error;
        }
        for (const piece of parts.flatMap(({ role, pieces }) => (role === 'collisionOnly' ? pieces : []))) {
            if ('isMesh' in piece) piece.visible = false;
        }
    }

    /**
     * In the order of the objects. Each one's `owner` is its object.
     * @returns {Body[]}
     */
    get bodies() {
        return [...this.#bodies.values()].flat();
    }

    /**
     * What a body's name said, such as `'kill'` or `'goal'`; null if it is not of this level.
     * @param {Body | null} body
     * @returns {Role | null}
     */
    roleOf(body) {
        return this.#roles.get(body) ?? null;
    }

    /**
     * Moves the bodies of an object and its children to where those now are, as `body.moveTo`
     * does. A change of scale is not followed.
     * @param {SceneObject} object
     */
    move(object) {
        if (this.#isDisposed) throw new TreadError('disposed', 'this level has been disposed');
        if (typeof object?.updateWorldMatrix !== 'function') {
            throw badValue('what moves must be a three.js Object3D');
        }
        object.updateWorldMatrix(true, true);
        if (this.#follow(object) === 0) throw badValue(`'${object.name}' has no body in this level`);
    }

    /** Takes its bodies out of the world. A second call does nothing. */
    dispose() {
        for (const body of this.bodies.reverse()) body.dispose();
        this.#bodies.clear();
        this.#roles.clear();
        this.#isDisposed = true;
    }

    /**
     * A volume must be convex, and a one-way body must not lie above itself, so those are split.
     * @param {World} world
     * @param {Part} part
     * @param {number} bottom
     */
    #add(world, { object, name, role, placement, corners }, bottom) {
        const kind = kindOf(role);
        if (kind === undefined || corners.length === 0) return;
        const options = { ...placement, ...surfaceOf(role), kind, name };
        /** @type {Body[]} */
        const bodies = [];
        this.#bodies.set(object, bodies);
        for (const piece of kind === 'solid' ? [corners] : piecesOf(corners)) {
            const body = kind === 'solid' || kind === 'oneWay'
                ? world.addMesh({ positions: piece }, options)
                : world.addHull(kind === 'water' ? waterOf(piece, placement, bottom) : piece, options);
            body.owner = object;
            bodies.push(body);
            this.#roles.set(body, role);
        }
    }

    /**
     * @param {SceneObject} object
     * @returns {number} How many bodies it moved.
     */
    #follow(object) {
        const bodies = this.#bodies.get(object);
        const placement = this.#placement;
        let count = 0;
        if (bodies !== undefined) {
            readPlacement(placement, object.matrixWorld.elements);
            for (; count < bodies.length; count++) {
                if (!bodies[count]._isRemoved) bodies[count].moveTo(placement.position, placement.quaternion);
            }
        }
        for (let i = 0; i < object.children.length; i++) count += this.#follow(object.children[i]);
        return count;
    }
}
