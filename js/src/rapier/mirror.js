// Keeps a Tread body in step with one of Rapier's colliders.
import { Quat, Vec3 } from '../core/vectors.js';

/** @import RAPIER from '@dimforge/rapier3d-compat' */
/** @import { Body } from '../world/body.js' */

const ROWS_OF_A_SYMMETRIC_MATRIX = [0, 1, 2, 1, 3, 4, 2, 4, 5];

const position = new Vec3();
const rotation = new Quat();
const rigid = {
    centre: new Vec3(), velocity: new Vec3(), spin: new Vec3(), mass: 1, inverseInertia: new Float64Array(9),
};

/**
 * A dynamic body with no mass cannot be pushed.
 * @param {RAPIER.Collider} collider
 */
export function kindOf(collider) {
    if (collider.isSensor()) return 'sensor';
    const parent = collider.parent();
    return parent?.isDynamic() && parent.mass() > 0 ? 'loose' : 'solid';
}

export class Mirror {
    #tensor;
    #wasAwake = true;

    /**
     * @param {RAPIER.Collider} collider
     * @param {Body} body
     * @param {RAPIER.SdpMatrix3} tensor An object to read the inertia into.
     */
    constructor(collider, body, tensor) {
        this.collider = collider;
        this.parent = collider.parent();
        this.body = body;
        this.#tensor = tensor;
        body.owner = collider;
        this.#readRigid();
    }

    /** Whether Rapier has removed the collider, turned it off, or changed what kind of body it is. */
    get isOutdated() {
        const { collider, parent, body } = this;
        return !collider.isValid() || !collider.isEnabled() || parent?.isEnabled() === false
            || (kindOf(collider) !== body.kind && !body._isOfController);
    }

    follow() {
        const { collider, parent, body } = this;
        const isAwake = parent !== null && !parent.isFixed() && !parent.isSleeping();
        if ((isAwake || this.#wasAwake) && !body._isRemoved) {
            body.moveTo(collider.translation(position), collider.rotation(rotation));
            this.#readRigid();
        }
        this.#wasAwake = isAwake;
    }

    #readRigid() {
        const { parent } = this;
        if (parent === null || this.body.kind !== 'loose') return;
        const { elements } = parent.effectiveWorldInvInertia(this.#tensor);
        rigid.centre = parent.worldCom(rigid.centre);
        rigid.velocity = parent.linvel(rigid.velocity);
        rigid.spin = parent.angvel(rigid.spin);
        rigid.mass = parent.mass();
        for (let i = 0; i < 9; i++) rigid.inverseInertia[i] = elements[ROWS_OF_A_SYMMETRIC_MATRIX[i]];
        this.body.setRigid(rigid);
    }
}
