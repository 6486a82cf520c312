// Reads and writes a command's buttons, given their addresses.
import { core, u8 } from './core.js';
import { BUTTON } from './generated/layout.js';

/** @param {number} address */
export function isHeld(address) {
    return u8[address + BUTTON.held] !== 0;
}

/**
 * @param {number} address
 * @param {boolean} held
 */
export function setHeld(address, held) {
    if (Boolean(held) !== isHeld(address)) core.button_set(address, held ? 1 : 0);
}
