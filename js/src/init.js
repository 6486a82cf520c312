import { setInstance, core } from './core.js';
import { TreadError } from './errors.js';

/** @typedef {string | URL | BufferSource | WebAssembly.Module} WasmSource */

/** A part is a controller whose code is in a separate file. This table gives each part's class name. */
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

/** Returns the functions that the core calls in place of a part's, until that part is loaded. */
function placeholderImports() {
    return Object.fromEntries(Object.entries(PARTS).map(([part, name]) => {
        const refuse = () => {
            throw new TreadError('notLoaded', `${name} is not loaded: await ${name}.init() first`);
        };
        return [part, new Proxy({}, { get: () => refuse })];
    }));
}

/**
 * @param {string} file
 * @param {() => Promise<unknown>} load Runs again only if its last run failed.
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
 * Loads the world, the walker and the cameras. Await this before making anything. After one call has
 * succeeded, later calls do nothing.
 * @param {WasmSource} [source] The default is the `tread.wasm` beside this module.
 */
export function init(source = new URL('./tread.wasm', import.meta.url)) {
    return once('tread.wasm', async () => {
        setInstance(await WebAssembly.instantiate(await compile(source), placeholderImports()));
    });
}

/**
 * Loads a part. Instantiating the part puts its functions into the core's function table.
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
