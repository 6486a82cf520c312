/** @import { Engine, Input, Level, Point } from './workload.mjs' */

/** @typedef {{ microseconds: number, metres: number, falls: number }} Result */

/** Engines take turns of this many ticks, so that a slow spell of the machine falls on all alike. */
const TURN_TICKS = 100;

class TimedEngine {
    microseconds = 0;
    metres = 0;
    falls = 0;
    input = { yaw: 0, vx: 0, vz: 0, jump: false };

    /**
     * @param {Engine} engine
     * @param {Level} level
     * @param {Point[]} spawns
     */
    constructor(engine, level, spawns) {
        this.engine = engine;
        this.bounds = level.bounds;
        this.spawns = spawns;
        this.feet = spawns.map(({ x, z }) => ({ x, z }));
        spawns.forEach((spawn, walker) => engine.place(walker, spawn));
    }

    /** @param {Float64Array[]} ticks */
    run(ticks) {
        const { input } = this;
        const start = process.cpuUsage();
        for (const inputs of ticks) {
            for (let at = 0; at < inputs.length; at += 4) {
                input.yaw = inputs[at];
                input.vx = inputs[at + 1];
                input.vz = inputs[at + 2];
                input.jump = inputs[at + 3] !== 0;
                this.step(at >> 2, input);
            }
        }
        const { user, system } = process.cpuUsage(start);
        this.microseconds += user + system;
    }

    /**
     * Falling through empty space is cheap, so a walker that leaves the level is put back.
     * @param {number} walker
     * @param {Input} input
     */
    step(walker, input) {
        const { min, max } = this.bounds;
        const last = this.feet[walker];
        let now = this.engine.step(walker, input);
        const dx = now.x - last.x;
        const dz = now.z - last.z;
        this.metres += Math.sqrt(dx * dx + dz * dz);
        if (now.y < min.y - 1 || now.x < min.x || now.x > max.x || now.z < min.z || now.z > max.z) {
            now = this.spawns[walker];
            this.engine.place(walker, now);
            this.falls++;
        }
        last.x = now.x;
        last.z = now.z;
    }
}

/**
 * Times one walker's tick, and measures the distance that the average walker covers.
 * @param {((level: Level) => Engine)[]} makers
 * @param {Level} level
 * @param {Point[]} spawns
 * @param {Float64Array[]} inputs
 * @returns {Result[]}
 */
export function timeEngines(makers, level, spawns, inputs) {
    const runners = makers.map((make) => new TimedEngine(make(level), level, spawns));
    for (let tick = 0; tick < inputs.length; tick += TURN_TICKS) {
        for (const runner of runners) runner.run(inputs.slice(tick, tick + TURN_TICKS));
    }
    for (const { engine } of runners) engine.dispose();
    return runners.map(({ microseconds, metres, falls }) => ({
        microseconds: microseconds / (spawns.length * inputs.length),
        metres: metres / spawns.length,
        falls,
    }));
}
