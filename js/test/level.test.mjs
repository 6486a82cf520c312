import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { Clock, Walker, World } from 'tread';
import { listedSpawn, readScene, REAL_LEVELS } from '../bench/levels.mjs';
import { at, DT, worldWithFloor, near, refuses, run } from './support.mjs';

function box(name, size, position) {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size));
    mesh.name = name;
    mesh.position.set(...position);
    return mesh;
}

const group = (...children) => new THREE.Group().add(...children);
const heightAt = (world, x, z) => world.castRay(at(x, 50, z), at(0, -99, 0)).point.y;

test('names decide what each mesh is', (t) => {
    const names = ['wall', 'a-colonly', 'b-ICE.001', 'c-oneway', 'd-water', 'e-ladder', 'f-kill', 'g-goal',
        'h-nocol', 'i-noimp', 'route-1', 'spawn'];
    const meshes = names.map((name, i) => box(name, [1, 1, 1], [3 * i, 2, 0]));
    meshes[8].add(box('kept-col', [1, 1, 1], [0, 0, 5]), box('passable', [1, 1, 1], [0, 0, 9]));
    meshes[9].add(box('dropped', [1, 1, 1], [0, 0, 5]));
    const level = worldWithFloor(t).addLevel(group(...meshes));
    assert.deepEqual(level.bodies.map((body) => `${body.name} ${body.kind} ${level.roleOf(body)}`), [
        'wall solid solid', 'a-colonly solid collisionOnly', 'b-ICE.001 solid ice', 'c-oneway oneWay oneWay',
        'd-water water water', 'e-ladder ladder ladder', 'f-kill sensor kill', 'g-goal sensor goal',
        'kept-col solid solid',
    ]);
    assert.deepEqual(level.spawn, at(33, 2, 0));
    assert.deepEqual(meshes.filter((mesh) => !mesh.visible), [1, 9, 10, 11].map((i) => meshes[i]));
    assert.equal(level.bodies[0].owner, meshes[0]);
});

const empty = (name, position) => {
    const object = Object.assign(new THREE.Object3D(), { name });
    object.position.set(...position);
    return object;
};

test('suffixes combine, and hold for children', (t) => {
    const plank = box('plank', [1, 1, 1], [0, 0, 0]);
    const navmesh = box('paths_navmesh', [1, 1, 1], [0, 0, 0]);
    const spawn = empty('Spawn', [0, 0, 0]).add(box('mannequin', [1, 2, 1], [0, 1, 0]));
    spawn.rotation.y = 2;
    const deck = empty('deck-oneway-ice', [5, 2, 0]).add(plank);
    const level = worldWithFloor(t).addLevel(group(deck, navmesh, spawn));
    assert.deepEqual(level.bodies.map(({ name, kind }) => `${name} ${kind}`), ['plank oneWay']);
    assert.deepEqual([plank.visible, navmesh.visible], [true, false]);
    near(level.spawnYaw, 2);
});

test("an Unreal collider is a hull that replaces its mesh's collision", (t) => {
    const world = worldWithFloor(t);
    const posts = mergeGeometries([-2, 2].map((x) => new THREE.BoxGeometry(1, 2, 1).translate(x, 0, 0)));
    const collider = Object.assign(new THREE.Mesh(posts), { name: 'UCX_Rock_01' });
    world.addLevel(group(box('Rock', [9, 9, 9], [0, 0, 0]), collider));
    near([heightAt(world, 0, 0), heightAt(world, 4, 0)], [1, 0]);
});

test('a volume with no mesh is a box, and water upstairs stays upstairs', (t) => {
    const world = worldWithFloor(t);
    const sheet = new THREE.Mesh(new THREE.PlaneGeometry(4, 4).rotateX(-Math.PI / 2).translate(0, 7, 0));
    const tank = empty('tank-water', [20, 1, 0]);
    tank.scale.setScalar(3);
    const pool = empty('pool-water', [0, 0, 0]).add(sheet);
    world.addLevel(group(pool, box('upper', [6, 1, 6], [0, 4, 0]), tank));
    const gaits = [at(0, 0, 0), at(0, 4.6, 0), at(22, 0, 0), at(24, 0, 0)].map((position) => {
        const walker = new Walker(world, { position });
        run(walker, 5);
        return walker.gait;
    });
    assert.deepEqual(gaits, ['walking', 'swimming', 'swimming', 'walking']);
});

