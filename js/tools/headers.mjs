// Reads the structs and the enums of the C headers from clang's syntax tree, and lays the structs out.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {object} Member
 * @property {string} name The name in camel case.
 * @property {string} cName
 * @property {string} type The C type, or that of one element of an array.
 * @property {number} length The number of elements, or 0 if the member is no array.
 * @property {number} size The bytes of one element.
 * @property {number} offset
 * @property {string} comment
 */

/** @typedef {{ size: number, alignment: number, members: Member[] }} Struct */
/** @typedef {{ structs: Map<string, Struct>, enums: Map<string, Record<string, number>> }} Headers */

/** @type {Record<string, number>} */
const SIZES = {
    bool: 1,
    char: 1,
    uint8_t: 1,
    int8_t: 1,
    uint16_t: 2,
    int16_t: 2,
    float: 4,
    int: 4,
    int32_t: 4,
    uint32_t: 4,
    size_t: 4,
    double: 8,
    int64_t: 8,
    uint64_t: 8,
    TreadBodyId: 8,
};
const WORD = 4; // The size of an enum, and of a pointer.

/** @param {string} word */
export function camelCase(word) {
    return word.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

/**
 * Turns a type such as TreadXrArc into the name of its table, such as XR_ARC.
 * @param {string} type
 */
export function tableName(type) {
    return type.replace(/^Tread/, '').replace(/(?<=.)[A-Z]/g, '_$&').toUpperCase();
}

/**
 * @param {any} node
 * @returns {string}
 */
function textOf(node) {
    return node.text ?? (node.inner ?? []).map(textOf).join('');
}

/**
 * An enum's constants lose the words with which they all start or end.
 * @param {any} node
 */
function readEnum(node) {
    /** @type {any[]} */
    const constants = node.inner.filter((/** @type {any} */ each) => each.kind === 'EnumConstantDecl');
    const words = constants.map(({ name }) => name.split('_'));
    while (words.every((each) => each.length > 1 && each[0] === words[0][0]))
        words.forEach((each) => each.shift());
    while (words.every((each) => each.length > 1 && each.at(-1) === words[0].at(-1)))
        words.forEach((each) => each.pop());
    let value = -1;
    return Object.fromEntries(constants.map((constant, i) => {
        value = Number(JSON.stringify(constant).match(/"ConstantExpr".*?"value":"(\d+)"/)?.[1] ?? value + 1);
        return [camelCase(words[i].join('_')), value];
    }));
}

/**
 * @param {any} node
 * @param {Headers} headers
 * @returns {Struct}
 */
function readStruct(node, headers) {
    /** @type {Struct} */
    const struct = { size: 0, alignment: 1, members: [] };
    const padded = (/** @type {number} */ alignment) => Math.ceil(struct.size / alignment) * alignment;
    let unnamed;
    for (const field of node.inner) {
        if (field.kind === 'RecordDecl') unnamed = readStruct(field, headers);
        if (field.kind !== 'FieldDecl') continue;
        const [, type, lengths] =
            /^(.*?) ?((?:\[\d+\])*)$/.exec(field.type.qualType.replace('_Bool', 'bool')) ?? [];
        const length = (lengths.match(/\d+/g) ?? []).reduce(
            (product, each) => (product || 1) * Number(each),
            0,
        );
        const meaning = (field.type.desugaredQualType ?? type).replace(/^struct /, '');
        const inner = type.includes('(unnamed') ? unnamed : headers.structs.get(meaning);
        const size = inner?.size ?? SIZES[type] ?? WORD;
        const alignment = inner?.alignment ?? size;
        const comment = textOf(field).trim().replace(/\s+/g, ' ')
            .replace(/`([a-z_]+)`/g, (_, name) => `\`${camelCase(name)}\``);
        struct.members.push({
            name: camelCase(field.name),
            cName: field.name,
            type,
            length,
            size,
            offset: padded(alignment),
            comment,
        });
        struct.size = padded(alignment) + size * (length || 1);
        struct.alignment = Math.max(struct.alignment, alignment);
    }
    struct.size = padded(struct.alignment);
    return struct;
}

/**
 * Has the compiler confirm every size and offset.
 * @param {Headers} headers
 */
function confirm({ structs }) {
    const claims = [...structs].flatMap(([type, { size, members }]) => [
        `sizeof(struct ${type}) == ${size}`,
        ...members.map(({ cName, offset }) => `offsetof(struct ${type}, ${cName}) == ${offset}`),
    ]);
    const { CLANG = 'clang', WASI_SYSROOT } = process.env;
    const options = [
        '--target=wasm32-wasi',
        '-Iinclude',
        '-include',
        'js/glue/glue.h',
        '-fsyntax-only',
        '-xc',
        '-',
    ];
    execFileSync(CLANG, [...(WASI_SYSROOT ? [`--sysroot=${WASI_SYSROOT}`] : []), ...options], {
        cwd: fileURLToPath(new URL('../..', import.meta.url)),
        encoding: 'utf8',
        input: claims.map((claim) => `_Static_assert(${claim}, "wrong layout");\n`).join(''),
    });
}

/** @param {string} path The output of clang's `-ast-dump=json`. */
export function readHeaders(path) {
    /** @type {Headers} */
    const headers = { structs: new Map(), enums: new Map() };
    for (const node of JSON.parse(readFileSync(path, 'utf8')).inner) {
        if (!/^[A-Z]/.test(node.name ?? '')) continue;
        if (node.kind === 'EnumDecl') headers.enums.set(node.name, readEnum(node));
        if (node.kind === 'RecordDecl' && node.completeDefinition) {
            headers.structs.set(node.name, readStruct(node, headers));
        }
    }
    confirm(headers);
    return headers;
}
