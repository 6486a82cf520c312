import { Controller } from '../controllers/controller.js';
import { badValue, checkArguments, checkOptions } from '../core/checks.js';
import { check, core, f64, io } from '../core/core.js';
import { initPart } from '../core/init.js';
import { writeVector } from '../core/vectors.js';
import { IO, PILOT_BLOCK } from '../generated/layout.js';
import { PilotState } from '../generated/states.js';

/** @import { Hover } from '../controllers/hover.js' */
/** @import { Walker } from '../controllers/walker.js' */
/** @import { Vector } from '../core/vectors.js' */
/** @import { RouteOptions, RoutePoint } from './bot.js' */

/** Fills in the command of a character that no person plays: along a route or a path, or after a target. */
export class Pilot extends PilotState {
    /** @readonly @type {Walker | Hover} */
    target;

    /**
     * @param {Walker | Hover} target
     * @param {{ keepsLook?: boolean, stopDistance?: number }} [options]
     */
    constructor(target, options = {}) {
        checkArguments(arguments.length, 2, 'new Pilot');
        checkOptions(options, ['keepsLook', 'stopDistance'], "a pilot's options");
        if (!(target instanceof Controller) || !['walker', 'hover'].includes(target._section)) {
            throw badValue('a pilot needs a walker or a hover character');
        }
        super('pilot', PILOT_BLOCK, target.world);
        core.pilot_restart(this._block.address);
        this.target = target;
        Object.assign(this, options);
    }

    /**
     * Loads the pilot's code, and calls the package's `init`. Await this before making a pilot.
     * @param {import('../core/init.js').WasmSource} [source] The default is the package's `tread-pilot.wasm`.
     */
    static init(source) {
        return initPart('pilot', source, {
            file: () => new URL('../tread-pilot.wasm', import.meta.url),
            embedded: () => import('../generated/embedded/tread-pilot.js'),
        });
    }

    /**
     * Starts a route at its first point. The points' heights do not matter.
     * @param {readonly RoutePoint[]} points
     * @param {RouteOptions} [options]
     */
    setRoute(points, options = {}) {
        checkArguments(arguments.length, 2, 'setRoute');
        this._writeRoute(points, options);
        core.pilot_restart(this._block.address);
    }

    /**
     * Replaces the route with a path from a navigation mesh, which starts where the character was and whose
     * heights matter. You may call this in every tick.
     * @param {readonly RoutePoint[]} points
     */
    setPath(points) {
        checkArguments(arguments.length, 1, 'setPath');
        this._writeRoute(points, {});
        check(core.pilot_reroute(this._block.address));
    }

    /**
     * Fills in the command that follows the route. Call this before each step.
     * @param {number} seconds The length of the tick.
     */
    steer(seconds) {
        checkArguments(arguments.length, 1, 'steer');
        this.#command(core.pilot_steer, seconds);
    }

    /**
     * Fills in the command that heads straight for a point, which may move. Call this before each step.
     * @param {Vector} feet
     * @param {number} seconds The length of the tick.
     */
    chase(feet, seconds) {
        checkArguments(arguments.length, 2, 'chase');
        writeVector(io + IO.vector, feet, 'feet');
        this.#command(core.pilot_chase, seconds);
    }

    /**
     * @param {(pilot: number, command: number) => number} decide
     * @param {number} seconds
     */
    #command(decide, seconds) {
        const { command, _block, _section } = this.target;
        check(
            _section === 'walker'
                ? core.pilot_take_walker(_block.address)
                : core.pilot_take_hover(_block.address),
        );
        command._store();
        f64[(io + IO.seconds) >> 3] = seconds;
        check(decide(this._block.address, command._address));
        command._refresh();
    }
}
