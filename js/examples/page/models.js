// The three.js models of the walker and the car.
import * as THREE from 'three';

/** @import { Car, Clock, Pose } from 'tread' */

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
    const material = new THREE.MeshLambertMaterial({ color, shadowSide: THREE.FrontSide });
    const mesh = new THREE.Mesh(geometry, material);
    mesh.castShadow = true;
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

export function makeWalkerModel() {
    return new THREE.Group().add(
        solid(new THREE.CapsuleGeometry(0.4, 1, 6, 16).translate(0, 0.9, 0), 0xffb547),
        solid(new THREE.BoxGeometry(0.5, 0.16, 0.3).translate(0, 1.5, -0.28), 0x1b2430),
    );
}

export class CarModel extends THREE.Group {
    /** @param {Car['tuning']} tuning */
    constructor({ width, height, length, wheelRadius }) {
        super();
        const tyre = new THREE.CylinderGeometry(wheelRadius, wheelRadius, 0.3, 12).rotateZ(Math.PI / 2);
        const third = height / 3;
        const hull = new THREE.BoxGeometry(0.9 * width, 1.2 * third, length).translate(0, 1.3 * third, 0);
        const cabin = new THREE.BoxGeometry(0.75 * width, third, length / 2).translate(0, 2.4 * third, 0.3);
        this.chassis = new THREE.Group().add(solid(hull, 0xd6453d), solid(cabin, 0x27374a));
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
