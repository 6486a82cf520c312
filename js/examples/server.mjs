// Serves the page, the package and three.js on loopback, and nothing else.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';

/** The folder that each URL prefix is served from. */
const FOLDERS = Object.entries({
    '/tread/': new URL('../dist/', import.meta.url),
    '/three/': new URL('../node_modules/three/', import.meta.url),
    '/': new URL('./page/', import.meta.url),
});

/** @type {Record<string, string>} */
const TYPES = {
    '.css': 'text/css',
    '.html': 'text/html; charset=utf-8',
    '.js': 'text/javascript',
    '.wasm': 'application/wasm',
};

/** @param {string} target */
async function find(target) {
    // Parsing resolves every "..", so the rest of the path stays inside its folder.
    const { pathname } = new URL(target, 'http://localhost');
    const path = pathname === '/' ? '/index.html' : pathname;
    const [start, folder] = FOLDERS.find(([prefix]) => path.startsWith(prefix)) ?? FOLDERS[2];
    const content = await readFile(new URL(`./${path.slice(start.length)}`, folder));
    return { content, type: TYPES[extname(path)] ?? 'application/octet-stream' };
}

/**
 * @param {number} port The port to listen on, or 0 for any free port.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export function serve(port) {
    const server = createServer((request, response) => {
        find(request.url ?? '/').then(
            ({ content, type }) => response.writeHead(200, { 'content-type': type }).end(content),
            () => response.writeHead(404).end('Not found'),
        );
    });
    return new Promise((resolve, reject) => {
        server.on('error', reject).listen(port, '127.0.0.1', () => {
            const address = /** @type {import('node:net').AddressInfo} */ (server.address());
            resolve({ url: `http://127.0.0.1:${address.port}/`, close: () => server.close() });
        });
    });
}
