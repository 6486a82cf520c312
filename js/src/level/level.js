import { badValue, checkArguments, checkOptions } from '../core/checks.js';
import { TreadError } from '../core/errors.js';
import { PoseRecord } from '../core/vectors.js';
import { clockAddress } from '../view/clock.js';
import { collidersOf } from './colliders.js';
import { Mover, Prop } from './drawn.js';
import { Geometries } from './geometry.js';
import { readMatrixPose } from './matrices.js';
import { Survey, withNameInErrors } from './survey.js';
import { hide, nodesOf } from './three.js';

/** @import { Vector } from '../core/vectors.js' */
/** @import { Clock } from '../view/clock.js' */
/** @import { Body } from '../world/body.js' */
/** @import { World } from '../world/world.js' */
/** @import { Collider } from './colliders.js' */
/** @import { Role } from './names.js' */
/** @import { AnyObject, SceneObject } from './three.js' */

/**
 * @typedef {object} LevelOptions
 * @property {(object: any) => boolean} [filter] Returns false to leave out an object, with its children.
 * @property {(warning: string) => void} [onWarning] Hears of each object that may not act as its maker meant.
 *     The default is `console.warn`.
 */

/** @param {string} warning */
function warn(warning) {
    console.warn(`Tread: ${warning}`);
}

/** @param {{ node: { name: string } }} marker */
function numberOf({ node }) {
    return Number(/\d+/.exec(node.name)?.[0]);
}

/** The bodies that `world.addLevel` made from a three.js object. */
export class Level {
    /**
     * The direction in which the object named `spawn` faces, in radians, or 0 if the level has none.
     * @readonly @type {number}
     */
    spawnYaw = 0;
    /**
     * The positions of the objects named `route-1`, `route-2` and so on, for a pilot or a driver.
     * @readonly @type {Vector[]}
     */
    route = [];

    /** @internal @type {Map<Body | null, Collider & { role: Role, mass: number }>} */
    _colliders = new Map();
    /** @type {Map<SceneObject, Body[]>} */
    #bodies = new Map();
    /** @type {Map<SceneObject, Mover>} */
    #movers = new Map();
    /** @type {Mover[]} The movers that have ever moved. */
    #moved = [];
    /** @type {Prop[]} */
    #props = [];
    /** @type {Vector | null | undefined} Undefined until a guess is needed. */
    #spawn;
    #world;
    #nodes;
    #onWarning;
    #pose = new PoseRecord();
    #isDisposed = false;

