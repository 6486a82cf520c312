// The bodies that stand in Rapier for what Tread moves.
import { toRapier } from './shapes.js';

/** @import RAPIER from '@dimforge/rapier3d-compat' */
/** @import { Pose } from '../core/vectors.js' */
/** @import { Collider } from '../level/colliders.js' */
/** @import { Body } from '../world/body.js' */

/**
 * @typedef {Pick<typeof RAPIER, 'ActiveCollisionTypes' | 'Capsule' | 'CoefficientCombineRule'
 *     | 'ColliderDesc' | 'Cuboid' | 'RigidBodyDesc' | 'RigidBodyType' | 'SdpMatrix3' | 'ShapeType'
 *     | 'World'>} RapierModule
 */

/**
 * A proxy is this much smaller than its controller, in m, so that only the controller's forces push props.
 */
const INSET = 0.02;
/** A controller that moves farther than this in a tick, in m, has teleported, and must not fling props. */
const LONGEST_MOVE = 2;

/**
 * @param {RAPIER.RigidBodyDesc} description
 * @param {Pose} pose
 */
export function posed(description, { position: { x, y, z }, quaternion }) {
    return description.setTranslation(x, y, z).setRotation(quaternion);
}

/** A kinematic capsule for a character, or a box for a car, which props and Rapier's rays hit. */
export class Proxy {
    #rapier;
    #controller;
    #collider;
    #size = '';

    /**
     * @param {RapierModule} rapier
     * @param {RAPIER.World} physics
     * @param {any} controller
     */
    constructor(rapier, physics, controller) {
        this.#rapier = rapier;
        this.#controller = controller;
        this.rigidBody = physics.createRigidBody(
            posed(rapier.RigidBodyDesc.kinematicPositionBased(), controller),
        );
        this.#collider = physics.createCollider(rapier.ColliderDesc.ball(INSET), this.rigidBody);
        this.#collider.setActiveCollisionTypes(rapier.ActiveCollisionTypes.ALL); // Fixed sensors see it too.
        this.#resize();
    }

    follow() {
        const { position, quaternion } = this.#controller;
        const { x, y, z } = this.rigidBody.translation();
        if (Math.hypot(position.x - x, position.y - y, position.z - z) > LONGEST_MOVE) {
            this.rigidBody.setTranslation(position, true);
        }
        this.rigidBody.setNextKinematicTranslation(position);
        this.rigidBody.setNextKinematicRotation(quaternion);
        this.#resize();
    }

    #resize() {
        const { height, tuning: { radius, width, length } } = this.#controller;
        const size = `${height} ${radius} ${width} ${length}`;
        if (size === this.#size) return;
        this.#size = size;
        const { Capsule, Cuboid } = this.#rapier;
        this.#collider.setShape(radius === undefined
            ? new Cuboid(width / 2 - INSET, height / 2 - INSET, length / 2 - INSET)
            : new Capsule(Math.max(height / 2 - radius, 0), radius - INSET));
        this.#collider.setTranslationWrtParent({ x: 0, y: height / 2, z: 0 });
    }
}

/** One of a level's solid bodies. It is fixed until it first moves, and then kinematic. */
export class Scenery {
    #rapier;
    #position;
    #quaternion;

    /**
     * @param {RapierModule} rapier
     * @param {RAPIER.World} physics
     * @param {Body} body
     * @param {Collider} collider
     */
    constructor(rapier, physics, body, { shapes, options: { grip = 1 } }) {
        this.#rapier = rapier;
        this.#position = { ...body.position };
        this.#quaternion = { ...body.quaternion };
        this.body = body;
        this.rigidBody = physics.createRigidBody(posed(rapier.RigidBodyDesc.fixed(), body));
        for (const shape of shapes) {
            const description = toRapier(shape, rapier.ColliderDesc);
            if (description && grip < 1)
                description.setFrictionCombineRule(rapier.CoefficientCombineRule.Min);
            if (description)
                physics.createCollider(description.setFriction(grip * description.friction), this.rigidBody);
        }
    }

    follow() {
        const { position: p, quaternion: q } = this.body;
        const { x, y, z } = this.#position;
        const turn = this.#quaternion;
        if (p.x === x && p.y === y && p.z === z && q.x === turn.x && q.y === turn.y && q.z === turn.z) return;
        Object.assign(this.#position, p);
        Object.assign(turn, q);
        if (this.rigidBody.isFixed())
            this.rigidBody.setBodyType(this.#rapier.RigidBodyType.KinematicPositionBased, true);
        this.rigidBody.setNextKinematicTranslation(p);
        this.rigidBody.setNextKinematicRotation(q);
    }
}
