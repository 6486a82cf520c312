import { constantOf } from '../core/checks.js';
import { u32 } from '../core/core.js';
import { XR_POSE, XR_TRACKING, XR_TRACKING_NAMES } from '../generated/layout.js';
import { Stored } from '../core/stored.js';
import { writePose } from '../core/vectors.js';

/** @import { Quaternion, Vector } from '../core/vectors.js' */

/** The head or a hand, in an XR command. */
export class XrPart extends Stored {
    /**
     * The tracking state, which starts as `'lost'`. An `'inferred'` pose is the system's guess.
     * @returns {keyof typeof XR_TRACKING}
     */
    get tracking() {
        return XR_TRACKING_NAMES[u32[(this._address + XR_POSE.tracking) >> 2]];
    }

    set tracking(name) {
        const constant = constantOf(XR_TRACKING, name, 'a state of tracking');
        u32[(this._address + XR_POSE.tracking) >> 2] = constant;
    }

    /**
     * Sets the part's pose in the room and marks the part as tracked. A part looks or points along its -Z.
     * @param {Vector} position
     * @param {Quaternion} quaternion
     */
    track(position, quaternion) {
        writePose(this._address + XR_POSE.pose, position, quaternion);
        this.tracking = 'tracked';
    }
}
