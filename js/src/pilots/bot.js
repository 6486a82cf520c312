import { Block } from '../core/block.js';
import { badValue, checkInteger, checkOptions } from '../core/checks.js';
import { u32, u8 } from '../core/core.js';
import { Encodable } from '../core/encodable.js';
import { Waypoint } from '../generated/commands.js';
import { ROUTE, WAYPOINT } from '../generated/layout.js';

/** @import { Vector } from '../core/vectors.js' */
/** @import { World } from '../world/world.js' */

/**
 * A point of a route: a position, or a position with what to do on the leg that leads to it.
 * @typedef {Vector | (Partial<Omit<Waypoint, 'position' | 'clear'>> & { position: Vector })} RoutePoint
 */

/**
 * @typedef {object} RouteOptions
 * @property {boolean} [loops] Whether the route goes on after its last point.
 * @property {number} [loopTo] The index of the point that follows the last one in a loop. The default is 0.
 */

const WAYPOINT_KEYS = Object.keys(WAYPOINT).filter((key) => key !== 'sizeOf');

/** The base class of the pilot and the driver. A bot's state leaves out its route. It needs no `dispose`. */
export class Bot extends Encodable {
    /** @readonly @type {World} */
    world;
    /** @internal @type {Block | undefined} The waypoints, which the core borrows. */
    _waypoints;

    /**
     * @internal
     * @param {'pilot' | 'driver'} format
     * @param {{ sizeOf: number, state: number }} layout
     * @param {World} world
     */
    constructor(format, layout, world) {
        super(format, Block.collected(layout.sizeOf, `this ${format}`), layout.state);
        this.world = world;
    }

    /**
     * The route comes first in a bot's block.
     * @internal
     * @param {readonly RoutePoint[]} points
     * @param {RouteOptions} options
     */
    _writeRoute(points, options) {
        if (!Array.isArray(points)) throw badValue('a route must be an array of points');
        checkOptions(options, ['loops', 'loopTo'], "a route's options");
        const loopTo = checkInteger(options.loopTo ?? 0, 'loopTo', 0, Math.max(points.length - 1, 0));
        const waypoints = Block.collected(points.length * WAYPOINT.sizeOf, 'this route');
        for (const [index, point] of points.entries()) {
            const fields = point?.position === undefined ? { position: point } : point;
            checkOptions(fields, WAYPOINT_KEYS, 'a waypoint');
            Object.assign(new Waypoint(waypoints, index * WAYPOINT.sizeOf), fields)._store();
        }
        const at = this._block.address;
        this._waypoints = waypoints;
        u32[(at + ROUTE.points) >> 2] = waypoints.address;
        u32[(at + ROUTE.count) >> 2] = points.length;
        u8[at + ROUTE.loops] = options.loops ? 1 : 0;
        u32[(at + ROUTE.loopTo) >> 2] = loopTo;
    }
}
