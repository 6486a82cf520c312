// Writes src/generated/ from what the C says of itself: node tools/generate.mjs BUILD_FOLDER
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
 * The lines that a program prints, each cut into words.
 * @param {string} program
 * @param {string} separator
 */
function rowsOf(program, separator) {
    const printed = execFileSync(process.execPath, ['--no-warnings', RUN_WASI, program]).toString();
    return printed.trim().split('\n').map((line) => line.split(separator));
}

/** @param {string} program */
function writeLayout(program) {
    /** @type {Record<string, string[]>} */
    const groups = {};
    for (const [group, name, value] of rowsOf(program, ' ')) {
        (groups[group] ??= []).push(`    ${camelCase(name)}: ${value},`);
    }
    write('layout.js', Object.entries(groups).flatMap(
        ([group, members]) => [`export const ${group} = {`, ...members, '};'],
    ));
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
writeLayout(join(folder, 'layout.wasm'));
writeTunings(join(folder, 'fields.wasm'));
writeExports(new WebAssembly.Module(readFileSync(join(folder, 'whole.wasm'))));
