// Rapier's KinematicCharacterController, with its autostep and its snap to the ground. One capsule
// serves every walker, so that they ignore each other and the world need never be stepped.
import RAPIER from '@dimforge/rapier3d-compat';
import { DT, GRAVITY, HEIGHT, JUMP_SPEED, MAX_SLOPE, RADIUS, STEP_HEIGHT } from './workload.mjs';

/** @import { Engine, Level, Point } from './workload.mjs' */

/** The gap that the controller keeps. The gap is part of the capsule's size, as Tread's skin is. */
const OFFSET = 0.01;
const NARROWEST_STEP = 0.2;

/** @param {RAPIER.World} world */
function makeController(world) {
    const controller = world.createCharacterController(OFFSET);
    controller.enableAutostep(STEP_HEIGHT, NARROWEST_STEP, false);
    controller.enableSnapToGround(STEP_HEIGHT);
    controller.setMaxSlopeClimbAngle(MAX_SLOPE);
    controller.setMinSlopeSlideAngle(MAX_SLOPE);
    return controller;
}

/**
 * @param {Level} level
 * @returns {Engine}
 */
export function makeRapier({ positions, indices }) {
    const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
    world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
    world.step(); // Rapier's queries see a collider only after a step.
    const capsule = world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS - OFFSET));
    const controller = makeController(world);
    const vector = { x: 0, y: 0, z: 0 };
    /** @type {{ feet: Point, rise: number, isGrounded: boolean }[]} */
    const walkers = [];
    return {
        place(index, { x, y, z }) {
            walkers[index] = { feet: { x, y, z }, rise: 0, isGrounded: false };
        },
        step(index, input) {
            const walker = walkers[index];
            const { feet } = walker;
            if (walker.isGrounded && walker.rise < 0.1) walker.rise = input.jump ? JUMP_SPEED : 0;
            walker.rise -= GRAVITY * DT;
            vector.x = feet.x;
            vector.y = feet.y + HEIGHT / 2;
            vector.z = feet.z;
            capsule.setTranslation(vector);
            vector.x = input.vx * DT;
            vector.y = walker.rise * DT;
            vector.z = input.vz * DT;
            controller.computeColliderMovement(capsule, vector);
            controller.computedMovement(vector);
            walker.isGrounded = controller.computedGrounded();
            feet.x += vector.x;
            feet.y += vector.y;
            feet.z += vector.z;
            return feet;
        },
        dispose: () => world.free(),
    };
}
