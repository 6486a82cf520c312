import { Block } from '../core/block.js';
import { badValue, checkArguments } from '../core/checks.js';
import { core, f64, io } from '../core/core.js';
import { CLOCK, IO } from '../generated/layout.js';

/** This many frames in a row of over a second each, in a tenth of that time, were not given in seconds. */
const SUSPECT_FRAMES = 3;

/** A fixed-timestep clock, which turns frames of any length into ticks of one length. */
export class Clock {
    /**
     * The length of a tick in seconds, to pass to each `step`.
     * @readonly @type {number}
     */
    tickSeconds;
    /** @internal */
    _block;
    #longFrames = { count: 0, seconds: 0, start: 0 };

    /** @param {number} [ticksPerSecond] */
    constructor(ticksPerSecond = 60) {
        checkArguments(arguments.length, 1, 'new Clock');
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
        checkArguments(arguments.length, 1, 'advance');
        if (frameSeconds > 1) this.#checkLongFrame(frameSeconds);
        else this.#longFrames.count = 0;
        f64[(io + IO.seconds) >> 3] = frameSeconds;
        return core.clock_advance(this._block.address);
    }

    /**
     * One long frame may be a stall, and so may several if the time has really passed.
     * @param {number} frameSeconds
     */
    #checkLongFrame(frameSeconds) {
        const run = this.#longFrames;
        const now = performance.now() / 1000;
        if (run.count === 0) Object.assign(run, { seconds: 0, start: now });
        else run.seconds += frameSeconds;
        if (++run.count >= SUSPECT_FRAMES && now - run.start < run.seconds / 10) {
            throw badValue(`advance takes the seconds since the last frame, but ${frameSeconds} looks like `
                + 'milliseconds or a timestamp');
        }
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
