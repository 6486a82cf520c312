import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Car, Clock, Walker } from 'tread';
import { at, DT, worldWithFloor, near, refuses, run, yawed } from './support.mjs';

test('the clock counts ticks, and bounds a stall', () => {
    const clock = new Clock(50);
    assert.deepEqual([0.01, 0.035, NaN].map((seconds) => clock.advance(seconds)), [0, 2, 0]);
    near(clock.blend, 0.25, 1e-9);
    assert.equal(clock.advance(100), 12);
    refuses(() => new Clock(0), /ticksPerSecond/);
});

test('a pose is between the last two ticks', (t) => {
    const walker = new Walker(worldWithFloor(t));
    const clock = new Clock();
    walker.command.forward = 1;
    run(walker, 60);
    clock.advance(1.25 * DT);
    near(walker.poseAt(clock).position.z, walker.position.z + 0.75 * 5 * DT, 1e-5);
    refuses(() => walker.poseAt(0.5), /clock must be a Clock/);
});

test('the first-person view is at the eyes, and turns with the mouse and the stick', (t) => {
    const walker = new Walker(worldWithFloor(t));
    const camera = new Camera({ mouseSensitivity: 0.01 });
    camera.turn(50, 0);
    camera.firstPerson(walker, new Clock());
    near(camera.position, at(0, walker.height - camera.tuning.eyeDrop, 0));
    near(camera.quaternion, yawed(-0.5), 1e-9);
    camera.turn(0, 20);
    camera.steer(-1, 0, 0.1);
    near([camera.yaw, camera.pitch], [-0.5 + 0.1 * camera.tuning.stickTurnRate, -0.2], 1e-9);
    refuses(() => camera.turn(NaN, 0), /finite/);
});

test('footsteps alternate', (t) => {
    const walker = new Walker(worldWithFloor(t));
    const [camera, clock, feet] = [new Camera(), new Clock(), []];
    walker.command.forward = 1;
    run(walker, 60, () => {
        clock.advance(DT);
        camera.firstPerson(walker, clock);
        if (camera.footstep) feet.push(camera.footstep);
    });
    assert.deepEqual(new Set(feet), new Set(['left', 'right']));
    assert.ok(feet.every((foot, i) => foot !== feet[i - 1]));
});

test('the orbit view passes through its own target, but not a wall', (t) => {
    const world = worldWithFloor(t);
    const walker = new Walker(world, { solid: true });
    const [camera, clock] = [new Camera(), new Clock()];
    camera.orbit(walker, clock);
    near(camera.position.z, camera.tuning.orbitDistance);
    world.addBox(at(9, 9, 1), { position: at(0, 0, 2.5) });
    camera.orbit(walker, clock);
    assert.ok(camera.position.z > 1.7 && camera.position.z <= 2 - camera.tuning.orbitRadius);
});

test('each chase mode has its place', (t) => {
    const car = new Car(worldWithFloor(t), { solid: true });
    const [camera, clock] = [new Camera(), new Clock()];
    camera.chase(car, clock);
    near(camera.position.z, camera.tuning.chaseDistance);
    camera.chase(car, clock, 'bonnet');
    near(camera.position.z, -camera.tuning.bonnetAhead);
    camera.chase(car, clock, 'overhead');
    near(camera.position.y, camera.tuning.overheadHeight);
});
