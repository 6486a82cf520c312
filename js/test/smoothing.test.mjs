import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Car, Clock, Correction, Remote, Walker } from 'tread';
import { at, DT, near, run, worldWithFloor } from './support.mjs';

test('a correction moves nothing on the screen at once, and then fades', (t) => {
    const world = worldWithFloor(t);
    const [player, truth] = [new Walker(world), new Walker(world, { position: at(1, 0, 0) })];
    const [correction, camera, clock] = [new Correction(player, { rate: 5 }), new Camera(), new Clock()];
    const shown = (seconds) => {
        run(player, clock.advance(seconds));
        correction.update(clock);
        camera.firstPerson(player, clock);
        near(camera.position.x, player.poseAt(clock).position.x);
        return camera.position.x;
    };
    correction.reconcile(clock, () => player.restore(truth.save()));
    near([shown(0), shown(0.2), player.position.x], [0, 1 - Math.exp(-1), 1]);
});

test('a remote car moves evenly, with its wheels, though snapshots are few and some are lost', (t) => {
    const world = worldWithFloor(t);
    const [sender, copy] = [new Car(world, { tuning: { airDrag: 0, rollingDrag: 0 } }), new Car(world)];
    const [remote, clock, places] = [new Remote(copy, { delay: 0.2 }), new Clock(), []];
    remote.update(clock);
    sender.push(at(0, 0, -6));
    run(sender, 240, (tick) => {
        if (tick % 4 === 0 && tick % 28 !== 0) remote.add(tick, sender.save());
        clock.advance(DT);
        remote.update(clock);
        const { position, wheels } = copy.view(clock);
        near((wheels[0].position.z + wheels[2].position.z) / 2, position.z, 0.01);
        places.push(position.z);
    });
    const steps = places.slice(60).map((z, i) => places[59 + i] - z);
    assert.ok(
        steps.every((step) => Math.abs(step - 0.1) <= 0.011),
        `${Math.min(...steps)} to ${Math.max(...steps)}`,
    );
    assert.ok(places.at(-1) - sender.position.z > 1);
});
