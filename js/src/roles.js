// Turns the names in a level into roles, body kinds and surfaces. The core decides each name's role.
import { withCopy } from './block.js';
import { namesOf } from './checks.js';
import { core, f64, io, u8, u32 } from './core.js';
import { BODY, IO, ROLES } from './generated/layout.js';

/** @import { SceneObject } from './three.js' */

/** @typedef {keyof typeof ROLES} Role */
/** @typedef {{ role: Role, surface: Role, isHidden: boolean, isConvex: boolean }} Hints */

/** @type {Hints} */
const NO_HINTS = { role: 'solid', surface: 'solid', isHidden: false, isConvex: false };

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

/**
 * Returns what a name says about an object. A name holds for the object's children too.
 * @param {string} name
 * @param {Hints} parent
 * @returns {Hints}
 */
export function hintsOf(name, parent = NO_HINTS) {
    u32[(io + IO.role) >> 2] = ROLES[parent.role];
    u32[(io + IO.surface) >> 2] = ROLES[parent.surface];
    u8[io + IO.isHidden] = Number(parent.isHidden);
    u8[io + IO.isConvex] = Number(parent.isConvex);
    withCopy(new TextEncoder().encode(`${name}\0`), core.name_hints);
    return {
        role: ROLE_NAMES[u32[(io + IO.role) >> 2]],
        surface: ROLE_NAMES[u32[(io + IO.surface) >> 2]],
        isHidden: u8[io + IO.isHidden] !== 0,
        isConvex: u8[io + IO.isConvex] !== 0,
    };
}

/**
 * Returns the names, in lower case and best first, of the mesh that an Unreal collider such as
 * `UCX_Rock_01.002` may stand for. Any other name has none.
 * @param {string} name
 */
export function unrealMeshNames(name) {
    if (!hintsOf(name.slice(0, 4)).isConvex) return [];
    const [, stem, piece = '', copy = ''] = /^(.*?)(_\d+)?(\.\d+)?$/s.exec(name.slice(4).toLowerCase()) ?? [];
    return [stem + piece + copy, stem + copy, stem + piece, stem];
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
