// The presets, the drive, the rope, the report, the probes and the queries.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Car, Clock, Figure, PRESETS, Walker } from 'tread';
import { at, DT, near, refuses, run, worldWithFloor, yawed } from './support.mjs';

test('each preset starts each controller, and a tuning changes it', (t) => {
    const world = worldWithFloor(t);
    for (const preset of Object.keys(PRESETS)) {
        for (const Type of [Walker, Car]) run(new Type(world, { preset }), 1);
    }
    const { tuning } = new Walker(world, { preset: 'platformer', tuning: { walkSpeed: 2 } });
    assert.deepEqual([tuning.walkSpeed, tuning.airJumps, tuning.flatFoot], [2, 1, true]);
    assert.equal(new Camera(PRESETS.sedan.camera).tuning.chaseDistance, 7.5);
    refuses(() => new Walker(world, { preset: 'mario' }), /'mario' is not a preset; there are default, /);
});

test('a drive moves the walker, and is saved with the command', (t) => {
    const world = worldWithFloor(t);
    const [walker, other] = [new Walker(world), new Walker(world)];
    Object.assign(walker.command.drive, { horizontal: true, facing: true, velocity: at(3, 0, 0), yaw: 1 });
    other.command.restore(walker.command.save());
    run(other, 60);
    assert.deepEqual([other.gait, other.command.drive.vertical], ['driven', false]);
    near([other.position, other.quaternion], [at(3, 0, 0), yawed(1)]);
    other.command.drive.horizontal = false;
    run(other, 60);
    assert.equal(other.gait, 'walking');
});

test('a custom move takes the jump press', (t) => {
    const walker = new Walker(worldWithFloor(t));
    walker.step(DT);
    walker.command.jump = true;
    assert.ok(walker.wantsJump);
    Object.assign(walker.command.drive, { jump: true, velocity: at(0, 20, 0) });
    walker.step(DT);
    assert.deepEqual([walker.did('jump'), walker.wantsJump, walker.velocity.y > 19], [true, false, true]);
});

test('a rope holds the walker', (t) => {
    const walker = new Walker(worldWithFloor(t), { position: at(3, 5.1, 0) });
    Object.assign(walker.command.rope, { anchor: at(0, 10, 0), length: 5 });
    run(walker, 45);
    assert.equal(walker.gait, 'swinging');
    near(Math.hypot(walker.position.x, walker.position.y + 0.9 - 10), 5, 0.01);
});

test('the report gives the landing and what was touched', (t) => {
    const world = worldWithFloor(t);
    const walker = new Walker(world, { position: at(0, 5, 0), report: true });
    while (!walker.did('land')) walker.step(DT);
    const { landSpeed, collisions: [floor, ...others] } = walker.report;
    near(landSpeed, Math.sqrt(10 * walker.tuning.gravity), 0.3);
    assert.deepEqual([floor.body.name, floor.isGround, others], ['floor', true, []]);
    refuses(() => new Walker(world).report, /report: true/);
});

test('probes find a wall, its ledge and the ground', (t) => {
    const world = worldWithFloor(t);
    const wall = world.addBox(at(9, 2, 2), { position: at(0, 1, -2), surface: 7 });
    const walker = new Walker(world);
    assert.deepEqual([walker.probeWall(1).body, walker.probeWall(1).surface], [wall, 7]);
    assert.equal(walker.probeWall(1, at(0, 0, 1)), null);
    const ledge = walker.probeLedge({ direction: at(0, 0, -1), reach: 1, lowest: 1, highest: 3 });
    near(ledge.point, at(0, 2, -1), 0.01);
    near(walker.probeGround(at(0, 9, -2), 20).point.y, 2);
});

