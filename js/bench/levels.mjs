// The benchmark's levels: the real ones, from the folder that TREAD_DATA names, and a terrain.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Box3, Mesh, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

/** @import { Level } from './workload.mjs' */

export const REAL_LEVELS = ['dungeon.obj', 'navtest.obj', 'undulating.obj', 'zdm2.glb', 'inn.glb'];

/**
 * Reads a level file without its textures, which Node cannot decode.
 * @param {string} path
 * @returns {Promise<import('three').Object3D>}
 */
export async function readScene(path) {
    const bytes = readFileSync(path);
    if (path.endsWith('.obj')) return new OBJLoader().parse(bytes.toString());
    const loader = new GLTFLoader().register((parser) => {
        parser.loadTextureImage = async () => new Texture();
        return { name: 'no_textures' };
    });
    return (await loader.parseAsync(new Uint8Array(bytes).buffer, '')).scene;
}

/**
 * @param {string} folder
 * @param {string} name
 */
export function listedSpawn(folder, name) {
    const rows = readFileSync(join(folder, 'manifest.tsv'), 'utf8').split('\n');
    const row = rows.map((line) => line.split('\t')).find(([file]) => file === `levels/${name}`);
    if (row === undefined) throw new Error(`manifest.tsv in ${folder} gives no spawn for ${name}`);
    return new Vector3().fromArray(row[2].split(',').map(Number));
}

/**
 * @param {number[]} positions
 * @param {number[]} indices
 * @param {Level['spawn']} spawn
 * @returns {Level}
 */
function levelOf(positions, indices, spawn) {
    const bounds = new Box3().setFromArray(positions);
    return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices), bounds, spawn };
}

/**
 * The peers need shared vertices to tell a seam from an edge. They also work in floats, so the
 * level is moved to put its spawn at the origin.
 * @param {string} folder
 * @param {string} name
 */
export async function loadLevel(folder, name) {
    const spawn = listedSpawn(folder, name);
    const scene = await readScene(join(folder, 'levels', name));
    /** @type {number[]} */
    const positions = [];
    /** @type {number[]} */
    const indices = [];
    /** @type {Map<string, number>} */
    const known = new Map();
    scene.updateMatrixWorld(true);
    scene.traverse((mesh) => {
        if (!(mesh instanceof Mesh)) return;
        const { index, attributes } = mesh.geometry;
        for (let i = 0; i < (index ?? attributes.position).count; i++) {
            const point = mesh.getVertexPosition(index ? index.getX(i) : i, new Vector3());
            const vertex = point.applyMatrix4(mesh.matrixWorld).sub(spawn).toArray().map(Math.fround);
            const place = known.get(vertex.join()) ?? known.size;
            if (place === known.size) positions.push(...vertex);
            known.set(vertex.join(), place);
            indices.push(place);
        }
    });
    return levelOf(positions, indices, { x: 0, y: 0, z: 0 });
}

/**
 * @param {number} x
 * @param {number} z
 */
function hills(x, z) {
    const { sin, cos } = Math;
    return 6 * sin(x / 31) * sin(z / 37) + 1.5 * sin(x / 7.3) * cos(z / 5.9) + 0.2 * sin(x / 1.1 + z / 1.7);
}

/**
 * Makes hills on a square grid of 1 m cells.
 * @param {number} cells The number of cells along each side.
 */
export function makeTerrain(cells) {
    const half = cells / 2;
    const positions = [];
    const indices = [];
    for (let row = 0; row <= cells; row++) {
        for (let column = 0; column <= cells; column++) {
            const a = row * (cells + 1) + column;
            positions.push(column - half, hills(column - half, row - half), row - half);
            if (row < cells && column < cells) {
                indices.push(a, a + cells + 1, a + 1, a + 1, a + cells + 1, a + cells + 2);
            }
        }
    }
    return levelOf(positions, indices, { x: 0, y: hills(0, 0), z: 0 });
}
