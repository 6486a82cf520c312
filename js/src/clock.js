import { Block } from './block.js';
import { badValue } from './checks.js';
import { core, f64, io } from './core.js';
import { CLOCK, IO } from './generated/layout.js';

/** A fixed-timestep clock, which turns frames of any length into ticks of one length. */
export class Clock {
    /**
     * The length of a tick in seconds, to pass to each `step`.
     * @readonly @type {number}
     */
    tickSeconds;
    /** @internal */
    _block;

    /** @param {number} [ticksPerSecond] */
    constructor(ticksPerSecond = 60) {
        if (!Number.isFinite(ticksPerSecond) || ticksPerSecond < 1) {
            throw badValue('ticksPerSecond must be a finite number, and at least 1');
        }
        this._block = Block.collected(CLOCK.sizeOf, 'this clock');
        core.clock_start(this._block.address, ticksPerSecond);
        this.tickSeconds = f64[(this._block.address + CLOCK.tickSeconds) >> 3];
        Object.freeze(this);
    }

    /** The interpolation fraction, from 0 to 1: how far the last frame is past the last tick. */
    get blend() {
        return f64[(this._block.address + CLOCK.blend) >> 3];
    }

    /**
     * Call this once a frame. A frame counts as at most 0.25 s, and as none if it is negative or NaN.
     * @param {number} frameSeconds
     * @returns {number} The number of ticks to run.
     */
    advance(frameSeconds) {
        if (typeof frameSeconds !== 'number') throw badValue('frameSeconds must be a number');
        f64[(io + IO.seconds) >> 3] = frameSeconds;
        return core.clock_advance(this._block.address);
    }
}

/**
 * @internal
 * @param {Clock} clock
 */
export function clockAddress(clock) {
    if (!(clock instanceof Clock)) throw badValue('clock must be a Clock');
    return clock._block.address;
}
