// Asks the core what the names in a level mean.
import { withCopy } from '../core/block.js';
import { core, f64, io, u32 } from '../core/core.js';
import { BODY, HINTS, IO, ROLE, ROLE_NAMES } from '../generated/layout.js';

/** @typedef {keyof typeof ROLE} Role */

/**
 * @template Result
 * @param {string} text
 * @param {(address: number) => Result} use
 */
export function withText(text, use) {
    return withCopy(new TextEncoder().encode(`${text}\0`), use);
}

/**
 * Returns what a name says by itself.
 * @param {string} name
 */
export function hintsOf(name) {
    withText(name, core.level_hints);
    const at = io + IO.hints;
    return {
        role: ROLE_NAMES[u32[(at + HINTS.role) >> 2]],
        surface: ROLE_NAMES[u32[(at + HINTS.surface) >> 2]],
    };
}

/**
 * Returns the properties of a body with a surface. Its material id is the surface's number, as in C.
 * @param {Role} surface
 */
export function propertiesOf(surface) {
    core.level_surface(ROLE[surface]);
    const at = io + IO.body;
    return { grip: f64[(at + BODY.grip) >> 3], drag: f64[(at + BODY.drag) >> 3], surface: ROLE[surface] };
}
