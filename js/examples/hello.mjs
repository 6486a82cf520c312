// Builds a world from triangles, and makes a player walk and jump onto a platform.
import { init, Walker, World } from 'tread';

await init();

const world = new World();
world.addMesh({
    positions: new Float32Array([
        -50, 0, 50, 50, 0, 50, 0, 0, -50, // The ground.
        -5, 0.8, -4, 5, 0.8, -4, 0, 0.8, -20, // The platform.
    ]),
});

const player = new Walker(world, { position: { x: 0, y: 0, z: 0 } });
player.command.forward = 1;
for (let tick = 0; tick < 120; tick++) {
    player.command.jump = tick === 25;
    player.step(1 / 60);
}
const { x, y, z } = player.position;
console.log(`The player ends up at ${x.toFixed(2)}, ${y.toFixed(2)}, ${z.toFixed(2)}`);

world.dispose();
