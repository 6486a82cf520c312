import { MOVER } from '../generated/layout.js';

/**
 * Adds the offsets of a mover's members to those of the state that holds the mover.
 * @template {{ mover: number }} State
 * @param {State} state
 */
export function withMover(state) {
    const { ground, filter, volumes, id } = MOVER;
    const at = state.mover;
    return { ...state, ground: at + ground, filter: at + filter, volumes: at + volumes, id: at + id };
}
