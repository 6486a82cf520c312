import { core, u8 } from './core.js';
import { BUTTON } from '../generated/layout.js';

/** A struct that is kept in a block of WebAssembly memory. */
export class Stored {
    /** @internal */
    _block;
    #offset = 0;

    /**
     * @internal
     * @param {import('./block.js').Block} block
     * @param {number} offset
     */
    constructor(block, offset) {
        this._block = block;
        this.#offset = offset;
    }

    /** @internal */
    get _address() {
        return this._block.address + this.#offset;
    }
}

/**
 * Sets a command's button, which counts its presses.
 * @internal
 * @param {number} address
 * @param {boolean} held
 */
export function setHeld(address, held) {
    if (Boolean(held) !== (u8[address + BUTTON.held] !== 0)) core.button_set(address, held ? 1 : 0);
}
