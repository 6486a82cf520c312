import { badValue } from './checks.js';
import { check, core, io, u32, u8 } from './core.js';
import { TreadError } from './errors.js';
import { IO, LIMITS } from './generated/layout.js';

/**
 * @typedef {'walker' | 'hover' | 'car' | 'xr' | 'walker_command' | 'car_command' | 'xr_command'}
 *     Format
 */

/** A buffer of this many bytes holds any state or command. A later release may raise it. */
export const MAX_ENCODED = /** @type {number} */ (LIMITS.encoded);

/** A state or a command. Its bytes and its hash are those of the C library, on any platform. */
export class Encodable {
    /** @internal */
    _block;
    #offset = 0;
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
        this._block = block;
        this.#offset = offset;
        this.#encode = core[`${format}_encode`];
        this.#decode = core[`${format}_decode`];
        this.#hash = core[`${format}_hash`];
    }

    /** @internal */
    get _address() {
        return this._block.address + this.#offset;
    }

    /**
     * Encodes it exactly, in a new array.
     * @returns {Uint8Array}
     */
    save() {
        const size = this.#encodeInPlace();
        return u8.slice(io + IO.bytes, io + IO.bytes + size);
    }

    /**
     * The same into the start of your array, which makes no garbage.
     * @param {Uint8Array} target
     * @returns {number} How many bytes it took.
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
     * Puts back what was saved, here or on another machine. The bytes are checked.
     * @param {Uint8Array} bytes
     * @param {number} [size] How many of them to read; by default, all.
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
     * 64 bits that cover every field, for noticing that two simulations have parted.
     * @returns {bigint}
     */
    hash() {
        this._store();
        this.#hash(this._address);
        const at = (io + IO.hash) >> 2;
        return (BigInt(u32[at + 1]) << 32n) | BigInt(u32[at]);
    }

    /**
     * Copies its plain fields to the core. Numbers are fields, since an accessor may box one.
     * @internal
     */
    _store() {}

    /**
     * Copies them back.
     * @internal
     */
    _refresh() {}

    #encodeInPlace() {
        this._store();
        check(this.#encode(this._address));
        return u32[(io + IO.size) >> 2];
    }
}
