// Times the `walk` workload in Tread, Jolt and Rapier, and prints a Markdown table.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import RAPIER from '@dimforge/rapier3d-compat';
import loadJoltWithSimd from 'jolt-physics/wasm-compat-multithread';
import { init } from 'tread';
import { makeJolt } from './engine-jolt.mjs';
import { makeRapier } from './engine-rapier.mjs';
import { makeTread } from './engine-tread.mjs';
import { loadLevel, makeTerrain, REAL_LEVELS } from './levels.mjs';
import { timeEngines } from './timing.mjs';
import { findSpawns, makeInputs } from './workload.mjs';

/** @import { Engine, Level } from './workload.mjs' */

const USAGE = `Usage: node bench/walk.mjs [--quick] [--only NAME]...

  --quick      32 walkers for 240 ticks, in place of 256 for 1,200
  --only NAME  Only this level or peer; repeats. The real levels are found through TREAD_DATA`;

/** @param {string} message */
function refuse(message) {
    console.error(`${message}\n\n${USAGE}`);
    return process.exit(2);
}

function readOptions() {
    try {
        return parseArgs({
            options: { quick: { type: 'boolean' }, only: { type: 'string', multiple: true } },
        }).values;
    } catch (error) {
        return refuse(/** @type {Error} */ (error).message);
    }
}

/**
 * Returns the names that --only lists, or all the names if it lists none of them.
 * @param {string[]} names
 * @param {string[]} only
 */
function chosen(names, only) {
    const picked = names.filter((name) => only.includes(name));
    return picked.length > 0 ? picked : names;
}

/** @param {string[]} cells */
function printRow(cells) {
    console.log(`| ${cells.join(' | ')} |`);
}

function printSetting() {
    const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
    const versions = JSON.parse(manifest).devDependencies;
    console.log(`Node ${process.version} on ${cpus()[0].model}; jolt-physics ${versions['jolt-physics']} ` +
        `with SIMD; rapier3d-compat ${versions['@dimforge/rapier3d-compat']}`);
    console.log("Microseconds for one walker's tick (metres covered, falls)\n");
}

const { quick, only = [] } = readOptions();
const data = process.env.TREAD_DATA ?? '';
// Every engine's wasm is optimised as it loads, or compiler threads would count in someone's turn.
setFlagsFromString('--no-liftoff');
setFlagsFromString('--no-wasm-lazy-compilation');
const [Jolt] = await Promise.all([loadJoltWithSimd(), RAPIER.init(), init()]);
/** @type {Record<string, (level: Level) => Engine>} */
const PEERS = { jolt: (level) => makeJolt(Jolt, level), rapier: makeRapier };
const levels = data ? [...REAL_LEVELS, 'terrain'] : ['terrain'];
const known = [...levels, ...Object.keys(PEERS)];
const unknown = only.find((name) => !known.includes(name));
if (unknown !== undefined) refuse(`There is no '${unknown}'; there are ${known.join(', ')}`);
if (!data) console.error('The real levels are skipped: TREAD_DATA is not set');

const names = chosen(levels, only);
const peers = chosen(Object.keys(PEERS), only);
const makers = [makeTread, ...peers.map((peer) => PEERS[peer])];
const [walkers, ticks] = quick ? [32, 240] : [256, 1200];
const inputs = makeInputs(walkers, ticks);

// An untimed warm-up gets every engine's JavaScript optimised before the timing starts.
const warmUp = makeTerrain(100);
timeEngines(makers, warmUp, findSpawns(warmUp, 32), makeInputs(32, 1200));

printSetting();
printRow(['`walk`', 'tread', ...peers]);
console.log(`|---|${'---|'.repeat(makers.length)}`);
const means = makers.map(() => 1);
for (const name of names) {
    const level = name === 'terrain' ? makeTerrain(500) : await loadLevel(data, name);
    const results = timeEngines(makers, level, findSpawns(level, walkers), inputs);
    results.forEach(({ microseconds }, i) => (means[i] *= microseconds ** (1 / names.length)));
    printRow([name, ...results.map(({ microseconds, metres, falls }) =>
        `${microseconds.toFixed(2)} (${metres.toFixed(0)}, ${falls})`)]);
}
printRow(['Geometric mean', ...means.map((mean) => mean.toFixed(2))]);
printRow(['Tread is faster by', '', ...means.slice(1).map((mean) => `${(mean / means[0]).toFixed(1)}×`)]);
