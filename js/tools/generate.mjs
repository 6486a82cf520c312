// Writes src/generated/ from the output of js/glue/layout.c and fields.c:
// node tools/generate.mjs BUILD_FOLDER
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const UNIT_OF_SWITCHES = '(off or on)';
const RUN_WASI = fileURLToPath(new URL('../../tests/portable/wasi.mjs', import.meta.url));
const FOLDER = new URL('../src/generated/', import.meta.url);

/**
 * @param {string} name
 * @param {string[]} lines
 */
function write(name, lines) {
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(new URL(name, FOLDER), ['// Generated from the C sources.', ...lines, ''].join('\n'));
}

/** @param {string} word */
function camelCase(word) {
    return word.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

/**
 * Runs a WASI program, and returns each line of its output as an array of cells.
 * @param {string} program
 * @param {string} separator
 */
function rowsOf(program, separator) {
    const printed = execFileSync(process.execPath, ['--no-warnings', RUN_WASI, program]).toString();
    return printed.trim().split('\n').map((line) => line.split(separator));
}

/** @param {string[][]} rows */
function writeLayout(rows) {
    /** @type {Record<string, string[]>} */
    const groups = {};
    for (const [group, name, value] of rows) {
        (groups[group] ??= []).push(`    ${camelCase(name)}: ${value},`);
    }
    write('layout.js', Object.entries(groups).flatMap(
        ([group, members]) => [`export const ${group} = {`, ...members, '};'],
    ));
}

/**
 * The accessors are written as source code, so that they appear in the package's types.
 * @param {string[][]} rows
 */
function writeWalkerButtons(rows) {
    const buttons = rows.filter(([group]) => group === 'WALKER_BUTTONS');
    write('walker-buttons.js', [
        "import { isHeld, setHeld } from '../button.js';",
        "import { Encodable } from '../encodable.js';",
        'export class WalkerButtons extends Encodable {',
        ...buttons.flatMap(([, name, offset]) => [
            `    get ${camelCase(name)}() { return isHeld(this._address + ${offset}); }`,
            `    set ${camelCase(name)}(held) { setHeld(this._address + ${offset}, held); }`,
        ]),
        '}',
    ]);
}

/** @param {WebAssembly.Module} module */
function writeExports(module) {
    const functions = WebAssembly.Module.exports(module).filter(({ kind }) => kind === 'function');
    write('exports.js', [
        '/**',
        ' * @typedef {object} Exports',
        ...functions.map(({ name }) => ` * @property {(...values: number[]) => number} ${name}`),
        ' */',
        'export {};',
    ]);
}

/** @param {string[]} row */
function fieldOf([, name, offset, min, max, unit, description]) {
    const type = unit === UNIT_OF_SWITCHES ? 'boolean' : 'number';
    return { name: camelCase(name), type, unit, description, min: +min, max: +max, offset: +offset };
}

/** @param {[string, ReturnType<typeof fieldOf>[]]} tuning */
function typeOf([section, fields]) {
    const properties = fields.map(({ type, name, description, min, max, unit }) => {
        const range = type === 'number' ? ` From ${min} to ${max} ${unit}.` : '';
        return ` * @property {${type}} ${name} ${description}.${range}`;
    });
    const title = `${section[0].toUpperCase()}${section.slice(1)}Tuning`;
    return ['/**', ` * @typedef {object} ${title}`, ...properties, ' */'];
}

/** @param {string} program */
function writeTunings(program) {
    /** @type {Record<string, ReturnType<typeof fieldOf>[]>} */
    const tunings = {};
    for (const row of rowsOf(program, '\t')) (tunings[row[0]] ??= []).push(fieldOf(row));
    write('tunings.js', [
        ...Object.entries(tunings).flatMap(typeOf),
        "/** @type {Record<string, (import('../tuning.js').TuningField & { offset: number })[]>} */",
        `export const FIELDS = ${JSON.stringify(tunings)};`,
    ]);
}

const folder = process.argv[2];
const layout = rowsOf(join(folder, 'layout.wasm'), ' ');
writeLayout(layout);
writeWalkerButtons(layout);
writeTunings(join(folder, 'fields.wasm'));
writeExports(new WebAssembly.Module(readFileSync(join(folder, 'whole.wasm'))));
