import { isHeld, setHeld } from './button.js';
import { f64 } from './core.js';
import { Encodable } from './encodable.js';
import { CAR_COMMAND as AT } from './generated/layout.js';

/** One tick's input for a car. */
export class CarCommand extends Encodable {
    /** The throttle pedal, from 0 to 1. */
    throttle = 0;
    /** The brake pedal, from 0 to 1. The brake overrides the throttle, and reverses a car that is at rest. */
    brake = 0;
    /** The steering, from -1 to 1, positive right. */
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
    set handbrake(held) { setHeld(this._address + AT.handbrake, held); }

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
