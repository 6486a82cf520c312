// Turns WebXR's poses and gamepads into an XR rig's command.
import { badValue } from '../core/checks.js';
import { XrCommand } from '../generated/commands.js';

/** @import { Quaternion, Vector } from '../core/vectors.js' */
/** @import { XrPart } from '../controllers/xr-part.js' */

// WebXR's types are declared structurally here, so that the package's types need no other package.
/**
 * @typedef {{ emulatedPosition: boolean, transform: { position: Vector, orientation: Quaternion } }}
 *     WebXrPose
 * @typedef {{ axes: readonly (number | null)[], buttons: readonly ({ pressed: boolean } | null)[] }}
 *     WebXrGamepad
 * @typedef {{ handedness: string, targetRayMode: string, targetRaySpace: EventTarget,
 *     gripSpace?: EventTarget | null, gamepad?: WebXrGamepad | null }} WebXrSource
 * @typedef {{ session: { visibilityState: string, inputSources: ArrayLike<WebXrSource> },
 *     getViewerPose(space: EventTarget): WebXrPose | null | undefined,
 *     getPose(space: EventTarget, base: EventTarget): WebXrPose | null | undefined }} WebXrFrame
 */

// These indices come from the xr-standard gamepad mapping.
const TOUCHPAD_AXES = 0;
const THUMBSTICK_AXES = 2;
const TRIGGER = 0;
const SQUEEZE = 1;
const TOUCHPAD = 2;
const THUMBSTICK = 3;
const BUTTON_A = 4;
const BUTTON_B = 5;

/** @type {WeakMap<EventTarget, boolean>} Whether each space has been reset since it was read. */
const resets = new WeakMap();

/** @param {Event} event */
function noteReset(event) {
    resets.set(/** @type {EventTarget} */ (event.currentTarget), true);
}

/** @param {EventTarget} space */
function takeReset(space) {
    const wasReset = resets.get(space);
    if (wasReset === undefined) space.addEventListener('reset', noteReset);
    resets.set(space, false);
    return wasReset === true;
}

/**
 * @param {ArrayLike<WebXrSource>} sources
 * @param {string} handedness
 */
function findHand(sources, handedness) {
    for (let i = 0; i < sources.length; i++) {
        const source = sources[i];
        if (source.handedness === handedness && source.targetRayMode === 'tracked-pointer') {
            return source;
        }
    }
    return undefined;
}

/**
 * @param {XrPart} part
 * @param {WebXrPose | null | undefined} place
 * @param {WebXrPose | null | undefined} aim
 */
function track(part, place, aim) {
    if (!place || !aim) {
        part.tracking = 'lost';
        return;
    }
    part.track(place.transform.position, aim.transform.orientation);
    if (place.emulatedPosition) part.tracking = 'inferred';
}

/**
 * A hand takes its position from the grip space, and its rotation from the target ray space.
 * @param {XrPart} part
 * @param {WebXrSource | undefined} source
 * @param {WebXrFrame} frame
 * @param {EventTarget} space
 */
function trackHand(part, source, frame, space) {
    const aim = source && frame.getPose(source.targetRaySpace, space);
    const place = source?.gripSpace ? frame.getPose(source.gripSpace, space) : aim;
    track(part, place, aim);
}

/**
 * @param {WebXrGamepad | null | undefined} gamepad
 * @param {0 | 1} axis 0 for the right axis, and 1 for the back axis.
 */
function stick(gamepad, axis) {
    if (!gamepad) return 0;
    return gamepad.axes[THUMBSTICK_AXES + axis] ?? gamepad.axes[TOUCHPAD_AXES + axis] ?? 0;
}

/**
 * @param {WebXrSource | undefined} source
 * @param {number} index
 */
function isPressed(source, index) {
    return source?.gamepad?.buttons[index]?.pressed ?? false;
}

/**
 * Wands and bare hands have no A button.
 * @param {WebXrSource | undefined} left
 * @param {WebXrSource | undefined} right
 */
function isJumping(left, right) {
    if (right?.gamepad?.buttons[BUTTON_A]) return isPressed(right, BUTTON_A);
    return isPressed(left, TRIGGER) || isPressed(right, THUMBSTICK) || isPressed(right, TOUCHPAD);
}

/**
 * Fills in a rig's command. Call this in each XR frame, before the ticks. The left stick moves and
 * the right one turns. A jumps, B teleports and each squeeze grips. With no A, the left trigger or a click
 * of the right stick or touchpad jumps. With no B, the right trigger teleports.
 * @param {WebXrFrame} frame
 * @param {EventTarget} space The reference space that you draw in, such as `local-floor`.
 * @param {XrCommand} command
 */
export function readXrFrame(frame, space, command) {
    if (typeof frame?.getViewerPose !== 'function') throw badValue('frame must be an XRFrame');
    if (typeof space?.addEventListener !== 'function') {
        throw badValue('space must be an XRReferenceSpace');
    }
    if (!(command instanceof XrCommand)) throw badValue("command must be an XR rig's command");
    const { inputSources, visibilityState } = frame.session;
    const head = frame.getViewerPose(space);
    const left = findHand(inputSources, 'left');
    const right = findHand(inputSources, 'right');
    const buttons = right?.gamepad?.buttons;
    track(command.head, head, head);
    trackHand(command.leftHand, left, frame, space);
    trackHand(command.rightHand, right, frame, space);
    command.hasFocus = visibilityState === 'visible';
    command.right = stick(left?.gamepad, 0);
    command.forward = 0 - stick(left?.gamepad, 1);
    command.turn = stick(right?.gamepad, 0);
    command.jump = isJumping(left, right);
    command.leftGrip = isPressed(left, SQUEEZE);
    command.rightGrip = isPressed(right, SQUEEZE);
    command.teleport = (buttons?.[BUTTON_B] ?? buttons?.[TRIGGER])?.pressed ?? false;
    if (takeReset(space)) {
        command.recentre = true;
        command.recentre = false;
    }
}
