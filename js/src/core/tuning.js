// Makes tuning objects from the core's tables of fields.
import { badValue, checkNumber, checkOptions } from './checks.js';
import { core, f64 } from './core.js';
import { FIELDS, PRESETS } from '../generated/tunings.js';

/** @typedef {'walker' | 'hover' | 'car' | 'xr' | 'camera'} Section */

/**
 * Describes one field of a tuning, as for a panel of sliders.
 * @typedef {object} TuningField
 * @property {string} name
 * @property {'number' | 'boolean'} type
 * @property {string} unit
 * @property {string} description
 * @property {number} min The lowest value allowed.
 * @property {number} max The highest value allowed.
 */

/** @typedef {{ field: Readonly<TuningField>, accessors: PropertyDescriptor }} Entry */

/**
 * @typedef {{ [STORAGE]: { block: import('./block.js').Block, start: number, crouch: number } }} StoredTuning
 */

const STORAGE = Symbol("the block and offset that hold a tuning's numbers");

/** The default walker's crouching height over its standing height. */
const CROUCH_FRACTION = 2 / 3;

/** @type {Map<Section, Entry[]>} */
const tables = new Map();

/**
 * @param {Section} section
 * @param {TuningField} field
 * @param {unknown} value
 */
function numberFor(section, { name, type, min, max, unit }, value) {
    if (type === 'boolean') {
        if (typeof value !== 'boolean') throw badValue(`${name} must be true or false`);
        return Number(value);
    }
    const number = checkNumber(value, name);
    if (number >= min && number <= max) return number;
    throw badValue(`${section}.${name} must be from ${min} to ${max} ${unit}`);
}

/**
 * Until the game sets a walker's `crouchHeight`, it is the default one, or else the same fraction of the
 * height as the default one is, if the default one does not fit the capsule.
 * @param {StoredTuning & import('../generated/tunings.js').WalkerTuning} tuning
 * @param {string} changed The field that has just been set.
 */
function fitCrouch(tuning, changed) {
    const storage = tuning[STORAGE];
    const { crouch } = storage;
    if (changed === 'crouchHeight') storage.crouch = 0;
    if (crouch === 0 || (changed !== 'height' && changed !== 'radius')) return;
    const wanted = crouch <= tuning.height ? crouch : CROUCH_FRACTION * tuning.height;
    tuning.crouchHeight = Math.max(wanted, 2 * tuning.radius);
    storage.crouch = crouch;
}

/**
 * Every tuning of a section shares the same accessors, which keeps a new controller cheap.
 * @param {Section} section
 * @param {TuningField} field
 * @param {number} offset
 * @returns {PropertyDescriptor & ThisType<StoredTuning>}
 */
function accessorsOf(section, field, offset) {
    /** @param {StoredTuning} tuning */
    const indexIn = ({ [STORAGE]: { block, start } }) => (block.address + start + offset) >> 3;
    return {
        enumerable: true,
        get() {
            return field.type === 'boolean' ? f64[indexIn(this)] !== 0 : f64[indexIn(this)];
        },
        set(value) {
            f64[indexIn(this)] = numberFor(section, field, value);
            if (section === 'walker') fitCrouch(/** @type {any} */ (this), field.name);
        },
    };
}

/** @param {Section} section */
function tableOf(section) {
    let table = tables.get(section);
    if (table === undefined) {
        table = FIELDS[section].map(({ offset, ...field }) => ({
            field: Object.freeze(field),
            accessors: accessorsOf(section, field, offset),
        }));
        tables.set(section, table);
    }
    return table;
}

/** @param {Section} section */
export function fieldsOf(section) {
    return tableOf(section).map((entry) => entry.field);
}

/**
 * Sets a tuning to its defaults and then to a preset and `changes`, and returns a live view of it.
 * @template {object} Tuning
 * @param {Section} section
 * @param {import('./block.js').Block} block
 * @param {number} start The tuning's offset in the block.
 * @param {Partial<Tuning>} changes
 * @param {import('../generated/tunings.js').Preset} preset
 * @returns {Tuning}
 */
export function makeTuning(section, block, start, changes = {}, preset = 'default') {
    if (!Object.hasOwn(PRESETS, preset)) {
        throw badValue(`'${preset}' is not a preset; there are ${Object.keys(PRESETS).join(', ')}`);
    }
    const storage = { block, start, crouch: 0 };
    const tuning = /** @type {Tuning} */ (Object.defineProperty({}, STORAGE, { value: storage }));
    core[`${section}_defaults`](block.address + start);
    for (const { field, accessors } of tableOf(section)) {
        Object.defineProperty(tuning, field.name, accessors);
    }
    checkOptions(changes, Object.keys(tuning), `the ${section} tuning`);
    Object.assign(Object.seal(tuning), PRESETS[preset][section]);
    if ('crouchHeight' in tuning) storage.crouch = Number(tuning.crouchHeight);
    return Object.assign(tuning, changes);
}
