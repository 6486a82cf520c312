// Times the `walk` workload in Tread, Jolt and Rapier, and prints a Markdown table.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import RAPIER from '@dimforge/rapier3d-compat';
import loadJoltWithSimd from 'jolt-physics/wasm-compat-multithread';
import { init } from 'tread';
import { makeJolt } from './engine-jolt.mjs';
import { makeRapier } from './engine-rapier.mjs';
import { makeTread } from './engine-tread.mjs';
import { loadLevel, makeTerrain, REAL_LEVELS } from './levels.mjs';
import { race } from './race.mjs';
import { findSpawns, makeInputs } from './workload.mjs';

/** @import { Engine, Level } from './workload.mjs' */

const USAGE = `Usage: node bench/walk.mjs [--quick] [--only LEVEL]...

  --quick       32 walkers for 240 ticks, in place of 256 for 1,200
  --only LEVEL  Only this level; repeats. The real ones are found through TREAD_DATA`;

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
 * @param {string[] | undefined} only
 * @param {string} data
 */
function chooseLevels(only, data) {
    const known = data ? [...REAL_LEVELS, 'terrain'] : ['terrain'];
    const unknown = only?.find((name) => !known.includes(name));
    if (unknown !== undefined) refuse(`There is no level '${unknown}'; there are ${known.join(', ')}`);
    if (!data && !only) console.error('The real levels are skipped: TREAD_DATA is not set');
    return only ?? known;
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

const { quick, only } = readOptions();
const data = process.env.TREAD_DATA ?? '';
const names = chooseLevels(only, data);
const [Jolt] = await Promise.all([loadJoltWithSimd(), RAPIER.init(), init()]);
/** @type {((level: Level) => Engine)[]} */
const makers = [makeTread, (level) => makeJolt(Jolt, level), makeRapier];
const inputs = quick ? makeInputs(32, 240) : makeInputs(256, 1200);

// Untimed, so that every engine's code is optimised before it counts.
const practice = makeTerrain(100);
race(makers, practice, findSpawns(practice, 32), makeInputs(32, quick ? 240 : 1200));

printSetting();
printRow(['`walk`', 'Tread', 'Jolt', 'Rapier']);
console.log('|---|---|---|---|');
const means = makers.map(() => 1);
for (const name of names) {
    const level = name === 'terrain' ? makeTerrain(500) : await loadLevel(data, name);
    const results = race(makers, level, findSpawns(level, inputs[0].length), inputs);
    results.forEach(({ microseconds }, i) => (means[i] *= microseconds ** (1 / names.length)));
    printRow([name, ...results.map(({ microseconds, metres, falls }) =>
        `${microseconds.toFixed(2)} (${metres.toFixed(0)}, ${falls})`)]);
}
printRow(['Geometric mean', ...means.map((mean) => mean.toFixed(2))]);
printRow(['Tread is faster by', '', ...means.slice(1).map((mean) => `${(mean / means[0]).toFixed(1)}×`)]);
