// The page's buttons and labels. Text is never inserted as HTML.
import { Car, XrRig } from 'tread';

/** @typedef {'walk' | 'drive' | 'vr'} Mode */

const HELP = {
    walk: 'WASD walks, Space jumps, Shift sprints, C crouches, V changes the view. Esc frees the mouse.',
    drive: 'W and S drive, A and D steer, Space is the handbrake, V changes the view. Esc frees the mouse.',
    vr: 'The left stick walks, the right one turns, A jumps and B teleports.',
};

/** @param {string} id */
export function element(id) {
    const found = document.getElementById(id);
    if (found === null) throw new Error(`the page has no #${id}`);
    return found;
}

/**
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
    if (element(id).textContent !== text) element(id).textContent = text;
}

/** @param {import('tread').Walker | Car | XrRig} player */
function doing(player) {
    if (player instanceof XrRig) return player.isHalted() ? 'halted' : 'tracked';
    if (player instanceof Car) return `${(3.6 * Math.abs(player.speed)).toFixed(0)} km/h`;
    if (player.gait !== 'walking') return player.gait;
    return player.ground ? `on ${player.ground.body?.name || 'the ground'}` : 'in the air';
}

/**
 * @param {Mode} mode
 * @param {import('tread').Walker | Car | XrRig} player
 * @param {boolean} hasControl
 */
export function showState(mode, player, hasControl) {
    const { x, y, z } = player.position;
    for (const id of Object.keys(HELP)) element(id).ariaPressed = String(id === mode);
    say('help', hasControl ? HELP[mode] : 'Click the picture to play.');
    say('readout', `${x.toFixed(1)}, ${y.toFixed(1)}, ${z.toFixed(1)} · ${doing(player)}`);
}
