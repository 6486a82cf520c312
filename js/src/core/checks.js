// Checks the mistakes that the core cannot see: JavaScript's types, and the names of options.
import { TreadError } from './errors.js';

/** @param {string} message */
export function badValue(message) {
    return new TreadError('badValue', message);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function checkNumber(value, name) {
    if (typeof value !== 'number') throw badValue(`${name} must be a number, not ${typeof value}`);
    return value;
}

/**
 * @param {number} value
 * @param {string} name
 * @param {number} min
 * @param {number} max
 */
export function checkInteger(value, name, min, max) {
    if (!Number.isInteger(value) || value < min || value > max) {
        throw badValue(`${name} must be a whole number from ${min} to ${max}`);
    }
    return value;
}

/**
 * Checks a 32-bit mask. Negative numbers pass, since JavaScript's bitwise operators give them.
 * @param {number} value
 * @param {string} name
 */
export function checkBits(value, name) {
    return checkInteger(value, name, -0x80000000, 0xffffffff);
}

/**
 * Catches a misspelt option, which would otherwise do nothing.
 * @param {object} options
 * @param {readonly string[]} known
 * @param {string} owner
 */
export function checkOptions(options, known, owner) {
    if (typeof options !== 'object' || options === null) {
        throw badValue(`${owner} must be an object`);
    }
    for (const name in options) {
        if (!known.includes(name)) {
            throw badValue(`there is no '${name}' in ${owner}; there are ${known.join(', ')}`);
        }
    }
}

/**
 * Returns the core's constant for a name.
 * @template {string} Name
 * @param {Readonly<Record<Name, number>>} table
 * @param {Name} name
 * @param {string} what
 */
export function constantOf(table, name, what) {
    const value = table[name];
    if (typeof value !== 'number') {
        throw badValue(`'${name}' is not ${what}; there are ${Object.keys(table).join(', ')}`);
    }
    return value;
}

/**
 * Catches an argument that a function does not take, which would otherwise do nothing.
 * @param {number} count The caller's `arguments.length`.
 * @param {number} most
 * @param {string} name
 */
export function checkArguments(count, most, name) {
    if (count > most)
        throw badValue(`${name} takes at most ${most} argument${most === 1 ? '' : 's'}, not ${count}`);
}
