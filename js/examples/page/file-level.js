// Loads a level from the player's own glTF file.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const draco = new DRACOLoader();

/**
 * @param {File} file
 * @returns {Promise<import('./game.js').Stage>}
 */
export async function readLevel(file) {
    // A level may name other files, but the page fetches only what is inside it.
    const manager = new THREE.LoadingManager()
        .setURLModifier((url) => (/^(blob|data):/.test(url) ? url : 'data:,'));
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    const { scene, animations } = await loader.parseAsync(await file.arrayBuffer(), '');
    const mixer = new THREE.AnimationMixer(scene);
    scene.traverse((object) => {
        object.castShadow = object.receiveShadow = true;
    });
    for (const clip of animations) mixer.clipAction(clip).play();
    mixer.update(0);
    return {
        root: scene,
        animate(seconds, level) {
            if (animations.length === 0) return;
            mixer.setTime(seconds);
            level.move(scene);
        },
    };
}
