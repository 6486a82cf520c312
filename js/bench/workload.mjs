// The `walk` workload of the C benchmark: the same walker, spawns and inputs, for every engine.
import { Walker, World } from 'tread';

export const RADIUS = 0.4;
export const HEIGHT = 1.8;
export const STEP_HEIGHT = 0.35;
export const MAX_SLOPE = Math.PI / 4;
export const GRAVITY = 9.8;
export const JUMP_SPEED = 4.5;
export const SPEED = 5;
export const DT = 1 / 60;

/** @typedef {{ x: number, y: number, z: number }} Point */

/**
 * One mesh, with shared vertices.
 * @typedef {object} Level
 * @property {Float32Array} positions
 * @property {Uint32Array} indices
 * @property {{ min: Point, max: Point }} bounds
 * @property {Point} spawn
 */

/** @typedef {{ yaw: number, vx: number, vz: number, jump: boolean }} Input */

/**
 * An engine with a level loaded, and walkers that ignore each other.
 * @typedef {object} Engine
 * @property {(walker: number, feet: Point) => void} place
 * @property {(walker: number, input: Input) => Point} step Returns where the feet end up.
 * @property {() => void} dispose
 */

/**
 * Returns the same random number generator as the C benchmark's.
 * @param {bigint} state
 * @returns {(low: number, high: number) => number}
 */
function randomFrom(state) {
    return (low, high) => {
        state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
        return low + ((high - low) * Number(state >> 32n)) / 2 ** 32;
    };
}

/**
 * Finds spawn points, each by walking for five seconds from one of the last few spawn points.
 * @param {Level} level
 * @param {number} count
 */
export function findSpawns(level, count) {
    const world = new World();
    world.addMesh(level);
    const between = randomFrom(1n);
    const spawns = [level.spawn];
    while (spawns.length < count) {
        const back = Math.floor(between(0, Math.min(spawns.length, 4)));
        const walker = new Walker(world, { position: spawns.at(-1 - back), tuning: { walkSpeed: 8 } });
        walker.command.forward = 1;
        for (let tick = 0; tick < 300; tick++) {
            if (tick % 75 === 0) walker.command.yaw = between(-Math.PI, Math.PI);
            walker.step(DT);
        }
        if (walker.ground) spawns.push({ ...walker.position });
    }
    world.dispose();
    return spawns;
}

/**
 * Makes random inputs, with a new heading every 0.5 to 2 s, and a jump about every 3 s.
 * @param {number} walkers
 * @param {number} ticks
 * @returns {Float64Array[]} For each tick, the four numbers of each walker's input.
 */
export function makeInputs(walkers, ticks) {
    const between = randomFrom(2n);
    const inputs = Array.from({ length: ticks }, () => new Float64Array(4 * walkers));
    for (let walker = 0; walker < walkers; walker++) {
        let yaw = 0;
        let untilTurn = 0;
        for (const row of inputs) {
            untilTurn -= DT;
            if (untilTurn <= 0) {
                untilTurn = between(0.5, 2);
                yaw = between(-Math.PI, Math.PI);
            }
            const jump = between(0, 3) < DT;
            row.set([yaw, -SPEED * Math.sin(yaw), -SPEED * Math.cos(yaw), Number(jump)], 4 * walker);
        }
    }
    return inputs;
}
