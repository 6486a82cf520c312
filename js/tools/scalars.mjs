// Says how JavaScript reads and writes a struct's simple members: numbers, switches, enums and bodies.
import { tableName } from './headers.mjs';

/** @import { Headers, Member } from './headers.mjs' */

/**
 * `at` is the source code of the struct's address.
 * @typedef {{ type: string, initial: string, read: string, write?: (value: string) => string }} Scalar
 */

/**
 * @param {Headers} headers
 * @param {Member} member
 * @param {string} at
 * @returns {Scalar | undefined}
 */
export function scalarOf({ enums }, { name, type, offset }, at) {
    const address = `${at} + ${offset}`;
    const word = `u32[(${address}) >> 2]`;
    const double = `f64[(${address}) >> 3]`;
    const number = (/** @type {string} */ read, /** @type {string} */ check) => ({
        type: 'number', initial: '0', read,
        write: (/** @type {string} */ value) => `${read} = ${check}(${value}, '${name}')`,
    });
    if (type === 'double') return number(double, 'checkNumber');
    if (type === 'uint32_t') return number(word, 'checkBits');
    if (type === 'TreadBodyId')
        return { type: 'Body | null', initial: 'null', read: `world._bodyAt(${address})` };
    if (type === 'bool' || type === 'TreadButton') {
        return {
            type: 'boolean',
            initial: 'false',
            read: `u8[${address}] !== 0`,
            write: (value) =>
                type === 'bool' ? `u8[${address}] = ${value} ? 1 : 0` : `setHeld(${address}, ${value})`,
        };
    }
    const names = Object.keys(enums.get(type) ?? {});
    if (names.length === 0) return undefined;
    // A constant such as TREAD_NO_FOOTSTEP is null.
    const literals = names.map((each) => (each === 'no' ? 'null' : `'${each}'`));
    return {
        type: literals.join(' | '), initial: literals[0],
        read: `${tableName(type)}_NAMES[${word}]${names.includes('no') ? ' ?? null' : ''}`,
        write: (value) => `${word} = constantOf(${tableName(type)}, ${value}, 'a value for ${name}')`,
    };
}

/**
 * @param {Member} member
 * @param {string} tags
 */
export function commentOf({ comment }, tags) {
    return `/** ${comment.replaceAll('TREAD_NO_BODY', 'null').replace(/^Id of t/, 'T')}\n ${tags} */`;
}

/**
 * @param {Member} member
 * @param {Scalar} scalar
 * @param {boolean} isWritable
 */
export function accessorsOf(member, { type, read, write }, isWritable) {
    return [
        commentOf(member, `@returns {${type}}`),
        `get ${member.name}() { return ${read}; }`,
        ...(isWritable && write ? [`set ${member.name}(value) { ${write('value')}; }`] : []),
    ];
}

/** @param {string} type */
export function unsupported(type) {
    return new Error(`js/tools cannot give JavaScript a member of the type ${type}`);
}
