import { adopt } from './core.js';
import { TreadError } from './errors.js';

/** @typedef {string | URL | BufferSource | WebAssembly.Module} WasmSource */

/** @type {Promise<void> | undefined} */
let loading;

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

/**
 * Loads the WebAssembly. Await it before making anything. Once it has worked, it does nothing.
 * @param {WasmSource} [source] By default, the `tread.wasm` beside this module.
 * @returns {Promise<void>}
 */
export function init(source = new URL('./tread.wasm', import.meta.url)) {
    loading ??= compile(source)
        .then((module) => WebAssembly.instantiate(module))
        .then(adopt)
        .catch((cause) => {
            loading = undefined;
            const message = `tread.wasm could not be loaded: ${cause.message}`;
            throw new TreadError('notLoaded', message, { cause });
        });
    return loading;
}
