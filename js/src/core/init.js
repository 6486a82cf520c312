// Loads the core and its parts.
import { checkArguments } from './checks.js';
import { core, renewViews, setInstance, u8 } from './core.js';
import { TreadError } from './errors.js';
import { PARTS } from './parts.js';

/** @typedef {string | URL | BufferSource | WebAssembly.Module} WasmSource */

/**
 * The two places where a file may be. Bundlers find both only if their paths are written out in full.
 * @typedef {object} Places
 * @property {() => URL} file
 * @property {() => Promise<{ BASE64: string }>} embedded The same bytes, in a module of JavaScript.
 */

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
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== '\0asm') {
        throw new Error(`${url} gave ${response.headers.get('content-type')}, and not WebAssembly`);
    }
    return bytes;
}

/**
 * Some bundlers, and the development servers of Vite 6 and 7, move a package's JavaScript and leave its
 * other files behind. The embedded copy goes wherever the JavaScript does, but is a larger download.
 * @param {Places} places
 */
async function find({ file, embedded }) {
    try {
        return await download(file());
    } catch (missing) {
        const { BASE64 } = await embedded().catch(() => Promise.reject(missing));
        return Uint8Array.from(atob(BASE64), (letter) => letter.charCodeAt(0));
    }
}

/**
 * @param {WasmSource | undefined} source
 * @param {Places} places
 */
async function compile(source, places) {
    if (source instanceof WebAssembly.Module) return source;
    const isUrl = typeof source === 'string' || source instanceof URL;
    return WebAssembly.compile(isUrl ? await download(source) : (source ?? await find(places)));
}

/** Returns the functions that the core calls in place of a part's, until that part is loaded. */
function placeholderImports() {
    return Object.fromEntries(Object.entries(PARTS).map(([part, { loader }]) => {
        const refuse = () => {
            throw new TreadError('notLoaded', `tread-${part}.wasm is not loaded: await ${loader}() first`);
        };
        return [part, new Proxy({}, { get: () => refuse })];
    }));
}

/**
 * @param {string} file
 * @param {string} call A call that gives the file's URL, for the error message.
 * @param {() => Promise<unknown>} load Runs again only if its last run failed.
 * @returns {Promise<void>}
 */
function once(file, call, load) {
    const loading = loads.get(file) ?? load().then(() => {}, (cause) => {
        loads.delete(file);
        if (cause instanceof TreadError) throw cause;
        const advice = `Serve 'tread/${file}' and call ${call}. In Vite: import url from 'tread/${file}?url'`;
        throw new TreadError('notLoaded', `${file} could not be loaded: ${cause.message}. ${advice}`, {
            cause,
        });
    });
    loads.set(file, loading);
    return loading;
}

/** @param {WasmSource} [source] */
function initCore(source) {
    return once('tread.wasm', 'init(url)', async () => {
        const module = await compile(source, {
            file: () => new URL('../tread.wasm', import.meta.url),
            embedded: () => import('../generated/embedded/tread.js'),
        });
        setInstance(await WebAssembly.instantiate(module, placeholderImports()));
    });
}

/**
 * @param {ArrayBuffer} runs A part's messages and tables: an address, a size and that many bytes, repeated.
 */
function writeData(runs) {
    const words = new DataView(runs);
    for (let at = 0, size; at < runs.byteLength; at += 8 + size) {
        size = words.getUint32(at + 4, true);
        u8.set(new Uint8Array(runs, at + 8, size), words.getUint32(at, true));
    }
}

/**
 * Instantiating a part puts its functions into the core's function table.
 * @param {string} part
 * @param {WasmSource | undefined} source
 * @param {Places} places
 * @param {() => Promise<unknown>} [needed] Loads what the part needs. The default is `init`.
 */
export function initPart(part, source, places, needed = init) {
    const call = part === 'level' ? 'init(coreUrl, url)' : `${PARTS[part].loader}(url)`;
    return once(`tread-${part}.wasm`, call, async () => {
        // The wait lets a call of `init` with a source of its own, made just after this one, come first.
        const [module] = await Promise.all([compile(source, places), Promise.resolve().then(() => needed())]);
        await WebAssembly.instantiate(module, { tread: core });
        renewViews();
        for (const section of WebAssembly.Module.customSections(module, 'data')) writeData(section);
    });
}

/** A host that must be given each file, such as a worker that may not compile, can do without levels. */
const levels = { areWanted: true, areOptional: false };

/**
 * Loads the world, the walker and the cameras. Await this before making anything. After one call has
 * succeeded, later calls do nothing.
 * @param {WasmSource} [source] The default is the package's `tread.wasm`.
 * @param {WasmSource | null} [levelSource] The default is the package's `tread-level.wasm`, which only
 *     `world.addLevel` needs. Pass null to do without it.
 * @returns {Promise<void>}
 */
export async function init(source, levelSource) {
    checkArguments(arguments.length, 2, 'init');
    const loading = initCore(source);
    if (source !== undefined || levelSource !== undefined) {
        Object.assign(levels, { areWanted: levelSource !== null, areOptional: levelSource === undefined });
    }
    if (!levels.areWanted) return loading;
    const reading = initPart('level', levelSource ?? undefined, {
        file: () => new URL('../tread-level.wasm', import.meta.url),
        embedded: () => import('../generated/embedded/tread-level.js'),
    }, () => loading);
    await Promise.all([loading, levels.areOptional ? reading.catch(() => {}) : reading]);
}
