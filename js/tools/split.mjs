// Cuts the linked core into tread.wasm and a file for each controller other than the walker, so that a
// game downloads only what it uses: node tools/split.mjs WHOLE.wasm FOLDER
import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { binaryen } from './binaryen.mjs';
import { shrink } from './shrink.mjs';

const PARTS = ['car', 'xr', 'hover'];

/**
 * Each function's callees, and the functions that are called from outside or by address.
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
 * The functions that only this part calls.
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
// The names that the files share start with this, so a part from another build fails to load.
const build = createHash('sha256').update(readFileSync(whole)).digest('base64url').slice(0, 4);

copyFileSync(whole, core);
for (const [index, part] of PARTS.entries()) {
    binaryen('wasm-split', [
        core, '-g', '-o1', core, '-o2', fileOf(part), `--split-funcs=${functionsOf(part, calls)}`,
        '--import-namespace=tread', `--placeholder-namespace=${part}`, `--export-prefix=${build}${index}`,
    ]);
}
[core, ...PARTS.map(fileOf)].forEach(shrink);