test("ice is slippery, under the names that GLTFLoader leaves", (t) => {
    const speedOn = (floor) => {
        const world = worldWithFloor(t);
        world.addLevel(floor);
        const walker = new Walker(world, { position: at(0, 1, 0) });
        run(walker, 3, () => (walker.command.forward = 1));
        return -walker.velocity.z;
    };
    const renamed = box('rink-ice001', [20, 2, 20], [0, 0, 0]);
    const ofSeveralMaterials = group(box('Cube_1', [20, 2, 20], [0, 0, 0]));
    renamed.userData.name = ofSeveralMaterials.userData.name = 'rink-ice.001';
    const plain = speedOn(box('floor', [20, 2, 20], [0, 0, 0]));
    near([speedOn(renamed) / plain, speedOn(ofSeveralMaterials) / plain], [0.1, 0.1]);
});

test("a named node's nameless pieces are one part, however a tool has nested them", (t) => {
    const top = new THREE.Mesh(new THREE.PlaneGeometry(2, 2).rotateX(-Math.PI / 2).translate(0, 1, 0));
    const ladder = box('steps-ladder', [1, 1, 1], [5, 0, 0]);
    const pool = new THREE.Object3D().add(group(box('mesh_0', [2, 2, 2], [0, 0, 0]), top), ladder);
    pool.userData.name = 'pool-water';
    ladder.userData.name = 'steps-ladder';
    const level = worldWithFloor(t).addLevel(group(pool));
    assert.deepEqual(level.bodies.map(({ kind }) => kind), ['water', 'ladder']);
    level.bodies[0].dispose();
    pool.position.y = 3;
    level.move(pool);
    near(level.bodies[1].position, at(5, 3, 0));
});

test('a spawn with no position of its own moves with its level', (t) => {
    const marker = box('spawn', [1, 1, 1], [0, 0, 0]);
    marker.geometry.translate(0, 2.5, 4);
    const root = group(marker);
    root.position.x = 10;
    near(worldWithFloor(t).addLevel(root).spawn, at(10, 2, 4));
});

test("turned, sheared, mirrored and instanced meshes are where three.js's own rays find them", (t) => {
    const world = worldWithFloor(t);
    const turns = [[0.3, 0.5, 0.2], [3, 0.1, 0], [0.1, 3, 0], [0, 0.1, 3]];
    const root = group(...turns.map((turn, i) => {
        const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(3, 2, 3), undefined, 2);
        mesh.material.side = THREE.DoubleSide;
        mesh.setMatrixAt(1, new THREE.Matrix4().makeTranslation(1, 1, 2));
        mesh.position.set(4 * i, 10, 0);
        mesh.rotation.set(...turn);
        mesh.scale.z = i % 2 ? -1 : 1;
        return mesh;
    }));
    root.scale.set(2, 1, 0.5);
    world.addLevel(root);
    let hits = 0;
    for (let i = 0; i < 400; i++) {
        const origin = new THREE.Vector3(-4.03 + (i % 40) * 0.83, 50, -2.01 + Math.floor(i / 40) * 0.41);
        const [hit] = new THREE.Raycaster(origin, new THREE.Vector3(0, -1, 0)).intersectObject(root);
        near(heightAt(world, origin.x, origin.z), hit?.point.y ?? 0);
        hits += hit !== undefined;
    }
    assert.ok(hits > 100);
});

test('each piece of a volume is a body, and a sheet of water reaches down', (t) => {
    const world = worldWithFloor(t);
    const sheets = [-5, 5].map((x) => new THREE.PlaneGeometry(4, 4).translate(x, 0, 0));
    const pools = Object.assign(new THREE.Mesh(mergeGeometries(sheets)), { name: 'pools-water' });
    pools.rotation.x = -Math.PI / 2;
    pools.position.y = 6;
    const level = world.addLevel(group(pools, box('bed', [20, 1, 20], [0, 0, 0])));
    assert.equal(level.bodies.length, 3);
    const gaits = [-5, 0, 5].map((x) => {
        const walker = new Walker(world, { position: at(x, 1, 0) });
        run(walker, 5);
        return walker.gait;
    });
    assert.deepEqual(gaits, ['swimming', 'walking', 'swimming']);
});

test('a spawn with no position of its own is at its underside', (t) => {
    const marker = box('spawn', [1, 2, 1], [0, 0, 0]);
    marker.geometry.translate(3, 5, 7);
    near(worldWithFloor(t).addLevel(marker).spawn, at(3, 4, 7));
});

