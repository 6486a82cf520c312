import assert from 'node:assert/strict';
import { Driver, Figure, Hover, Remote, TreadError, World, XrRig } from 'tread';

await Promise.all([Driver, Figure, Hover, Remote, XrRig].map((Type) => Type.init()));

export const DT = 1 / 60;
export const IDENTITY = { x: 0, y: 0, z: 0, w: 1 };

export const at = (x, y, z) => ({ x, y, z });
export const yawed = (angle) => ({ x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) });

/** Makes a world with a floor at height 0, which is disposed after the test. */
export function worldWithFloor(t) {
    const world = new World();
    world.addBox(at(2000, 1, 2000), { position: at(0, -0.5, 0), name: 'floor' });
    t.after(() => world.dispose());
    return world;
}

export function run(controller, ticks, eachTick = () => {}) {
    for (let tick = 0; tick < ticks; tick++) {
        eachTick(tick);
        controller.step(DT);
    }
}

/** The default tolerance allows for the 1 mm skin that controllers keep. */
export function near(actual, expected, tolerance = 0.002) {
    if (typeof expected === 'object') {
        for (const key of Object.keys(expected)) near(actual[key], expected[key], tolerance);
    } else {
        assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected} ± ${tolerance}`);
    }
}

export function refuses(call, message, code = 'badValue') {
    assert.throws(call, (error) => {
        assert.ok(error instanceof TreadError, error);
        assert.match(error.message, message);
        assert.equal(error.code, code);
        return true;
    });
}

/** Gives a rig focus, and a head and hands that are tracked. */
export function trackAll(rig, head = at(0, 1.7, 0)) {
    rig.command.hasFocus = true;
    rig.command.head.track(head, IDENTITY);
    rig.command.leftHand.track(at(head.x - 0.2, 1.2, head.z), IDENTITY);
    rig.command.rightHand.track(at(head.x + 0.2, 1.2, head.z), IDENTITY);
    return rig;
}