test('shapes are cast and overlapped', (t) => {
    const world = worldWithFloor(t);
    const pool = world.addBox(at(2, 2, 2), { position: at(0, 5, 0), kind: 'water' });
    const [start, down] = [at(0, 10, 0), at(0, -10, 0)];
    const shapes = [
        { radius: 1 },
        { radius: 1, height: 4 },
        { size: at(1, 6, 1) },
        { points: [0, -4, 0], radius: 1 },
    ];
    near(shapes.map((shape) => world.castShape(shape, start, down).fraction), [0.9, 0.8, 0.7, 0.5]);
    const lying = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 };
    near(world.castShape(shapes[2], start, down, { quaternion: lying }).fraction, 0.95);
    assert.deepEqual(world.overlap({ radius: 1 }, at(0, 5, 0)), []);
    assert.deepEqual(world.overlap({ radius: 1 }, at(0, 5, 0), { kinds: ['water'] }), [pool]);
    for (let i = 0; i < 100; i++) world.addSphere(1, { position: at(50, 9, i / 100) });
    assert.equal(new Set(world.overlap({ radius: 1 }, at(50, 9, 0))).size, 100);
    refuses(() => world.castShape({ radus: 1 }, start, down), /no 'radus'/);
});

test('a compound is one body', (t) => {
    const world = worldWithFloor(t);
    const body = world.addCompound(
        [
            { radius: 1, position: at(5, 0, 0) },
            { positions: [-1, 1, 1, 1, 1, 1, 0, 1, -1], scale: at(1, 3, 1) },
        ],
        { position: at(0, 1, 0) },
    );
    const tops = [5, 0].map((x) => ({ ...world.castRay(at(x, 10, 0), at(0, -10, 0)) }));
    assert.ok(tops.every((hit) => hit.body === body));
    near(tops.map(({ fraction }) => fraction), [0.8, 0.6]);
});

test('the follow camera zooms and recentres, and a figure strides and finds footholds', (t) => {
    const walker = new Walker(worldWithFloor(t), { preset: 'action', solid: true });
    const [camera, figure, clock, feet] = [new Camera(), new Figure(walker), new Clock(), new Set()];
    const play = () => run(walker, 120, () => {
        clock.advance(DT);
        camera.follow(walker, clock);
        figure.update(clock);
        feet.add(figure.footstep);
    });
    walker.command.right = 1;
    play();
    near(figure.velocity, at(0, 0, -walker.tuning.walkSpeed), 0.01);
    assert.deepEqual(feet, new Set([null, 'left', 'right']));
    near(figure.foothold(at(0.2, 0.1, 0)).point.y, 0);
    walker.command.right = 0;
    camera.zoom = 2;
    camera.recentre();
    play();
    near(camera.yaw, -Math.PI / 2, 0.01);
    near(
        walker.position.x - camera.position.x,
        2 * camera.tuning.orbitDistance * Math.cos(camera.pitch),
        0.1,
    );
    refuses(() => new Figure(new Car(walker.world, { position: at(0, 0, 9) })), /needs a walker/);
});

test('a kart hops into a drift, charges a boost, and can be turned', (t) => {
    const kart = new Car(worldWithFloor(t), { preset: 'kart' });
    kart.command.throttle = 1;
    run(kart, 120);
    Object.assign(kart.command, { steer: 1, handbrake: true });
    run(kart, 150);
    assert.deepEqual([kart.driftSide, kart.boostCharge], [1, 1]);
    kart.command.handbrake = false;
    kart.step(DT);
    assert.ok(kart.did('boost'));
    Object.assign(kart.command, { throttle: 0, steer: 0 });
    kart.teleport(at(0, 0, 0), 0);
    kart.turn(at(0, 1, 0));
    kart.step(DT);
    near(kart.yaw, 1, 0.01);
});

test('up can be turned', (t) => {
    const world = worldWithFloor(t);
    for (const Type of [Walker, Car]) {
        const made = new Type(world, { position: at(0, 50, 0) });
        refuses(() => made.setUp(at(0, 0, 0)), /up/);
        made.setUp(at(3, 0, 0));
        run(made, 60);
        assert.ok(made.velocity.x < -5, `${Type.name}: ${made.velocity.x}`);
    }
});
