// The WebAssembly instance, and views of its memory. An address is in bytes, so a double is at
// f64[address >> 3].
import { TreadError } from './errors.js';
import { CODE, CODE_NAMES, IO, STATUS } from '../generated/layout.js';

/** @typedef {import('../generated/exports.js').Exports} Exports */

/** @type {Exports} */
export let core;
/** @type {WebAssembly.Memory} */
let memory;

/** The address of the glue's Io struct, which carries each call's arguments and results. */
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

/** @param {number} start The address of a C string. */
export function readText(start) {
    return new TextDecoder().decode(u8.subarray(start, u8.indexOf(0, start)));
}

/** Returns the message of the last call that failed. */
export function lastMessage() {
    return readText(u32[(io + IO.status + STATUS.message) >> 2]);
}

/**
 * The message gets JavaScript's spelling of each field.
 * @param {number} code
 */
function failure(code) {
    const item = code === CODE.badGeometry ? ` (at item ${u32[(io + IO.status + STATUS.item) >> 2]})` : '';
    const message = lastMessage().replace(/(?<!\btread\w*)_([a-z])/g, (_, letter) => letter.toUpperCase());
    return new TreadError(/** @type {import('./errors.js').ErrorCode} */ (CODE_NAMES[code]), message + item);
}

/**
 * Throws the core's message if a call failed.
 * @param {number} code
 */
export function check(code) {
    renewViews();
    if (code !== 0) throw failure(code);
}
