// Writes src/generated/ from what the C says of itself: node tools/generate.mjs LAYOUT.wasm CORE.wasm
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const SECTIONS = /** @type {const} */ (['walker', 'hover', 'car', 'xr', 'camera']);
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

/** @param {string} program */
function writeLayout(program) {
    const printed = execFileSync(process.execPath, ['--no-warnings', RUN_WASI, program]).toString();
    /** @type {Record<string, string[]>} */
    const groups = {};
    for (const [group, name, value] of printed.trim().split('\n').map((line) => line.split(' '))) {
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

/**
 * This runs the package's own reader of field tables, which needs the layout first.
 * @param {WebAssembly.Module} module
 */
async function writeTunings(module) {
    const { init } = await import('../src/init.js');
    const { fieldsOf } = await import('../src/tuning.js');
    await init(module);
    const types = SECTIONS.flatMap((section) => [
        '/**',
        ` * @typedef {object} ${section[0].toUpperCase()}${section.slice(1)}Tuning`,
        ...fieldsOf(section).map(({ type, name, description, min, max, unit }) => {
            const range = type === 'number' ? ` From ${min} to ${max} ${unit}.` : '';
            return ` * @property {${type}} ${name} ${description}.${range}`;
        }),
        ' */',
    ]);
    write('tunings.js', [...types, 'export {};']);
}

const [layoutProgram, coreFile] = process.argv.slice(2);
const module = new WebAssembly.Module(readFileSync(coreFile));
writeLayout(layoutProgram);
writeExports(module);
await writeTunings(module);
