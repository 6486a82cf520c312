// Touch: a stick under the left thumb, a drag to look under the right one, and buttons.
import { deadZoneFactor } from './pads.js';

/** @import { Button, Intent } from './actions.js' */

/** The distance from the stick's middle to its rim, in CSS pixels. */
const STICK_RADIUS = 52;
/** A stick that is pulled this far past its rim also sprints, as a multiple of its radius. */
const SPRINT_PULL = 1.5;
/** A thumb has less room than a mouse, so its pixels count for this many. */
const LOOK_GAIN = 3;

/** @type {Partial<Record<Button, string>>} */
const LABELS = { throwLoad: 'throw', handbrake: 'drift' };

/** Every selector has no specificity, so any rule of the page overrides it. */
const STYLE = `
:where(.tread-touch) { position: fixed; pointer-events: none; user-select: none; -webkit-user-select: none; }
:where(.tread-stick, .tread-knob, .tread-button) {
    box-sizing: border-box; border: 2px solid #fffa; border-radius: 50%; background: #0004; }
:where(.tread-stick) { position: absolute; left: calc(24px + env(safe-area-inset-left));
    bottom: calc(28px + env(safe-area-inset-bottom));
    width: ${2 * STICK_RADIUS}px; height: ${2 * STICK_RADIUS}px; }
:where(.tread-knob) { position: absolute; inset: 25%; background: #fff7; }
:where(.tread-buttons) { position: absolute; right: calc(16px + env(safe-area-inset-right));
    bottom: calc(24px + env(safe-area-inset-bottom)); display: flex; flex-flow: row-reverse wrap-reverse;
    gap: 10px; width: 146px; }
:where(.tread-button) { width: 68px; height: 68px; padding: 0; color: #fff; font: 600 14px system-ui;
    text-transform: capitalize; pointer-events: auto; touch-action: none;
    -webkit-tap-highlight-color: transparent; }
:where(.tread-button[aria-pressed="true"]) { background: #fff7; }`;

export class TouchControls {
    #element;
    #intent;
    #signal;
    #oldTouchAction;
    #overlay;
    #base;
    #knob;
    /** @type {Map<Button, HTMLElement>} */
    #buttons = new Map();
    /** @type {Set<Button>} */
    #held = new Set();
    /** @type {{ id: number, x: number, y: number, right: number, down: number } | null} */
    #stick = null;
    /** @type {{ id: number, x: number, y: number } | null} */
    #look = null;
    /** @type {boolean | undefined} */
    #isDriving;

