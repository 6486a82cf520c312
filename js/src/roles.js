// Turns the names in a level into roles, body kinds and surfaces. The core decides each name's role.
import { withCopy } from './block.js';
import { namesOf } from './checks.js';
import { core, f64, io } from './core.js';
import { BODY, IO, ROLES } from './generated/layout.js';

/** @import { SceneObject } from './three.js' */

/** @typedef {keyof typeof ROLES} Role */

const ROLE_NAMES = namesOf(ROLES);

/** @type {Partial<Record<Role, import('./body.js').BodyOptions['kind']>>} */
const SPECIAL_KINDS = {
    oneWay: 'oneWay', water: 'water', ladder: 'ladder', kill: 'sensor', goal: 'sensor',
};

/**
 * GLTFLoader turns "floor-ice.001" into "floor-ice001", but keeps the file's name in userData.
 * @param {SceneObject} object
 * @returns {string}
 */
export function nameOf(object) {
    return typeof object.userData.name === 'string' ? object.userData.name : object.name;
}

/**
 * Returns the nameless children that hold the geometry of a named node with no mesh. GLTFLoader makes
 * such a child for each material, and gltfpack makes one for a quantized mesh.
 * @param {SceneObject} object
 * @returns {SceneObject[]}
 */
export function submeshesOf(object) {
    /** @type {(parent: SceneObject) => SceneObject[]} */
    const nameless = (parent) => parent.children
        .filter((child) => !('name' in child.userData))
        .flatMap((child) => [child, ...nameless(child)]);
    return 'name' in object.userData && !('isMesh' in object) ? nameless(object) : [];
}

/** @param {string} name */
export function roleOf(name) {
    return ROLE_NAMES[withCopy(new TextEncoder().encode(`${name}\0`), core.name_role)];
}

/**
 * Returns the kind of body for a role, or undefined if a part with that role gets no body.
 * @param {Role} role
 */
export function kindOf(role) {
    return SPECIAL_KINDS[role] ?? (core.role_is_solid(ROLES[role]) ? 'solid' : undefined);
}

/** @param {Role} role */
export function surfaceOf(role) {
    core.role_surface(ROLES[role]);
    const at = io + IO.body;
    return { grip: f64[(at + BODY.grip) >> 3], drag: f64[(at + BODY.drag) >> 3] };
}
