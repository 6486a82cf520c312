import { Controller } from '../controllers/controller.js';
import { badValue } from '../core/checks.js';
import { core } from '../core/core.js';

/**
 * Makes a character the one that the next figure or follow camera shows.
 * @param {Controller} target
 */
export function writeSubject(target) {
    const section = target instanceof Controller ? target._section : undefined;
    if (section === 'walker') core.walker_subject(target._block.address, target._shownMotion);
    else if (section === 'hover') core.hover_subject(target._block.address, target._shownMotion);
    else throw badValue('a figure or a follow camera needs a walker or a hover character');
}
