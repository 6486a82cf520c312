import { adopt, core } from './core.js';
import { TreadError } from './errors.js';

/** @typedef {string | URL | BufferSource | WebAssembly.Module} WasmSource */

/** The controllers whose code is in a file of its own, with their classes. */
const PARTS = { car: 'Car', xr: 'XrRig', hover: 'Hover' };

/** @type {Map<string, Promise<void>>} */
const loads = new Map();

/** @param {string | URL} url */
async function download(url) {
    if (String(url).startsWith('file:') && globalThis.process !== undefined) {
        // Not an import, which a bundler would try to follow.
        return process.getBuiltinModule('node:fs').readFileSync(new URL(url));
    }
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} gave HTTP status ${response.status}`);
    return response.arrayBuffer();
}

/** @param {WasmSource} source */
async function compile(source) {
    if (source instanceof WebAssembly.Module) return source;
    const isUrl = typeof source === 'string' || source instanceof URL;
    return WebAssembly.compile(isUrl ? await download(source) : source);
}

/** What the core calls in place of each part's functions, until that part is loaded. */
function standIns() {
    return Object.fromEntries(Object.entries(PARTS).map(([part, name]) => {
        const refuse = () => {
            throw new TreadError('notLoaded', `${name} is not loaded: await ${name}.init() first`);
        };
        return [part, new Proxy({}, { get: () => refuse })];
    }));
}

/**
 * @param {string} file
 * @param {() => Promise<unknown>} load It runs again only if it failed.
 * @returns {Promise<void>}
 */
function once(file, load) {
    const loading = loads.get(file) ?? load().then(() => {}, (cause) => {
        loads.delete(file);
        throw new TreadError('notLoaded', `${file} could not be loaded: ${cause.message}`, { cause });
    });
    loads.set(file, loading);
    return loading;
}

/**
 * Loads the world, the walker and the cameras. Await it before making anything. Once it has worked,
 * it does nothing.
 * @param {WasmSource} [source] By default, the `tread.wasm` beside this module.
 */
export function init(source = new URL('./tread.wasm', import.meta.url)) {
    return once('tread.wasm', async () => {
        adopt(await WebAssembly.instantiate(await compile(source), standIns()));
    });
}

/**
 * A part puts its functions into the core's table as it starts.
 * @param {keyof typeof PARTS} part
 * @param {WasmSource} source
 */
export function initPart(part, source) {
    return once(`tread-${part}.wasm`, async () => {
        const module = await compile(source);
        await init();
        await WebAssembly.instantiate(module, { tread: core });
    });
}
