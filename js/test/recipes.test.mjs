// The recipes that need no browser. browser/fiber.mjs runs the other.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { World } from 'tread';
import WebSocket from 'ws';
import { addPlayer } from '../examples/recipes/babylon.mjs';
import { Client, Server } from '../examples/recipes/multiplayer.mjs';
import { at, DT, near, worldWithFloor } from './support.mjs';

for (const isRightHanded of [false, true]) {
    test(`in a ${isRightHanded ? 'right' : 'left'}-handed Babylon scene, it goes where it looks`, (t) => {
        const engine = Object.assign(new NullEngine(), { getDeltaTime: () => 1000 * DT });
        const scene = Object.assign(new Scene(engine), { useRightHandedSystem: isRightHanded });
        t.after(() => engine.dispose());
        const ahead = isRightHanded ? -1 : 1;
        const [floor, wall] = [
            [40, 2],
            [1, 9],
        ].map(([depth, height]) => CreateBox('', { width: 40, height, depth }));
        floor.position.y = -1;
        wall.position.z = 5 * ahead;
        const camera = new TargetCamera('', new Vector3(0, 0, ahead), scene);
        const look = { yaw: -0.5, pitch: 0.3 }; // To the right, and up.
        addPlayer(camera, [floor, wall], {
            read: (command, view) =>
                Object.assign(view, look) && Object.assign(command, look, { forward: 1 }),
        });
        for (let frame = 0; frame < 120; frame++) scene.onBeforeRenderObservable.notifyObservers(scene);
        near(camera.position.z, 4.1 * ahead, 0.03);
        assert.ok(camera.position.x > 2);
        camera.computeWorldMatrix();
        const [x, z] = [Math.sin(0.5) * Math.cos(0.3), Math.cos(0.5) * Math.cos(0.3)];
        near(camera.getDirection(Vector3.Forward(isRightHanded)), at(x, Math.sin(0.3), z * ahead));
    });
}

/** Joins two clients to a server through 100 ms each way, and returns them with a function that plays. */
function laggyGame(t) {
    const server = new Server(worldWithFloor(t));
    const mail = [];
    let now = 0;
    const post = (deliver) => (message) => mail.push({ due: now + 6, deliver: () => deliver(message) });
    const clients = [0, 1].map(() => {
        const player = server.join(post((message) => client.receive(message)));
        const client = new Client(worldWithFloor(t), post((message) => player.receive(message)));
        return client;
    });
    const play = (ticks, eachTick = () => {}) => {
        for (let tick = 0; tick < ticks; tick++, now++) {
            while (mail[0]?.due <= now) mail.shift().deliver();
            for (const client of clients) client.frame(DT);
            server.tick();
            eachTick(tick);
        }
    };
    return { server, clients, players: [...server.players], play };
}

test('a client moves at once, hides a shove from the server, and is seen by the other', (t) => {
    const { server, clients: [mine, theirs], players: [player], play } = laggyGame(t);
    Object.assign(mine.walker.command, { forward: 1, jump: true });
    play(2);
    assert.ok(mine.walker.position.y > 0.1 && player.walker.position.y < 0.01);
    let last = 0;
    play(90, (tick) => {
        if (tick === 20) player.walker.push(at(4, 1, 0));
        const { x } = mine.walker.poseAt(mine.clock).position;
        assert.ok(Math.abs(x - last) < 0.25, `it jumped ${x - last} m`);
        last = x;
    });
    mine.walker.command.forward = 0;
    play(90);
    assert.ok(last > 1);
    near([mine.walker.position, theirs.others.get(1).target.poseAt(theirs.clock).position],
        Array(2).fill(player.walker.position), 1e-9);
    server.leave(Object.assign(player, { receive() {} }));
    play(9);
    assert.equal(theirs.others.size, 0);
});

test('the server takes no drive, no rubbish and no extra commands from a client', (t) => {
    const { clients: [{ walker }], players: [player], play } = laggyGame(t);
    Object.assign(walker.command.drive, { vertical: true, velocity: at(0, 50, 0) });
    walker.command.forward = 1;
    player.receive(Uint8Array.of(9, 9, 9));
    play(60, () => player.receive(walker.command.save()));
    assert.ok(
        player.walker.position.y < 0.01 && player.walker.position.z < -3 && player.walker.position.z > -5,
    );
});

test('the server runs in Node, on a WebSocket', async (t) => {
    const program = fileURLToPath(new URL('../examples/recipes/server.mjs', import.meta.url));
    const child = spawn(process.execPath, [program, '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
    t.after(() => child.kill());
    const { port } = JSON.parse(await once(child.stdout, 'data'));
    const socket = new WebSocket(`ws://127.0.0.1:${port}`);
    const world = new World();
    world.addBox(at(100, 1, 100), { position: at(0, -0.5, 0) });
    t.after(() => [socket.terminate(), world.dispose()]);
    const client = new Client(world, (message) => socket.send(message));
    await once(socket, 'open');
    client.walker.command.forward = 1;
    client.frame(12.5 * DT);
    const predicted = client.walker.save();
    for (;;) {
        const [message] = await once(socket, 'message');
        if (message.readUInt32LE(8) === 12)
            return assert.deepEqual(Uint8Array.from(message.subarray(12)), predicted);
    }
});
