// The built-in level. Its names tell Tread what each part is.
import * as THREE from 'three';

/** A pattern of 1 m squares, so that movement shows on plain ground. */
function chequers() {
    const shades = [255, 228, 228, 255].flatMap((shade) => [shade, shade, shade, 255]);
    const texture = new THREE.DataTexture(Uint8Array.from(shades), 2, 2);
    texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
    texture.minFilter = THREE.LinearMipmapLinearFilter;
    texture.generateMipmaps = texture.needsUpdate = true;
    texture.repeat.setScalar(60);
    return texture;
}

/**
 * @param {string} name
 * @param {number} color
 * @param {THREE.Vector3Tuple} size
 * @param {THREE.Vector3Tuple} centre
 */
function block(name, color, size, centre) {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }));
    mesh.name = name;
    mesh.position.set(...centre);
    mesh.castShadow = mesh.receiveShadow = true;
    return mesh;
}

function terrace() {
    const stairs = Array.from({ length: 10 }, (_, step) => {
        const height = 0.2 * (step + 1);
        const color = step % 2 === 0 ? 0xd9c7a3 : 0xc9b48c;
        return block('stair', color, [4, height, 0.4], [0, height / 2, -6.2 - 0.4 * step]);
    });
    return [
        ...stairs,
        block('terrace', 0xd9c7a3, [12, 2, 8], [0, 1, -14]),
        block('tower', 0xc9764f, [3, 6, 3], [-4.5, 3, -16.5]),
        block('tower-ladder', 0xffb547, [0.8, 4, 0.2], [-4.5, 4, -14.9]),
        block('platform-oneway', 0x8a6b4a, [3, 0.1, 3], [4, 2.8, -15]),
    ];
}

function track() {
    const ramp = block('ramp', 0xc9764f, [6, 0.4, 12], [16, 0.9, -22]);
    ramp.rotation.x = 0.2;
    const pillars = [0, 1, 2, 3].map((i) => block('pillar', 0x9aa7b5, [1, 4, 1], [24, 2, -4 - 9 * i]));
    const walls = [0, 1, 2, 3].map((side) => {
        const wall = block('wall', 0x9aa7b5, [121, 2, 1], [0, 1, 0]);
        return wall.rotateY((side * Math.PI) / 2).translateZ(60);
    });
    return [ramp, ...pillars, ...walls];
}

export function makePark() {
    const ground = block('ground', 0x7fa66a, [120, 1, 120], [0, -0.5, 0]);
    const elevator = block('elevator', 0x4f8fc9, [3, 0.3, 3], [-8, 0.15, -11.5]);
    const spawn = Object.assign(new THREE.Object3D(), { name: 'spawn' });
    const rink = block('rink-ice', 0xcfeaf7, [8, 0.04, 8], [-10, 0.02, -2]);
    ground.material.map = chequers();
    spawn.position.set(0, 0, 4);
    return {
        root: new THREE.Group().add(ground, elevator, spawn, rink, ...terrace(), ...track()),
        carSpawn: new THREE.Vector3(16, 0, 2),
        /**
         * @param {number} seconds
         * @param {import('tread').Level} level
         */
        animate(seconds, level) {
            elevator.position.y = 1 - 0.85 * Math.cos(0.8 * seconds);
            level.move(elevator);
        },
    };
}
