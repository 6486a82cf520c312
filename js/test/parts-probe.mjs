// Loads the classes that are named, plays with the first, and prints a hash and an error's message.
import * as tread from 'tread';

const names = process.argv.slice(2);
await tread.init(undefined, null);
await Promise.all(names.map((name) => tread[name].init?.()));

const at = (x, y, z) => ({ x, y, z });
const [world, clock, camera] = [new tread.World(), new tread.Clock(), new tread.Camera()];
world.addBox(at(99, 1, 99), { position: at(0, -0.5, 0) });
world.addMesh({ positions: [-9, 0, -9, 9, 0, -9, 0, 9, -12] });
for (const [i, kind] of ['sensor', 'water', 'ladder', 'gravity'].entries()) {
    world.addBox(at(9, 1, 1), { position: at(0, 1, -2 * i), kind, gravity: at(0, -1, 0) });
}

const [name] = names;
const Player =
    { Car: tread.Car, Driver: tread.Car, XrRig: tread.XrRig, Hover: tread.Hover }[name] ?? tread.Walker;
const player = new Player(world, { preset: 'action', solid: true });
const extra = tread[name] === Player ? null : new tread[name](player);
extra?.setRoute?.([at(0, 0, -5), at(5, 0, -20)]);
player.command[Player === tread.Car ? 'throttle' : 'forward'] = 1;
for (let tick = 0; tick < 180; tick++) {
    clock.advance(clock.tickSeconds);
    extra?.steer?.(clock.tickSeconds);
    player.step(clock.tickSeconds);
    world.endTick();
    for (const each of [player, player.command, extra]) each?.restore?.(each.save());
    extra?.add?.(tick, player.save());
    extra?.update?.(clock);
    player.view?.(clock);
    camera[{ Figure: 'follow', Car: 'chase' }[name] ?? 'orbit'](player, clock);
}
console.log(String(player.hash()), JSON.stringify(camera.position));
try {
    if (extra?.steer) extra.steer(NaN);
    else player.restore(player.save().fill(255, 9));
} catch (error) {
    console.log(error.message);
}
