// Runs the server of multiplayer.mjs on a WebSocket: node server.mjs [PORT] [HOST]
import { Clock, init, World } from 'tread';
import { WebSocketServer } from 'ws';
import { HZ, Server } from './multiplayer.mjs';

await init();
const world = new World();
world.addBox({ x: 100, y: 1, z: 100 }, { position: { x: 0, y: -0.5, z: 0 } });
const server = new Server(world);

const [port = '8080', host = '127.0.0.1'] = process.argv.slice(2);
const sockets = new WebSocketServer({ port: Number(port), host, maxPayload: 1024 });
sockets.on('listening', () => console.log(JSON.stringify(sockets.address())));
sockets.on('connection', (socket) => {
    const player = server.join((message) => socket.send(message));
    socket.on('message', (command) => player.receive(/** @type {Buffer} */ (command)));
    socket.on('close', () => server.leave(player));
    socket.on('error', () => socket.terminate());
});

const clock = new Clock(HZ);
let last = performance.now();
setInterval(() => {
    const now = performance.now();
    for (let ticks = clock.advance((now - last) / 1000); ticks > 0; ticks--) server.tick();
    last = now;
}, 1000 / HZ);
