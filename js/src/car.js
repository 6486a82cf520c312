import { CarCommand } from './car-command.js';
import { clockAddress } from './clock.js';
import { Controller } from './controller.js';
import { check, core, f64, io, u8 } from './core.js';
import { ContactRecord, ForceRecord, readForces, ReusedList } from './records.js';
import { CAR, IO, WHEEL } from './generated/layout.js';
import { initPart } from './init.js';
import { fieldsOf } from './tuning.js';
import { PoseRecord, readPose, writeVector } from './vectors.js';
import { writable } from './writable.js';

/** @import { Clock } from './clock.js' */
/** @import { SpawnOptions } from './controller.js' */
/** @import { Contact, Force } from './records.js' */
/** @import { CarTuning } from './generated/tunings.js' */
/** @import { Pose, Vector } from './vectors.js' */
/** @import { World } from './world.js' */

/**
 * A wheel's pose in the world, steered and rolled, with its axle along X. `slip` is the speed in m/s
 * at which the tyre slides, for skid marks.
 * @typedef {Pose & { readonly slip: number, readonly isGrounded: boolean }} Wheel
 */

/**
 * The car's pose for drawing. The wheels are front left, front right, rear left and rear right.
 * @typedef {Pose & { readonly wheels: readonly Wheel[] }} CarView
 */

/** @type {import('./controller.js').ControllerType<CarCommand>} */
const TYPE = {
    section: 'car', title: 'car', bodyKind: 'car', layout: CAR, Command: CarCommand,
};

class WheelRecord extends PoseRecord {
    slip = 0;
    isGrounded = false;
}

class ViewRecord extends PoseRecord {
    wheels = Array.from({ length: 4 }, () => new WheelRecord());
}

/**
 * An arcade car. It grips or drifts, follows slopes, jumps ramps and bumps other solid cars.
 * @extends {Controller<CarTuning, CarCommand>}
 */
export class Car extends Controller {
    /**
     * The velocity in m/s, on top of any moving platform's. Call `push` to change the velocity.
     * @readonly @type {Vector}
     */
    velocity = this._velocity;
    /**
     * The heading about up, in radians from -π to π.
     * @readonly @type {number}
     */
    yaw = 0;
    /**
     * The speed along the heading in m/s, negative in reverse.
     * @readonly @type {number}
     */
    speed = 0;
    /**
     * The speed toward the car's right, in m/s.
     * @readonly @type {number}
     */
    sideSpeed = 0;
    /**
     * The speed in m/s of the last tick's hardest impact, for sound and damage. 0 means no impact.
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
        super(TYPE, world, options);
        this._refresh();
    }

    /**
     * Loads this controller's code, and calls the package's `init`. Await this before making a car.
     * @param {import('./init.js').WasmSource} [source] The default is the file beside this module.
     */
    static init(source = new URL('./tread-car.wasm', import.meta.url)) {
        return initPart('car', source);
    }

    /** Lists every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('car');
    }

    /**
     * The last wall or ceiling that the controller hit in the last tick, or null. The object is reused.
     * @returns {Readonly<Contact> | null}
     */
    get obstacle() {
        return this.#obstacle.read(this.world, this._block.address + CAR.obstacle);
    }

    /**
     * The forces on dynamic bodies, for their physics engine to apply. The array is reused.
     * @returns {readonly Readonly<Force>[]}
     */
    get forces() {
        return readForces(this.#forces, this.world, this._block.address + CAR.forces);
    }

    /**
     * Puts the car somewhere else, upright and at rest.
     * @param {Vector} position
     * @param {number} [yaw] The default is the current yaw.
     */
    teleport(position, yaw = this.yaw) {
        writeVector(io + IO.vector, position, 'position');
        f64[(io + IO.angle) >> 3] = yaw;
        check(core.car_teleport(this._block.address));
        this._refresh();
    }

    /**
     * Adds to the car's velocity, as a boost does.
     * @param {Vector} velocity
     */
    push(velocity) {
        writeVector(io + IO.vector, velocity, 'velocity');
        check(core.car_push(this._block.address));
        this._refresh();
    }

    /**
     * Returns the interpolated car and wheels to draw in this frame. The object is reused.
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
