import assert from 'node:assert/strict';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import * as THREE from 'three';
import { Car, Clock, Hover, Walker, World } from 'tread';
import { RapierLink } from 'tread/rapier';
import { at, DT, IDENTITY, near, refuses, yawed } from './support.mjs';

await RAPIER.init();
const { ColliderDesc: Desc, RigidBodyDesc } = RAPIER;

function yard(t, options) {
    const physics = new RAPIER.World(at(0, -9.8, 0));
    const world = new World();
    physics.createCollider(Desc.cuboid(50, 1, 50).setTranslation(0, -1, 0));
    const link = new RapierLink(RAPIER, physics, world, options);
    t.after(() => [link.dispose(), world.dispose(), physics.free()]);
    const addCrate = (half, mass, z) => {
        const crate = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(0, half, z));
        physics.createCollider(Desc.cuboid(half, half, half).setMass(mass), crate);
        return crate;
    };
    const run = (controller, ticks, eachTick = () => {}) => {
        link.add(controller);
        for (let tick = 0; tick < ticks; tick++) {
            eachTick(tick);
            link.step();
            controller.step(DT);
        }
    };
    return { physics, world, link, addCrate, run };
}

const heightAt = (world, x, z) => world.castRay(at(x, 20, z), at(0, -30, 0)).point.y;

test('a hover floats at its ride height, walks at its speed and turns to face its movement', (t) => {
    const { world, link, run } = yard(t);
    const hover = new Hover(world, { position: at(0, 1, 0), report: true });
    const capsule = link.add(hover);
    hover.command.right = 1;
    run(hover, 240);
    near(capsule.translation().y, hover.tuning.rideHeight + hover.tuning.height / 2, 0.01);
    near([capsule.linvel(), hover.report.velocity], Array(2).fill(at(hover.tuning.walkSpeed, 0, 0)), 0.01);
    near(hover.position.x, capsule.translation().x);
    near(hover.quaternion, { x: 0, y: -Math.SQRT1_2, z: 0, w: Math.SQRT1_2 }, 0.01);
    hover.body.placeAt(at(0, 9, 0));
    hover.teleported();
    near(hover.position.x, 0);
});

test('a hover rights itself after a blow', (t) => {
    const { world, link, run } = yard(t);
    const hover = new Hover(world);
    link.add(hover).applyTorqueImpulse(at(60, 0, 0), true);
    run(hover, 6);
    assert.ok(hover.quaternion.x > 0.05);
    run(hover, 180);
    near(hover.quaternion.x, 0);
});

for (const Type of [Hover, Walker]) {
    test(`a ${Type.name} grabs a crate and throws it`, (t) => {
        const { world, addCrate, run } = yard(t);
        const crate = addCrate(0.25, 5, -1.2);
        const player = new Type(world);
        run(player, 5);
        player.command.grab = true;
        run(player, 90);
        assert.equal(player.load.owner.parent(), crate);
        assert.ok(crate.translation().y > 0.8);
        player.command.throwLoad = true;
        run(player, 3);
        assert.equal(player.load, null);
        assert.ok(crate.linvel().z < -5);
    });
}

test("a walker pushes a light crate but not a heavy one, and the game's own force stays", (t) => {
    const [light, heavy] = [30, 3000].map((mass) => {
        const { world, addCrate, run } = yard(t);
        const crate = addCrate(0.6, mass, -2);
        const walker = new Walker(world);
        crate.addForce(at(0, 7, 0), true);
        walker.command.forward = 1;
        run(walker, 90);
        assert.deepEqual({ ...crate.userForce() }, at(0, 7, 0));
        return crate.translation().z;
    });
    assert.ok(light < -3);
    near(heavy, -2, 0.01);
});

test("Tread's rays find each usual shape where Rapier's do", (t) => {
    const { physics, world, link } = yard(t);
    const pyramid = Float32Array.of(-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 1, 0);
    const heights = Float32Array.from({ length: 12 }, (_, i) => ((i * i) % 5) / 5);
    const pair = Desc.compound([new RAPIER.Ball(0.5), new RAPIER.Cuboid(0.4, 0.2, 0.4)],
        [at(0.5, 0, 0), at(-0.5, 0, 0)], [IDENTITY, yawed(1)]);
    for (const description of [
        Desc.ball(1),
        Desc.cuboid(1, 0.5, 0.7),
        Desc.roundCuboid(0.7, 0.5, 0.5, 0.2),
        Desc.capsule(0.5, 0.8),
        Desc.cylinder(0.5, 1),
        Desc.roundCylinder(0.5, 0.8, 0.2),
        Desc.cone(0.5, 1),
        Desc.roundCone(0.5, 0.8, 0.2),
        Desc.convexHull(pyramid),
        Desc.roundConvexHull(pyramid, 0.1),
        pair,
        Desc.trimesh(pyramid, Uint32Array.of(0, 1, 4, 1, 2, 4, 2, 3, 4)),
        Desc.heightfield(2, 3, heights, at(3, 1, 2)),
        new Desc(new RAPIER.HalfSpace(at(0.6, 0.8, 0))),
    ]) {
        const collider = physics.createCollider(description.setTranslation(0, 5, 0).setRotation(yawed(0.3)));
        link.sync();
        for (const [x, z] of [
            [0.1, 0.05],
            [0.5, -0.2],
            [-0.45, 0.1],
            [0.2, 0.4],
            [1.9, 1.9],
        ]) {
            const distance = collider.castRay(new RAPIER.Ray(at(x, 20, z), at(0, -1, 0)), 30, true);
            near(heightAt(world, x, z), distance >= 0 ? 20 - distance : 0, 0.01);
        }
        physics.removeCollider(collider, false);
    }
});

