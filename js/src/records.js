// A step's contacts, volumes and forces, in objects that are made once and then overwritten.
import { u32, u8 } from './core.js';
import { CONTACT, FORCE, FORCES, VISIT, VOLUMES } from './generated/layout.js';
import { readVector, Vec3 } from './vectors.js';

/** @import { Body } from './body.js' */
/** @import { Vector } from './vectors.js' */
/** @import { World } from './world.js' */

/**
 * @typedef {object} Contact
 * @property {Body | null} body The body, or null if it has since been disposed.
 * @property {Vector} normal The contact normal, which points toward the controller.
 */

/**
 * A volume that a controller is in, or left in the last tick.
 * @typedef {object} Visit
 * @property {Body | null} body The body, or null if it has since been disposed.
 * @property {boolean} hasEntered Whether the controller entered the volume in the last tick.
 * @property {boolean} hasLeft Whether the controller left the volume in the last tick.
 */

/**
 * A force for a physics engine to apply throughout its next step.
 * @typedef {object} Force
 * @property {Body | null} body The body, or null if it has since been disposed.
 * @property {Vector} force The force in N, at the body's centre of mass.
 * @property {Vector} torque The torque, in N m.
 */

/** @internal */
export class ContactRecord {
    /** @type {Body | null} */
    body = null;
    normal = new Vec3();

    /**
     * @param {World} world
     * @param {number} at
     */
    read(world, at) {
        if (u8[at + CONTACT.touching] === 0) return null;
        this.body = world._bodyAt(at + CONTACT.body);
        readVector(this.normal, at + CONTACT.normal);
        return this;
    }
}

/**
 * Keeps an array for each length, since resizing an array would allocate.
 * @internal
 * @template Item
 */
export class ReusedList {
    /** @type {Item[]} */
    #items = [];
    /** @type {(readonly Item[])[]} */
    #byLength = [];
    #Item;

    /** @param {new () => Item} Item */
    constructor(Item) {
        this.#Item = Item;
    }

    /** @param {number} length */
    ofLength(length) {
        while (this.#byLength.length <= length) {
            this.#byLength.push([...this.#items]);
            this.#items.push(new this.#Item());
        }
        return this.#byLength[length];
    }
}

/** @internal */
export class VisitRecord {
    /** @type {Body | null} */
    body = null;
    hasEntered = false;
    hasLeft = false;
}

/** @internal */
export class ForceRecord {
    /** @type {Body | null} */
    body = null;
    force = new Vec3();
    torque = new Vec3();
}

/**
 * @internal
 * @param {ReusedList<VisitRecord>} list
 * @param {World} world
 * @param {number} address
 */
export function readVisits(list, world, address) {
    const visits = list.ofLength(u32[(address + VOLUMES.count) >> 2]);
    for (let i = 0; i < visits.length; i++) {
        const at = address + VOLUMES.visits + i * VISIT.sizeOf;
        visits[i].body = world._bodyAt(at + VISIT.body);
        visits[i].hasEntered = u8[at + VISIT.hasEntered] !== 0;
        visits[i].hasLeft = u8[at + VISIT.hasLeft] !== 0;
    }
    return visits;
}

/**
 * @internal
 * @param {ReusedList<ForceRecord>} list
 * @param {World} world
 * @param {number} address
 */
export function readForces(list, world, address) {
    const forces = list.ofLength(u32[(address + FORCES.count) >> 2]);
    for (let i = 0; i < forces.length; i++) {
        const at = address + FORCES.items + i * FORCE.sizeOf;
        forces[i].body = world._bodyAt(at + FORCE.body);
        readVector(forces[i].force, at + FORCE.force);
        readVector(forces[i].torque, at + FORCE.torque);
    }
    return forces;
}
