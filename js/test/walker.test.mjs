import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Car, Hover, Walker, XrRig } from 'tread';
import { at, DT, worldWithFloor, near, refuses, run } from './support.mjs';

test('it takes a low step and is stopped by a high one', (t) => {
    const world = worldWithFloor(t);
    world.addBox(at(9, 0.6, 9), { position: at(-6, 0, 0) });
    const wall = world.addBox(at(1, 2, 9), { position: at(-5.5, 0, 0) });
    const walker = new Walker(world);
    Object.assign(walker.command, { forward: 1, yaw: Math.PI / 2 });
    let steps = 0;
    run(walker, 120, () => (steps += walker.did('step')));
    assert.ok(steps > 0);
    near(walker.position, at(-5 + walker.tuning.radius, 0.3, 0));
    assert.equal(walker.obstacle.body, wall);
    near(walker.obstacle.normal, at(1, 0, 0));
});

test('a tap between two ticks jumps', (t) => {
    const walker = new Walker(worldWithFloor(t));
    walker.step(DT);
    walker.command.jump = true;
    walker.command.jump = false;
    walker.step(DT);
    assert.deepEqual([walker.did('jump'), walker.did('land'), walker.ground], [true, false, null]);
});

test('each button and the tuning reach the core', (t) => {
    const walker = new Walker(worldWithFloor(t), { tuning: { sprintSpeed: 11, dashDistance: 3 } });
    Object.assign(walker.command, { right: 1, sprint: true });
    run(walker, 90);
    near(walker.velocity.x, 11);
    walker.tuning.crouchHeight = 0.9;
    walker.command.crouch = true;
    run(walker, 2);
    near(walker.height, 0.9);
    walker.command.crouch = false;
    walker.command.dash = true;
    walker.step(DT);
    assert.equal(walker.gait, 'dashing');
});

test('it teleports, and is pushed', (t) => {
    const walker = new Walker(worldWithFloor(t));
    walker.teleport(at(3, 0, 4));
    walker.push(at(0, 6, 0));
    near(walker.position, at(3, 0, 4));
    near(walker.velocity, at(0, 6, 0));
});

test('it reports the volumes that it enters and leaves', (t) => {
    const world = worldWithFloor(t);
    world.addBox(at(2, 2, 2), { position: at(0, 1, -4), kind: 'sensor', name: 'gate' });
    const walker = new Walker(world);
    const seen = [];
    walker.command.forward = 1;
    run(walker, 120, () => {
        for (const { body, hasEntered, hasLeft } of walker.volumes) {
            if (hasEntered || hasLeft) seen.push([body.name, hasEntered, hasLeft]);
        }
    });
    assert.deepEqual(seen, [['gate', true, false], ['gate', false, true]]);
    assert.deepEqual(walker.volumes, []);
});

test('solid walkers collide, until one is disposed', (t) => {
    const world = worldWithFloor(t);
    const walker = new Walker(world, { solid: true });
    const other = new Walker(world, { solid: true, position: at(5, 0, 0) });
    other.teleport(at(0, 0, -2));
    world.endTick();
    assert.equal(world.castRay(at(0, 5, -2), at(0, -9, 0)).body.owner, other);
    walker.command.forward = 1;
    run(walker, 40, () => {
        world.endTick();
        assert.ok(Math.hypot(walker.position.x, walker.position.z + 2) > 0.8 - 0.15 * 0.4);
    });
    other.dispose();
    world.endTick();
    assert.notEqual(world.castRay(at(0, 5, -2), at(0, -9, 0)).body.owner, other);
});

test("every tuning is made from the core's fields, and keeps to their ranges", (t) => {
    const world = worldWithFloor(t);
    for (const Type of [Walker, Hover, Car, XrRig, Camera]) {
        const made = Type === Camera ? new Camera() : new Type(world);
        assert.deepEqual(Object.keys(made.tuning), Type.fields.map(({ name }) => name));
        assert.ok(Type.fields.length > 10);
        for (const { name, type, max } of Type.fields) {
            assert.equal(typeof made.tuning[name], type);
            if (type === 'number') refuses(() => (made.tuning[name] = 2 * max + 1), /must be from/);
        }
        made.dispose?.();
    }
});

test("mistakes throw, with the core's message where it has one, and change nothing", (t) => {
    const world = worldWithFloor(t);
    const walker = new Walker(world);
    const before = walker.hash();
    refuses(() => new Walker(world, { tuning: { radius: 0 } }), /^walker\.radius must be from 0\.05/);
    refuses(() => new Walker(world, { tuning: { walkspeed: 1 } }), /no 'walkspeed'.*walkSpeed/);
    refuses(() => new Walker(world, { tuning: { flatFoot: 1 } }), /flatFoot must be true or false/);
    refuses(() => new Walker(world, { tuning: { radius: 2 } }), /twice/);
    refuses(() => new Walker(), /needs a World/);
    refuses(() => walker.step(), /dt/);
    refuses(() => walker.did('jumped'), /'jumped' is not an event/);
    refuses(() => walker.teleport(at(NaN, 0, 0)), /finite/);
    world.addBox(at(90, 90, 90), { position: at(200, 0, 0) });
    refuses(() => walker.teleport(at(200, 0, 0)), /fit|room/, 'noRoom');
    assert.throws(() => (walker.command.foward = 1), /foward/);
    walker.command.forward = NaN;
    refuses(() => walker.step(DT), /command/);
    assert.equal(walker.hash(), before);
});
