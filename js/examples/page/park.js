// The built-in level. Its names tell Tread what each part is.
import * as THREE from 'three';
import { solid } from './models.js';

const [GRASS, SAND, BRICK, STONE, GOLD, WOOD] = [0x74ad55, 0xe3cfa5, 0xd5764c, 0xa9b4c2, 0xffb547, 0xb9814a];

/**
 * Returns a texture of 16 by 16 shades of grey.
 * @param {(x: number, y: number) => number} shadeAt
 */
function pattern(shadeAt) {
    const bytes = Uint8Array.from({ length: 1024 }, (_, i) => shadeAt((i >> 2) % 16, i >> 6));
    const texture = new THREE.DataTexture(bytes, 16, 16);
    texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
    texture.minFilter = THREE.LinearMipmapLinearFilter;
    texture.generateMipmaps = texture.needsUpdate = true;
    return texture;
}

/**
 * @param {string} name
 * @param {THREE.BufferGeometry} geometry
 * @param {number} color
 * @param {THREE.Vector3Tuple} centre
 */
function part(name, geometry, color, centre) {
    const mesh = Object.assign(solid(geometry, color), { name });
    mesh.position.set(...centre);
    return mesh;
}

/**
 * @type {(name: string, color: number, size: THREE.Vector3Tuple, centre: THREE.Vector3Tuple) =>
 *     ReturnType<typeof part>}
 */
const block = (name, color, size, centre) => part(name, new THREE.BoxGeometry(...size), color, centre);

function terrace() {
    const stairs = Array.from({ length: 10 }, (_, step) => {
        const height = 0.2 * (step + 1);
        return block(
            'stair',
            step % 2 === 0 ? SAND : 0xd3bc90,
            [4, height, 0.4],
            [0, height / 2, -6.2 - 0.4 * step],
        );
    });
    const rungs = Array.from({ length: 12 }, (_, i) =>
        block('rung-nocol', GOLD, [0.8, 0.06, 0.1], [-4.5, 2.3 + i / 3, -14.95]),
    );
    const ladder = Object.assign(block('tower-ladder', GOLD, [0.8, 4, 0.2], [-4.5, 4, -14.9]), {
        visible: false,
    });
    const islands = [0, 1, 2].map((i) =>
        block('island', SAND, [2, 0.5, 2], [3.4 * i - 0.4, 5.8 + 0.4 * i, -18.5 - i]),
    );
    return [
        ...stairs, ...rungs, ladder, ...islands,
        block('terrace', SAND, [12, 2, 8], [0, 1, -14]),
        block('tower', BRICK, [3, 6, 3], [-4.5, 3, -16.5]),
        block('platform-oneway', WOOD, [3, 0.1, 3], [4, 2.8, -15]),
        block('wall-climb', 0x9a72c9, [4, 5, 1], [9, 2.5, -12]),
        block('running wall', BRICK, [0.6, 4, 12], [-15, 2, -14]),
    ];
}

function pool() {
    const water = block('pool-water', 0x3aa5d9, [7, 1.7, 7], [-9, 0.85, 11]);
    Object.assign(water.material, { transparent: true, opacity: 0.7 });
    water.castShadow = false;
    const sides = [0, 1, 2, 3].map((side) =>
        block('pool side', STONE, [7.5, 1.9, 0.5], [-9, 0.95, 11])
            .rotateY((side * Math.PI) / 2)
            .translateZ(3.75)
            .translateX(0.25),
    );
    return [water, ...sides, block('step', STONE, [1.5, 0.9, 2], [-4.25, 0.45, 11])];
}

