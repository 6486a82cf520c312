import { Camera } from './camera.js';
import { CarCommand } from './car-command.js';
import { badValue, checkOptions } from './checks.js';
import { TreadError } from './errors.js';
import { WALKER_BUTTONS } from './generated/layout.js';
import { WalkerCommand } from './walker-command.js';

/** @typedef {keyof typeof WALKER_BUTTONS} WalkerButton */
/** @typedef {WalkerButton | 'forward' | 'back' | 'left' | 'right' | 'handbrake'} Action */

const BUTTON_NAMES = /** @type {WalkerButton[]} */ (Object.keys(WALKER_BUTTONS));

/**
 * Each key is a `KeyboardEvent.code`, or `Mouse` and the number of a mouse button. A walker's button
 * that is not listed here has no key until the game binds one.
 * @type {Record<string, readonly string[]>}
 */
const DEFAULT_KEYS = {
    ...Object.fromEntries(BUTTON_NAMES.map((button) => [button, []])),
    forward: ['KeyW', 'ArrowUp'],
    back: ['KeyS', 'ArrowDown'],
    left: ['KeyA', 'ArrowLeft'],
    right: ['KeyD', 'ArrowRight'],
    jump: ['Space'],
    sprint: ['ShiftLeft', 'ShiftRight'],
    crouch: ['KeyC'],
    dash: ['KeyQ'],
    grab: ['KeyE'],
    throwLoad: ['Mouse0'],
    handbrake: ['Space'],
};

/** @param {Partial<Record<Action, readonly string[]>>} keys */
function checkKeys(keys) {
    checkOptions(keys, Object.keys(DEFAULT_KEYS), 'the keys');
    for (const [action, codes] of Object.entries(keys)) {
        if (!Array.isArray(codes) || !codes.every((code) => typeof code === 'string')) {
            throw badValue(`the keys for ${action} must be an array of codes, such as ['KeyW']`);
        }
    }
}

/** Reads the keyboard and the mouse while the pointer is locked. A click on the element locks it. */
export class PointerLockInput {
    #element;
    #keys;
    #listening = new AbortController();
    /** @type {Set<string>} */
    #down = new Set();
    /** @type {Partial<Record<Action, boolean>>} The actions that were pressed since the last read. */
    #tapped = {};
    #mouse = { right: 0, down: 0 };

    /**
     * @param {HTMLElement} element
     * @param {Partial<Record<Action, readonly string[]>>} [keys] Replaces the default keys of some actions.
     */
    constructor(element, keys = {}) {
        if (typeof element?.requestPointerLock !== 'function') {
            throw badValue('element must be a DOM element, in a browser that has pointer lock');
        }
        checkKeys(keys);
        this.#element = element;
        this.#keys = /** @type {Record<Action, readonly string[]>} */ ({ ...DEFAULT_KEYS, ...keys });
        const page = element.ownerDocument;
        const options = { signal: this.#listening.signal };
        element.addEventListener('click', () => this.#lock(), options);
        page.addEventListener('keydown', (event) => this.#press(event.code, event), options);
        page.addEventListener('keyup', (event) => this.#down.delete(event.code), options);
        page.addEventListener('mousedown', (event) => this.#press(`Mouse${event.button}`, event), options);
        page.addEventListener('mouseup', (event) => this.#down.delete(`Mouse${event.button}`), options);
        page.addEventListener('mousemove', (event) => this.#move(event), options);
        // No keyup event arrives for a key that is released after the page has lost the lock or the focus.
        // The event for gaining the lock can arrive after a key press, and must not clear that key.
        page.addEventListener('pointerlockchange', () => this.isLocked || this.#down.clear(), options);
        page.defaultView?.addEventListener('blur', () => this.#down.clear(), options);
    }

    get isLocked() {
        const root = /** @type {Document | ShadowRoot} */ (this.#element.getRootNode());
        return root.pointerLockElement === this.#element;
    }

    /**
     * Fills in the command and turns the camera. Call this once a frame, before the ticks.
     * @param {WalkerCommand | CarCommand} command
     * @param {Camera} [camera] A walker's command needs a camera, for its yaw and pitch.
     */
    read(command, camera) {
        if (this.#listening.signal.aborted) {
            throw new TreadError('disposed', 'this input has been disposed');
        }
        if (command instanceof CarCommand) {
            this.#drive(command);
        } else if (command instanceof WalkerCommand && camera instanceof Camera) {
            this.#walk(command, camera);
        } else {
            throw badValue("read needs a car's command, or a walker's command and a Camera");
        }
        this.#mouse.right = this.#mouse.down = 0;
        for (const action in this.#tapped) this.#tapped[/** @type {Action} */ (action)] = false;
    }

    /** Stops listening, and unlocks the pointer. */
    dispose() {
        this.#listening.abort();
        if (this.isLocked) this.#element.ownerDocument.exitPointerLock();
    }

    #lock() {
        // Browsers refuse the lock just after Escape, and report the refusal as a pointerlockerror event.
        if (!this.isLocked) this.#element.requestPointerLock()?.catch(() => {});
    }

    /**
     * @param {string} code
     * @param {Event} event
     */
    #press(code, event) {
        if (!this.isLocked) return;
        for (const action of /** @type {Action[]} */ (Object.keys(this.#keys))) {
            if (!this.#keys[action].includes(code)) continue;
            this.#tapped[action] ||= !this.#isHeld(action);
            event.preventDefault();
        }
        this.#down.add(code);
    }

    /** @param {MouseEvent} event */
    #move(event) {
        if (!this.isLocked) return;
        this.#mouse.right += event.movementX;
        this.#mouse.down += event.movementY;
    }

    /** @param {Action} action */
    #isHeld(action) {
        const codes = this.#keys[action];
        for (let i = 0; i < codes.length; i++) {
            if (this.#down.has(codes[i])) return true;
        }
        return false;
    }

    /** @param {Action} action */
    #amount(action) {
        return this.#isHeld(action) ? 1 : 0;
    }

    /**
     * @param {WalkerCommand} command
     * @param {Camera} camera
     */
    #walk(command, camera) {
        camera.turn(this.#mouse.right, this.#mouse.down);
        command.yaw = camera.yaw;
        command.pitch = camera.pitch;
        command.forward = this.#amount('forward') - this.#amount('back');
        command.right = this.#amount('right') - this.#amount('left');
        for (let i = 0; i < BUTTON_NAMES.length; i++) {
            const button = BUTTON_NAMES[i];
            // The command must count a press even if the key was released within the frame.
            if (this.#tapped[button]) {
                command[button] = false;
                command[button] = true;
            }
            command[button] = this.#isHeld(button);
        }
    }

    /** @param {CarCommand} command */
    #drive(command) {
        command.throttle = this.#amount('forward');
        command.brake = this.#amount('back');
        command.steer = this.#amount('right') - this.#amount('left');
        command.handbrake = this.#isHeld('handbrake');
    }
}
