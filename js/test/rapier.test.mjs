import assert from 'node:assert/strict';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import { Hover, Walker, World } from 'tread';
import { RapierLink } from '../examples/rapier-link.mjs';
import { at, DT, near } from './support.mjs';

await RAPIER.init();

function yard(t) {
    const physics = new RAPIER.World(at(0, -9.8, 0));
    const world = new World();
    const link = new RapierLink(world, physics);
    t.after(() => [world.dispose(), physics.free()]);
    link.add(physics.createCollider(RAPIER.ColliderDesc.cuboid(50, 1, 50).setTranslation(0, -1, 0)));
    const addCrate = (half, mass, z) => {
        const crate = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, half, z));
        link.add(physics.createCollider(RAPIER.ColliderDesc.cuboid(half, half, half).setMass(mass), crate));
        return crate;
    };
    const run = (controller, ticks) => {
        for (let tick = 0; tick < ticks; tick++) {
            controller.step(DT);
            link.apply(controller);
            link.step();
            controller.follow?.();
        }
    };
    return { world, link, addCrate, run };
}

test('a hover floats at its ride height, walks at its speed and turns to face its movement', (t) => {
    const { world, link, run } = yard(t);
    const hover = new Hover(world, { position: at(0, 1, 0) });
    const capsule = link.addHover(hover);
    hover.command.right = 1;
    run(hover, 240);
    near(capsule.translation().y, hover.tuning.rideHeight + hover.tuning.height / 2, 0.01);
    near(capsule.linvel(), at(hover.tuning.walkSpeed, 0, 0), 0.01);
    near(hover.position.x, capsule.translation().x);
    near(hover.quaternion, { x: 0, y: -Math.SQRT1_2, z: 0, w: Math.SQRT1_2 }, 0.01);
    hover.body.placeAt(at(0, 9, 0));
    hover.teleported();
    near(hover.position.x, 0);
});

test('a hover rights itself after a blow', (t) => {
    const { world, link, run } = yard(t);
    const hover = new Hover(world);
    link.addHover(hover).applyTorqueImpulse(at(60, 0, 0), true);
    run(hover, 6);
    assert.ok(hover.quaternion.x > 0.05);
    run(hover, 180);
    near(hover.quaternion.x, 0);
});

test('a hover grabs a crate and throws it', (t) => {
    const { world, link, addCrate, run } = yard(t);
    const crate = addCrate(0.25, 5, -1.2);
    const hover = new Hover(world);
    link.addHover(hover);
    run(hover, 5);
    hover.command.grab = true;
    run(hover, 90);
    assert.equal(hover.load.owner.parent(), crate);
    assert.ok(crate.translation().y > 0.8);
    hover.command.throwLoad = true;
    run(hover, 2);
    assert.equal(hover.load, null);
    assert.ok(crate.linvel().z < -5);
});

test('a walker pushes a crate', (t) => {
    const { world, addCrate, run } = yard(t);
    const crate = addCrate(0.6, 30, -2);
    const walker = new Walker(world);
    walker.command.forward = 1;
    run(walker, 90);
    assert.ok(crate.translation().z < -3);
});
