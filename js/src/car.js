import { CarCommand } from './car-command.js';
import { clockAddress } from './clock.js';
import { Controller } from './controller.js';
import { check, core, f64, io, u8 } from './core.js';
import { ContactRecord, ForceRecord, readForces, ReusedList } from './findings.js';
import { CAR, IO, WHEEL } from './generated/layout.js';
import { initPart } from './init.js';
import { fieldsOf } from './tuning.js';
import { Placement, readPose, writeVector } from './vectors.js';
import { writable } from './writable.js';

/** @import { Clock } from './clock.js' */
/** @import { SpawnOptions } from './controller.js' */
/** @import { Contact, Force } from './findings.js' */
/** @import { CarTuning } from './generated/tunings.js' */
/** @import { Pose, Vector } from './vectors.js' */
/** @import { World } from './world.js' */

/**
 * A wheel's centre in the world, steered and spun, with its axle along X. `slip` is the m/s at
 * which the tyre slides, for skid marks.
 * @typedef {Pose & { readonly slip: number, readonly isGrounded: boolean }} Wheel
 */

/**
 * The wheels are front left, front right, rear left and rear right.
 * @typedef {Pose & { readonly wheels: readonly Wheel[] }} CarView
 */

/** @type {import('./controller.js').Model<CarCommand>} */
const MODEL = {
    section: 'car', title: 'car', bodyKind: 'car', layout: CAR, Command: CarCommand,
};

class WheelRecord extends Placement {
    slip = 0;
    isGrounded = false;
}

class ViewRecord extends Placement {
    wheels = Array.from({ length: 4 }, () => new WheelRecord());
}

/**
 * An arcade car. It grips or drifts, follows slopes, jumps ramps and bumps other solid cars.
 * @extends {Controller<CarTuning, CarCommand>}
 */
export class Car extends Controller {
    /**
     * m/s, on top of that of whatever carries it. To change it, push.
     * @readonly @type {Vector}
     */
    velocity = this._velocity;
    /**
     * Radians about up, from -π to π.
     * @readonly @type {number}
     */
    yaw = 0;
    /**
     * m/s along its heading; negative in reverse.
     * @readonly @type {number}
     */
    speed = 0;
    /**
     * m/s to its right.
     * @readonly @type {number}
     */
    sideSpeed = 0;
    /**
     * m/s of the last tick's hardest blow, for sound and damage; 0 if there was none.
     * @readonly @type {number}
     */
    impactSpeed = 0;

    #obstacle = new ContactRecord();
    #forces = new ReusedList(ForceRecord);
    #view = new ViewRecord();

    /**
     * @param {World} world
     * @param {SpawnOptions<CarTuning>} [options]
     */
    constructor(world, options = {}) {
        super(MODEL, world, options);
        this._refresh();
    }

    /**
     * Loads its code, and the core's if `init` has not. Await it before making a car.
     * @param {import('./init.js').WasmSource} [source] By default, the file beside this module.
     */
    static init(source = new URL('./tread-car.wasm', import.meta.url)) {
        return initPart('car', source);
    }

    /** Every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('car');
    }

    /**
     * The wall or ceiling that it last ran into in this tick, or null. The object is reused.
     * @returns {Readonly<Contact> | null}
     */
    get obstacle() {
        return this.#obstacle.read(this.world, this._block.address + CAR.obstacle);
    }

    /**
     * On loose bodies, for their engine to apply. The array is reused.
     * @returns {readonly Readonly<Force>[]}
     */
    get forces() {
        return readForces(this.#forces, this.world, this._block.address + CAR.forces);
    }

    /**
     * Puts it somewhere else, upright and at rest.
     * @param {Vector} position
     * @param {number} [yaw] By default, as it was.
     */
    teleport(position, yaw = this.yaw) {
        writeVector(io + IO.vector, position, 'position');
        f64[(io + IO.angle) >> 3] = yaw;
        check(core.car_teleport(this._block.address));
        this._refresh();
    }

    /**
     * Adds to its velocity, as a boost does.
     * @param {Vector} velocity
     */
    push(velocity) {
        writeVector(io + IO.vector, velocity, 'velocity');
        check(core.car_push(this._block.address));
        this._refresh();
    }

    /**
     * The car as it is to be drawn in this frame. The object is reused.
     * @param {Clock} clock
     * @returns {CarView}
     */
    view(clock) {
        const address = this._block.address;
        const { wheels } = this.#view;
        check(core.car_view(address, clockAddress(clock)));
        readPose(this.#view, address + CAR.view);
        for (let i = 0; i < wheels.length; i++) {
            const at = address + CAR.wheels + i * WHEEL.sizeOf;
            readPose(wheels[i], at + WHEEL.pose);
            wheels[i].slip = f64[(at + WHEEL.slip) >> 3];
            wheels[i].isGrounded = u8[at + WHEEL.isGrounded] !== 0;
        }
        return this.#view;
    }

    /** @internal */
    _refresh() {
        const address = this._block.address;
        super._refresh();
        writable(this).yaw = f64[(address + CAR.yaw) >> 3];
        writable(this).speed = f64[(address + CAR.speed) >> 3];
        writable(this).sideSpeed = f64[(address + CAR.sideSpeed) >> 3];
        writable(this).impactSpeed = f64[(address + CAR.impactSpeed) >> 3];
    }
}
