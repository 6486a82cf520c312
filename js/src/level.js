import { badValue } from './checks.js';
import { TreadError } from './errors.js';
import { islandsOf } from './islands.js';
import { hintsOf, kindOf, nameOf, submeshesOf, surfaceOf, unrealMeshNames } from './roles.js';
import { boundsOf, boxCornersOf, cornersOf, readMatrixPose } from './three.js';
import { PoseRecord } from './vectors.js';
import { waterOf } from './water.js';

/** @import { Body } from './body.js' */
/** @import { Hints, Role } from './roles.js' */
/** @import { SceneObject } from './three.js' */
/** @import { Vector } from './vectors.js' */
/** @import { World } from './world.js' */

/**
 * @typedef {object} Part
 * @property {SceneObject} object
 * @property {SceneObject[]} meshes The object and its submeshes.
 * @property {string} name
 * @property {Hints} hints
 * @property {PoseRecord} pose
 * @property {Float32Array} corners
 */

const MARKERS = ['spawn', 'route'];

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

/** @param {Role} role */
function isVolume(role) {
    return ![undefined, 'solid', 'oneWay'].includes(kindOf(role));
}

/**
 * @param {SceneObject} object
 * @param {Hints} [parent]
 * @returns {Part[]}
 */
function partsOf(object, parent) {
    const name = nameOf(object);
    const hints = hintsOf(name, parent);
    const { role } = hints;
    if (role === 'leftOut') return [];
    const meshes = role === 'solid' && !hints.isConvex ? [object] : [object, ...submeshesOf(object)];
    const children = meshes.flatMap((mesh) => mesh.children).filter((child) => !meshes.includes(child));
    const below = children.flatMap((child) => partsOf(child, hints));
    const pose = new PoseRecord();
    readMatrixPose(pose, object.matrixWorld.elements);
    const needsCorners = role === 'spawn' || kindOf(role) !== undefined;
    const own = withNameInErrors(name, () => joinedCorners(needsCorners ? meshes : [], pose));
    const isEmptyVolume = own.length === 0 && isVolume(hintsOf(name).role)
        && !below.some((part) => part.hints.role === role && part.corners.length > 0);
    const corners = isEmptyVolume ? boxCornersOf(object, pose) : own;
    return [{ object, meshes, name, hints, pose, corners }, ...below];
}

/**
 * Takes the collision from each mesh that an Unreal collider is named after.
 * @param {Part[]} parts
 */
function pairUnrealColliders(parts) {
    /** @type {Map<string, Part[]>} */
    const byName = new Map();
    const replaced = new Set();
    for (const part of parts) {
        const name = part.name.toLowerCase();
        byName.set(name, byName.get(name) ?? []).get(name)?.push(part);
    }
    for (const { name, hints } of parts) {
        const drawn = unrealMeshNames(name).map((each) => byName.get(each)).find(Boolean) ?? [];
        for (const mesh of drawn.filter((part) => !isVolume(part.hints.role))) {
            if (mesh.hints.surface !== 'solid') hints.surface = mesh.hints.surface;
            if (mesh.hints.role === 'oneWay') hints.role = 'oneWay';
            for (const piece of [mesh.object, ...submeshesOf(mesh.object)]) replaced.add(piece);
        }
    }
    for (const part of parts) if (replaced.has(part.object)) part.corners = new Float32Array(0);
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
 * The yaw comes from the object's X axis, which points right whether its up axis is Y or Z.
 * @param {Part} part
 */
function yawOf({ object }) {
    const m = object.matrixWorld.elements;
    return Math.atan2(0 - m[2], m[0]);
}

/** The bodies that `world.addLevel` made from a three.js object. */
export class Level {
    /**
     * The position of the object named `spawn`, or null if the level has none.
     * @readonly @type {Vector | null}
     */
    spawn;

    /**
     * The direction in which the object named `spawn` faces, in radians, or 0 if the level has none.
     * @readonly @type {number}
     */
    spawnYaw;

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
        const parts = partsOf(root);
        const marker = parts.find(({ hints }) => hints.role === 'spawn');
        const waters = parts.filter(({ hints }) => hints.role === 'water');
        const bottom = waters.length > 0 ? bottomOf(parts) : 0;
        this.spawn = marker === undefined ? null : feetOf(marker);
        this.spawnYaw = marker === undefined ? 0 : yawOf(marker);
        pairUnrealColliders(parts);
        for (const { object, corners } of parts) if (corners.length > 0) this.#bodies.set(object, []);
        try {
            // Water comes last, because its depth depends on the floors.
            for (const part of [...parts.filter(({ hints }) => hints.role !== 'water'), ...waters]) {
                withNameInErrors(part.name, () => this.#add(world, part, bottom));
            }
        } catch (error) {
            this.dispose();
            throw error;
        }
        const hidden = parts.filter(({ hints }) => hints.isHidden && !MARKERS.includes(hints.role));
        for (const mesh of hidden.flatMap(({ meshes }) => meshes)) {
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
    #add(world, { object, name, hints, pose, corners }, bottom) {
        const { role, surface, isConvex } = hints;
        const kind = kindOf(role);
        if (kind === undefined || corners.length === 0) return;
        const options = { ...pose, ...surfaceOf(surface), kind, name };
        for (const island of kind === 'solid' ? [corners] : islandsOf(corners)) {
            const body = (kind === 'solid' && !isConvex) || kind === 'oneWay'
                ? world.addMesh({ positions: island }, options)
                : world.addHull(kind === 'water' ? waterOf(world, island, pose, bottom) : island, options);
            body.owner = object;
            this.#bodies.get(object)?.push(body);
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
