// Tunings, made from the core's tables of fields.
import { badValue, checkNumber, checkOptions } from './checks.js';
import { checkLoaded, core, f64, io, readText, u32 } from './core.js';
import { FIELD, IO } from './generated/layout.js';

/** @typedef {'walker' | 'hover' | 'car' | 'xr' | 'camera'} Section */

/**
 * Describes one field of a tuning, as for a panel of sliders.
 * @typedef {object} TuningField
 * @property {string} name
 * @property {'number' | 'boolean'} type
 * @property {string} unit
 * @property {string} description
 * @property {number} min Inclusive.
 * @property {number} max Inclusive.
 */

/** @typedef {{ field: Readonly<TuningField>, accessors: PropertyDescriptor }} Entry */

/** @typedef {{ [HOME]: { block: import('./block.js').Block, start: number } }} Housed */

export const HOME = Symbol('where its numbers are');
const UNIT_OF_SWITCHES = '(off or on)';

/** @type {Map<Section, Entry[]>} */
const tables = new Map();

/**
 * @param {TuningField} field
 * @param {string} rangeError
 * @param {unknown} value
 */
function numberFor(field, rangeError, value) {
    if (field.type === 'boolean') {
        if (typeof value !== 'boolean') throw badValue(`${field.name} must be true or false`);
        return Number(value);
    }
    const number = checkNumber(value, field.name);
    if (!(number >= field.min && number <= field.max)) throw badValue(rangeError);
    return number;
}

/**
 * Every tuning of a section shares these, which keeps a new controller cheap.
 * @param {TuningField} field
 * @param {number} offset
 * @param {string} rangeError
 * @returns {PropertyDescriptor & ThisType<Housed>}
 */
function accessorsOf(field, offset, rangeError) {
    /** @param {Housed} tuning */
    const indexIn = ({ [HOME]: { block, start } }) => (block.address + start + offset) >> 3;
    return {
        enumerable: true,
        get() {
            return field.type === 'boolean' ? f64[indexIn(this)] !== 0 : f64[indexIn(this)];
        },
        set(value) {
            f64[indexIn(this)] = numberFor(field, rangeError, value);
        },
    };
}

/**
 * @param {number} at
 * @returns {Entry}
 */
function readEntry(at) {
    const unit = readText(at + FIELD.unit);
    const field = Object.freeze({
        name: readText(at + FIELD.name).replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
        type: unit === UNIT_OF_SWITCHES ? 'boolean' : 'number',
        unit,
        description: readText(at + FIELD.description),
        min: f64[(at + FIELD.min) >> 3],
        max: f64[(at + FIELD.max) >> 3],
    });
    const offset = u32[(at + FIELD.offset) >> 2];
    return { field, accessors: accessorsOf(field, offset, readText(at + FIELD.rangeError)) };
}

/** @param {Section} section */
function tableOf(section) {
    checkLoaded();
    let table = tables.get(section);
    if (table === undefined) {
        const first = core[`${section}_fields`]();
        const length = u32[(io + IO.size) >> 2];
        table = Array.from({ length }, (_, index) => readEntry(first + index * FIELD.sizeOf));
        tables.set(section, table);
    }
    return table;
}

/** @param {Section} section */
export function fieldsOf(section) {
    return tableOf(section).map((entry) => entry.field);
}

/**
 * Sets a tuning to its defaults and then to `changes`, and returns a live view of it.
 * @template {object} Tuning
 * @param {Section} section
 * @param {import('./block.js').Block} block
 * @param {number} start The tuning's offset in the block.
 * @param {Partial<Tuning>} changes
 * @returns {Tuning}
 */
export function makeTuning(section, block, start, changes = {}) {
    const tuning = /** @type {Tuning} */ (Object.defineProperty({}, HOME, { value: { block, start } }));
    core[`${section}_defaults`](block.address + start);
    for (const { field, accessors } of tableOf(section)) {
        Object.defineProperty(tuning, field.name, accessors);
    }
    checkOptions(changes, Object.keys(tuning), `the ${section} tuning`);
    return Object.assign(Object.seal(tuning), changes);
}
