import { hold, isHeld } from './button.js';
import { f64 } from './core.js';
import { Encodable } from './encodable.js';
import { WALKER_COMMAND as AT } from './generated/layout.js';

/** A walker's or a hover's intent. Buttons count presses, so a tap between ticks is not lost. */
export class WalkerCommand extends Encodable {
    /** The stick, from -1 to 1. */
    forward = 0;
    /** The stick, from -1 to 1. */
    right = 0;
    /** Radians about up. With +Y up, 0 faces -Z and π/2 faces -X. */
    yaw = 0;
    /** Radians, positive up. Only swimming, ladders and grabbing depend on it. */
    pitch = 0;

    /**
     * @internal
     * @param {import('./block.js').Block} block
     * @param {number} offset
     */
    constructor(block, offset) {
        super('walker_command', block, offset);
        Object.seal(this);
    }

    get jump() { return isHeld(this._address + AT.jump); }
    set jump(held) { hold(this._address + AT.jump, held); }

    get sprint() { return isHeld(this._address + AT.sprint); }
    set sprint(held) { hold(this._address + AT.sprint, held); }

    get crouch() { return isHeld(this._address + AT.crouch); }
    set crouch(held) { hold(this._address + AT.crouch, held); }

    /** Needs the tuning's `dashDistance`. A hover has no dash. */
    get dash() { return isHeld(this._address + AT.dash); }
    set dash(held) { hold(this._address + AT.dash, held); }

    /** Hold it to carry a loose body; or tap it to take, and again to drop. */
    get grab() { return isHeld(this._address + AT.grab); }
    set grab(held) { hold(this._address + AT.grab, held); }

    get throwLoad() { return isHeld(this._address + AT.throwLoad); }
    set throwLoad(held) { hold(this._address + AT.throwLoad, held); }

    /** @internal */
    _store() {
        const at = this._address;
        f64[(at + AT.forward) >> 3] = this.forward;
        f64[(at + AT.right) >> 3] = this.right;
        f64[(at + AT.yaw) >> 3] = this.yaw;
        f64[(at + AT.pitch) >> 3] = this.pitch;
    }

    /** @internal */
    _refresh() {
        const at = this._address;
        this.forward = f64[(at + AT.forward) >> 3];
        this.right = f64[(at + AT.right) >> 3];
        this.yaw = f64[(at + AT.yaw) >> 3];
        this.pitch = f64[(at + AT.pitch) >> 3];
    }
}
