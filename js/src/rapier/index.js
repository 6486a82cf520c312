// The entry point `tread/rapier`.
import { Controller } from '../controllers/controller.js';
import { badValue, checkArguments, checkOptions } from '../core/checks.js';
import { TreadError } from '../core/errors.js';
import { Level } from '../level/level.js';
import { World } from '../world/world.js';
import { kindOf, Mirror } from './mirror.js';
import { posed, Proxy, Scenery } from './proxies.js';
import { toTread } from './shapes.js';

/** @import RAPIER from '@dimforge/rapier3d-compat' */
/** @import { Car } from '../controllers/car.js' */
/** @import { Hover } from '../controllers/hover.js' */
/** @import { Walker } from '../controllers/walker.js' */
/** @import { XrRig } from '../controllers/xr-rig.js' */
/** @import { Body } from '../world/body.js' */
/** @import { RapierModule } from './proxies.js' */

/** @typedef {Walker | Hover | Car | XrRig} AnyController */

/** The density of a level's prop that gives no mass, in kg/m³. */
const PROP_DENSITY = 100;
/** Rapier keeps its timestep as a float, which is within this fraction of a tick. */
const TIMESTEP_TOLERANCE = 1e-5;

/**
 * Joins a Tread world to a Rapier world. Each of Rapier's colliders becomes a body whose `owner` is the
 * collider, and comes and goes with it.
 */
export class RapierLink {
    #rapier;
    #world;
    #physics;
    #filter;
    #tensor;
    /** @type {Map<RAPIER.Collider, Mirror>} */
    #mirrors = new Map();
    /** @type {WeakSet<RAPIER.Collider | RAPIER.RigidBody>} What is not to be mirrored. */
    #ignored = new WeakSet();
    /** @type {Map<AnyController, { rigidBody: RAPIER.RigidBody, follow?: () => void }>} */
    #controllers = new Map();
    /** @type {Set<Scenery>} */
    #scenery = new Set();
    /** @type {Map<Body, RAPIER.RigidBody>} */
    #props = new Map();
    /**
     * @type {Map<RAPIER.RigidBody, { force: RAPIER.Vector, torque: RAPIER.Vector }>} The game's own forces.
     */
    #gameForces = new Map();
    #isDisposed = false;

    /**
     * @param {RapierModule} rapier Rapier's module, from whichever of its packages you use.
     * @param {RAPIER.World} physics
     * @param {World} world
     * @param {{ filter?: (collider: RAPIER.Collider) => boolean }} [options] `filter` is asked once about
     *     each collider, and returns false to keep it from Tread.
     */
    constructor(rapier, physics, world, options = {}) {
        checkArguments(arguments.length, 4, 'new RapierLink');
        if (
            typeof rapier?.World !== 'function' ||
            !(physics instanceof rapier.World) ||
            !(world instanceof World)
        ) {
            throw badValue("a link needs Rapier's module, a Rapier world and a Tread world, in that order");
        }
        checkOptions(options, ['filter'], "a link's options");
        this.#rapier = rapier;
        this.#physics = physics;
        this.#world = world;
        this.#filter = options.filter ?? (() => true);
        this.#tensor = new rapier.SdpMatrix3(new Float32Array(6));
        this.sync();
    }

