import { hold, isHeld } from './button.js';
import { f64 } from './core.js';
import { Encodable } from './encodable.js';
import { CAR_COMMAND as AT } from './generated/layout.js';

/** A car's intent. */
export class CarCommand extends Encodable {
    /** From 0 to 1. */
    throttle = 0;
    /** From 0 to 1. It overrides the throttle, and from rest it drives backward. */
    brake = 0;
    /** From -1 to 1, positive right. */
    steer = 0;

    /**
     * @internal
     * @param {import('./block.js').Block} block
     * @param {number} offset
     */
    constructor(block, offset) {
        super('car_command', block, offset);
        Object.seal(this);
    }

    get handbrake() { return isHeld(this._address + AT.handbrake); }
    set handbrake(held) { hold(this._address + AT.handbrake, held); }

    /** @internal */
    _store() {
        const at = this._address;
        f64[(at + AT.throttle) >> 3] = this.throttle;
        f64[(at + AT.brake) >> 3] = this.brake;
        f64[(at + AT.steer) >> 3] = this.steer;
    }

    /** @internal */
    _refresh() {
        const at = this._address;
        this.throttle = f64[(at + AT.throttle) >> 3];
        this.brake = f64[(at + AT.brake) >> 3];
        this.steer = f64[(at + AT.steer) >> 3];
    }
}
