// Draws a level's moving objects between their last two ticks, as their riders are drawn.
import { poseOf, relativeTo } from './matrices.js';

/** @import { Clock } from '../view/clock.js' */
/** @import { Body } from '../world/body.js' */
/** @import { AnyObject } from './three.js' */

/**
 * An object that the game or an animation may move. Only its `matrix` is changed for drawing, so the game
 * never reads an interpolated `position` back.
 */
export class Mover {
    /** The world's count of ticks when the object last moved. */
    #movedIn = -1;
    #isShown = false;
    #object;
    #previous;
    #current;
    #shown;

    /** @param {AnyObject} object */
    constructor(object) {
        /** @type {() => { position: any, quaternion: any }} */
        const copyPose = () => ({
            position: /** @type {any} */ (object.position).clone(), quaternion: object.quaternion.clone(),
        });
        this.#object = object;
        this.#previous = copyPose();
        this.#current = copyPose();
        this.#shown = copyPose();
    }

    /**
     * Notes the object's pose in a tick, and returns whether it has moved.
     * @param {number} tick
     */
    record(tick) {
        const { position, quaternion } = this.#object;
        if (this.#current.position.equals(position) && this.#current.quaternion.equals(quaternion))
            return false;
        const oldest = this.#previous;
        this.#previous = this.#current;
        this.#current = oldest;
        oldest.position.copy(position);
        oldest.quaternion.copy(quaternion);
        this.#movedIn = tick;
        return true;
    }

    /**
     * @param {number} tick
     * @param {Clock} clock
     */
    show(tick, clock) {
        const object = this.#object;
        if (this.#movedIn !== tick) return this.reset();
        if (!this.#isShown && !object.matrixAutoUpdate) return;
        const { position, quaternion } = this.#shown;
        position.lerpVectors(this.#previous.position, this.#current.position, clock.blend);
        quaternion.slerpQuaternions(this.#previous.quaternion, this.#current.quaternion, clock.blend);
        object.matrix.compose(position, quaternion, object.scale);
        object.matrixAutoUpdate = false;
        object.matrixWorldNeedsUpdate = this.#isShown = true;
    }

    /** Gives the matrix back to three.js. */
    reset() {
        if (this.#isShown) this.#object.matrixAutoUpdate = true;
        this.#isShown = false;
    }
}

/** An object that follows a body which a physics engine moves. */
export class Prop {
    #object;
    #body;
    /** The object's scale and any shear. */
    #shape;
    #matrix;

    /**
     * @param {AnyObject} object
     * @param {Body} body
     */
    constructor(object, body) {
        const { elements } = object.matrixWorld;
        this.#object = object;
        this.#body = body;
        this.#shape = object.matrix.clone().fromArray(relativeTo(poseOf(elements), elements));
        this.#matrix = object.matrix.clone();
    }

    /** @param {Clock} clock */
    show(clock) {
        if (this.#body._isRemoved) return;
        const { matrix, parent, position, quaternion, scale } = this.#object;
        const pose = this.#body.poseAt(clock);
        this.#matrix.makeRotationFromQuaternion(quaternion.copy(pose.quaternion));
        this.#matrix.setPosition(pose.position.x, pose.position.y, pose.position.z).multiply(this.#shape);
        if (parent) matrix.copy(parent.matrixWorld).invert().multiply(this.#matrix);
        else matrix.copy(this.#matrix);
        matrix.decompose(position, quaternion, scale);
    }
}
