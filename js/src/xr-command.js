import { isHeld, setHeld } from './button.js';
import { f64, u8 } from './core.js';
import { Encodable } from './encodable.js';
import { XR_COMMAND as AT } from './generated/layout.js';
import { XrPart } from './xr-part.js';

/** One tick's input for an XR rig. `readXrFrame` fills in the command. */
export class XrCommand extends Encodable {
    /** The move stick's forward axis, from -1 to 1, before any dead zone. */
    forward = 0;
    /** The move stick's right axis, from -1 to 1, before any dead zone. */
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

    /** Whether the XR session has input focus. Without focus, the rig halts. */
    get hasFocus() { return u8[this._address + AT.hasFocus] !== 0; }
    set hasFocus(value) { u8[this._address + AT.hasFocus] = value ? 1 : 0; }

    /** The jump button. Jumping needs the tuning's `jumpSpeed`. */
    get jump() { return isHeld(this._address + AT.jump); }
    set jump(held) { setHeld(this._address + AT.jump, held); }

    /** The teleport button. Hold the button to aim, and release it to teleport. */
    get teleport() { return isHeld(this._address + AT.teleport); }
    set teleport(held) { setHeld(this._address + AT.teleport, held); }

    /** Moves the room horizontally, to bring the head over the body. */
    get recentre() { return isHeld(this._address + AT.recentre); }
    set recentre(held) { setHeld(this._address + AT.recentre, held); }

    /** Moves the room vertically, to bring the eyes to the tuning's `eyeHeight`. */
    get calibrate() { return isHeld(this._address + AT.calibrate); }
    set calibrate(held) { setHeld(this._address + AT.calibrate, held); }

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
