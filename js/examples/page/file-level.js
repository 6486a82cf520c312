// Loads a level from the player's own GLB file.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** @param {File} file */
export async function readLevel(file) {
    // A level may name other files, but the page fetches only what is inside it.
    const manager = new THREE.LoadingManager()
        .setURLModifier((url) => (/^(blob|data):/.test(url) ? url : 'data:,'));
    const { scene } = await new GLTFLoader(manager).parseAsync(await file.arrayBuffer(), '');
    scene.traverse((object) => {
        object.castShadow = object.receiveShadow = true;
    });
    return { root: scene };
}
