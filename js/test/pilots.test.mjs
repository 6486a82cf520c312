import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Car, Driver, Pilot, Walker } from 'tread';
import { at, DT, near, refuses, run, worldWithFloor } from './support.mjs';

test('a pilot follows a route, a path and a target', (t) => {
    const walker = new Walker(worldWithFloor(t));
    const pilot = new Pilot(walker);
    let hasJumped = false;
    pilot.setRoute([{ position: at(5, 0, 0), jump: true }, at(5, 0, 9)]);
    run(walker, 300, () => [pilot.steer(DT), (hasJumped ||= walker.did('jump'))]);
    assert.ok(hasJumped && pilot.hasArrived);
    near(walker.position, at(5, 0, 9), 0.1);
    pilot.setPath([walker.position, at(0, 0, 9)]);
    run(walker, 180, () => pilot.steer(DT));
    near(walker.position, at(0, 0, 9), 0.1);
    pilot.stopDistance = 2;
    run(walker, 180, () => pilot.chase(at(0, 0, 0), DT));
    near(walker.position, at(0, 0, 2), 0.2);
    refuses(() => pilot.setRoute([{ position: at(0, 0, 0), run: true }]), /no 'run' in a waypoint/);
    refuses(() => pilot.chase(at(NaN, 0, 0), DT), /^a pilot's target must be finite/);
});

test('a driver laps, rolls back and respawns', (t) => {
    const car = new Car(worldWithFloor(t), { position: at(30, 0, 0) });
    const driver = new Driver(car, { topSpeed: 15 });
    const ring = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8);
    driver.setRoute(ring.map((angle) => at(30 * Math.cos(angle), 0, -30 * Math.sin(angle))), { loops: true });
    const drive = (ticks) => {
        run(car, ticks, () => driver.steer(DT));
        return [car.hash(), driver.hash()];
    };
    drive(1200);
    assert.ok(driver.progress.distance > 60 * Math.PI && car.speed <= 15.5, `${driver.progress.distance} m`);
    const saves = [car, driver].map((each) => each.save());
    const future = drive(60);
    [car, driver].forEach((each, i) => each.restore(saves[i]));
    assert.deepEqual(drive(60), future);
    car.teleport(at(45, 0, 45));
    driver.track();
    driver.respawn();
    near(Math.hypot(car.position.x, car.position.z), 30, 0.1);
});
