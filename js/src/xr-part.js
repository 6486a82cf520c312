import { constantOf, namesOf } from './checks.js';
import { u32 } from './core.js';
import { TRACKINGS, XR_PART } from './generated/layout.js';
import { writePose } from './vectors.js';

/** @import { Quaternion, Vector } from './vectors.js' */

const TRACKING_NAMES = namesOf(TRACKINGS);

/** The head or a hand, in an XR command. */
export class XrPart {
    #block;
    #offset = 0;

    /**
     * @internal
     * @param {import('./block.js').Block} block
     * @param {number} offset
     */
    constructor(block, offset) {
        this.#block = block;
        this.#offset = offset;
    }

    /**
     * The tracking state, which starts as `'lost'`. An `'inferred'` pose is the system's guess.
     * @returns {keyof typeof TRACKINGS}
     */
    get tracking() {
        return TRACKING_NAMES[u32[(this.#block.address + this.#offset + XR_PART.tracking) >> 2]];
    }

    set tracking(name) {
        const constant = constantOf(TRACKINGS, name, 'a state of tracking');
        u32[(this.#block.address + this.#offset + XR_PART.tracking) >> 2] = constant;
    }

    /**
     * Sets the part's pose in the room and marks the part as tracked. A part looks or points along its -Z.
     * @param {Vector} position
     * @param {Quaternion} quaternion
     */
    track(position, quaternion) {
        writePose(this.#block.address + this.#offset + XR_PART.pose, position, quaternion);
        this.tracking = 'tracked';
    }
}