    /**
     * @internal
     * @param {World} world
     * @param {SceneObject} root
     * @param {LevelOptions} options
     */
    constructor(world, root, options) {
        if (typeof root?.updateWorldMatrix !== 'function') {
            throw badValue("a level must be a three.js Object3D, such as a glTF's scene");
        }
        checkOptions(options, ['filter', 'onWarning'], "a level's options");
        const { filter = () => true, onWarning = warn } = options;
        if (typeof filter !== 'function' || typeof onWarning !== 'function') {
            throw badValue('filter and onWarning must be functions');
        }
        this.#world = world;
        this.#onWarning = onWarning;
        this.#nodes = nodesOf(root, filter);
        const { parts, hidden, warnings } = this.#build();
        const marker = parts.find(({ role }) => role === 'spawn');
        this.#spawn = marker && { ...marker.position };
        this.spawnYaw = marker?.yaw ?? 0;
        this.route = parts.filter(({ role }) => role === 'route').sort((a, b) => numberOf(a) - numberOf(b))
            .map(({ position }) => ({ ...position }));
        for (const { object, meshes } of this.#nodes) {
            for (const each of [object, ...meshes.map((mesh) => mesh.object)]) {
                if (!this.#movers.has(each)) this.#movers.set(each, new Mover(each));
            }
        }
        hide(hidden);
        for (const warning of warnings) onWarning(warning);
    }

    /**
     * The position of the object named `spawn`. If there is none, the first read looks for a clear floor, and
     * gives a warning. It is null only if no floor has room for the default walker.
     * @returns {Vector | null}
     */
    get spawn() {
        if (this.#spawn !== undefined) return this.#spawn;
        this.#checkAlive();
        const survey = new Survey(this.#nodes, new Geometries(), true);
        try {
            this.#spawn = survey.findSpawn(this.#world._address);
        } finally {
            survey.close();
        }
        const place = this.#spawn && Object.values(this.#spawn).map((value) => value.toFixed(2)).join(', ');
        const outcome = place ? `so the player starts at ${place}` : 'and no floor with room to stand on';
        this.#onWarning(`the level has no object named 'spawn', ${outcome}`);
        return this.#spawn;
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
        return this._colliders.get(body)?.role ?? null;
    }

    /**
     * Moves the bodies of an object and its children to the objects' current poses, as `body.moveTo`
     * does. A change of scale is not followed.
     * @param {SceneObject} object
     */
    move(object) {
        checkArguments(arguments.length, 1, 'move');
        this.#checkAlive();
        if (typeof object?.updateWorldMatrix !== 'function') {
            throw badValue('what moves must be a three.js Object3D');
        }
        for (let i = 0; i < this.#moved.length; i++) this.#moved[i].reset();
        object.updateWorldMatrix(true, true);
        this.#world._beforeMove();
        if (this.#follow(object) === 0) throw badValue(`'${object.name}' has no body in this level`);
        for (let above = /** @type {AnyObject} */ (object).parent; above; above = above.parent)
            this.#record(above);
    }

    /**
     * Draws the objects that `move` has moved, and the props that a physics engine moves, between their last
     * two ticks. Call this once a frame, after the ticks. Without it they judder beside their riders.
     * @param {Clock} clock
     */
    interpolate(clock) {
        checkArguments(arguments.length, 1, 'interpolate');
        clockAddress(clock);
        this.#checkAlive();
        for (let i = 0; i < this.#moved.length; i++) this.#moved[i].show(this.#world._tick, clock);
        for (let i = 0; i < this.#props.length; i++) this.#props[i].show(clock);
    }

    /** Removes the level's bodies from the world. A second call does nothing. */
    dispose() {
        for (const body of this.bodies.reverse()) body.dispose();
        for (const mover of this.#moved) mover.reset();
        for (const each of [this.#bodies, this._colliders, this.#movers]) each.clear();
        this.#moved.length = this.#props.length = this.#nodes.length = 0;
        this.#isDisposed = true;
    }

    /**
     * Replaces a prop's static body with a dynamic one, which the prop's object then follows.
     * @internal
     * @param {Body} fixed
     * @param {Body} loose
     */
    _adopt(fixed, loose) {
        const collider = /** @type {Collider & { role: Role, mass: number }} */ (this._colliders.get(fixed));
        this._colliders.set(loose, collider).delete(fixed);
        this.#bodies.set(collider.object, [loose]);
        this.#props.push(new Prop(collider.object, loose));
        fixed.dispose();
    }

    #checkAlive() {
        if (this.#isDisposed) throw new TreadError('disposed', 'this level has been disposed');
    }

    #build() {
        const geometries = new Geometries();
        const meshes = new Map();
        let survey = new Survey(this.#nodes, geometries, false);
        if (survey.parts.some(({ role }) => role === 'water')) {
            survey.close(); // The depth of water depends on the floors.
            survey = new Survey(this.#nodes, geometries, true);
        }
        try {
            for (const part of survey.parts) {
                withNameInErrors(part.node.name, () => {
                    for (const collider of collidersOf(survey, geometries, part)) {
                        const { object, shapes, options } = collider;
                        const body = Object.assign(this.#world._add(shapes, options, meshes), {
                            owner: object,
                        });
                        this.#bodies.set(object, this.#bodies.get(object) ?? []).get(object)?.push(body);
                        this._colliders.set(body, { ...collider, role: part.role, mass: part.mass });
                    }
                });
            }
            return { parts: survey.parts, hidden: survey.hidden, warnings: survey.warnings };
        } catch (error) {
            this.dispose();
            throw error;
        } finally {
            survey.close();
        }
    }

    /** @param {SceneObject} object */
    #record(object) {
        const mover = this.#movers.get(object);
        if (mover?.record(this.#world._tick) && !this.#moved.includes(mover)) this.#moved.push(mover);
    }

    /**
     * @param {SceneObject} object
     * @returns {number} The number of bodies that the object and its children have.
     */
    #follow(object) {
        const bodies = this.#bodies.get(object);
        const pose = this.#pose;
        let count = 0;
        if (bodies?.[0].kind === 'loose') return bodies.length;
        this.#record(object);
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