test('bodies come and go with their colliders', (t) => {
    const { physics, world, link, addCrate } = yard(t, {
        filter: (collider) => collider.translation().z < 8,
    });
    const crate = addCrate(0.5, 5, 0);
    const kindAfter = (change) => {
        change();
        link.step();
        return world.overlap({ radius: 0.1 }, at(0, 0.5, 0), { kinds: ['solid', 'loose', 'sensor'] })[0]
            ?.kind;
    };
    assert.deepEqual([
        () => addCrate(0.5, 5, 9), () => crate.setEnabled(false), () => crate.setEnabled(true),
        () => crate.setBodyType(RAPIER.RigidBodyType.Fixed, true), () => crate.collider(0).setSensor(true),
        () => physics.removeRigidBody(crate),
    ].map(kindAfter), ['loose', undefined, 'loose', 'solid', 'sensor', undefined]);
    near(heightAt(world, 0, 9), 0);
    physics.createCollider(Desc.polyline(Float32Array.of(0, 0, 0, 1, 1, 1)));
    refuses(() => link.step(), /Polyline; leave it out with filter/);
});

test('props and rays hit a proxy, which crouches, and goes with its controller', (t) => {
    const { physics, world, link, run } = yard(t);
    const [walker, car] = [new Walker(world), new Car(world, { position: at(9, 0, 0) })];
    const topAt = ({ position: { x, z } }) => (
        9 - physics.castRay(new RAPIER.Ray(at(x, 9, z), at(0, -1, 0)), 20, true).timeOfImpact);
    const ball = physics.createRigidBody(
        RigidBodyDesc.dynamic().setTranslation(0, 1.2, -2).setLinvel(0, 0, 12),
    );
    physics.createCollider(Desc.ball(0.1), ball);
    link.add(car);
    run(walker, 30);
    assert.ok(ball.translation().z < 0);
    near([topAt(walker), topAt(car)], [1.8, car.height], 0.03);
    walker.command.crouch = true;
    run(walker, 3);
    near(topAt(walker), walker.tuning.crouchHeight, 0.03);
    car.dispose();
    link.step();
    near(topAt(car), 0);
    physics.timestep = 0.5;
    walker.step(DT);
    refuses(() => link.step(), /set Rapier's timestep/);
});

test('a kinematic body carries a walker', (t) => {
    const { physics, world, link, run } = yard(t);
    const deck = physics.createRigidBody(RigidBodyDesc.kinematicVelocityBased().setTranslation(0, 1, 0));
    physics.createCollider(Desc.cuboid(2, 0.5, 2), deck);
    link.sync();
    const walker = new Walker(world, { position: at(0, 1.5, 0) });
    run(walker, 90, (tick) => deck.setLinvel(at(tick < 60 ? 3 : 0, 0, 0), true));
    near(walker.position.x, 3, 0.01);
});

test("a level's props fall, ride its lifts, are drawn, and go with it", (t) => {
    const { physics, world, link, run } = yard(t);
    const [lift, crate] = [['lift', 0.5], ['crate-rigid', 3]].map(([name, y]) => (
        Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name }).translateY(y).translateX(3)));
    const root = new THREE.Group().add(lift, crate);
    root.scale.setScalar(2);
    const level = world.addLevel(root);
    link.addLevel(level);
    run(new Walker(world), 240, (tick) => tick >= 120 && tick < 180 && level.move(lift.translateY(0.5 * DT)));
    level.interpolate(new Clock());
    near([crate.position, crate.scale], [at(3, 2, 0), at(1, 1, 1)], 0.02);
    const prop = level.bodies[1];
    assert.deepEqual([prop.kind, level.roleOf(prop)], ['loose', 'rigid']);
    near(prop.owner.mass(), 800, 0.1);
    level.dispose();
    link.sync();
    assert.equal(physics.colliders.len(), 2);
});
