import { Car } from '../controllers/car.js';
import { badValue, checkArguments, checkOptions } from '../core/checks.js';
import { check, core, f64, io } from '../core/core.js';
import { initPart } from '../core/init.js';
import { DRIVER_BLOCK, IO } from '../generated/layout.js';
import { DriverState } from '../generated/states.js';
import { Pilot } from './pilot.js';

/** @import { RouteOptions, RoutePoint } from './bot.js' */

/** An AI driver, which fills in a car's command. It also counts the laps of a car that a person drives. */
export class Driver extends DriverState {
    /** @readonly @type {Car} */
    target;

    /**
     * @param {Car} target
     * @param {{ daring?: number, topSpeed?: number, lane?: number, seed?: number }} [options]
     */
    constructor(target, options = {}) {
        checkArguments(arguments.length, 2, 'new Driver');
        checkOptions(options, ['daring', 'topSpeed', 'lane', 'seed'], "a driver's options");
        if (!(target instanceof Car)) throw badValue('a driver needs a car');
        super('driver', DRIVER_BLOCK, target.world);
        core.driver_start(this._block.address);
        this.target = target;
        Object.assign(this, options);
    }

    /**
     * Loads the driver's code, and calls `Car.init` and `Pilot.init`. Await this before making a driver.
     * @param {import('../core/init.js').WasmSource} [source] The default is the package's
     *     `tread-driver.wasm`.
     */
    static init(source) {
        return initPart('driver', source, {
            file: () => new URL('../tread-driver.wasm', import.meta.url),
            embedded: () => import('../generated/embedded/tread-driver.js'),
        }, () => Promise.all([Car.init(), Pilot.init()]));
    }

    /**
     * Gives the driver a route, which it joins at the nearest point. With no points, the driver wanders.
     * @param {readonly RoutePoint[]} points
     * @param {RouteOptions} [options]
     */
    setRoute(points, options = {}) {
        checkArguments(arguments.length, 2, 'setRoute');
        this._writeRoute(points, options);
        core.driver_restart(this._block.address);
    }

    /**
     * Fills in the car's command. Call this before each step.
     * @param {number} seconds The length of the tick.
     */
    steer(seconds) {
        checkArguments(arguments.length, 1, 'steer');
        const { command, _block } = this.target;
        command._store();
        f64[(io + IO.seconds) >> 3] = seconds;
        check(core.driver_steer(this._block.address, _block.address));
        command._refresh();
    }

    /** Updates `progress` for a car that a person drives. Call this after each step, in place of `steer`. */
    track() {
        check(core.driver_track(this._block.address, this.target._block.address));
    }

    /** Teleports the car back to the latest point of the route that it has passed and that has room. */
    respawn() {
        check(core.driver_respawn(this._block.address, this.target._block.address));
        this.target._refresh();
    }
}
