// Writes src/generated/ from the C headers and the build's files: node tools/generate.mjs BUILD_FOLDER
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { camelCase, readHeaders, tableName } from './headers.mjs';
import { inputClass } from './inputs.mjs';
import { recordClass, stateClass } from './outputs.mjs';

const UNIT_OF_SWITCHES = '(off or on)';
const FOLDER = new URL('../src/generated/', import.meta.url);
const BUILD = process.argv[2];

/** The members that `Controller` gives, and those that only a controller of one's own would need. */
const NOT_IN_CONTROLLERS = [
    'position', 'height', 'ground', 'volumes', 'events', 'motion', 'filter', 'id', 'frame', 'heading', 'ride',
    'wantedSpeed', 'mass', 'standsOnCharacters', 'up', 'origin', 'head', 'halts', 'vignette',
];
const controller = (/** @type {string} */ types, /** @type {string[]} */ ...writable) => (
    { base: `Controller<${types}>`, hidden: NOT_IN_CONTROLLERS, writable });

/** @type {Record<string, import('./outputs.mjs').State>} */
const STATES = {
    TreadWalker: controller('WalkerTuning, WalkerCommand'),
    TreadHover: controller('HoverTuning, WalkerCommand'),
    TreadCar: controller('CarTuning, CarCommand'),
    TreadXr: { ...controller('XrTuning, XrCommand'), hidden: [...NOT_IN_CONTROLLERS, 'lift'] },
    TreadPilot: { base: 'Bot', hidden: ['seed', 'hasLooped'], writable: ['keepsLook', 'stopDistance'] },
    TreadDriver: { base: 'Bot', writable: ['daring', 'topSpeed', 'lane', 'seed'] },
    TreadCorrection: { base: 'Attachment', writable: ['rate', 'largest'] },
    TreadRemote: { base: 'Attachment', writable: ['delay'] },
    TreadFigure: { base: 'Attachment', hidden: ['pose'] },
};
const RECORDS = ['Hit', 'Ledge', 'Contact', 'Visit', 'Report', 'CarView', 'XrView', 'XrArc'];
const COMMANDS = {
    TreadWalkerCommand: 'walker_command',
    TreadCarCommand: 'car_command',
    TreadXrCommand: 'xr_command',
};
const INPUTS = ['TreadDrive', 'TreadRope', 'TreadWaypoint'];

/** The modules from which generated code takes each name. A name after `type` is only a type. */
const IMPORTS = {
    '../core/block.js': ['type Block'],
    '../core/checks.js': ['checkBits', 'checkNumber', 'constantOf'],
    '../core/core.js': ['f64', 'u32', 'u8'],
    '../core/encodable.js': ['Encodable'],
    '../core/reused-list.js': ['ReusedList'],
    '../core/stored.js': ['Stored', 'setHeld'],
    '../core/vectors.js': [
        'Quat',
        'ReadOnlyVector',
        'Vec3',
        'copyVector',
        'readDoubles',
        'readPose',
        'readVector',
        'storeVector',
        'type Quaternion',
        'type Vector',
    ],
    '../core/writable.js': ['writable'],
    '../controllers/controller.js': ['Controller'],
    '../controllers/xr-part.js': ['XrPart'],
    '../pilots/bot.js': ['Bot'],
    '../view/attachment.js': ['Attachment'],
    '../world/body.js': ['type Body'],
    '../world/world.js': ['type World'],
};

/**
 * Writes a module, with an import for each name that its code uses.
 * @param {string} name
 * @param {string[]} lines
 * @param {Record<string, string[]>} [imports]
 */
function write(name, lines, imports = {}) {
    const text = lines.join('\n');
    const code = text.replace(/\/\*\* .*/g, (comment) => comment.match(/@\w+ \{.*\}/)?.[0] ?? '');
    const heads = Object.entries(imports).flatMap(([path, names]) => names
        .filter((each) => new RegExp(`\\b${each.replace('type ', '')}\\b`).test(code))
        .map((each) => (each.startsWith('type ')
            ? `/** @import { ${each.slice(5)} } from '${path}' */` : `import { ${each} } from '${path}';`)));
    const file = new URL(name, FOLDER);
    mkdirSync(new URL('.', file), { recursive: true });
    writeFileSync(file, ['// Generated from the C sources.', ...heads, text, ''].join('\n'));
}

/**
 * Writes a table for each enum and each struct that the hand-written code names.
 * @param {import('./headers.mjs').Headers} headers
 */
