// Converts a game's arrays to the typed arrays that the core takes.
import { badValue } from './checks.js';

/**
 * @param {unknown} array
 * @param {string} name
 */
function checkArray(array, name) {
    if (!Array.isArray(array) && !(ArrayBuffer.isView(array) && 'length' in array)) {
        throw badValue(`${name} must be an array or a typed array of numbers`);
    }
}

/**
 * @param {ArrayLike<number>} array
 * @param {string} name
 * @param {number} [itemSize]
 */
export function toFloats(array, name, itemSize = 3) {
    checkArray(array, name);
    if (array.length % itemSize !== 0) {
        throw badValue(`${name} has ${array.length} numbers, which is no multiple of ${itemSize}`);
    }
    return array instanceof Float32Array ? array : Float32Array.from(array);
}

/** @param {ArrayLike<number>} array */
export function toIndices(array) {
    checkArray(array, 'indices');
    if (array instanceof Uint32Array) return array;
    const indices = Uint32Array.from(array);
    const wrong = indices.findIndex((index, place) => index !== array[place]);
    if (wrong >= 0) throw badValue(`indices[${wrong}] is ${array[wrong]}, which is no index`);
    return indices;
}

/**
 * @param {ArrayLike<number | boolean>} array
 * @param {string} name
 */
export function toFlags(array, name) {
    checkArray(array, name);
    return Uint8Array.from(array, (flag) => (flag ? 1 : 0));
}
