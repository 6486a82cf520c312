// Moves each part's messages and tables out of tread.wasm, whose data wasm-split leaves whole. A part carries
// its data in a custom section, as runs of an address, a size and bytes, and its loader writes them to
// memory.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { customSection, DATA_SECTION, sectionsOf, segmentsOf } from './wasm-file.mjs';

/** @typedef {{ address: number, bytes: Buffer }} Piece */

/**
 * Returns each constant of a linked module, by its symbol's name.
 * @param {string} file
 * @param {string} map The linker's map of the file.
 */
export function readConstants(file, map) {
    const [constants] = segmentsOf(sectionsOf(readFileSync(file))[DATA_SECTION]);
    const rows = readFileSync(map, 'utf8').matchAll(/^ *(\w+) +\w+ +(\w+) +\S*lto\S*:\(\.rodata\.(.*)\)$/gm);
    return new Map([...rows].map(([, place, size, name]) => {
        const address = parseInt(place, 16);
        const start = address - constants.address;
        return [name, { address, bytes: constants.bytes.subarray(start, start + parseInt(size, 16)) }];
    }));
}

/**
 * Pieces that follow each other in memory need only one address.
 * @param {Piece[]} pieces
 */
function encode(pieces) {
    /** @type {Piece[]} */
    const runs = [];
    for (const { address, bytes } of pieces.toSorted((a, b) => a.address - b.address)) {
        const last = runs.at(-1);
        if (last && last.address + last.bytes.length === address)
            last.bytes = Buffer.concat([last.bytes, bytes]);
        else runs.push({ address, bytes });
    }
    return Buffer.concat(runs.flatMap(({ address, bytes }) => [
        Buffer.from(Uint32Array.of(address, bytes.length).buffer), bytes,
    ]));
}

/**
 * Sets pieces of a module's data to zero, which costs next to nothing once it is compressed.
 * @param {string} file
 * @param {Piece[]} pieces
 */
export function eraseData(file, pieces) {
    const module = readFileSync(file);
    for (const segment of segmentsOf(sectionsOf(module)[DATA_SECTION])) {
        for (const { address, bytes } of pieces) {
            const start = address - segment.address;
            segment.bytes.subarray(Math.max(start, 0), Math.max(start + bytes.length, 0)).fill(0);
        }
    }
    writeFileSync(file, module);
}

/**
 * @param {string} file
 * @param {Piece[]} pieces
 */
export function appendData(file, pieces) {
    appendFileSync(file, customSection('data', encode(pieces)));
}
