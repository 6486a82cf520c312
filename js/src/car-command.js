import { hold, isHeld } from './button.js';
import { f64 } from './core.js';
import { Encodable } from './encodable.js';
import { CAR_COMMAND as AT } from './generated/layout.js';

/** A car's intent. */
export class CarCommand extends Encodable {
    /**
     * @internal
     * @param {import('./block.js').Block} block
     * @param {number} offset
     */
    constructor(block, offset) {
        super('car_command', block, offset);
        Object.seal(this);
    }

    /** From 0 to 1. */
    get throttle() { return f64[(this._address + AT.throttle) >> 3]; }
    set throttle(value) { f64[(this._address + AT.throttle) >> 3] = value; }

    /** From 0 to 1. It overrides the throttle, and from rest it drives backward. */
    get brake() { return f64[(this._address + AT.brake) >> 3]; }
    set brake(value) { f64[(this._address + AT.brake) >> 3] = value; }

    /** From -1 to 1, positive right. */
    get steer() { return f64[(this._address + AT.steer) >> 3]; }
    set steer(value) { f64[(this._address + AT.steer) >> 3] = value; }

    get handbrake() { return isHeld(this._address + AT.handbrake); }
    set handbrake(held) { hold(this._address + AT.handbrake, held); }
}
