import { f64 } from './core.js';
import { WALKER_COMMAND as AT } from './generated/layout.js';
import { WalkerButtons } from './generated/walker-buttons.js';

/**
 * One tick's input for a walker or a hover character. Each button is a boolean that also counts its
 * presses, so a tap between ticks is not lost. `dash` needs the tuning's `dashDistance`, and a hover
 * character has no dash. Hold `grab` to carry a dynamic body, or tap it once to take and again to drop.
 */
export class WalkerCommand extends WalkerButtons {
    /** The move stick's forward axis, from -1 to 1. */
    forward = 0;
    /** The move stick's right axis, from -1 to 1. */
    right = 0;
    /** The look's yaw about up, in radians. With +Y up, 0 faces -Z and π/2 faces -X. */
    yaw = 0;
    /** The look's pitch in radians, positive up. Only swimming, ladders and grabbing use the pitch. */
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
