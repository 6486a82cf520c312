// What the player asks for in one frame, whichever device asks for it.
import { badValue, checkOptions } from '../core/checks.js';
import { WALKER_BUTTONS } from '../generated/layout.js';

/** @typedef {(typeof WALKER_BUTTONS)[number] | 'handbrake'} Button */
/** @typedef {Button | 'forward' | 'back' | 'left' | 'right' | 'throttle' | 'brake'} Action */

/** @type {Button[]} */
export const BUTTONS = [...WALKER_BUTTONS, 'handbrake'];
/** @type {Action[]} */
export const ACTIONS = [...BUTTONS, 'forward', 'back', 'left', 'right', 'throttle', 'brake'];

/** @typedef {Partial<Record<Action, readonly string[]>>} Bindings */

/**
 * Each control is a `KeyboardEvent.code`, `Mouse` and the number of a mouse button, or `Pad` and the number
 * of a button in the standard gamepad layout. An action that is not listed has none until the game binds one.
 * @type {Bindings}
 */
const DEFAULT_BINDINGS = {
    forward: ['KeyW', 'ArrowUp', 'Pad12'],
    back: ['KeyS', 'ArrowDown', 'Pad13'],
    left: ['KeyA', 'ArrowLeft', 'Pad14'],
    right: ['KeyD', 'ArrowRight', 'Pad15'],
    jump: ['Space', 'Pad0'],
    sprint: ['ShiftLeft', 'ShiftRight', 'Pad10', 'Pad4'],
    crouch: ['KeyC', 'Pad1'],
    dash: ['KeyQ', 'Pad5'],
    grab: ['KeyE', 'Pad2'],
    throwLoad: ['Mouse0', 'Pad7'],
    throttle: ['Pad7'],
    brake: ['Pad6'],
    handbrake: ['Space', 'Pad0'],
};

/**
 * Returns each action's controls. A list replaces the defaults of the devices that it names, so that a game
 * which changes a key keeps the gamepad's button. An empty list unbinds the action.
 * @param {Bindings} changes
 */
export function bindingsWith(changes) {
    checkOptions(changes, ACTIONS, 'the keys');
    const isPad = (/** @type {string} */ code) => code.startsWith('Pad');
    return /** @type {Record<Action, string[]>} */ (Object.fromEntries(ACTIONS.map((action) => {
        const defaults = DEFAULT_BINDINGS[action] ?? [];
        const codes = changes[action] ?? defaults;
        if (!Array.isArray(codes) || !codes.every((code) => typeof code === 'string')) {
            throw badValue(`the keys for ${action} must be an array of codes, such as ['KeyW']`);
        }
        const kept = defaults.filter(
            (code) => codes.length > 0 && codes.every((each) => isPad(each) !== isPad(code)),
        );
        return [action, [...codes, ...kept]];
    })));
}

/** The sum of all devices. Each device adds to it, and `clear` starts the next frame. */
export class Intent {
    /** How far each action is pressed, from 0 to 1. */
    amounts = /** @type {Record<Action, number>} */ (
        Object.fromEntries(ACTIONS.map((action) => [action, 0]))
    );
    /** @type {Set<Action>} The actions that were pressed since the last frame, even if they are up again. */
    taps = new Set();
    /** The move stick, whose forward axis does not work a car's pedals on a gamepad. */
    stick = { right: 0, forward: 0 };
    /** The look stick. */
    look = { right: 0, up: 0 };
    /** The pointer's movement, in pixels. */
    drag = { right: 0, down: 0 };

    /**
     * @param {Action} action
     * @param {number} amount
     */
    press(action, amount) {
        if (amount > this.amounts[action]) this.amounts[action] = amount;
    }

    clear() {
        for (let i = 0; i < ACTIONS.length; i++) this.amounts[ACTIONS[i]] = 0;
        if (this.taps.size > 0) this.taps.clear();
        this.stick.right = this.stick.forward = this.look.right = this.look.up = 0;
        this.drag.right = this.drag.down = 0;
    }
}
