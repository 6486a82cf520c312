// A jointed figure, animated in code from what Tread's `Figure` says. A game would blend its clips instead.
import * as THREE from 'three';
import { Figure } from 'tread';
import { place, solid } from './models.js';

/** @import { Clock, Walker } from 'tread' */

/**
 * Angles in radians, positive forward. A pair is the left side and the right.
 * @typedef {{ lean: number, hips: number[], knees: number[], shoulders: number[], elbows: number[] }} Posture
 */

const [SUIT, TROUSERS, SKIN, VISOR] = [0xff8a3d, 0x2f4a6d, 0xf7efe2, 0x1b2430];
const BONE = 0.43; // The length of a thigh or a shin, in m.
/** The rate at which the joints ease to a new posture, in 1/s. */
const EASING = 22;

/**
 * Returns a joint, from which a limb hangs.
 * @param {number} radius
 * @param {number} length
 * @param {number} color
 * @param {THREE.Vector3Tuple} position
 */
function limb(radius, length, color, position) {
    const joint = new THREE.Group().add(
        solid(new THREE.CapsuleGeometry(radius, length, 4, 10).translate(0, -length / 2, 0), color),
    );
    joint.position.set(...position);
    return joint;
}

/** @param {(side: number) => number} angleOf Takes -1 for the left side, and 1 for the right. */
const pair = (angleOf) => [-1, 1].map(angleOf);

/**
 * @param {Figure} figure
 * @returns {Posture}
 */
function striding({ stridePhase, velocity, height }) {
    const pace = Math.min(Math.hypot(velocity.x, velocity.z) / 5, 1.3);
    const [swing, lift] = [Math.cos(2 * Math.PI * stridePhase), -Math.sin(2 * Math.PI * stridePhase)];
    const squat = 1.9 * (1.8 - height);
    return {
        lean: 0.2 * pace + 0.5 * squat,
        hips: pair((side) => squat + pace * (0.2 + 0.7 * side * swing)),
        knees: pair((side) => -1.8 * squat - pace * (0.3 + 1.2 * Math.max(side * lift, 0))),
        shoulders: pair((side) => -0.8 * pace * side * swing),
        elbows: pair(() => 0.25 + pace),
    };
}

/**
 * @param {Figure} figure
 * @param {number} seconds
 * @returns {Posture}
 */
function postureOf(figure, seconds) {
    const { gait, velocity, isGrounded, position } = figure;
    /** @type {(lean: number, beat: number, arms: number) => Posture} */
    const paddling = (lean, beat, arms) => ({
        lean, hips: pair((side) => 0.5 - lean + 0.4 * side * beat), knees: pair(() => -0.8),
        shoulders: pair((side) => arms - 0.45 * side * beat), elbows: pair(() => 0.4),
    });
    if (gait === 'climbing') return paddling(0, Math.sin(5 * position.y), 2.4);
    if (gait === 'swimming') return paddling(0.6, Math.sin(5 * seconds), 1.8);
    if (gait === 'hanging' || gait === 'wallSliding') return paddling(0.1, 0, 2.7);
    if (gait === 'mantling') return paddling(0.5, 1, 1.2);
    if (gait === 'sliding')
        return {
            lean: -0.7,
            hips: [1.4, 1.2],
            knees: [-0.1, -0.9],
            shoulders: [-0.9, 0.6],
            elbows: [0.3, 0.8],
        };
    if (isGrounded || gait === 'wallRunning') return striding(figure);
    const arms = THREE.MathUtils.clamp(1 - 0.2 * velocity.y, 0.3, 2.4);
    return {
        lean: 0.1,
        hips: [0.9, -0.2],
        knees: [-1.3, -0.6],
        shoulders: [arms - 0.8, arms],
        elbows: [0.6, 0.6],
    };
}

export class Mannequin extends THREE.Group {
    #pelvis = new THREE.Group();
    #chest = new THREE.Group().add(
        solid(new THREE.CapsuleGeometry(0.19, 0.26, 4, 12).scale(1.1, 1, 0.8).translate(0, 0.27, 0), SUIT),
        solid(new THREE.BoxGeometry(0.28, 0.32, 0.14).translate(0, 0.34, 0.19), SKIN),
        solid(new THREE.SphereGeometry(0.16, 16, 12).translate(0, 0.73, 0), SKIN),
        solid(new THREE.SphereGeometry(0.12, 12, 8).scale(1.05, 0.65, 1).translate(0, 0.74, -0.07), VISOR),
    );
    #joints = {
        hips: [-1, 1].map((side) => limb(0.085, BONE, TROUSERS, [0.11 * side, 0, 0])),
        knees: [-1, 1].map(() => limb(0.07, BONE - 0.03, TROUSERS, [0, -BONE, 0])),
        shoulders: [-1, 1].map((side) => limb(0.06, 0.27, SUIT, [0.27 * side, 0.48, 0])),
        elbows: [-1, 1].map(() => limb(0.052, 0.26, SKIN, [0, -0.27, 0])),
    };
    #walker;
    #lastSeconds = 0;

    /** @param {Walker} walker */
    constructor(walker) {
        super();
        const { hips, knees, shoulders, elbows } = this.#joints;
        for (const side of [0, 1]) {
            const foot = solid(new THREE.BoxGeometry(0.13, 0.09, 0.26).translate(0, -BONE, -0.05), SKIN);
            this.#pelvis.add(hips[side].add(knees[side].add(foot)));
            this.#chest.add(shoulders[side].add(elbows[side]));
        }
        this.add(this.#pelvis.add(this.#chest));
        this.#walker = walker;
        this.figure = new Figure(walker, { stride: 3.2 });
    }

    /**
     * @param {Clock} clock
     * @param {number} seconds
     */
    follow(clock, seconds) {
        this.figure.update(clock);
        place(this, this.figure);
        const posture = postureOf(this.figure, seconds);
        if (this.#walker.load) Object.assign(posture, { shoulders: [1.3, 1.3], elbows: [0.3, 0.3] });
        const blend = 1 - Math.exp(-EASING * Math.max(seconds - this.#lastSeconds, 0));
        this.#lastSeconds = seconds;
        this.#chest.rotation.x += blend * (-posture.lean - this.#chest.rotation.x);
        for (const [name, joints] of Object.entries(this.#joints)) {
            const angles = posture[/** @type {'hips'} */ (name)];
            joints.forEach(({ rotation }, side) => (rotation.x += blend * (angles[side] - rotation.x)));
        }
        // The pelvis is as high as the straighter leg holds it.
        const { hips, knees } = this.#joints;
        const reaches = hips.map(
            ({ rotation: { x } }, side) => Math.cos(x) + Math.cos(x + knees[side].rotation.x),
        );
        this.#pelvis.position.y = 0.045 + BONE * (this.figure.isGrounded ? Math.max(...reaches) : 2);
    }
}
