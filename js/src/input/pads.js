// Gamepads, in the browser's standard layout.
import { ACTIONS } from './actions.js';

/** @import { Action, Intent } from './actions.js' */

/** A stick that is nearer to its middle than this is at rest. */
const DEAD_ZONE = 0.15;
/** A trigger that is pressed less than this is at rest. */
const TRIGGER_DEAD_ZONE = 0.05;

/**
 * Returns the factor that takes out a round dead zone, so that a stick keeps its direction.
 * @param {number} x
 * @param {number} y
 */
export function deadZoneFactor(x, y) {
    const length = Math.sqrt(x * x + y * y);
    return length > DEAD_ZONE ? (Math.min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
}

export class Pads {
    #navigator;
    #intent;
    #slot;
    /** @type {[Action, number][]} Each action with one of its buttons. */
    #bindings;

    /**
     * @param {Navigator | undefined} navigator
     * @param {Record<Action, string[]>} bindings
     * @param {Intent} intent
     * @param {number | undefined} slot The index of the one gamepad to read.
     */
    constructor(navigator, bindings, intent, slot) {
        this.#navigator = navigator;
        this.#intent = intent;
        this.#slot = slot;
        this.#bindings = ACTIONS.flatMap((action) => bindings[action].filter((code) => /^Pad\d+$/.test(code))
            .map((code) => /** @type {[Action, number]} */ ([action, Number(code.slice(3))])));
    }

    poll() {
        let pads;
        try {
            pads = this.#navigator?.getGamepads?.() ?? [];
        } catch {
            this.#navigator = undefined; // The policy of a frame may forbid gamepads.
            return;
        }
        for (let i = 0; i < pads.length; i++) {
            const pad = pads[i];
            // Some wheels, throttles and even keyboards are gamepads whose axes rest at one end.
            const isWanted = this.#slot === undefined ? pad?.mapping === 'standard' : i === this.#slot;
            if (pad && isWanted) this.#read(pad);
        }
    }

    dispose() {
        this.#navigator = undefined;
    }

    /** @param {Gamepad} pad */
    #read({ axes, buttons }) {
        const { stick, look } = this.#intent;
        const move = deadZoneFactor(axes[0], axes[1]);
        const turn = deadZoneFactor(axes[2], axes[3]);
        if (move > 0) {
            stick.right += move * axes[0];
            stick.forward -= move * axes[1];
        }
        if (turn > 0) {
            look.right += turn * axes[2];
            look.up -= turn * axes[3];
        }
        for (let i = 0; i < this.#bindings.length; i++) {
            const button = buttons[this.#bindings[i][1]];
            const amount = button?.value || Number(button?.pressed);
            if (amount > TRIGGER_DEAD_ZONE) this.#intent.press(this.#bindings[i][0], amount);
        }
    }
}
