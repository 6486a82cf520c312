// The three.js model of the car, and what all models share.
import * as THREE from 'three';

/** @import { Car, Clock, Pose } from 'tread' */

const PAINT = 0xd6453d;

/**
 * @param {THREE.Object3D} object
 * @param {Pose} pose
 */
export function place(object, { position, quaternion }) {
    object.position.copy(position);
    object.quaternion.set(quaternion.x, quaternion.y, quaternion.z, quaternion.w);
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {number} color
 */
export function solid(geometry, color) {
    const material = new THREE.MeshLambertMaterial({ color });
    const mesh = new THREE.Mesh(geometry, material);
    mesh.castShadow = mesh.receiveShadow = true;
    return mesh;
}

/**
 * Takes an object out of the scene, and frees its geometry and colour maps on the GPU.
 * @param {THREE.Object3D} object
 */
export function discard(object) {
    object.removeFromParent().traverse((mesh) => {
        if (!(mesh instanceof THREE.Mesh)) return;
        mesh.geometry.dispose();
        mesh.material.map?.dispose();
    });
}

export class CarModel extends THREE.Group {
    /** @param {Car['tuning']} tuning */
    constructor({ width, height, length, wheelRadius }) {
        super();
        const tyre = new THREE.CylinderGeometry(wheelRadius, wheelRadius, 0.3, 12).rotateZ(Math.PI / 2);
        const third = height / 3;
        const hull = new THREE.BoxGeometry(0.9 * width, 1.2 * third, length).translate(0, 1.3 * third, 0);
        const cabin = new THREE.BoxGeometry(0.75 * width, third, length / 2).translate(0, 2.4 * third, 0.3);
        const roof = new THREE.BoxGeometry(0.78 * width, 0.06, 0.45 * length).translate(
            0,
            2.95 * third,
            0.35,
        );
        const lamps = [
            [-1, -1],
            [1, -1],
            [-1, 1],
            [1, 1],
        ].map(([side, end]) =>
            solid(
                new THREE.BoxGeometry(0.35, 0.14, 0.04).translate(
                    0.3 * side * width,
                    1.5 * third,
                    (end * length) / 2,
                ),
                end < 0 ? 0xfff6d0 : 0xffa030,
            ),
        );
        this.chassis = new THREE.Group().add(
            solid(hull, PAINT),
            solid(cabin, 0x27374a),
            solid(roof, PAINT),
            ...lamps,
        );
        this.wheels = Array.from({ length: 4 }, () => solid(tyre, 0x22262b));
        this.add(this.chassis, ...this.wheels);
    }

    /**
     * @param {Car} car
     * @param {Clock} clock
     */
    follow(car, clock) {
        const view = car.view(clock);
        place(this.chassis, view);
        for (let i = 0; i < this.wheels.length; i++) place(this.wheels[i], view.wheels[i]);
    }
}
