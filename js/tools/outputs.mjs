// Writes the classes of the structs that a game reads: records, which are copies, and states, which are live.
import { accessorsOf, commentOf, scalarOf, unsupported } from './scalars.mjs';

/** @import { Headers, Member } from './headers.mjs' */

/** A struct that starts with one of these switches reads as null while the switch is off. */
const PRESENCE = ['found', 'touching', 'isHeld'];
/** These structs read as the plain lists that they hold. */
const LISTS = ['TreadVolumes', 'TreadForces'];

/** @param {string} type */
const classOf = (type) => type.replace('Tread', '');

/**
 * @param {Headers} headers
 * @param {string} type
 */
function membersOf({ structs }, type) {
    const members = structs.get(type)?.members.filter(({ name }) => name !== 'memory');
    if (members === undefined) throw unsupported(type);
    return members;
}

/**
 * Returns how to read a member that needs an object. `store` is the field that keeps the object for reuse.
 * @param {Headers} headers
 * @param {Member} member
 * @param {string} at
 * @param {Member} [count] The member that counts an array's elements.
 * @returns {{ type: string, initial: string, read: (store: string) => string, uses?: string }}
 */
function objectOf(headers, member, at, count) {
    const { type, length, size, offset } = member;
    if (type === 'TreadVec3') {
        return length === 0
            ? {
                  type: 'Vector',
                  initial: 'new ReadOnlyVector()',
                  read: (store) => `${store}._read(${at} + ${offset})`,
              }
            : {
                  type: 'Float64Array',
                  initial: `new Float64Array(${3 * length})`,
                  read: (store) => `readDoubles(${store}, ${at} + ${offset})`,
              };
    }
    const members = membersOf(headers, type);
    if (LISTS.includes(type)) {
        const items = /** @type {Member} */ (members.find((each) => each.length > 0));
        return objectOf(headers, items, `${at} + ${offset}`, members.find(({ name }) => name === 'count'));
    }
    const Class = classOf(type);
    const item = PRESENCE.includes(members[0].name) ? `${Class} | null` : Class;
    const used = count ? `u32[(${at} + ${count.offset}) >> 2]` : length;
    return length === 0
        ? {
              type: item,
              initial: `new ${Class}()`,
              uses: type,
              read: (store) => `${store}._read(world, ${at} + ${offset})`,
          }
        : {
              type: `readonly (${item})[]`,
              initial: `new ReusedList(${Class}, ${size})`,
              uses: type,
              read: (store) => `${store}.read(world, ${at} + ${offset}, ${used})`,
          };
}

/**
 * A pose becomes a `position` and a `quaternion`, as in three.js.
 * @param {Headers} headers
 * @param {string} type
 * @param {Set<string>} needed Receives the structs that this one holds.
 */
export function recordClass(headers, type, needed) {
    const members = membersOf(headers, type);
    const count = members.find(({ name }) => name === 'count');
    const isOptional = PRESENCE.includes(members[0].name);
    const [fields, reads] = /** @type {string[][]} */ ([
        [],
        isOptional ? ['if (u8[at] === 0) return null;'] : [],
    ]);
    for (const member of members.slice(isOptional ? 1 : 0).filter((each) => each !== count)) {
        const { name, offset } = member;
        const scalar = scalarOf(headers, member, 'at');
        if (scalar) {
            fields.push(
                commentOf(member, `@readonly @type {${scalar.type}}`),
                `${name} = ${scalar.initial};`,
            );
            reads.push(`self.${name} = ${scalar.read};`);
        } else if (member.type === 'TreadPose') {
            fields.push(commentOf(member, '@readonly @type {Vector}'), 'position = new Vec3();');
            fields.push('/** @readonly @type {Quaternion} */', 'quaternion = new Quat();');
            reads.push(`readPose(this, at + ${offset});`);
        } else if (member.type === 'TreadVec3' && member.length === 0) {
            fields.push(commentOf(member, '@readonly @type {Vector}'), `${name} = new Vec3();`);
            reads.push(`readVector(this.${name}, at + ${offset});`);
        } else {
            const object = objectOf(headers, member, 'at', count);
            if (object.uses) needed.add(object.uses);
            fields.push(
                `#${name} = ${object.initial};`,
                commentOf(member, `@readonly @type {${object.type}}`),
            );
            fields.push(`${name} = ${object.type.startsWith('readonly') ? '[]' : `this.#${name}`};`);
            reads.push(`self.${name} = ${object.read(`this.#${name}`)};`);
        }
    }
    return [
        `export class ${classOf(type)} {`, ...fields,
        '/** @internal\n @param {World} world\n @param {number} at */',
        '_read(world, at) {\nconst self = writable(this);', ...reads, 'return this;\n}', '}',
    ];
}

/**
 * @typedef {object} State
 * @property {string} base The base class, with its type arguments.
 * @property {string[]} [hidden] The members that are left out, or that the hand-written classes give.
 * @property {string[]} [writable]
 */

/**
 * A mover's members become those of the state that holds the mover.
 * @param {Headers} headers
 * @param {string} type
 * @param {State} state
 * @param {Set<string>} needed Receives the structs that this one holds.
 */
export function stateClass(headers, type, { base, hidden = [], writable = [] }, needed) {
    const members = membersOf(headers, type).flatMap((outer) =>
        outer.name !== 'mover'
            ? [outer]
            : membersOf(headers, outer.type).map((inner) => ({
                  ...inner,
                  offset: outer.offset + inner.offset,
              })),
    );
    const lines = members.filter(({ name }) => !hidden.includes(name)).flatMap((member) => {
        const scalar = scalarOf(headers, member, 'this._address');
        if (scalar) return accessorsOf(member, scalar, writable.includes(member.name));
        const { initial, read, uses, ...object } = objectOf(headers, member, 'this._address');
        if (uses) needed.add(uses);
        const accessors = accessorsOf(
            member,
            { ...object, initial, read: read(`this.#${member.name}`) },
            false,
        );
        return [`#${member.name} = ${initial};`, ...accessors];
    });
    return [
        `/** @extends {${base}} */`,
        `export class ${classOf(type)}State extends ${base.replace(/<.*/, '')} {`,
        ...lines.map((line) => line.replace(/(?<=return |_read\(|\.read\()world\b/, 'this.world')),
        '}',
    ];
}
