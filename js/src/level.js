import { badValue } from './checks.js';
import { TreadError } from './errors.js';
import { islandsOf } from './islands.js';
import { submeshesOf, kindOf, nameOf, roleOf, surfaceOf } from './roles.js';
import { boundsOf, cornersOf, extrudedDown, readMatrixPose } from './three.js';
import { PoseRecord } from './vectors.js';

/** @import { Body } from './body.js' */
/** @import { Role } from './roles.js' */
/** @import { SceneObject } from './three.js' */
/** @import { Vector } from './vectors.js' */
/** @import { World } from './world.js' */

/**
 * @typedef {object} Part
 * @property {SceneObject} object
 * @property {SceneObject[]} meshes The object and its submeshes.
 * @property {string} name
 * @property {Role} role
 * @property {PoseRecord} pose
 * @property {Float32Array} corners
 */

/** Water no deeper than this, in metres, is a sheet that stands for a surface. */
const SHEET_DEPTH = 0.01;

/**
 * @template Result
 * @param {string} name
 * @param {() => Result} work
 */
function withNameInErrors(name, work) {
    try {
        return work();
    } catch (cause) {
        if (!(cause instanceof TreadError)) throw cause;
        throw new TreadError(cause.code, `'${name}': ${cause.message}`, { cause });
    }
}

/**
 * @param {SceneObject[]} objects
 * @param {PoseRecord} pose
 */
function joinedCorners(objects, pose) {
    const each = objects.map((object) => cornersOf(object, pose));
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
    const meshes = role === 'solid' ? [object] : [object, ...submeshesOf(object)];
    if (role === 'spawn' || kindOf(role) !== undefined) {
        const pose = new PoseRecord();
        readMatrixPose(pose, object.matrixWorld.elements);
        const corners = withNameInErrors(name, () => joinedCorners(meshes, pose));
        yield { object, meshes, name, role, pose, corners };
    }
    for (const child of meshes.flatMap(({ children }) => children)) {
        if (!meshes.includes(child)) yield* partsOf(child);
    }
}

/**
 * A marker with no position of its own, as in OBJ, stands for the centre of its underside.
 * @param {Part} part
 */
function feetOf({ object, pose, corners }) {
    const own = object.position;
    if (own.x !== 0 || own.y !== 0 || own.z !== 0 || corners.length === 0) return { ...pose.position };
    const { min, max } = boundsOf(corners, pose);
    return { x: (min[0] + max[0]) / 2, y: min[1], z: (min[2] + max[2]) / 2 };
}

/** @param {Part[]} parts */
function bottomOf(parts) {
    const lows = parts.map((part) => boundsOf(part.corners, part.pose).min[1]);
    return lows.reduce((lowest, low) => Math.min(lowest, low), Infinity) - 1;
}

/**
 * @param {Float32Array} island
 * @param {PoseRecord} pose
 * @param {number} bottom The height that a sheet of water reaches down to.
 */
function waterOf(island, pose, bottom) {
    const { min, max } = boundsOf(island, pose);
    return max[1] - min[1] > SHEET_DEPTH ? island : extrudedDown(island, pose, max[1] - bottom);
}

/** The bodies that `world.addLevel` made from a three.js object. */
export class Level {
    /**
     * The position of the object named `spawn`, or null if the level has none.
     * @readonly @type {Vector | null}
     */
    spawn;

    /** @type {Map<SceneObject, Body[]>} */
    #bodies = new Map();
    /** @type {Map<Body | null, Role>} */
    #roles = new Map();
    #pose = new PoseRecord();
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
            for (const part of parts) withNameInErrors(part.name, () => this.#add(world, part, bottom));
        } catch (error) {
            this.dispose();
            throw error;
        }
        for (const mesh of parts.flatMap(({ role, meshes }) => (role === 'collisionOnly' ? meshes : []))) {
            if ('isMesh' in mesh) mesh.visible = false;
        }
    }

    /**
     * The level's bodies, in the order of the objects. Each body's `owner` is its three.js object.
     * @returns {Body[]}
     */
    get bodies() {
        return [...this.#bodies.values()].flat();
    }

    /**
     * Returns the role that a body's name gave it, such as `'kill'`, or null for a body of another level.
     * @param {Body | null} body
     * @returns {Role | null}
     */
    roleOf(body) {
        return this.#roles.get(body) ?? null;
    }

    /**
     * Moves the bodies of an object and its children to the objects' current poses, as `body.moveTo`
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

    /** Removes the level's bodies from the world. A second call does nothing. */
    dispose() {
        for (const body of this.bodies.reverse()) body.dispose();
        this.#bodies.clear();
        this.#roles.clear();
        this.#isDisposed = true;
    }

    /**
     * A volume must be convex, and a one-way body must not lie above itself, so both are split into islands.
     * @param {World} world
     * @param {Part} part
     * @param {number} bottom
     */
    #add(world, { object, name, role, pose, corners }, bottom) {
        const kind = kindOf(role);
        if (kind === undefined || corners.length === 0) return;
        const options = { ...pose, ...surfaceOf(role), kind, name };
        /** @type {Body[]} */
        const bodies = [];
        this.#bodies.set(object, bodies);
        for (const island of kind === 'solid' ? [corners] : islandsOf(corners)) {
            const body = kind === 'solid' || kind === 'oneWay'
                ? world.addMesh({ positions: island }, options)
                : world.addHull(kind === 'water' ? waterOf(island, pose, bottom) : island, options);
            body.owner = object;
            bodies.push(body);
            this.#roles.set(body, role);
        }
    }

    /**
     * @param {SceneObject} object
     * @returns {number} The number of bodies that were moved.
     */
    #follow(object) {
        const bodies = this.#bodies.get(object);
        const pose = this.#pose;
        let count = 0;
        if (bodies !== undefined) {
            readMatrixPose(pose, object.matrixWorld.elements);
            for (; count < bodies.length; count++) {
                if (!bodies[count]._isRemoved) bodies[count].moveTo(pose.position, pose.quaternion);
            }
        }
        for (let i = 0; i < object.children.length; i++) count += this.#follow(object.children[i]);
        return count;
    }
}
