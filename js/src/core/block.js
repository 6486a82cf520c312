// Blocks of WebAssembly memory that JavaScript objects own.
import { checkLoaded, core, renewViews, u8 } from './core.js';
import { TreadError } from './errors.js';

const MAX_BYTES = 2 ** 31 - 1;

/** @type {FinalizationRegistry<number>} */
const finalizers = new FinalizationRegistry((address) => core.release(address));

/** A zeroed block of WebAssembly memory. Reading its address after `release` throws. */
export class Block {
    #address = 0;
    #owner;

    /**
     * @param {number} size
     * @param {string} owner The owner's name in error messages.
     */
    constructor(size, owner) {
        checkLoaded();
        this.#owner = owner;
        this.#address = size <= MAX_BYTES ? core.allocate(Math.max(size, 1)) : 0;
        renewViews();
        if (this.#address === 0) throw new TreadError('noMemory', `out of memory for ${owner}`);
    }

    /**
     * Makes a block that garbage collection releases, for objects too small to need a `dispose`.
     * @param {number} size
     * @param {string} owner
     */
    static collected(size, owner) {
        const block = new Block(size, owner);
        finalizers.register(block, block.address);
        return block;
    }

    get address() {
        if (this.#address === 0) throw this.#disposed();
        return this.#address;
    }

    get isReleased() {
        return this.#address === 0;
    }

    release() {
        core.release(this.#address);
        this.#address = 0;
    }

    #disposed() {
        return new TreadError('disposed', `${this.#owner} has been disposed`);
    }
}

/**
 * Copies an array into WebAssembly memory for the duration of a call.
 * @template Result
 * @param {ArrayBufferView | undefined} array
 * @param {(address: number) => Result} use Receives the copy's address, or 0 if there is no array.
 */
export function withCopy(array, use) {
    if (array === undefined) return use(0);
    const block = new Block(array.byteLength, 'an array');
    try {
        u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), block.address);
        return use(block.address);
    } finally {
        block.release();
    }
}
