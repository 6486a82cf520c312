import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Car, Hover, MAX_ENCODED, Walker, XrRig } from 'tread';
import { at, DT, worldWithFloor, refuses, trackAll, yawed } from './support.mjs';

const PLAYERS = [
    [Walker, ({ command }, tick) =>
        Object.assign(command, { forward: 1, yaw: tick / 9, jump: tick % 50 > 40 })],
    [Car, ({ command }, tick) => Object.assign(command, { throttle: 0.5, steer: Math.sin(tick / 20) })],
    [XrRig, (rig, tick) =>
        Object.assign(trackAll(rig).command, { forward: 1, turn: tick % 30 > 20 ? 1 : 0 })],
    [Hover, ({ command }, tick) => Object.assign(command, { right: 1, yaw: tick / 9, crouch: tick > 70 })],
];

const platformAt = (tick) => [at(tick / 30, 1, 0), yawed(tick / 200)];

/** A controller on a platform that slides and turns. */
function stage(t, Type) {
    const world = worldWithFloor(t);
    const platform = world.addBox(at(80, 1, 80), { position: platformAt(0)[0] });
    const player = new Type(world, { position: at(0, 1.5, 0), ...(Type === Hover ? {} : { solid: true }) });
    const step = (tick) => {
        world.beginTick();
        platform.moveTo(...platformAt(tick + 1));
        player.step(DT);
        world.endTick();
        return player.hash();
    };
    return { platform, player, step };
}

for (const [Type, press] of PLAYERS) {
    test(`${Type.name}: a saved state and commands replay to the same bits in another world`, (t) => {
        const server = stage(t, Type);
        const record = Array.from({ length: 120 }, (_, tick) => {
            press(server.player, tick);
            const [state, command] = [server.player.save(), server.player.command.save()];
            const position = { ...server.player.position };
            return { state, command, position, hash: server.step(tick) };
        });
        assert.ok(new Set(record.map(({ hash }) => hash)).size > 40);

        const client = stage(t, Type);
        client.platform.placeAt(...platformAt(60));
        client.player.restore(record[60].state);
        assert.deepEqual({ ...client.player.position }, record[60].position);
        for (let tick = 60; tick < 120; tick++) {
            client.player.command.restore(record[tick].command);
            assert.equal(client.step(tick), record[tick].hash, `tick ${tick}`);
        }
    });
}

test('a state goes through a buffer of your own', (t) => {
    const walker = new Walker(worldWithFloor(t));
    const buffer = new Uint8Array(MAX_ENCODED);
    const [size, hash] = [walker.saveInto(buffer), walker.hash()];
    assert.deepEqual(buffer.slice(0, size), walker.save());
    walker.teleport(at(5, 0, 0));
    assert.notEqual(walker.hash(), hash);
    walker.restore(buffer, size);
    assert.equal(walker.hash(), hash);
    refuses(() => walker.saveInto(new Uint8Array(3)), /has 3 bytes/);
});

test("a controller keeps its own body when it takes another's state", (t) => {
    const world = worldWithFloor(t);
    const first = new Walker(world, { solid: true });
    const second = new Walker(world, { solid: true, position: at(9, 0, 0) });
    const saved = second.save();
    second.dispose();
    first.restore(saved);
    assert.equal(world.castRay(at(9, 5, 0), at(0, -9, 0)).body, first.body);
});

test('bad bytes are refused, and change nothing', (t) => {
    const world = worldWithFloor(t);
    const walker = new Walker(world);
    const hash = walker.hash();
    refuses(() => walker.restore(new Car(world).save()), /walker/i, 'badEncoding');
    refuses(() => walker.restore(walker.save().subarray(0, 9)), /short/, 'badEncoding');
    refuses(() => walker.restore(new Uint8Array(MAX_ENCODED + 1)), /more than any/, 'badEncoding');
    refuses(() => walker.restore('state'), /Uint8Array/);
    assert.equal(walker.hash(), hash);
});

for (const Type of [Walker, Hover, XrRig]) {
    test(`${Type.name}: resume keeps a restored state from jumping, and a rollback still jumps`, (t) => {
        const player = new Type(worldWithFloor(t), { tuning: { jumpSpeed: 4 } });
        if (Type === XrRig) trackAll(player);
        const jumps = () => {
            player.step(DT);
            return player.did('jump');
        };
        assert.ok(!jumps());
        const saved = player.save();
        player.command.jump = true;
        for (const isHeld of [true, false]) {
            player.command.jump = isHeld;
            player.restore(saved);
            assert.ok(jumps());
            player.restore(saved);
            player.resume();
            assert.ok(!jumps() && !jumps());
        }
        player.command.jump = true;
        assert.ok(jumps());
    });
}
