// Checks the cases that the package shares with the C level library, on scenes from three.js's own loader.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { BoxGeometry, PlaneGeometry } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { World } from 'tread';
import { at, near } from './support.mjs';

const CASES = readFileSync(new URL('../../tests/formats/level_cases.txt', import.meta.url), 'utf8');
const KINDS = ['solid', 'oneWay', 'sensor', 'water', 'ladder'];
/** The grip of each material id. */
const GRIPS = { 0: 1, 4: 0.1, 5: 0.7 };

const cornersOf = (geometry) => [...geometry.toNonIndexed().attributes.position.array];
const squareAt = (y) => cornersOf(new PlaneGeometry(2, 2).rotateX(-Math.PI / 2).translate(0, y, 0));
const MESHES = [
    cornersOf(new BoxGeometry(2, 2, 2)), squareAt(0), cornersOf(new BoxGeometry(2, 2, -2)),
    [...squareAt(0), ...squareAt(2)],
];

/** Packs a scene into a GLB file, and loads that. */
async function load(rootCount, members) {
    const numbers = Buffer.from(Float32Array.from(MESHES.flat()).buffer);
    const text = JSON.stringify({
        asset: { version: '2.0' },
        scenes: [{ nodes: [...Array(rootCount).keys()] }],
        meshes: MESHES.map((_, POSITION) => ({ primitives: [{ attributes: { POSITION } }] })),
        accessors: MESHES.map(({ length }, i) => ({
            bufferView: 0, byteOffset: 4 * MESHES.slice(0, i).flat().length, componentType: 5126,
            count: length / 3, type: 'VEC3', min: [-1, -1, -1], max: [1, 2, 1],
        })),
        bufferViews: [{ buffer: 0, byteLength: numbers.length }],
        buffers: [{ byteLength: numbers.length }],
        ...JSON.parse(`{${members.replaceAll("'", '"')}}`),
    });
    const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
    const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
    const file = Buffer.concat([
        Buffer.from('glTF'), words(2, 28 + json.length + numbers.length),
        words(json.length), Buffer.from('JSON'), json, words(numbers.length), Buffer.from('BIN\0'), numbers,
    ]);
    return (await new GLTFLoader().parseAsync(Uint8Array.from(file).buffer, '')).scene;
}

function checkClaim({ world, scene, level, warnings }, claim) {
    const [word, first, second, grip] = claim.split(' ');
    const point = at(...first.split(',').map(Number));
    if (word === 'at') {
        const kinds = world.overlap({ radius: 0.01 }, point, { kinds: KINDS }).map(({ kind }) => kind);
        assert.deepEqual([...new Set(kinds)], second === 'nothing' ? [] : [second], claim);
        const hit = grip && world.castRay({ ...point, y: point.y + 0.01 }, at(0, -0.02, 0));
        if (grip) assert.equal(GRIPS[hit.surface], Number(grip), claim);
    } else if (word === 'spawn') {
        near([level.spawn, level.spawnYaw], [point, (second * Math.PI) / 180], 1e-6);
    } else if (word === 'warning') {
        assert.ok(warnings.includes(claim.slice('warning '.length)), claim);
    } else {
        const [object] = scene
            .getObjectsByProperty('isMesh', true)
            .filter(({ userData }) => userData.name === first);
        assert.equal(object.visible ? 'drawn' : 'hidden', word, claim);
    }
}

const scenes = [...CASES.matchAll(/^scene (\d+) (.*)\n((?:\w.*\n)+)/gm)];
assert.ok(scenes.length >= 10);
for (const [, rootCount, members, claims] of scenes) {
    test([...members.matchAll(/'name':'(.*?)'/g)].map(([, name]) => name).join(', '), async (t) => {
        const [world, scene, warnings] = [new World(), await load(Number(rootCount), members), []];
        t.after(() => world.dispose());
        const level = world.addLevel(scene, { onWarning: (warning) => warnings.push(warning) });
        for (const claim of claims.trim().split('\n')) checkClaim({ world, scene, level, warnings }, claim);
    });
}
