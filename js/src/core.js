// The WebAssembly instance, and views of its memory. An address is in bytes, so a double is at
// f64[address >> 3].
import { namesOf } from './checks.js';
import { TreadError } from './errors.js';
import { CODES, IO } from './generated/layout.js';

/** @typedef {import('./generated/exports.js').Exports} Exports */

const CODE_NAMES = namesOf(CODES);

/** @type {Exports} */
export let core;
/** @type {WebAssembly.Memory} */
let memory;

/** The address of the glue's Exchange struct, which carries each call's arguments and results. */
export let io = 0;

/** @type {Uint8Array} */
export let u8;
/** @type {Uint32Array} */
export let u32;
/** @type {Float64Array} */
export let f64;

function makeViews() {
    u8 = new Uint8Array(memory.buffer);
    u32 = new Uint32Array(memory.buffer);
    f64 = new Float64Array(memory.buffer);
}

/** @param {WebAssembly.Instance} instance */
export function setInstance(instance) {
    core = /** @type {Exports} */ (instance.exports);
    memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    core._initialize();
    io = core.exchange();
    makeViews();
}

export function checkLoaded() {
    if (io === 0) throw new TreadError('notLoaded', 'Tread is not loaded: await init() first');
}

/** Call this after anything that may allocate, because growing the memory empties its old views. */
export function renewViews() {
    if (u8.length === 0) makeViews();
}

/** @param {number} pointer The address of a `const char *`. */
function readText(pointer) {
    const start = u32[pointer >> 2];
    return new TextDecoder().decode(u8.subarray(start, u8.indexOf(0, start)));
}

/** @param {number} code */
function failure(code) {
    const item = code === CODES.badGeometry ? ` (at item ${u32[(io + IO.item) >> 2]})` : '';
    return new TreadError(CODE_NAMES[code], readText(io + IO.message) + item);
}

/**
 * Throws the core's message if a call failed.
 * @param {number} code
 */
export function check(code) {
    renewViews();
    if (code !== 0) throw failure(code);
}