function crates() {
    const planks = pattern((x, y) =>
        x % 15 < 2 || y % 15 < 2 || x === 14 || y === 14 || Math.abs(x - y) < 2 ? 255 : 175,
    );
    /** @type {(x: number, z: number, rows: number) => THREE.Mesh[]} */
    const pyramid = (x, z, rows) =>
        Array.from({ length: rows }, (_, row) =>
            Array.from({ length: rows - row }, (__, i) => {
                const crate = block(
                    'crate-rigid',
                    WOOD,
                    [0.6, 0.6, 0.6],
                    [x + 0.66 * (i + row / 2), 0.3 + 0.6 * row, z],
                );
                crate.material.map = planks;
                crate.userData.mass = 4;
                return crate;
            }),
        ).flat();
    return [...pyramid(2.6, -2, 3), ...pyramid(15, -44, 4)];
}

function track() {
    const ramp = block('ramp', BRICK, [6, 0.4, 12], [16, 0.9, -22]).rotateX(0.2);
    const road = block('road-nocol', 0x59616d, [8, 0.02, 100], [16, 0, -5]);
    const hedges = [0, 1, 2, 3].map((side) => (
        block('hedge', 0x3f7d47, [121, 3.5, 1], [0, 1.75, 0]).rotateY((side * Math.PI) / 2).translateZ(60)));
    return [ramp, road, ...hedges];
}

function trees() {
    const trunk = solid(new THREE.CylinderGeometry(0.22, 0.32, 3, 7).translate(0, 1.5, 0), 0x7a5636);
    const crown = solid(new THREE.IcosahedronGeometry(1.9, 1).translate(0, 4.2, 0), 0x4b9a4e);
    const spots = Array.from({ length: 70 }, (_, i) =>
        new THREE.Vector3().setFromCylindricalCoords(25 + i * 0.43, 2.4 * i, 0),
    ).filter(({ x }) => Math.abs(x - 16) > 7);
    crown.material.flatShading = true;
    return [trunk, crown].map(({ geometry, material }, index) => {
        const forest = new THREE.InstancedMesh(geometry, material, spots.length);
        spots.forEach((spot, i) => {
            const scale = 0.9 + (i % 5) / 7;
            forest.setMatrixAt(i, new THREE.Matrix4().makeScale(scale, scale, scale).setPosition(spot));
        });
        return Object.assign(forest, { name: ['trunks', 'leaves-nocol'][index], castShadow: true });
    });
}

function gems() {
    /** @type {THREE.Vector3Tuple[]} */
    const places = [
        [4, 3.8, -15],
        [-4.5, 7, -16.5],
        [6.4, 7.9, -20.5],
        [-9, 1.9, 11],
        [-10, 1, -2],
        [16, 2.6, -30],
    ];
    return places.map((centre) => {
        const gem = part('gem-goal', new THREE.OctahedronGeometry(0.35).scale(1, 1.4, 1), GOLD, centre);
        gem.material.emissive.set(0x995c00);
        return gem;
    });
}

/** @returns {import('./game.js').Stage} */
export function makePark() {
    const ground = block('the grass', GRASS, [120, 1, 120], [0, -0.5, 0]);
    const elevator = block('the elevator', 0x4f8fc9, [3, 0.3, 3], [-8, 0.15, -11.5]);
    const spawn = Object.assign(new THREE.Object3D(), { name: 'spawn' }).translateZ(4);
    const rink = block('rink-ice', 0xcfeaf7, [8, 0.04, 8], [-10, 0.02, -2]);
    const prizes = gems();
    ground.material.map = pattern((x, y) => (x < 8 === y < 8 ? 255 : 232));
    ground.material.map.repeat.setScalar(30);
    const parts = [terrace(), pool(), crates(), track(), trees(), prizes].flat();
    return {
        root: new THREE.Group().add(ground, elevator, spawn, rink, ...parts),
        carSpawn: new THREE.Vector3(16, 0, 2),
        animate(seconds, level) {
            elevator.position.y = 1 - 0.85 * Math.cos(0.8 * seconds);
            level.move(elevator);
            for (const gem of prizes) level.move(gem.rotateY(0.03));
        },
    };
}