    /**
     * @param {HTMLElement} element
     * @param {readonly Button[]} buttons
     * @param {Intent} intent
     * @param {AbortSignal} signal
     */
    constructor(element, buttons, intent, signal) {
        const page = element.ownerDocument;
        const options = { signal };
        this.#element = element;
        this.#intent = intent;
        this.#signal = signal;
        this.#oldTouchAction = element.style.touchAction;
        element.style.touchAction = 'none';
        this.#overlay = this.#make('div', 'tread-touch');
        this.#base = this.#make('div', 'tread-stick', this.#overlay);
        this.#knob = this.#make('div', 'tread-knob', this.#base);
        this.#make('style', '', this.#overlay).textContent = STYLE;
        const row = this.#make('div', 'tread-buttons', this.#overlay);
        for (const action of buttons) this.#addButton(action, row);
        element.addEventListener('pointerdown', (event) => this.#start(event), options);
        page.addEventListener('pointermove', (event) => this.#move(event), options);
        page.addEventListener('pointerup', (event) => this.#end(event), options);
        page.addEventListener('pointercancel', (event) => this.#end(event), options);
        page.addEventListener('scroll', () => this.#fit(), { signal, capture: true });
        page.defaultView?.addEventListener('resize', () => this.#fit(), options);
        if (page.defaultView?.matchMedia?.('(pointer: coarse)').matches) this.#show();
    }

    get isShown() {
        return this.#overlay.isConnected;
    }

    /** @param {boolean} isDriving */
    poll(isDriving) {
        if (isDriving !== this.#isDriving) {
            this.#isDriving = isDriving;
            for (const [action, button] of this.#buttons)
                button.hidden = (action === 'handbrake') !== isDriving;
        }
        if (this.#held.size > 0) for (const action of this.#held) this.#intent.press(action, 1);
        if (this.#stick === null) return;
        const { right, down } = this.#stick;
        const factor = deadZoneFactor(right, down);
        this.#intent.stick.right += factor * right;
        // A thumb on the rim goes flat out in any bend, since a car has no pedals on the screen.
        if (isDriving)
            this.#intent.press(down < 0 ? 'throttle' : 'brake', Math.min(2 * factor * Math.abs(down), 1));
        else this.#intent.stick.forward -= factor * down;
        if (Math.sqrt(right * right + down * down) > SPRINT_PULL) this.#intent.press('sprint', 1);
    }

    dispose() {
        this.#overlay.remove();
        this.#element.style.touchAction = this.#oldTouchAction;
    }

    /**
     * @param {string} tag
     * @param {string} className
     * @param {HTMLElement} [parent]
     */
    #make(tag, className, parent) {
        const made = Object.assign(this.#element.ownerDocument.createElement(tag), { className });
        parent?.append(made);
        return made;
    }

    /**
     * @param {Button} action
     * @param {HTMLElement} row
     */
    #addButton(action, row) {
        const button = this.#make('button', 'tread-button', row);
        const options = { signal: this.#signal };
        /** @param {boolean} isHeld */
        const setter = (isHeld) => (/** @type {Event} */ event) => {
            event.preventDefault();
            button.ariaPressed = String(isHeld);
            if (isHeld) this.#intent.taps.add(action);
            if (isHeld) this.#held.add(action);
            else this.#held.delete(action);
        };
        Object.assign(button, { type: 'button', tabIndex: -1, textContent: LABELS[action] ?? action });
        button.dataset.action = action;
        button.addEventListener('pointerdown', setter(true), options);
        for (const type of ['pointerup', 'pointercancel', 'pointerleave']) {
            button.addEventListener(type, setter(false), options);
        }
        button.addEventListener('contextmenu', (event) => event.preventDefault(), options);
        this.#buttons.set(action, button);
    }

    #show() {
        if (!this.isShown) this.#element.after(this.#overlay);
        this.#fit();
    }

    /**
     * Lays the overlay over the element. A transformed ancestor moves a fixed box, so the box is measured.
     */
    #fit() {
        if (!this.isShown) return;
        const { style } = this.#overlay;
        const wanted = this.#element.getBoundingClientRect();
        style.left = style.top = '0';
        const origin = this.#overlay.getBoundingClientRect();
        style.left = `${wanted.left - origin.left}px`;
        style.top = `${wanted.top - origin.top}px`;
        style.width = `${wanted.width}px`;
        style.height = `${wanted.height}px`;
    }

    /** @param {PointerEvent} event */
    #start({ pointerType, pointerId: id, clientX: x, clientY: y }) {
        if (pointerType !== 'touch') return;
        this.#show();
        const { left, width } = this.#element.getBoundingClientRect();
        if (x < left + width / 2 && this.#stick === null) {
            const rest = this.#base.getBoundingClientRect();
            this.#stick = { id, x, y, right: 0, down: 0 };
            const [right, down] = [x - rest.left - rest.width / 2, y - rest.top - rest.height / 2];
            this.#base.style.translate = `${right}px ${down}px`;
        } else {
            this.#look ??= { id, x, y };
        }
    }

    /** @param {PointerEvent} event */
    #move({ pointerId, clientX, clientY }) {
        if (pointerId === this.#stick?.id) {
            const right = (this.#stick.right = (clientX - this.#stick.x) / STICK_RADIUS);
            const down = (this.#stick.down = (clientY - this.#stick.y) / STICK_RADIUS);
            const pixels = STICK_RADIUS / Math.max(Math.hypot(right, down), 1);
            this.#knob.style.translate = `${pixels * right}px ${pixels * down}px`;
        } else if (pointerId === this.#look?.id) {
            this.#intent.drag.right += LOOK_GAIN * (clientX - this.#look.x);
            this.#intent.drag.down += LOOK_GAIN * (clientY - this.#look.y);
            Object.assign(this.#look, { x: clientX, y: clientY });
        }
    }

    /** @param {PointerEvent} event */
    #end({ pointerId }) {
        if (pointerId === this.#look?.id) this.#look = null;
        if (pointerId !== this.#stick?.id) return;
        this.#stick = null;
        this.#base.style.translate = this.#knob.style.translate = '';
    }
}