    /**
     * Gives a controller a body in Rapier, and has its forces applied. A hover character's body is its
     * dynamic capsule. Any other's is a kinematic proxy, which props and rays hit. It goes when the
     * controller does.
     * @param {AnyController} controller
     * @returns {RAPIER.RigidBody}
     */
    add(controller) {
        checkArguments(arguments.length, 1, 'add');
        this.#checkAlive();
        if (!(controller instanceof Controller) || controller.world !== this.#world) {
            throw badValue("add needs a controller of the link's world; Rapier's colliders add themselves");
        }
        const entry = this.#controllers.get(controller) ?? (controller._section === 'hover'
            ? this.#addCapsule(/** @type {Hover} */ (controller))
            : new Proxy(this.#rapier, this.#physics, controller));
        this.#controllers.set(controller, entry);
        this.#ignored.add(entry.rigidBody);
        return entry.rigidBody;
    }

    /**
     * Gives Rapier a level's solid bodies, and makes its `-rigid` props dynamic. `level.interpolate` then
     * draws the props. They all go when the level does.
     * @param {Level} level
     */
    addLevel(level) {
        checkArguments(arguments.length, 1, 'addLevel');
        this.#checkAlive();
        if (!(level instanceof Level) || !level.bodies.every((body) => body._isIn(this.#world))) {
            throw badValue("addLevel needs a level of the link's world");
        }
        for (const body of level.bodies.filter(({ kind }) => kind === 'solid' || kind === 'oneWay')) {
            const collider = level._colliders.get(body);
            if (collider === undefined || body._isRemoved) continue;
            const loose =
                collider.role === 'rigid' && !collider.object.instanceMatrix && this.#addProp(body, collider);
            if (loose) {
                level._adopt(body, loose);
            } else {
                const scenery = new Scenery(this.#rapier, this.#physics, body, collider);
                this.#scenery.add(scenery);
                this.#ignored.add(scenery.rigidBody);
            }
        }
    }

    /**
     * Returns the Tread body of a collider, or null.
     * @param {RAPIER.Collider} collider
     */
    bodyOf(collider) {
        return this.#mirrors.get(collider)?.body ?? null;
    }

    /**
     * Copies a collider anew, after you have changed its shape or its groups, or moved a fixed one.
     * @param {RAPIER.Collider} collider
     */
    refresh(collider) {
        const mirror = this.#mirrors.get(collider);
        if (mirror && !mirror.body._isOfController) this.#drop(mirror);
        this.sync();
    }

    /**
     * Steps Rapier, between `beforeStep` and `afterStep`. Call this once a tick.
     * @param {Parameters<RAPIER.World['step']>} hooks The arguments for Rapier's own `step`.
     */
    step(...hooks) {
        this.beforeStep();
        this.#physics.step(...hooks);
        this.afterStep();
    }

    /** Moves the proxies, and applies the forces of each controller that has stepped since the last call. */
    beforeStep() {
        this.sync();
        for (const scenery of this.#scenery) scenery.follow();
        for (const [controller, entry] of this.#controllers) {
            entry.follow?.();
            const seconds = controller._unappliedSeconds;
            if (seconds > 0 && Math.abs(this.#physics.timestep / seconds - 1) > TIMESTEP_TOLERANCE) {
                throw badValue(`set Rapier's timestep to the controllers' tick of ${seconds} s`);
            }
            if (seconds > 0) for (const force of controller.forces) this.#apply(force);
            controller._unappliedSeconds = 0;
        }
    }

    /** Takes Tread's forces out of Rapier again, and moves Tread's bodies to where Rapier has put them. */
    afterStep() {
        for (const [rigidBody, { force, torque }] of this.#gameForces) {
            if (!rigidBody.isValid()) continue;
            rigidBody.resetForces(false);
            rigidBody.resetTorques(false);
            rigidBody.addForce(force, false);
            rigidBody.addTorque(torque, false);
        }
        this.#gameForces.clear();
        this.#addNewColliders(); // Rapier turns a body's colliders back on only in its step.
        for (const mirror of this.#mirrors.values()) if (mirror.collider.isValid()) mirror.follow();
        for (const controller of this.#controllers.keys()) {
            if ('follow' in controller && !controller._block.isReleased) controller.follow();
        }
    }

    /** Adds and removes bodies to match both worlds now. Each step does this too. */
    sync() {
        this.#checkAlive();
        for (const [controller, { rigidBody }] of this.#controllers) {
            if (controller._block.isReleased && this.#controllers.delete(controller)) this.#remove(rigidBody);
        }
        for (const scenery of this.#scenery) {
            if (scenery.body._isRemoved && this.#scenery.delete(scenery)) this.#remove(scenery.rigidBody);
        }
        for (const [body, rigidBody] of this.#props) {
            if (body._isRemoved && this.#props.delete(body)) this.#remove(rigidBody);
        }
        for (const mirror of this.#mirrors.values()) if (mirror.isOutdated) this.#drop(mirror);
        this.#addNewColliders();
    }

    /** Takes what the link has added out of both worlds. Call this before freeing Rapier's world. */
    dispose() {
        if (this.#isDisposed) return;
        this.#isDisposed = true;
        for (const mirror of this.#mirrors.values()) this.#drop(mirror);
        for (const { rigidBody } of [...this.#controllers.values(), ...this.#scenery])
            this.#remove(rigidBody);
        for (const rigidBody of this.#props.values()) this.#remove(rigidBody);
    }

    #checkAlive() {
        if (this.#isDisposed) throw new TreadError('disposed', 'this link has been disposed');
    }

    /** @param {RAPIER.RigidBody} rigidBody */
    #remove(rigidBody) {
        if (rigidBody.isValid()) this.#physics.removeRigidBody(rigidBody);
    }

    /** @param {Mirror} mirror */
    #drop({ collider, body }) {
        if (body._isOfController && !body._isRemoved && collider.isValid()) return;
        this.#mirrors.delete(collider);
        this.#props.delete(body);
        if (!body._isOfController) body.dispose();
    }

    #addNewColliders() {
        this.#physics.forEachCollider((collider) => this.#mirrors.has(collider) || this.#consider(collider));
    }

    /** @param {RAPIER.Collider} collider */
    #consider(collider) {
        const parent = collider.parent();
        if (this.#ignored.has(collider) || (parent && this.#ignored.has(parent))) return;
        if (!collider.isEnabled() || parent?.isEnabled() === false) return;
        if (this.#filter(collider)) this.#mirror(collider, {});
        else this.#ignored.add(collider);
    }

    /**
     * A body's layers are the groups that its collider is a member of.
     * @param {RAPIER.Collider} collider
     * @param {import('../world/body.js').BodyOptions} options
     */
    #mirror(collider, options) {
        const parent = collider.parent();
        parent?.recomputeMassPropertiesFromColliders();
        const kind = kindOf(collider);
        const body = this.#world._add(toTread(collider.shape, this.#rapier.ShapeType, kind === 'sensor'), {
            ...options, kind, position: collider.translation(), quaternion: collider.rotation(),
            layers: collider.collisionGroups() >>> 16, mass: kind === 'loose' ? parent?.mass() : undefined,
        });
        this.#mirrors.set(collider, new Mirror(collider, body, this.#tensor));
        return body;
    }

    /** @param {Hover} hover */
    #addCapsule({ body, tuning: { radius, height, mass } }) {
        const { CoefficientCombineRule, ColliderDesc, RigidBodyDesc } = this.#rapier;
        const rigidBody = this.#physics.createRigidBody(
            posed(RigidBodyDesc.dynamic(), body).setCanSleep(false),
        );
        const capsule = ColliderDesc.capsule(height / 2 - radius, radius).setMass(mass)
            .setFriction(0).setFrictionCombineRule(CoefficientCombineRule.Min);
        const collider = this.#physics.createCollider(capsule, rigidBody);
        rigidBody.recomputeMassPropertiesFromColliders();
        this.#mirrors.set(collider, new Mirror(collider, body, this.#tensor));
        return { rigidBody };
    }

    /**
     * Returns the prop's dynamic body, or null if its hull has no volume.
     * @param {Body} fixed
     * @param {import('../level/colliders.js').Collider & { mass: number }} collider
     */
    #addProp(fixed, { shapes: [shape], options, mass }) {
        const { points, positions } = /** @type {any} */ (shape);
        const rigidBody = this.#physics.createRigidBody(posed(this.#rapier.RigidBodyDesc.dynamic(), fixed));
        const hull = this.#rapier.ColliderDesc.convexHull(points ?? positions)?.setDensity(PROP_DENSITY);
        const collider =
            hull && this.#physics.createCollider(mass > 0 ? hull.setMass(mass) : hull, rigidBody);
        if (!collider || !(collider.volume() > 0)) {
            this.#remove(rigidBody);
            return null;
        }
        const body = this.#mirror(collider, options);
        this.#props.set(body, rigidBody);
        return body;
    }

    /** @param {import('../generated/records.js').Force} force */
    #apply({ body, force, torque }) {
        const mirror = body && this.#mirrors.get(body.owner);
        const rigidBody = mirror?.parent;
        if (!rigidBody) return;
        if (!this.#gameForces.has(rigidBody)) {
            this.#gameForces.set(rigidBody, { force: rigidBody.userForce(), torque: rigidBody.userTorque() });
        }
        rigidBody.addForce(force, true);
        rigidBody.addTorque(torque, true);
    }
}