function writeLayout({ structs, enums }) {
    const source = new URL('..', FOLDER);
    const code = readdirSync(source, { recursive: true, encoding: 'utf8' })
        .filter((path) => path.endsWith('.js'))
        .map((path) => readFileSync(new URL(path, source), 'utf8'))
        .join();
    const isUsed = (/** @type {string} */ line) =>
        new RegExp(`\\b${/const (\w+)/.exec(line)?.[1]}\\b`).test(code);
    const lines = [...enums].flatMap(([type, values]) => {
        const names = Object.entries(values).filter(([name]) => name !== 'no');
        const byValue = Object.fromEntries(names.map(([name, value]) => [value, name]));
        return [
            `export const ${tableName(type)} = ${JSON.stringify(Object.fromEntries(names))};`,
            `/** @type {Record<number, keyof typeof ${tableName(type)}>} */\n`
                + `export const ${tableName(type)}_NAMES = ${JSON.stringify(byValue)};`,
        ];
    });
    const tables = [...structs].map(([type, { size, members }]) => {
        const offsets = Object.fromEntries(members.map(({ name, offset }) => [name, offset]));
        return `export const ${tableName(type)} = ${JSON.stringify({ sizeOf: size, ...offsets })};`;
    });
    const buttons = structs.get('TreadWalkerCommand')?.members.filter(({ type }) => type === 'TreadButton');
    const buttonNames = JSON.stringify(buttons?.map(({ name }) => name));
    write('layout.js', [
        ...lines,
        ...tables.filter(isUsed),
        `export const WALKER_BUTTONS = /** @type {const} */ (${buttonNames});`,
        `export const ENCODED_BYTES = ${structs.get('Io')?.members.at(-1)?.length};`,
    ]);
}

/** @param {import('./headers.mjs').Headers} headers */
function writeClasses(headers) {
    const tables = [...headers.enums.keys()].map(tableName);
    const imports = { ...IMPORTS, './layout.js': [...tables, ...tables.map((name) => `${name}_NAMES`)] };
    const needed = new Set(RECORDS.map((name) => `Tread${name}`));
    const states = Object.entries(STATES).flatMap(([type, state]) =>
        stateClass(headers, type, state, needed),
    );
    const records = [];
    for (const type of needed) records.push(...recordClass(headers, type, needed));
    write('records.js', records, imports);
    write('states.js', states, {
        ...imports,
        './records.js': [...needed].map((type) => type.replace('Tread', '')),
        './commands.js': Object.keys(COMMANDS).map((type) => type.replace('Tread', 'type ')),
        './tunings.js': ['Walker', 'Hover', 'Car', 'Xr'].map((name) => `type ${name}Tuning`),
    });
    write('commands.js', [
        ...INPUTS.flatMap((type) => inputClass(headers, type)),
        ...Object.entries(COMMANDS).flatMap(([type, format]) => inputClass(headers, type, format)),
    ], imports);
}

function writeExports() {
    const module = new WebAssembly.Module(readFileSync(join(BUILD, 'whole.wasm')));
    const functions = WebAssembly.Module.exports(module).filter(({ kind }) => kind === 'function');
    write('exports.js', [
        '/**',
        ' * @typedef {object} Exports',
        ...functions.map(({ name }) => ` * @property {(...values: number[]) => number} ${name}`),
        ' */',
        'export {};',
    ]);
}

/** Writes each WebAssembly file as a module too, for the bundlers that leave such files behind. */
function writeEmbedded() {
    for (const file of readdirSync(BUILD).filter((name) => /^tread.*\.wasm$/.test(name))) {
        const text = readFileSync(join(BUILD, file)).toString('base64');
        write(`embedded/${file.replace('.wasm', '.js')}`, [
            `/** @type {string} */\nexport const BASE64 = '${text}';`,
        ]);
    }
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

/** A preset holds only the values that differ from the first preset, which is the default. */
function writeTunings() {
    /** @type {Record<string, ReturnType<typeof fieldOf>[]>} */
    const tunings = {};
    /** @type {Record<string, Record<string, Record<string, number | boolean>>>} */
    const presets = {};
    for (const line of readFileSync(join(BUILD, 'tunings.txt'), 'utf8').trim().split('\n')) {
        const row = line.split('\t');
        const field = fieldOf(row);
        const values = row.slice(7).map((cell) => cell.split('='));
        (tunings[row[0]] ??= []).push(field);
        for (const [preset, value] of values) {
            const changes = (presets[preset] ??= {})[row[0]] ??= {};
            if (value !== values[0][1])
                changes[field.name] = field.type === 'boolean' ? value !== '0' : +value;
        }
    }
    const sections = Object.keys(tunings).map(
        (name) => `${name}: Partial<${name[0].toUpperCase()}${name.slice(1)}Tuning>`,
    );
    write('tunings.js', [
        ...Object.entries(tunings).flatMap(typeOf),
        `/** @typedef {'${Object.keys(presets).join("' | '")}'} Preset */`,
        "/** @type {Record<string, (import('../core/tuning.js').TuningField & { offset: number })[]>} */",
        `export const FIELDS = ${JSON.stringify(tunings)};`,
        "/** The changes that each preset makes to each default tuning.",
        ` * @type {Readonly<Record<Preset, Readonly<{ ${sections.join(', ')} }>>>} */`,
        `export const PRESETS = ${JSON.stringify(presets)};`,
    ]);
}

const headers = readHeaders(join(BUILD, 'headers.json'));
writeClasses(headers);
writeLayout(headers);
writeTunings();
writeExports();
writeEmbedded();
