// The page's buttons and labels. Text is never inserted as HTML.
import { Car, XrRig } from 'tread';

/** @typedef {'walk' | 'drive' | 'vr'} Mode */

const HELP = {
    walk: 'WASD runs, Space jumps, Shift sprints, C slides, E grabs and a click throws. '
        + 'F drives, V changes the view.',
    drive: 'W and S drive, A and D steer, Space drifts. F walks, V changes the view.',
    vr: 'The sticks walk and turn, A jumps, B teleports, and a squeeze grips the purple wall.',
};
const TOUCH_HELP = { ...HELP, walk: 'Left thumb runs, right thumb looks.', drive: 'Left thumb drives.' };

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
    if (player.gait !== 'walking') return player.gait.replace(/[A-Z]/, ' $&').toLowerCase();
    return player.ground ? `on ${player.ground.body?.name || 'the ground'}` : 'in the air';
}

/**
 * @param {Mode} mode
 * @param {import('./game.js').Game} game
 * @param {import('tread').Input} input
 */
export function showState(mode, { player, goals, reached }, { isTouching, isLocked }) {
    const look = mode === 'walk' && !isLocked ? 'Click to look around. ' : '';
    for (const id of Object.keys(HELP)) element(id).ariaPressed = String(id === mode);
    document.body.classList.toggle('touch', isTouching);
    say('help', isTouching ? TOUCH_HELP[mode] : look + HELP[mode]);
    say('readout', `${goals > 0 ? `${reached} of ${goals} gems · ` : ''}${doing(player)}`);
}
