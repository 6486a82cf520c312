// Splits the linked core into tread.wasm and one part for each controller other than the walker, so that
// a game downloads only what it uses: node tools/split.mjs WHOLE.wasm FOLDER
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PARTS = ['car', 'xr', 'hover'];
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
 * Returns the functions that only the given part can reach.
 * @param {string} part
 * @param {ReturnType<typeof readCalls>} calls
 */
function functionsOf(part, { callees, entries }) {
    /** @param {string} name */
    const isOwn = (name) => name.startsWith(`js_${part}_`);
    const shared = reachedFrom(entries.filter((name) => !isOwn(name)), callees);
    return [...reachedFrom(entries.filter(isOwn), callees)].filter((name) => !shared.has(name));
}

const [whole, folder] = process.argv.slice(2);
const calls = readCalls(whole);
const core = join(folder, 'tread.wasm');
const fileOf = (/** @type {string} */ part) => join(folder, `tread-${part}.wasm`);
// The names that the files share start with this hash, so a part from another build fails to load.
const build = createHash('sha256').update(readFileSync(whole)).digest('base64url').slice(0, 4);

copyFileSync(whole, core);
for (const [index, part] of PARTS.entries()) {
    binaryen('wasm-split', [
        core, '-g', '-o1', core, '-o2', fileOf(part), `--split-funcs=${functionsOf(part, calls)}`,
        '--import-namespace=tread', `--placeholder-namespace=${part}`, `--export-prefix=${build}${index}`,
    ]);
}
for (const file of [core, ...PARTS.map(fileOf)]) binaryen('wasm-opt', [file, '--strip-debug', '-o', file]);
