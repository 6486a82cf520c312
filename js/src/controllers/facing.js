// A character takes its yaw from each command, and an input copies that yaw from the camera. A spawn or a
// teleport with a yaw must therefore reach the camera, or the next frame would undo it.
import { checkNumber } from '../core/checks.js';

/** @import { WalkerCommand } from '../generated/commands.js' */

/** @type {WeakSet<WalkerCommand>} */
const turned = new WeakSet();

/**
 * @param {WalkerCommand} command
 * @param {number | undefined} yaw
 */
export function face(command, yaw) {
    if (yaw === undefined) return;
    command.yaw = checkNumber(yaw, 'yaw');
    turned.add(command);
}

/**
 * Returns whether `face` has set a command's yaw since the last call.
 * @param {WalkerCommand} command
 */
export function takeTurn(command) {
    return turned.delete(command);
}
