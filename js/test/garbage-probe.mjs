// Prints the bytes of garbage that a frame of each kind makes, once the engine has optimised it.
import { getHeapSpaceStatistics } from 'node:v8';
import { BoxGeometry, Mesh, Vector3 } from 'three';
import { Camera, Car, Clock, Hover, MAX_ENCODED, Walker, World, XrRig } from 'tread';
import { at, IDENTITY, trackAll } from './support.mjs';

const FRAMES = 2000;
const ROUNDS = 12;

const world = new World();
const elevator = new Mesh(new BoxGeometry(4, 1, 4));
const level = world.addLevel(elevator);
const [clock, camera, buffer] = [new Clock(), new Camera(), new Uint8Array(MAX_ENCODED)];
const [head, down] = [new Vector3(0, 1.7, 0), new Vector3(0, -9, 0)];
world.addBox(at(900, 1, 900), { position: at(0, -0.5, 0) });
world.addBox(at(9, 9, 2), { position: at(20, 0, 0), kind: 'sensor' });
const walker = new Walker(world, { position: at(20, 0, 0), solid: true });
const car = new Car(world, { position: at(99, 0, 0), solid: true });
const rig = trackAll(new XrRig(world, { position: at(-20, 0, 0) }));
const hover = new Hover(world, { position: at(0, 0, 20) });
const rigid = {
    centre: hover.body.position, velocity: down, spin: down, mass: 70.5, inverseInertia: new Float64Array(9),
};
/** Takes each value that is read, so that no read is optimised away. */
const sink = new Float64Array(1);
const kept = [null];

const FRAME_OF = {
    walker(frame) {
        camera.turn(7, 0);
        walker.command.forward = 0.9;
        walker.command.yaw = camera.yaw;
        walker.command.jump = frame % 90 === 0;
        for (let left = clock.advance(0.017); left > 0; left--) walker.step(clock.tickSeconds);
        camera.orbit(walker, clock);
        camera.firstPerson(walker, clock);
        sink[0] += walker.position.x + walker.volumes.length + walker.did('land');
        if (walker.ground) sink[0] += walker.ground.normal.y + walker.poseAt(clock).position.x;
    },
    car(frame) {
        car.command.throttle = 0.3;
        car.command.steer = 0.7 + (frame % 7) / 100;
        car.step(clock.tickSeconds);
        camera.chase(car, clock);
        sink[0] += car.speed + car.view(clock).wheels[0].slip;
    },
    rig(frame) {
        head.x = (frame % 100) / 300;
        rig.command.head.track(head, IDENTITY);
        rig.command.teleport = true;
        rig.step(clock.tickSeconds);
        sink[0] += rig.view(clock).fade + rig.aim().feet.z;
    },
    hover() {
        hover.step(clock.tickSeconds);
        hover.body.setRigid(rigid);
        hover.follow();
        sink[0] += hover.forces[0].force.y;
    },
    world(frame) {
        world.beginTick();
        elevator.position.y = (frame % 100) / 77;
        level.move(elevator);
        world.endTick();
        sink[0] += world.castRay(head, down).point.y;
    },
    rollback() {
        walker.restore(buffer, walker.saveInto(buffer));
    },
    /** Shows that the probe sees the smallest allocation that a frame could make. */
    control(frame) {
        kept[0] = frame + 0.5;
    },
};

function youngBytes() {
    return getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;
}

function measure(frameOf, frames) {
    globalThis.gc({ type: 'minor' });
    const before = youngBytes();
    for (let frame = 0; frame < frames; frame++) frameOf(frame);
    return youngBytes() - before;
}

for (let round = 0; round < ROUNDS; round++) {
    for (const frameOf of Object.values(FRAME_OF)) measure(frameOf, FRAMES);
}
// Measuring makes some garbage of its own, which a run of no frames shows.
console.log(JSON.stringify(Object.fromEntries(Object.entries(FRAME_OF).map(
    ([name, frameOf]) => [name, (measure(frameOf, FRAMES) - measure(frameOf, 0)) / FRAMES],
))));
