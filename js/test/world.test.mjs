import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Walker, World } from 'tread';
import { at, DT, worldWithFloor, near, refuses, run, yawed } from './support.mjs';

const DOWN = at(0, -20, 0);
const SQUARE = [-1, 2, -1, 1, 2, -1, 1, 2, 1, -1, 2, 1];
const heightAt = (world, x, z, filter) => world.castRay(at(x, 10, z), DOWN, filter)?.point.y;

test('rays hit each shape where it is', (t) => {
    const world = worldWithFloor(t);
    const ball = world.addSphere(1.5, { position: at(10, 1, 0) });
    world.addCapsule(0.5, 3, { position: at(20, 2, 0) });
    world.addHull([...SQUARE, 0, 4, 0], { position: at(30, 0, 0) });
    world.addBox(at(8, 2, 1), { position: at(40, 0, 0), quaternion: yawed(Math.PI / 2) });
    near([10, 20, 30].map((x) => heightAt(world, x, 0)), [2.5, 3.5, 4]);
    near([heightAt(world, 40, 3), heightAt(world, 43, 0)], [1, 0]);
    const hit = world.castRay(at(10, 10, 0), DOWN);
    assert.equal(hit.body, ball);
    near(hit.fraction, 7.5 / 20);
    near(hit.normal, at(0, 1, 0));
    assert.equal(world.castRay(at(0, 10, 0), at(0, 5, 0)), null);
});

test('a mesh takes plain arrays, 16-bit and 32-bit indices, and part of a buffer', (t) => {
    const world = worldWithFloor(t);
    const inner = new Float32Array([9, 9, 9, ...SQUARE]).subarray(3);
    [Array, Uint16Array, Uint32Array].forEach((Type, i) => {
        const triangles = { positions: i ? inner : SQUARE, indices: Type.from([0, 1, 2, 0, 2, 3]) };
        world.addMesh(triangles, { position: at(10 * i, i, 0) });
        near(heightAt(world, 10 * i - 0.5, 0.5), 2 + i);
    });
});

test('a height field has its scale and its holes', (t) => {
    const world = worldWithFloor(t);
    world.addHeightField({ heights: [1, 2, 3, 1, 2, 3], columns: 3, holes: [0, 1], scale: at(4, 2, 4) });
    near([heightAt(world, 2, 1), heightAt(world, 6, 1)], [3, 0]);
});

test('filters pass over layers and one body', (t) => {
    const world = worldWithFloor(t);
    const roof = world.addBox(at(4, 1, 4), { position: at(0, 3, 0), layers: 1 << 31 });
    near(heightAt(world, 0, 0), 3.5);
    near([heightAt(world, 0, 0, { mask: 1 }), heightAt(world, 0, 0, { ignore: roof })], [0, 0]);
    const ghost = new Walker(world, { position: at(0, 4, 0), mask: 1 });
    run(ghost, 90);
    near(ghost.position.y, 0);
    roof.dispose();
    near(heightAt(world, 0, 0), 0);
});

test('a moved body carries its rider, and a placed one does not', (t) => {
    const world = worldWithFloor(t);
    const platform = world.addBox(at(6, 1, 6), { position: at(0, 1, 0) });
    const walker = new Walker(world, { position: at(0, 1.5, 0) });
    run(walker, 60, (tick) => {
        world.beginTick();
        platform.moveTo(at((tick + 1) / 20, 1, 0));
    });
    near(walker.position, at(3, 1.5, 0));
    assert.equal(walker.ground.body, platform);
    platform.placeAt(at(4, 1, 0));
    walker.step(DT);
    near([walker.position.x, platform.position.x], [3, 4]);
    platform.set({ flow: at(0, 0, 2) });
    walker.step(DT); // The walker takes one tick to sense the surface velocity.
    run(walker, 60);
    near(walker.position.z, 2);
});

test('a gravity volume turns a walker onto a planet', (t) => {
    const world = new World();
    t.after(() => world.dispose());
    world.addSphere(5);
    world.addSphere(20, { kind: 'gravity', pull: 1 });
    const walker = new Walker(world, { position: at(8, 0, 0), up: at(1, 0, 0) });
    run(walker, 120);
    near(walker.ground.normal, at(1, 0, 0), 0.02);
    near(Math.hypot(...Object.values(walker.position)), 5);
});

test('objects go on working after the memory has grown', (t) => {
    const world = worldWithFloor(t);
    const walker = new Walker(world);
    walker.command.forward = 1;
    world.addHeightField({ heights: new Float32Array(2000 * 2000).fill(-9), columns: 2000 });
    run(walker, 60);
    near(walker.velocity, at(0, 0, -walker.tuning.walkSpeed));
    assert.equal(walker.ground.body.name, 'floor');
});

test('bad geometry and options are refused by name, and add nothing', (t) => {
    const world = worldWithFloor(t);
    const mesh = (positions, indices, options) => () => world.addMesh({ positions, indices }, options);
    refuses(mesh([0, 0, 0, 1, NaN, 0, 0, 0, 1]), /vertex must be finite.*item 1/, 'badGeometry');
    refuses(mesh(SQUARE, [0, 1, 7]), /index.*item 2/, 'badGeometry');
    refuses(mesh(SQUARE, [0, 1, 1.5]), /indices\[2\] is 1.5/);
    refuses(mesh([1, 2]), /no multiple of 3/);
    refuses(mesh('cube'), /positions must be an array/);
    refuses(mesh(SQUARE, [0, 1, 2], { kind: 'water' }), /volume must be convex/);
    refuses(() => world.addBox([1, 1, 1]), /size must be an object with x, y and z/);
    refuses(() => world.addSphere(1, { postion: at(0, 0, 0) }), /no 'postion'/);
    refuses(() => world.addSphere(1, { kind: 'lava' }), /'lava' is not a kind of body/);
    refuses(() => world.addSphere(1, { kind: 'loose' }), /needs a mass/);
    refuses(() => world.addSphere(1, { grip: -1 }), /grip and drag/);
    refuses(() => world.addHeightField({ heights: [0, 0, 0, 0], columns: 2, holes: [] }), /1 cells/);
    near(heightAt(world, 0.5, -0.5), 0);
    world.addSphere(1, { id: 7 });
    refuses(() => world.addSphere(1, { id: 7 }), /id 7 already/, 'badBodyId');
});

test('what has been disposed says so', () => {
    const world = new World();
    const body = world.addBox(at(9, 1, 9), { position: at(0, -0.5, 0) });
    const walker = new Walker(world, { solid: true });
    refuses(() => walker.body.dispose(), /controller's/);
    refuses(() => walker.body.moveTo(at(0, 0, 0)), /controller's/);
    world.dispose();
    world.dispose();
    walker.dispose();
    refuses(() => body.moveTo(at(0, 0, 0)), /this body has been disposed/, 'disposed');
    for (const use of [() => world.addSphere(1), () => world.endTick(), () => new Walker(world)]) {
        refuses(use, /this world has been disposed/, 'disposed');
    }
    const { command, tuning } = walker;
    for (const use of [() => walker.step(DT), () => walker.ground, () => walker.save(),
        () => (command.jump = true), () => (tuning.gravity = 1)]) {
        refuses(use, /this walker has been disposed/, 'disposed');
    }
});