test('a moved group carries a rider round', (t) => {
    const world = worldWithFloor(t);
    const table = group(box('platform', [4, 1, 4], [5, 1, 0]));
    const level = world.addLevel(group(table));
    const walker = new Walker(world, { position: at(5, 1.5, 0) });
    run(walker, 60, (tick) => {
        world.beginTick();
        table.rotation.y = ((tick + 1) / 60) * (Math.PI / 2);
        level.move(table);
    });
    near(walker.position, at(0, 1.5, -5));
    refuses(() => level.move(box('stranger', [1, 1, 1], [0, 0, 0])), /'stranger' has no body/);
    level.dispose();
    near(heightAt(world, 0, -5), 0);
    refuses(() => level.move(table), /level has been disposed/, 'disposed');
});

test('a bad mesh is named, and nothing of its level stays', (t) => {
    const world = worldWithFloor(t);
    const broken = box('broken', [1, 1, 1], [9, 0, 0]);
    broken.geometry.attributes.position.setX(0, NaN);
    const root = group(box('good', [1, 4, 1], [0, 0, 0]), broken);
    refuses(() => world.addLevel(root), /^'broken': a vertex must be finite/, 'badGeometry');
    refuses(() => world.addLevel({ scene: root }), /Object3D/);
    near(heightAt(world, 0, 0), 0);
});

const kindsOf = (level) => level.bodies.map(({ name, kind }) => `${name} ${kind}`);

test("a loader's name counts until the game renames the object", (t) => {
    const [fbx, repeated, renamed, freed] = ['pool-water001', 'pool-water_2', 'lava-kill', 'wall']
        .map((name, i) => box(name, [1, 1, 1], [3 * i, 0, 0]));
    fbx.userData.originalName = 'pool-water.001';
    repeated.userData.name = renamed.userData.name = 'pool-water';
    freed.userData.originalName = 'wall-nocol';
    assert.deepEqual(kindsOf(worldWithFloor(t).addLevel(group(fbx, repeated, renamed, freed))), [
        'pool-water.001 water', 'pool-water water', 'lava-kill sensor', 'wall solid',
    ]);
});

test('wide lines, far levels of detail and what a filter refuses are not solid', (t) => {
    const line = new Line2();
    line.geometry.setPositions([0, 0, 0, 5, 5, 5]);
    const tree = new THREE.LOD().addLevel(box('billboard', [9, 9, 1], [0, 0, 0]), 50)
        .addLevel(box('trunk', [1, 9, 1], [0, 0, 0]), 0);
    const player = box('avatar', [1, 1, 1], [0, 0, 0]).add(box('hat', [1, 1, 1], [0, 1, 0]));
    const world = worldWithFloor(t);
    const level = world.addLevel(group(line, tree, player), { filter: (object) => object !== player });
    assert.deepEqual(kindsOf(level), ['trunk solid']);
    refuses(() => world.addLevel(tree, { skip: true }), /no 'skip'.*filter/);
});

test('a hidden mesh leaves its drawn children in sight', (t) => {
    const wall = box('wall-colonly', [1, 1, 1], [0, 0, 0]).add(box('sign-nocol', [1, 1, 1], [0, 1, 0]));
    worldWithFloor(t).addLevel(wall);
    assert.deepEqual([wall.visible, wall.layers.test(new THREE.Layers())], [true, false]);
});

test('skins and morphs collide where they are drawn, and materials give surfaces', (t) => {
    const world = worldWithFloor(t);
    const morphed = box('morphed', [2, 2, 2], [0, 0, 0]);
    morphed.geometry.morphAttributes.position = [new THREE.BoxGeometry(2, 6, 2).attributes.position];
    morphed.morphTargetInfluences = [0.5];
    const bone = new THREE.Bone();
    const skinned = new THREE.SkinnedMesh(new THREE.BoxGeometry(2, 2, 2).translate(5, 0, 0)).add(bone);
    const weights = Array.from({ length: 96 }, (_, i) => Number(i % 4 === 0));
    skinned.geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(96, 4));
    skinned.geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
    skinned.bind(new THREE.Skeleton([bone]));
    bone.position.y = 3;
    const rink = box('rink', [2, 2, 2], [10, 0, 0]);
    rink.material = ['a', 'b', 'Top-ice', 'c', 'd', 'e'].map((name) => new THREE.MeshBasicMaterial({ name }));
    world.addLevel(group(morphed, skinned, rink));
    near([heightAt(world, 0, 0), heightAt(world, 5, 0)], [2, 4]);
    assert.notEqual(world.castRay(at(10, 5, 0), at(0, -9, 0)).surface, 0);
    assert.equal(world.castRay(at(10, 0.5, 5), at(0, 0, -9)).surface, 0);
});

