// Splits the linked core into tread.wasm and its optional parts, so that a game downloads only what it
// uses: node tools/split.mjs BUILD_FOLDER
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PARTS } from '../src/core/parts.js';
import { appendData, eraseData, readConstants } from './data.mjs';
import { partOfExport, readOwners } from './symbols.mjs';

/** The conversions that glue/libc.c knows. */
const KNOWN_CONVERSIONS = /%(?:\.\*|\.\d+)?s|%zu|%\.0f/g;
/** A function with fewer expressions than this is tiny. */
const TINY = 40;
// The core is compiled with the first three features. The parts need the last to share the stack pointer.
const FEATURES = ['simd', 'sign-ext', 'nontrapping-float-to-int', 'mutable-globals'];

/**
 * Runs one of binaryen's programs, and returns its output.
 * @param {string} program
 * @param {string[]} options
 */
function binaryen(program, options) {
    const features = FEATURES.map((feature) => `--enable-${feature}`);
    return execFileSync(program, [...options, ...features], { encoding: 'utf8', maxBuffer: 1 << 28 });
}

/**
 * Returns a function that gives the part of an entry point. A tiny function that is called by address stays
 * in
 * the core, since the optimiser may have merged it with a twin.
 * @param {string} file
 * @param {ReturnType<typeof readOwners>} owners
 */
function partsOfEntries(file, owners) {
    const sizes = binaryen('wasm-opt', [file, '--quiet', '--nm']).matchAll(/(\S+) : (\d+)/g);
    const large = new Set([...sizes].filter(([, , size]) => Number(size) >= TINY).map(([, name]) => name));
    const parts = new Map(owners.filter(({ name }) => large.has(name)).map(({ name, part }) => [name, part]));
    return (/** @type {string} */ name) => partOfExport(name) ?? parts.get(name) ?? '';
}

/**
 * Returns each function's callees, and the entry points: functions that are exported or called by address.
 * @param {string} file
 */
function readCalls(file) {
    /** @type {Map<string, string[]>} */
    const callees = new Map();
    const entries = [];
    const graph = binaryen('wasm-opt', [file, '--quiet', '--print-call-graph']);
    for (const [, caller, callee] of graph.matchAll(/"(.+)" -> "(.+)"; \/\/ call/g)) {
        callees.set(caller, [...(callees.get(caller) ?? []), callee]);
    }
    for (const [, name] of graph.matchAll(/^ {2}"(.+)" \[.*(?:"gray"|rounded)/gm)) entries.push(name);
    return { callees, entries };
}

/**
 * @param {string[]} entries
 * @param {Map<string, string[]>} callees
 */
function reachedFrom(entries, callees) {
    const reached = new Set(entries);
    for (const name of reached) callees.get(name)?.forEach((callee) => reached.add(callee));
    return reached;
}

/**
 * Returns the functions that only the given part, and the parts that need it, can reach.
 * @param {string} part
 * @param {ReturnType<typeof readCalls>} calls
 * @param {(name: string) => string} partOf
 */
function functionsOf(part, { callees, entries }, partOf) {
    const users = Object.keys(PARTS).filter((other) => other === part || PARTS[other].needs.includes(part));
    const shared = reachedFrom(entries.filter((name) => !users.includes(partOf(name))), callees);
    const own = reachedFrom(entries.filter((name) => partOf(name) === part), callees);
    return [...own].filter((name) => !shared.has(name));
}

const folder = process.argv[2];
const whole = join(folder, 'whole.wasm');
const owners = readOwners(join(folder, 'linked.wasm.lto.o'));
const calls = readCalls(whole);
const partOf = partsOfEntries(whole, owners);
const core = join(folder, 'tread.wasm');
const fileOf = (/** @type {string} */ part) => join(folder, `tread-${part}.wasm`);
// The names that the files share start with this hash, so a part from another build fails to load.
const build = createHash('sha256').update(readFileSync(whole)).digest('base64url').slice(0, 4);

copyFileSync(whole, core);
for (const [index, part] of Object.keys(PARTS).entries()) {
    binaryen('wasm-split', [
        core, '-g', '-o1', core, '-o2', fileOf(part), `--split-funcs=${functionsOf(part, calls, partOf)}`,
        '--import-namespace=tread', `--placeholder-namespace=${part}`, `--export-prefix=${build}${index}`,
    ]);
}

// JavaScript has the tunings' descriptions already, so the core's are left out.
const rows = readFileSync(join(folder, 'tunings.txt'), 'utf8').split('\n');
const descriptions = new Set(rows.map((row) => `${row.split('\t')[6]}\0`));
const constants = readConstants(join(folder, 'linked.wasm'), join(folder, 'linked.map'));
const pieces = owners.flatMap(({ name, part, isData }) => {
    const piece = isData ? constants.get(name) : undefined;
    return piece ? [{ ...piece, name, part }] : [];
});
const isUnused = (/** @type {{ bytes: Buffer }} */ { bytes }) => descriptions.has(bytes.toString());
for (const { name, bytes } of pieces.filter(({ part }) => part === 'level')) {
    if (name.startsWith('.L.str') && bytes.toString().replace(KNOWN_CONVERSIONS, '').includes('%')) {
        throw new Error(`js/glue/libc.c cannot format "${bytes}"`);
    }
}
eraseData(core, pieces.filter((piece) => piece.part !== '' || isUnused(piece)));
for (const file of [core, ...Object.keys(PARTS).map(fileOf)]) {
    binaryen('wasm-opt', [file, '--strip-debug', '--strip-producers', '-o', file]);
}
// With the parts gone, more functions have one caller, and the erased data can be left out. The result
// compresses better if the names are stripped first. js/wasm.mk says why low memory is unused.
binaryen('wasm-opt', [core, '--low-memory-unused', '-Oz', '--converge', '-o', core]);
for (const part of Object.keys(PARTS)) {
    appendData(fileOf(part), pieces.filter((piece) => piece.part === part && !isUnused(piece)));
}
