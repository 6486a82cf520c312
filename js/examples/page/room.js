// Draws the XR room: the hands, the teleport's arc, and the comfort fade and vignette.
import * as THREE from 'three';
import { place, solid } from './models.js';

/** @import { Clock, XrRig } from 'tread' */

const MOST_ARC_POINTS = 64;

/** Covers each eye's whole view. */
function makeShade() {
    const material = new THREE.ShaderMaterial({
        uniforms: { fade: { value: 0 }, vignette: { value: 0 } },
        vertexShader: `varying vec2 place;
            void main() { place = position.xy; gl_Position = vec4(place, 0.0, 1.0); }`,
        fragmentShader: `uniform float fade, vignette; varying vec2 place;
            void main() {
                float edge = vignette * smoothstep(0.5, 1.1, length(place));
                gl_FragColor = vec4(0.0, 0.0, 0.0, max(fade, edge));
            }`,
        transparent: true,
        depthTest: false,
    });
    const shade = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
    shade.frustumCulled = false;
    shade.renderOrder = Infinity;
    return shade;
}

export class Room extends THREE.Group {
    /** The XR camera is a child of this group. */
    origin = new THREE.Group();
    #shade = makeShade();
    #points = new THREE.BufferAttribute(new Float32Array(3 * MOST_ARC_POINTS), 3);
    #arc = new THREE.Line(
        new THREE.BufferGeometry().setAttribute('position', this.#points),
        new THREE.LineBasicMaterial(),
    );
    #landing = solid(new THREE.TorusGeometry(0.3, 0.03).rotateX(Math.PI / 2), 0xffffff);

    /** @param {THREE.WebXRManager} xr */
    constructor(xr) {
        super();
        const hands = [0, 1].map((index) =>
            xr.getControllerGrip(index).add(solid(new THREE.BoxGeometry(0.04, 0.04, 0.12), 0xffb547)));
        this.#arc.frustumCulled = false;
        this.add(this.origin.add(...hands), this.#shade, this.#arc, this.#landing);
    }

    /**
     * @param {XrRig} rig
     * @param {Clock} clock
     */
    follow(rig, clock) {
        const view = rig.view(clock);
        place(this.origin, view);
        this.#shade.material.uniforms.fade.value = view.fade;
        this.#shade.material.uniforms.vignette.value = view.vignette;
        this.#arc.visible = this.#landing.visible = rig.isAiming;
        if (!rig.isAiming) return;
        const arc = rig.aim();
        this.#points.set(arc.points).needsUpdate = true;
        this.#arc.geometry.setDrawRange(0, arc.pointCount);
        this.#arc.material.color.set(arc.verdict === 'canLand' ? 0xffffff : 0xff4030);
        this.#landing.visible = arc.verdict === 'canLand';
        this.#landing.position.copy(arc.feet);
    }
}
