import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Car, Clock } from 'tread';
import { at, worldWithFloor, near, run } from './support.mjs';

test('it drives, steers right, and reverses', (t) => {
    const car = new Car(worldWithFloor(t));
    car.command.throttle = 1;
    run(car, 60);
    assert.ok(car.speed > 5);
    near(car.velocity, at(0, 0, -car.speed));
    car.command.steer = 1;
    run(car, 30);
    assert.ok(car.yaw < -0.1 && car.position.x > 0.1);
    car.command.brake = 1;
    run(car, 300);
    assert.ok(car.speed < -1);
});

test('the handbrake makes it slide', (t) => {
    const world = worldWithFloor(t);
    const [gripping, sliding] = [false, true].map((handbrake) => {
        const car = new Car(world);
        car.push(at(0, 0, -12));
        Object.assign(car.command, { steer: 0.6, handbrake });
        run(car, 30);
        return Math.abs(car.sideSpeed);
    });
    assert.ok(sliding > 2 * gripping, `${sliding} against ${gripping}`);
});

test('its view has four wheels on the ground, in order', (t) => {
    const car = new Car(worldWithFloor(t));
    car.teleport(at(10, 0, 20), 0);
    run(car, 2);
    const { position, wheels } = car.view(new Clock());
    near(position, at(10, 0, 20));
    const corners = wheels.map(({ position: { x, z } }) => [Math.sign(x - 10), Math.sign(z - 20)]);
    assert.deepEqual(corners, [[-1, -1], [1, -1], [-1, 1], [1, 1]]);
    for (const wheel of wheels) {
        near(wheel.position.y, car.tuning.wheelRadius);
        assert.ok(wheel.isGrounded);
    }
});

test('a solid car bumps another along', (t) => {
    const world = worldWithFloor(t);
    const car = new Car(world, { solid: true });
    const parked = new Car(world, { solid: true, position: at(0, 0, -10) });
    let hardest = 0;
    car.push(at(0, 0, -15));
    run(car, 60, () => {
        hardest = Math.max(hardest, car.impactSpeed);
        world.endTick();
        world.beginTick();
        run(parked, 1);
    });
    assert.ok(hardest > 5);
    assert.ok(parked.position.z < -10.5 && parked.body.position.z < -10.5);
});
