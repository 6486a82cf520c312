// Keeps a Tread world in step with a Rapier world. Copy it into your game, and add the shapes
// that you use. Each rigid body must have one collider.
import RAPIER from '@dimforge/rapier3d-compat';

/** @import { Body, BodyOptions, Hover, Walker, World } from 'tread' */

const ROWS_OF_A_SYMMETRIC_MATRIX = [0, 1, 2, 1, 3, 4, 2, 4, 5];

export class RapierLink {
    /** @type {Body[]} The bodies that can move. Each body's owner is its Rapier collider. */
    #movingBodies = [];
    #position = { x: 0, y: 0, z: 0 };
    #rotation = { x: 0, y: 0, z: 0, w: 1 };
    #tensor = new RAPIER.SdpMatrix3(new Float32Array(6));
    #rigid = {
        centre: { x: 0, y: 0, z: 0 },
        velocity: { x: 0, y: 0, z: 0 },
        spin: { x: 0, y: 0, z: 0 },
        mass: 1,
        inverseInertia: new Float64Array(9),
    };

    /**
     * @param {World} world
     * @param {RAPIER.World} physics
     */
    constructor(world, physics) {
        this.world = world;
        this.physics = physics;
    }

    /**
     * Gives Tread a collider's shape.
     * @param {RAPIER.Collider} collider
     */
    add(collider) {
        const parent = collider.parent();
        const pose = { position: collider.translation(), quaternion: collider.rotation() };
        const body = this.#addShape(collider, parent?.isDynamic()
            ? { ...pose, kind: 'loose', mass: parent.mass() }
            : { ...pose, kind: collider.isSensor() ? 'sensor' : 'solid' });
        body.owner = collider;
        if (parent && !parent.isFixed()) this.#follow(body);
        return body;
    }

    /**
     * Gives Rapier a hover's capsule.
     * @param {Hover} hover
     */
    addHover({ body, tuning }) {
        const { x, y, z } = body.position;
        const capsule = this.physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic()
            .setTranslation(x, y, z).setRotation(body.quaternion).setCanSleep(false));
        const shape = RAPIER.ColliderDesc.capsule(tuning.height / 2 - tuning.radius, tuning.radius)
            .setMass(tuning.mass).setFriction(0).setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min);
        body.owner = this.physics.createCollider(shape, capsule);
        this.#follow(body);
        return capsule;
    }

    /**
     * Hands Rapier the forces of a controller's last step.
     * @param {Hover | Walker} controller
     */
    apply({ forces }) {
        for (const { body, force, torque } of forces) {
            body?.owner.parent().addForce(force, true);
            body?.owner.parent().addTorque(torque, true);
        }
    }

    /** Steps the physics, and moves Tread's bodies to match. */
    step() {
        this.physics.step();
        this.world.beginTick();
        for (const body of this.#movingBodies) {
            body.moveTo(body.owner.translation(this.#position), body.owner.rotation(this.#rotation));
            this.#readRigid(body);
            // Rapier keeps a force until it is reset.
            body.owner.parent().resetForces(false);
            body.owner.parent().resetTorques(false);
        }
    }

    /** @param {Body} body */
    #follow(body) {
        this.#movingBodies.push(body);
        body.owner.parent().recomputeMassPropertiesFromColliders();
        this.#readRigid(body);
    }

    /** @param {Body} body */
    #readRigid(body) {
        if (body.kind !== 'loose') return;
        /** @type {RAPIER.RigidBody} */
        const source = body.owner.parent();
        const rigid = this.#rigid;
        const { elements } = source.effectiveWorldInvInertia(this.#tensor);
        source.worldCom(rigid.centre);
        source.linvel(rigid.velocity);
        source.angvel(rigid.spin);
        rigid.mass = source.mass();
        for (let i = 0; i < 9; i++) rigid.inverseInertia[i] = elements[ROWS_OF_A_SYMMETRIC_MATRIX[i]];
        body.setRigid(rigid);
    }

    /**
     * @param {RAPIER.Collider} collider
     * @param {BodyOptions} options
     */
    #addShape({ shape }, options) {
        if (shape instanceof RAPIER.Cuboid) {
            const { x, y, z } = shape.halfExtents;
            return this.world.addBox({ x: 2 * x, y: 2 * y, z: 2 * z }, options);
        }
        if (shape instanceof RAPIER.Capsule) {
            return this.world.addCapsule(shape.radius, 2 * (shape.halfHeight + shape.radius), options);
        }
        if (shape instanceof RAPIER.TriMesh) {
            return this.world.addMesh({ positions: shape.vertices, indices: shape.indices }, options);
        }
        if (shape instanceof RAPIER.Ball) return this.world.addSphere(shape.radius, options);
        if (shape instanceof RAPIER.ConvexPolyhedron) return this.world.addHull(shape.vertices, options);
        throw new Error(`this link has no case for Rapier's ${RAPIER.ShapeType[shape.type]}`);
    }
}
