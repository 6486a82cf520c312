import { hold, isHeld } from './button.js';
import { f64, u8 } from './core.js';
import { Encodable } from './encodable.js';
import { XR_COMMAND as AT } from './generated/layout.js';
import { XrPart } from './xr-part.js';

/** An XR rig's intent. `readXrFrame` fills one in. */
export class XrCommand extends Encodable {
    /** The move stick, from -1 to 1, with no dead zone taken out. */
    forward = 0;
    /** The move stick, from -1 to 1. */
    right = 0;
    /** The turn stick, from -1 to 1, positive right. */
    turn = 0;
    /** @readonly @type {XrPart} */
    head;
    /** @readonly @type {XrPart} */
    leftHand;
    /** @readonly @type {XrPart} */
    rightHand;

    /**
     * @internal
     * @param {import('./block.js').Block} block
     * @param {number} offset
     */
    constructor(block, offset) {
        super('xr_command', block, offset);
        this.head = new XrPart(block, offset + AT.head);
        this.leftHand = new XrPart(block, offset + AT.leftHand);
        this.rightHand = new XrPart(block, offset + AT.rightHand);
        Object.seal(this);
    }

    /** Without focus, the rig halts. */
    get hasFocus() { return u8[this._address + AT.hasFocus] !== 0; }
    set hasFocus(value) { u8[this._address + AT.hasFocus] = value ? 1 : 0; }

    /** Needs the tuning's `jumpSpeed`. */
    get jump() { return isHeld(this._address + AT.jump); }
    set jump(held) { hold(this._address + AT.jump, held); }

    /** Hold it to aim, and let go to leave. */
    get teleport() { return isHeld(this._address + AT.teleport); }
    set teleport(held) { hold(this._address + AT.teleport, held); }

    /** Shifts the room, to bring the head over the body. */
    get recentre() { return isHeld(this._address + AT.recentre); }
    set recentre(held) { hold(this._address + AT.recentre, held); }

    /** Lifts the room, to bring the eyes to the tuning's `eyeHeight`. */
    get calibrate() { return isHeld(this._address + AT.calibrate); }
    set calibrate(held) { hold(this._address + AT.calibrate, held); }

    /** @internal */
    _store() {
        const at = this._address;
        f64[(at + AT.forward) >> 3] = this.forward;
        f64[(at + AT.right) >> 3] = this.right;
        f64[(at + AT.turn) >> 3] = this.turn;
    }

    /** @internal */
    _refresh() {
        const at = this._address;
        this.forward = f64[(at + AT.forward) >> 3];
        this.right = f64[(at + AT.right) >> 3];
        this.turn = f64[(at + AT.turn) >> 3];
    }
}
