// Mistakes that a web developer makes on the first day, none of which may pass in silence.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Car, Clock, Hover, Walker, World, XrRig } from 'tread';
import { at, DT, IDENTITY, near, refuses, run, worldWithFloor, yawed } from './support.mjs';

test('a starting yaw, and the yaw of a teleport, outlast the next step', (t) => {
    const world = worldWithFloor(t);
    const walker = new Walker(world, { yaw: 1 });
    walker.step(DT);
    near(walker.quaternion, yawed(1));
    walker.teleport(at(5, 0, 0), -2);
    walker.step(DT);
    near(walker.quaternion, yawed(-2));
    assert.equal(new Hover(world, { yaw: 1 }).command.yaw, 1);
});

test('without beginTick, riders move as they do with it', (t) => {
    const [withCall, withoutCall] = [true, false].map((begins) => {
        const world = worldWithFloor(t);
        const decks = [0, 9].map((z) => world.addBox(at(4, 1, 4), { position: at(0, 1, z), id: z + 1 }));
        const riders = [0, 9].map((z) => new Walker(world, { position: at(0, 1.5, z) }));
        for (let tick = 1; tick <= 90; tick++) {
            if (begins) world.beginTick();
            for (const [i, deck] of decks.entries()) {
                if (tick <= 30 * (i + 1)) deck.moveTo(at(tick / 30, 1, 9 * i));
            }
            for (const rider of riders) rider.step(DT);
        }
        near(riders.map(({ position }) => position.x), [1, 2]);
        return riders.map((rider) => rider.hash());
    });
    assert.deepEqual(withoutCall, withCall);
});

test('a tick that is stepped again after a restore is carried again', (t) => {
    const world = worldWithFloor(t);
    const deck = world.addBox(at(4, 1, 4), { position: at(0, 1, 0) });
    const rider = new Walker(world, { position: at(0, 1.5, 0) });
    const saved = rider.save();
    deck.moveTo(at(0.1, 1, 0));
    rider.step(DT);
    rider.restore(saved);
    rider.step(DT);
    near(rider.position.x, 0.1);
});

test('results refuse a write, and still copy as plain objects', (t) => {
    const world = worldWithFloor(t);
    for (const made of [new Walker(world), new Car(world), new XrRig(world), world.addSphere(1)]) {
        for (const name of ['position', 'quaternion', 'velocity'].filter((each) => each in made)) {
            refuses(() => (made[name].y = 5), /read only/);
            assert.throws(() => (made[name] = at(0, 5, 0)), TypeError);
            assert.deepEqual(JSON.parse(JSON.stringify(made[name])), { ...made[name] });
            assert.deepEqual(Object.keys(structuredClone(made[name])).slice(0, 3), ['x', 'y', 'z']);
        }
    }
    assert.throws(() => (new Car(world, { position: at(9, 0, 0) }).speed = 9), TypeError);
});

test('a position and a velocity that a game has kept stay up to date', (t) => {
    const world = worldWithFloor(t);
    for (const made of [new Walker(world), new Car(world)]) {
        const { position, velocity } = made;
        made.push(at(0, 6, 0));
        assert.equal(velocity.y, 6);
        run(made, 6);
        assert.ok(position.y > 0.4 && velocity.y < 5.5);
    }
});

test('the clock refuses milliseconds, but not stalls', (t) => {
    const clock = new Clock();
    for (const seconds of [30, DT, 30, 30, DT]) clock.advance(seconds);
    refuses(() => [16.7, 16.6, 16.7].forEach((time) => clock.advance(time)), /16\.7 looks like milliseconds/);
    clock.advance(DT);
    let now = 0;
    t.mock.method(performance, 'now', () => (now += 60_000)); // A hidden tab's timer fires once a minute.
    assert.deepEqual([60, 60, 60, 60].map((seconds) => clock.advance(seconds)), [15, 15, 15, 15]);
});

test('an argument too many is refused', (t) => {
    const world = worldWithFloor(t);
    const [walker, one, clock] = [new Walker(world), at(1, 1, 1), new Clock()];
    for (const call of [
        () => new World({ gravity: 9 }),
        () => new Walker(world, {}, {}),
        () => new Camera({}, {}),
        () => world.addBox(one, {}, IDENTITY),
        () => world.castRay(one, one, {}, 9),
        () => walker.step(DT, {}),
        () => walker.push(one, 3),
        () => walker.teleport(one, 0, 0),
        () => clock.advance(DT, () => {}),
        () => new Camera().orbit(walker, clock, { distance: 3 }),
    ])
        refuses(call, /takes at most/);
    refuses(() => world.addMesh({ positions: [0, 0, 0], index: [0, 0, 0] }), /did you mean 'indices'/);
    refuses(() => new Car(world, { report: true }), /no 'report'/);
});

test('the crouch fits any capsule, until the game sets it', (t) => {
    const world = worldWithFloor(t);
    const mouse = new Walker(world, { tuning: { height: 0.3, radius: 0.05 } });
    const giant = new Walker(world, { tuning: { radius: 1, height: 4 } });
    near([mouse.tuning.crouchHeight, giant.tuning.crouchHeight], [0.2, 2]);
    mouse.tuning.height = 1.8;
    assert.equal(mouse.tuning.crouchHeight, new Walker(world).tuning.crouchHeight);
    Object.assign(mouse.tuning, { crouchHeight: 1, height: 0.5 });
    refuses(() => run(mouse, 1), /^walker\.crouchHeight must not be more than walker\.height/);
});
