// A first-person player in Babylon.js. Babylon is left-handed by default and Tread is right-handed, so Z is
// negated on the way in and on the way out. With `scene.useRightHandedSystem`, nothing is.
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Camera, Clock, Walker, World } from 'tread';

/** @import { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js' */
/** @import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js' */
/** @import { Input } from 'tread' */

/**
 * Await Tread's `init()` first. The player starts under the camera, facing +Z, or -Z in a right-handed scene.
 * @param {TargetCamera} camera
 * @param {AbstractMesh[]} meshes The solid meshes.
 * @param {Pick<Input, 'read'>} input Such as `new Input(canvas)`.
 */
export function addPlayer(camera, meshes, input) {
    const scene = camera.getScene();
    const flip = scene.useRightHandedSystem ? 1 : -1;
    const world = new World();
    for (const mesh of meshes) {
        const matrix = mesh.computeWorldMatrix(true);
        const positions = Float32Array.from(mesh.getVerticesData('position') ?? []);
        for (let i = 0; i < positions.length; i += 3) {
            const { x, y, z } = Vector3.TransformCoordinates(Vector3.FromArray(positions, i), matrix);
            positions.set([x, y, flip * z], i); // Tread does not mind that this reverses the winding.
        }
        if (positions.length > 0)
            world.addMesh({ positions, indices: mesh.getIndices() }, { name: mesh.name });
    }

    const { x, y, z } = camera.position;
    const walker = new Walker(world, { position: { x, y, z: flip * z } });
    const [view, clock] = [new Camera(), new Clock()];
    const rotation = (camera.rotationQuaternion = new Quaternion());
    scene.onBeforeRenderObservable.add(() => {
        input.read(walker.command, view);
        const seconds = scene.getEngine().getDeltaTime() / 1000;
        for (let ticks = clock.advance(seconds); ticks > 0; ticks--) walker.step(clock.tickSeconds);
        view.firstPerson(walker, clock);
        const { position, quaternion } = view;
        camera.position.set(position.x, position.y, flip * position.z);
        rotation.set(flip * quaternion.x, flip * quaternion.y, quaternion.z, quaternion.w);
    });
    scene.onDisposeObservable.add(() => world.dispose());
    return walker;
}
