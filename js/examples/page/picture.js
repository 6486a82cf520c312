// The renderer, the lights and the sky.
import * as THREE from 'three';

const SKY = 0xb5d4ee;
const SHADOW_REACH = 35;

function makeSun() {
    const sun = new THREE.DirectionalLight(0xfff4e0, 2);
    Object.assign(sun.shadow.camera, {
        left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH,
    });
    sun.position.set(30, 45, 20);
    sun.shadow.mapSize.setScalar(1024);
    sun.shadow.normalBias = 0.08;
    sun.castShadow = true;
    return sun;
}

export class Picture {
    scene = new THREE.Scene();
    /** The camera's near plane is inside the distance at which the XR rig has faded to black. */
    lens = new THREE.PerspectiveCamera(70, 1, 0.04, 500);
    /** The sun and its target, which go with the player so that there are shadows everywhere. */
    #light = new THREE.Group();

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        const sun = makeSun();
        this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
        this.renderer.shadowMap.enabled = true;
        this.renderer.xr.enabled = true;
        this.scene.background = new THREE.Color(SKY);
        this.scene.fog = new THREE.Fog(SKY, 40, 200);
        this.scene.add(this.#light.add(sun, sun.target), new THREE.HemisphereLight(0xffffff, 0x667755, 1.5));
        window.addEventListener('resize', () => this.fit());
        this.fit();
    }

    /** Fits the lens and the canvas to the window. */
    fit() {
        if (this.renderer.xr.isPresenting) return;
        this.renderer.setPixelRatio(window.devicePixelRatio);
        this.renderer.setSize(window.innerWidth, window.innerHeight, false);
        this.lens.fov = 70;
        this.lens.aspect = window.innerWidth / window.innerHeight;
        this.lens.updateProjectionMatrix();
    }

    /** @param {import('tread').Vector} player */
    draw(player) {
        this.#light.position.copy(player).divideScalar(10).round().multiplyScalar(10);
        this.renderer.render(this.scene, this.lens);
    }
}
