// The keyboard and the mouse.
import { ACTIONS } from './actions.js';

/** @import { Action, Intent } from './actions.js' */

/** Keys that are typed into these belong to them. */
const TEXT_FIELDS = 'input, textarea, select, [contenteditable]:not([contenteditable="false"])';
/** Space and Enter press these. */
const CLICKABLES = 'button, a[href], summary';
/** A press that moves farther than this, in pixels, is a drag and no click. */
const CLICK_SLOP = 5;

/** @param {KeyboardEvent} event */
function isForThePage(event) {
    const target = /** @type {Partial<Element>} */ (event.composedPath()[0]);
    const isClick = ['Space', 'Enter'].includes(event.code) && target.matches?.(CLICKABLES);
    return Boolean(isClick || target.matches?.(TEXT_FIELDS));
}

export class KeysAndMouse {
    #element;
    #bindings;
    #intent;
    #locks;
    #needsLock;
    /** @type {Set<string>} */
    #down = new Set();
    /**
     * @type {{ x: number, y: number, distance: number } | null} The mouse, while it drags without the lock.
     */
    #drag = null;
    #pointerType = 'mouse';

    /**
     * @param {HTMLElement} element
     * @param {Record<Action, string[]>} bindings
     * @param {Intent} intent
     * @param {{ pointerLock: boolean | 'required', signal: AbortSignal }} options
     */
    constructor(element, bindings, intent, { pointerLock, signal }) {
        this.#element = element;
        this.#bindings = bindings;
        this.#intent = intent;
        this.#locks = pointerLock !== false && typeof element.requestPointerLock === 'function';
        this.#needsLock = this.#locks && pointerLock === 'required';
        const page = element.ownerDocument;
        const options = { signal };
        element.addEventListener('pointerdown', (event) => this.#startDrag(event), options);
        element.addEventListener('click', () => this.#lock(), options);
        page.addEventListener('keydown', (event) => this.#pressKey(event), options);
        page.addEventListener('keyup', (event) => this.#down.delete(event.code), options);
        page.addEventListener(
            'mousedown',
            (event) => this.isLocked && this.#press(`Mouse${event.button}`, event),
            options,
        );
        page.addEventListener('mouseup', (event) => this.#releaseButton(event), options);
        page.addEventListener('mousemove', (event) => this.#move(event), options);
        // No keyup event arrives for a key that is released after the page has lost the lock or the focus.
        // The event for gaining the lock can arrive after a key press, and must not clear that key.
        page.addEventListener('pointerlockchange', () => this.isLocked || this.#releaseAll(), options);
        page.defaultView?.addEventListener('blur', () => this.#releaseAll(), options);
    }

    get isLocked() {
        const root = /** @type {Document | ShadowRoot} */ (this.#element.getRootNode());
        return root.pointerLockElement === this.#element;
    }

    poll() {
        if (this.#down.size === 0) return;
        for (let i = 0; i < ACTIONS.length; i++) {
            if (this.#isHeld(ACTIONS[i])) this.#intent.press(ACTIONS[i], 1);
        }
    }

    dispose() {
        if (this.isLocked) this.#element.ownerDocument.exitPointerLock();
    }

    /** Raw motion has no acceleration, but not every system offers it. */
    async #lock() {
        if (!this.#locks || this.isLocked || this.#pointerType === 'touch') return;
        try {
            await this.#element.requestPointerLock({ unadjustedMovement: true });
        } catch (error) {
            // Browsers also refuse the lock just after Escape, and in some frames. A drag still looks.
            if (/** @type {Error} */ (error).name === 'NotSupportedError') {
                await Promise.resolve(this.#element.requestPointerLock()).catch(() => {});
            }
        }
    }

    #releaseAll() {
        this.#down.clear();
        this.#drag = null;
    }

    /** @param {Action} action */
    #isHeld(action) {
        const codes = this.#bindings[action];
        for (let i = 0; i < codes.length; i++) {
            if (this.#down.has(codes[i])) return true;
        }
        return false;
    }

    /** @param {KeyboardEvent} event */
    #pressKey(event) {
        // Without the lock, a shortcut such as Ctrl+S is the browser's, unless the game has bound its
        // modifier.
        const isShortcut = (event.ctrlKey || event.metaKey) && !ACTIONS.some((action) => (
            this.#bindings[action].some((code) => /^(Control|Meta)/.test(code))));
        if (this.isLocked || !(this.#needsLock || isShortcut || isForThePage(event)))
            this.#press(event.code, event);
    }

    /**
     * @param {string} code
     * @param {Event} event
     */
    #press(code, event) {
        for (const action of ACTIONS.filter((each) => this.#bindings[each].includes(code))) {
            if (!this.#isHeld(action)) this.#intent.taps.add(action);
            event.preventDefault();
        }
        this.#down.add(code);
    }

    /** @param {PointerEvent} event */
    #startDrag({ pointerType, clientX, clientY }) {
        this.#pointerType = pointerType;
        const drags = pointerType !== 'touch' && !this.isLocked && !this.#needsLock;
        this.#drag = drags ? { x: clientX, y: clientY, distance: 0 } : null;
    }

    /**
     * Where a click does not lock the pointer, it is a tap of its button.
     * @param {MouseEvent} event
     */
    #releaseButton(event) {
        const code = `Mouse${event.button}`;
        if (!this.#locks && this.#drag !== null && this.#drag.distance <= CLICK_SLOP)
            this.#press(code, event);
        this.#down.delete(code);
        this.#drag = null;
    }

    /** @param {MouseEvent} event */
    #move({ movementX, movementY, clientX, clientY }) {
        const { drag } = this.#intent;
        if (this.isLocked) {
            drag.right += movementX;
            drag.down += movementY;
        } else if (this.#drag !== null) {
            const [right, down] = [clientX - this.#drag.x, clientY - this.#drag.y];
            drag.right += right;
            drag.down += down;
            this.#drag = { x: clientX, y: clientY, distance: this.#drag.distance + Math.hypot(right, down) };
        }
    }
}
