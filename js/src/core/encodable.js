import { badValue } from './checks.js';
import { check, core, io, u32, u8 } from './core.js';
import { TreadError } from './errors.js';
import { ENCODED_BYTES, IO } from '../generated/layout.js';
import { Stored } from './stored.js';

/**
 * @typedef {'walker' | 'hover' | 'car' | 'xr' | 'walker_command' | 'car_command' | 'xr_command'
 *     | 'pilot' | 'driver'} Format
 */

/** A buffer of this many bytes holds any state or command. A later release may raise the size. */
export const MAX_ENCODED = /** @type {number} */ (ENCODED_BYTES);

/** A state or a command that can be serialized. The bytes and the hash match the C library's everywhere. */
export class Encodable extends Stored {
    #encode;
    #decode;
    #hash;

    /**
     * @internal
     * @param {Format} format
     * @param {import('./block.js').Block} block
     * @param {number} offset
     */
    constructor(format, block, offset) {
        super(block, offset);
        this.#encode = core[`${format}_encode`];
        this.#decode = core[`${format}_decode`];
        this.#hash = core[`${format}_hash`];
    }

    /**
     * Encodes the value exactly, in a new array.
     * @returns {Uint8Array}
     */
    save() {
        const size = this.#encodeInPlace();
        return u8.slice(io + IO.bytes, io + IO.bytes + size);
    }

    /**
     * Encodes the value into the start of your array, which makes no garbage.
     * @param {Uint8Array} target
     * @returns {number} The number of bytes written.
     */
    saveInto(target) {
        if (!(target instanceof Uint8Array)) throw badValue('the target must be a Uint8Array');
        const size = this.#encodeInPlace();
        if (size > target.length) {
            throw badValue(`the target has ${target.length} bytes, and ${size} are needed`);
        }
        for (let i = 0; i < size; i++) target[i] = u8[io + IO.bytes + i];
        return size;
    }

    /**
     * Checks and restores a value that was saved on this machine or on another.
     * @param {Uint8Array} bytes
     * @param {number} [size] The number of bytes to read. The default is all of them.
     */
    restore(bytes, size) {
        if (!(bytes instanceof Uint8Array)) throw badValue('the bytes must be a Uint8Array');
        size ??= bytes.length;
        if (!Number.isInteger(size) || size < 0 || size > bytes.length) {
            throw badValue(`the size must be a whole number from 0 to ${bytes.length}`);
        }
        if (size > MAX_ENCODED) {
            throw new TreadError('badEncoding', `${size} bytes are more than any encoding has`);
        }
        for (let i = 0; i < size; i++) u8[io + IO.bytes + i] = bytes[i];
        check(this.#decode(this._address, size));
        this._refresh();
    }

    /**
     * Returns a 64-bit hash of every field, for detecting a desync between two simulations.
     * @returns {bigint}
     */
    hash() {
        this._store();
        this.#hash(this._address);
        const at = (io + IO.hash) >> 2;
        return (BigInt(u32[at + 1]) << 32n) | BigInt(u32[at]);
    }

    /**
     * Copies the plain fields to the core. Numbers are plain fields because an accessor may box a number.
     * @internal
     */
    _store() {}

    /**
     * Copies the plain fields back from the core.
     * @internal
     */
    _refresh() {}

    #encodeInPlace() {
        this._store();
        check(this.#encode(this._address));
        return u32[(io + IO.size) >> 2];
    }
}
