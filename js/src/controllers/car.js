import { checkArguments } from '../core/checks.js';
import { check, core, f64, io } from '../core/core.js';
import { initPart } from '../core/init.js';
import { fieldsOf } from '../core/tuning.js';
import { writeVector } from '../core/vectors.js';
import { CarCommand } from '../generated/commands.js';
import { CAR, CAR_BLOCK, IO } from '../generated/layout.js';
import { CarView } from '../generated/records.js';
import { CarState } from '../generated/states.js';
import { clockAddress } from '../view/clock.js';

/** @import { Vector } from '../core/vectors.js' */
/** @import { CarTuning } from '../generated/tunings.js' */
/** @import { Clock } from '../view/clock.js' */
/** @import { World } from '../world/world.js' */
/** @import { SpawnOptions } from './controller.js' */

/** @type {import('./controller.js').ControllerType<CarCommand>} */
const TYPE = {
    section: 'car', title: 'car', bodyKind: 'car', layout: CAR_BLOCK, state: CAR, Command: CarCommand,
};

/** An arcade car. It grips or drifts, follows slopes, jumps ramps and bumps other solid cars. */
export class Car extends CarState {
    #view = new CarView();

    /**
     * @param {World} world
     * @param {Omit<SpawnOptions<CarTuning>, 'report'>} [options]
     */
    constructor(world, options = {}) {
        checkArguments(arguments.length, 2, 'new Car');
        super(TYPE, world, options);
    }

    /**
     * Loads this controller's code, and calls the package's `init`. Await this before making a car.
     * @param {import('../core/init.js').WasmSource} [source] The default is the package's `tread-car.wasm`.
     */
    static init(source) {
        return initPart('car', source, {
            file: () => new URL('../tread-car.wasm', import.meta.url),
            embedded: () => import('../generated/embedded/tread-car.js'),
        });
    }

    /** Lists every field of the tuning, with its unit and range. */
    static get fields() {
        return fieldsOf('car');
    }

    /** The speed in m/s of the last tick's hardest impact, for sound and damage. 0 means no impact. */
    get impactSpeed() {
        return this.impact.speed;
    }

    /**
     * Puts the car somewhere else, upright and at rest.
     * @param {Vector} position
     * @param {number} [yaw] The default is the current yaw.
     */
    teleport(position, yaw = this.yaw) {
        checkArguments(arguments.length, 2, 'teleport');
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
        checkArguments(arguments.length, 1, 'push');
        writeVector(io + IO.vector, velocity, 'velocity');
        check(core.car_push(this._block.address));
        this._refresh();
    }

    /**
     * Turns the car in its next step, as far as there is room, for a spin-out or a trick.
     * @param {Vector} rotation A world axis times an angle in radians.
     */
    turn(rotation) {
        checkArguments(arguments.length, 1, 'turn');
        writeVector(io + IO.vector, rotation, 'rotation');
        check(core.car_turn(this._block.address));
    }

    /**
     * Sets the up direction outside gravity volumes.
     * @param {Vector} up
     */
    setUp(up) {
        checkArguments(arguments.length, 1, 'setUp');
        writeVector(io + IO.vector, up, 'up');
        check(core.car_set_up(this._block.address));
    }

    /**
     * Returns the interpolated car and wheels to draw in this frame. The object is reused.
     * @param {Clock} clock
     * @returns {CarView}
     */
    view(clock) {
        checkArguments(arguments.length, 1, 'view');
        const address = this._block.address;
        check(core.car_view(address, this._shownMotion, clockAddress(clock)));
        return this.#view._read(this.world, address + CAR_BLOCK.view);
    }
}
