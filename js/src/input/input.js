import { takeTurn } from '../controllers/facing.js';
import { badValue, checkArguments, checkOptions } from '../core/checks.js';
import { TreadError } from '../core/errors.js';
import { CarCommand, WalkerCommand } from '../generated/commands.js';
import { WALKER_BUTTONS } from '../generated/layout.js';
import { Camera } from '../view/camera.js';
import { bindingsWith, BUTTONS, Intent } from './actions.js';
import { KeysAndMouse } from './keys.js';
import { Pads } from './pads.js';
import { TouchControls } from './touch.js';

/** @import { Bindings, Button } from './actions.js' */

/**
 * @typedef {object} InputOptions
 * @property {Bindings} [keys] Replaces the keys, the mouse buttons or the gamepad buttons of some actions.
 * @property {boolean | 'required'} [pointerLock] Whether a click locks the pointer, which is the default.
 *     With `'required'`, the keys work only during the lock, if the browser has pointer lock.
 * @property {boolean | number} [gamepad] Whether to read gamepads, or the index of the only one to read.
 * @property {boolean | readonly Button[]} [touch] Whether to show controls on a touch screen, or their
 *     buttons.
 */

/** @type {Button[]} */
const DEFAULT_TOUCH_BUTTONS = ['jump', 'crouch', 'handbrake'];
/** A look stick turns for at most this long in one frame, in s. */
const LONGEST_FRAME = 0.25;
/** An analogue button is down beyond this amount. */
const PRESS_AMOUNT = 0.3;

/** @param {number} value */
function clamp(value) {
    return Math.max(-1, Math.min(value, 1));
}

/** Turns the keyboard, the mouse, gamepads and touch into the command of a character or a car. */
export class Input {
    #intent = new Intent();
    #listening = new AbortController();
    #keys;
    /** @type {Pads | null} */
    #pads = null;
    /** @type {TouchControls | null} */
    #touch = null;
    #lastRead = Infinity;

    /**
     * @param {HTMLElement} element The element to click and to touch, such as the renderer's canvas.
     * @param {InputOptions} [options]
     */
    constructor(element, options = {}) {
        checkArguments(arguments.length, 2, 'new Input');
        if (typeof element?.getRootNode !== 'function') throw badValue('element must be a DOM element');
        checkOptions(options, ['keys', 'pointerLock', 'gamepad', 'touch'], "an input's options");
        const { keys = {}, pointerLock = true, gamepad = true, touch = true } = options;
        const buttons = typeof touch === 'boolean' ? DEFAULT_TOUCH_BUTTONS : touch;
        if (!Array.isArray(buttons) || !buttons.every((button) => BUTTONS.includes(button))) {
            throw badValue(`touch must be true, false or an array of some of ${BUTTONS.join(', ')}`);
        }
        const bindings = bindingsWith(keys);
        const { signal } = this.#listening;
        const { navigator } = element.ownerDocument.defaultView ?? {};
        this.#keys = new KeysAndMouse(element, bindings, this.#intent, { pointerLock, signal });
        if (gamepad !== false) {
            this.#pads = new Pads(navigator, bindings, this.#intent, gamepad === true ? undefined : gamepad);
        }
        if (touch !== false) this.#touch = new TouchControls(element, buttons, this.#intent, signal);
    }

    get isLocked() {
        return this.#keys.isLocked;
    }

    /** Whether the touch controls are on the screen, which they are on a phone, or after the first touch. */
    get isTouching() {
        return this.#touch?.isShown ?? false;
    }

    /**
     * Fills in the command and turns the camera. Call this once a frame, before the ticks.
     * @param {WalkerCommand | CarCommand} command
     * @param {Camera} [camera] A walker's command needs a camera, for its yaw and pitch.
     */
    read(command, camera) {
        checkArguments(arguments.length, 2, 'read');
        if (this.#listening.signal.aborted) throw new TreadError('disposed', 'this input has been disposed');
        const isDriving = command instanceof CarCommand;
        if (!isDriving && !(command instanceof WalkerCommand && camera instanceof Camera)) {
            throw badValue("read needs a car's command, or a walker's command and a Camera");
        }
        this.#keys.poll();
        this.#pads?.poll();
        this.#touch?.poll(isDriving);
        if (isDriving) this.#drive(command);
        else this.#walk(command, /** @type {Camera} */ (camera));
        this.#intent.clear();
    }

    /** Stops listening, unlocks the pointer and removes the touch controls. A second call does nothing. */
    dispose() {
        if (this.#listening.signal.aborted) return;
        this.#listening.abort();
        for (const device of [this.#keys, this.#pads, this.#touch]) device?.dispose();
    }

    /**
     * The command must count a press even if the button was released within the frame.
     * @param {any} command
     * @param {Button} button
     */
    #setButton(command, button) {
        if (this.#intent.taps.has(button)) {
            command[button] = false;
            command[button] = true;
        }
        command[button] = this.#intent.amounts[button] > PRESS_AMOUNT;
    }

    /**
     * @param {WalkerCommand} command
     * @param {Camera} camera
     */
    #walk(command, camera) {
        const { amounts, stick, look, drag } = this.#intent;
        const now = performance.now() / 1000;
        if (takeTurn(command)) camera.yaw = command.yaw;
        camera.turn(drag.right, drag.down);
        camera.steer(
            clamp(look.right),
            clamp(look.up),
            Math.max(0, Math.min(now - this.#lastRead, LONGEST_FRAME)),
        );
        this.#lastRead = now;
        command.yaw = camera.yaw;
        // A follow camera that looks down at the body must not dive a swimmer, or send a climber down.
        command.pitch = camera._isFollowing ? 0 : camera.pitch;
        command.forward = clamp(amounts.forward - amounts.back + stick.forward);
        command.right = clamp(amounts.right - amounts.left + stick.right);
        for (let i = 0; i < WALKER_BUTTONS.length; i++) this.#setButton(command, WALKER_BUTTONS[i]);
    }

    /** @param {CarCommand} command */
    #drive(command) {
        const { amounts, stick } = this.#intent;
        command.throttle = Math.max(amounts.forward, amounts.throttle);
        command.brake = Math.max(amounts.back, amounts.brake);
        command.steer = clamp(amounts.right - amounts.left + stick.right);
        this.#setButton(command, 'handbrake');
    }
}

/** An input of only the keyboard and the mouse, which it ignores until a click has locked the pointer. */
export class PointerLockInput extends Input {
    /**
     * @param {HTMLElement} element
     * @param {Bindings} [keys] Replaces the default keys of some actions.
     */
    constructor(element, keys = {}) {
        checkArguments(arguments.length, 2, 'new PointerLockInput');
        super(element, { keys, pointerLock: 'required', gamepad: false, touch: false });
    }
}
