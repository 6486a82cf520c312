// The renderer, the lights and the sky.
import * as THREE from 'three';

const [HORIZON, ZENITH] = [0xd6e9f7, 0x3f8fe0];
const SHADOW_REACH = 30;
/** A phone's full resolution costs more than it shows. */
const MOST_PIXEL_RATIO = 2;

function makeSky() {
    const geometry = new THREE.SphereGeometry(450, 16, 24);
    const { position } = geometry.attributes;
    const colors = Array.from({ length: position.count }, (_, i) =>
        new THREE.Color(HORIZON).lerp(
            new THREE.Color(ZENITH),
            THREE.MathUtils.clamp(position.getY(i) / 220, 0, 1),
        ),
    );
    geometry.setAttribute(
        'color',
        new THREE.Float32BufferAttribute(
            colors.flatMap((color) => color.toArray()),
            3,
        ),
    );
    const material = new THREE.MeshBasicMaterial({
        vertexColors: true,
        side: THREE.BackSide,
        fog: false,
        depthWrite: false,
    });
    return new THREE.Mesh(geometry, material);
}

function makeSun() {
    const sun = new THREE.DirectionalLight(0xfff0d8, 2.4);
    Object.assign(sun.shadow.camera, {
        left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH,
    });
    sun.position.set(30, 45, 20);
    sun.shadow.mapSize.setScalar(2048);
    sun.shadow.normalBias = 0.04;
    sun.shadow.radius = 2;
    sun.castShadow = true;
    return sun;
}

export class Picture {
    scene = new THREE.Scene();
    /** The camera's near plane is inside the distance at which the XR rig has faded to black. */
    lens = new THREE.PerspectiveCamera(70, 1, 0.04, 600);
    /** The sun, its target and the sky, which go with the player so that there are shadows everywhere. */
    #light = new THREE.Group();

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        const sun = makeSun();
        this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
        this.renderer.shadowMap.enabled = true;
        this.renderer.xr.enabled = true;
        this.scene.fog = new THREE.Fog(HORIZON, 40, 260);
        this.scene.add(
            this.#light.add(sun, sun.target, makeSky()),
            new THREE.HemisphereLight(0xcfe2ff, 0xa39c78, 1.7),
        );
        window.addEventListener('resize', () => this.fit());
        this.fit();
    }

    /** Fits the lens and the canvas to the window. */
    fit() {
        if (this.renderer.xr.isPresenting) return;
        this.renderer.setPixelRatio(Math.min(window.devicePixelRatio, MOST_PIXEL_RATIO));
        this.renderer.setSize(window.innerWidth, window.innerHeight, false);
        this.lens.fov = window.innerWidth < window.innerHeight ? 85 : 65;
        this.lens.aspect = window.innerWidth / window.innerHeight;
        this.lens.updateProjectionMatrix();
    }

    /** @param {import('tread').Vector} player */
    draw(player) {
        this.#light.position.copy(player).divideScalar(10).round().multiplyScalar(10);
        this.renderer.render(this.scene, this.lens);
    }
}