test('copies of a mesh share its triangles', (t) => {
    const world = worldWithFloor(t);
    const rock = new THREE.SphereGeometry(1, 32, 32);
    const instances = new THREE.InstancedMesh(rock, undefined, 2000);
    const clones = Array.from({ length: 2000 }, (_, i) => {
        const clone = new THREE.Mesh(rock);
        clone.position.set(5 * (i % 50), 0, 5 * Math.floor(i / 50));
        clone.rotation.y = i;
        clone.scale.set(1, 1 + i / 2000, 1);
        clone.updateMatrix();
        instances.setMatrixAt(i, clone.matrix);
        return clone;
    });
    instances.position.z = -500;
    const before = process.memoryUsage().external;
    world.addLevel(group(instances, ...clones));
    const megabytes = (process.memoryUsage().external - before) / 1e6;
    assert.ok(megabytes < 20, `${megabytes} MB`);
    near([heightAt(world, 0, 100), heightAt(world, 0, -400)], [1.5, 1.5]);
});

test('a level with no spawn gets one on a clear floor, and says so', (t) => {
    const world = new World();
    t.after(() => world.dispose());
    const sky = new THREE.Mesh(new THREE.SphereGeometry(300).translate(100, 0, 0));
    const root = group(sky, box('yard', [30, 1, 30], [100, 6.5, 0]), box('crate', [8, 8, 8], [100, 11, 0]));
    const warnings = [];
    const level = world.addLevel(root, { onWarning: (warning) => warnings.push(warning) });
    const walker = new Walker(world, { position: level.spawn });
    run(walker, 60);
    assert.equal(walker.ground.body.name, 'yard');
    assert.ok(Math.max(Math.abs(walker.position.x - 100), Math.abs(walker.position.z)) > 4);
    assert.match(
        warnings.join(),
        /^the level has no object named 'spawn', so the player starts at .*, 7\.00, /,
    );
    assert.equal(world.addLevel(new THREE.Group(), { onWarning() {} }).spawn, null);
});

test('near misses get a warning, and markers make a route', (t) => {
    const warnings = [];
    const markers = [10, 2, 1].map((number) => empty(`route-${number}`, [number, 0, 0]));
    const root = group(box('Lava_kill', [1, 1, 1], [0, 0, 0]), ...markers);
    const { route } = worldWithFloor(t).addLevel(root, { onWarning: (warning) => warnings.push(warning) });
    assert.deepEqual(warnings, ["'Lava_kill' is solid; did you mean 'Lava-kill'?"]);
    assert.deepEqual(route.map(({ x }) => x), [1, 2, 10]);
});

test('at 144 Hz a lift is drawn right under its rider, even after it stops', (t) => {
    const world = worldWithFloor(t);
    const lift = box('lift', [4, 1, 4], [0, 0.5, 0]);
    const root = group(lift);
    const [level, clock] = [world.addLevel(root), new Clock(60)];
    const walker = new Walker(world, { position: at(0, 1, 0) });
    for (let frame = 0, tick = 0; frame < 144; frame++) {
        for (let left = clock.advance(1 / 144); left > 0; left--, tick++) {
            if (tick < 40) level.move(lift.translateY(3 * DT));
            walker.step(DT);
        }
        level.interpolate(clock);
        root.updateMatrixWorld();
        const feet = walker.poseAt(clock).position.y;
        near(
            [lift.matrixWorld.elements[13], level.bodies[0].poseAt(clock).position.y],
            [feet - 0.5, feet - 0.5],
        );
    }
    near(lift.position.y, 2.5, 1e-9);
});

const data = process.env.TREAD_DATA;
const skip = !data && 'TREAD_DATA is not set';
test('a walker stands at the spawn of each real level', { skip }, async () => {
    for (const name of REAL_LEVELS) {
        const world = new World();
        const position = listedSpawn(data, name);
        const level = world.addLevel(await readScene(join(data, 'levels', name)), { onWarning() {} });
        assert.ok(new Walker(world, { position: level.spawn }).ground, `the guessed spawn of ${name}`);
        const walker = new Walker(world, { position });
        run(walker, 30);
        assert.ok(walker.ground, name);
        near(walker.position, at(...position), 0.1);
        world.dispose();
    }
});
