// Writes the classes of the structs that a game fills in: the commands, and the structs within them.
import { accessorsOf, commentOf, scalarOf, unsupported } from './scalars.mjs';

/** @import { Headers, Member } from './headers.mjs' */

/** @typedef {{ members: string[], start: string[], store: string[], refresh: string[] }} Pieces */

/** @type {Record<string, string[]>} An array's elements have these names, or else are numbered. */
const ELEMENT_NAMES = { parts: ['head', 'leftHand', 'rightHand'], grips: ['leftGrip', 'rightGrip'] };

/** @param {Member} member */
function elementsOf(member) {
    return member.length === 0
        ? [member]
        : Array.from({ length: member.length }, (_, i) => ({
              ...member,
              name: ELEMENT_NAMES[member.name]?.[i] ?? member.name + i,
              offset: member.offset + i * member.size,
          }));
}

/**
 * A word of flags becomes one boolean for each flag.
 * @param {Member} member
 * @param {Record<string, number>} flags
 */
function flagsOf({ offset }, flags) {
    const word = `u32[(this._address + ${offset}) >> 2]`;
    return Object.entries(flags).flatMap(([name, bit]) => [
        `get ${name}() { return (${word} & ${bit}) !== 0; }`,
        `set ${name}(value) { ${word} = value ? ${word} | ${bit} : ${word} & ~${bit}; }`,
    ]);
}

/**
 * Numbers are plain fields, which are copied at each step, because a setter may box a number.
 * @param {Headers} headers
 * @param {Member} member
 * @param {Pieces} pieces
 */
function addMember(headers, member, { members, start, store, refresh }) {
    const { name, type, offset } = member;
    const scalar = scalarOf(headers, member, type === 'double' ? 'at' : 'this._address');
    const flags = headers.enums.get(/(\w+) bits/.exec(member.comment)?.[1] ?? '');
    if (flags) {
        members.push(...flagsOf(member, flags));
    } else if (type === 'double' && scalar) {
        members.push(commentOf(member, '@type {number}'), `${name} = 0;`);
        store.push(`${scalar.read} = this.${name};`);
        refresh.push(`this.${name} = ${scalar.read};`);
    } else if (scalar?.write) {
        members.push(...accessorsOf(member, scalar, true));
    } else if (type === 'TreadVec3') {
        members.push(
            `#${name} = new Vec3();`, commentOf(member, '@returns {{ x: number, y: number, z: number }}'),
            `get ${name}() { return this.#${name}; }`,
            `set ${name}(vector) { copyVector(this.#${name}, vector, '${name}'); }`,
        );
        store.push(`storeVector(at + ${offset}, this.#${name});`);
        refresh.push(`readVector(this.#${name}, at + ${offset});`);
    } else if (headers.structs.has(type)) {
        const Class = type === 'TreadXrPose' ? 'XrPart' : type.replace('Tread', '');
        members.push(
            `#${name};`,
            commentOf(member, `@returns {${Class}}`),
            `get ${name}() { return this.#${name}; }`,
        );
        start.push(`this.#${name} = new ${Class}(block, offset + ${offset});`);
        if (Class === 'XrPart') return;
        store.push(`this.#${name}._store();`);
        refresh.push(`this.#${name}._refresh();`);
    } else {
        throw unsupported(type);
    }
}

/**
 * @param {Headers} headers
 * @param {string} type
 * @param {string} [format] The name of a command's encoding.
 */
export function inputClass(headers, type, format) {
    /** @type {Pieces} */
    const pieces = { members: [], start: [], store: [], refresh: [] };
    for (const member of headers.structs.get(type)?.members.flatMap(elementsOf) ?? []) {
        addMember(headers, member, pieces);
    }
    return [
        `export class ${type.replace('Tread', '')} extends ${format ? 'Encodable' : 'Stored'} {`,
        ...pieces.members,
        '/** @internal\n @param {Block} block\n @param {number} offset */',
        `constructor(block, offset) {\nsuper(${format ? `'${format}', ` : ''}block, offset);`,
        ...pieces.start, 'Object.seal(this);\n}',
        ...(format ? [] : [
            '/** Sets every member to zero, which is off. */',
            `clear() {\nu8.fill(0, this._address, this._address + ${headers.structs.get(type)?.size});`,
            'this._refresh();\n}',
        ]),
        '/** @internal */', '_store() {\nconst at = this._address;', ...pieces.store, '}',
        '/** @internal */', '_refresh() {\nconst at = this._address;', ...pieces.refresh, '}',
        '}',
    ];
}
