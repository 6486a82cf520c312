// Finds which part each function and each piece of data belongs to, from the relocations in the
// object file of link-time optimisation. Their format is in Linking.md of WebAssembly's tool conventions.
import { readFileSync } from 'node:fs';
import { PARTS } from '../src/core/parts.js';
import { CODE_SECTION, Cursor, DATA_SECTION, sectionsOf, segmentsOf } from './wasm-file.mjs';

/**
 * A function or a piece of data. `start` and `end` are its place in its section.
 * @typedef {object} Definition
 * @property {string} name
 * @property {number} start
 * @property {number} end
 * @property {Set<Definition>} uses
 * @property {boolean} isData
 * @property {boolean} isLocal Whether nothing outside the object file can use it.
 */

const SYMBOL_TABLE = 8;
const [FUNCTION, DATA, SECTION] = [0, 1, 3];
const [LOCAL, UNDEFINED, EXPLICIT_NAME] = [0x02, 0x10, 0x40];
const TYPE_RELOCATION = 6;
const RELOCATIONS_WITH_ADDENDS = [3, 4, 5, 8, 9, 11];

/**
 * Returns the part whose name starts that of one of the glue's functions.
 * @param {string} name
 */
export function partOfExport(name) {
    return Object.keys(PARTS).find((part) => name.startsWith(`js_${part}_`));
}

/**
 * Returns the symbol table, with undefined for each symbol that is no function and no data.
 * @param {Record<string, Cursor>} sections
 */
function readSymbols({ linking, [CODE_SECTION]: code, [DATA_SECTION]: data }) {
    const segments = segmentsOf(data);
    const bodies = code.list(() => ({ size: code.chunk().length, end: code.at }));
    linking.number(); // The version.
    while (linking.number() !== SYMBOL_TABLE) linking.chunk();
    const table = new Cursor(linking.chunk());
    const symbols = table.list(() => {
        const [kind, flags] = [table.number(), table.number()];
        const isDefined = !(flags & UNDEFINED);
        const index = kind === DATA ? 0 : table.number();
        const hasName = kind === DATA || (kind !== SECTION && (isDefined || flags & EXPLICIT_NAME));
        const name = hasName ? table.chunk().toString() : '';
        const place = kind === DATA && isDefined ? [table.number(), table.number(), table.number()] : [];
        return { kind, flags, isDefined, index, name, place };
    });
    const importCount = symbols.filter(({ kind, isDefined }) => kind === FUNCTION && !isDefined).length;
    return symbols.map(({ kind, flags, isDefined, index, name, place: [segment, offset, length] }) => {
        if (!isDefined || kind > DATA) return undefined;
        const isData = kind === DATA;
        const { size, end } = isData
            ? { size: length, end: segments[segment].start + offset + length }
            : bodies[index - importCount];
        return { name, start: end - size, end, uses: new Set(), isData, isLocal: (flags & LOCAL) !== 0 };
    });
}

/**
 * @param {Cursor} section
 * @param {Definition[]} users The definitions in the section that the relocations are for.
 * @param {(Definition | undefined)[]} symbols
 */
function readUses(section, users, symbols) {
    section.number(); // The index of the section.
    section.list(() => {
        const [type, offset, used] = [section.number(), section.number(), symbols[section.number()]];
        if (RELOCATIONS_WITH_ADDENDS.includes(type)) section.number();
        const user = users.find(({ start, end }) => start <= offset && offset < end);
        if (used && type !== TYPE_RELOCATION) user?.uses.add(used);
    });
}

/**
 * Returns the parts' definitions, and the core's under the name `''`. A part owns what only it, and the parts
 * that need it, can reach.
 * @param {string} path
 */
export function readOwners(path) {
    const sections = sectionsOf(readFileSync(path));
    const symbols = readSymbols(sections);
    const definitions = symbols.filter((symbol) => symbol !== undefined);
    readUses(sections['reloc.CODE'], definitions.filter(({ isData }) => !isData), symbols);
    readUses(sections['reloc.DATA'], definitions.filter(({ isData }) => isData), symbols);
    /** @param {(part: string) => boolean} isWanted */
    const reachedBy = (isWanted) => {
        const roots = definitions.filter(
            ({ name, isLocal }) => !isLocal && isWanted(partOfExport(name) ?? ''),
        );
        const reached = new Set(roots);
        for (const { uses } of reached) uses.forEach((used) => reached.add(used));
        return reached;
    };
    return ['', ...Object.keys(PARTS)].flatMap((part) => {
        const others = reachedBy(
            (other) => part !== '' && other !== part && !PARTS[other]?.needs.includes(part),
        );
        const own = [...reachedBy((other) => other === part)].filter((each) => !others.has(each));
        return own.map(({ name, isData }) => ({ name, isData, part }));
    });
}
