// Reads the tree of a three.js scene by duck typing, so that the package need not import three.js.
import { multiply } from './matrices.js';
import { hintsOf } from './names.js';

/** @import { Matrix } from './matrices.js' */

/**
 * A three.js Object3D.
 * @typedef {object} SceneObject
 * @property {string} name
 * @property {boolean} visible
 * @property {{ x: number, y: number, z: number }} position
 * @property {Record<string, any>} userData
 * @property {readonly SceneObject[]} children
 * @property {{ elements: ArrayLike<number> }} matrixWorld
 * @property {(updateParents: boolean, updateChildren: boolean) => void} updateWorldMatrix
 */

/** @typedef {SceneObject & Record<string, any>} AnyObject An object with the members of any subclass. */

/** @typedef {{ object: AnyObject, matrices: Matrix[] }} Placed A mesh, with each instance's world matrix. */

/**
 * What a level file would call a node.
 * @typedef {object} SceneNode
 * @property {AnyObject} object
 * @property {string} name
 * @property {number} depth The number of its ancestors.
 * @property {Matrix} matrix Its world matrix.
 * @property {Placed[]} meshes The object itself, or its submeshes.
 */

/**
 * Loaders turn "floor-ice.001" into "floor-ice001", and GLTFLoader numbers a repeated name. They keep the
 * file's name in `userData`, which counts unless the game has renamed the object.
 * @param {SceneObject} object
 */
function nameOf({ name, userData }) {
    const original = userData.originalName ?? userData.name;
    if (typeof original !== 'string') return name;
    const loaded = original.replace(/\s/g, '_').replace(/[[\].:/]/g, '');
    const isAsLoaded =
        name === '' || (name.startsWith(loaded) && /^(_\d+)?$/.test(name.slice(loaded.length)));
    return isAsLoaded ? original : name;
}

/**
 * Wide lines are meshes to three.js, but they have no surface.
 * @param {AnyObject} object
 */
function hasSurface(object) {
    const isLine = object.isLineSegments2 || object.isWireframe;
    return Boolean(object.isMesh && !isLine && object.geometry.attributes.position);
}

/**
 * Only the nearest level of detail counts.
 * @param {AnyObject} object
 * @returns {AnyObject[]}
 */
function childrenOf({ children, isLOD, levels }) {
    const far = isLOD ? levels.slice(1).map((/** @type {any} */ level) => level.object) : [];
    return children.filter((child) => !far.includes(child));
}

/**
 * Returns whether an object holds a part of the mesh of the file's node above it. GLTFLoader makes a child
 * for each material, and gltfpack makes a nameless one for a quantized mesh.
 * @param {AnyObject} object
 * @param {AnyObject} parent
 */
function isSubmesh({ name, userData, isMesh }, parent) {
    if ('name' in userData || 'originalName' in userData) return false;
    return (
        /^(mesh_\d+.*)?$/.test(name) || Boolean(parent.isGroup && isMesh && hintsOf(name).role === 'solid')
    );
}

/** @param {AnyObject} object */
function place(object) {
    const world = Float64Array.from(object.matrixWorld.elements);
    const matrices = !object.instanceMatrix ? [world] : Array.from({ length: object.count }, (_, i) => (
        multiply(world, object.instanceMatrix.array.subarray(16 * i, 16 * i + 16))));
    return { object, matrices };
}

/**
 * Lists a scene's nodes in depth-first order, as they are now.
 * @param {AnyObject} root
 * @param {(object: any) => boolean} filter
 */
export function nodesOf(root, filter) {
    /** @type {SceneNode[]} */
    const nodes = [];
    /** @type {(object: AnyObject, depth: number) => void} */
    const visit = (object, depth) => {
        const pieces = [object];
        const children = [];
        const mayHaveSubmeshes = 'name' in object.userData && !object.isMesh;
        for (const piece of pieces) {
            for (const child of childrenOf(piece).filter((each) => filter(each))) {
                if (mayHaveSubmeshes && isSubmesh(child, piece)) pieces.push(child);
                else children.push(child);
            }
        }
        const matrix = Float64Array.from(object.matrixWorld.elements);
        nodes.push({
            object,
            name: nameOf(object),
            depth,
            matrix,
            meshes: pieces.filter(hasSurface).map(place),
        });
        for (const child of children) visit(child, depth + 1);
    };
    root.updateWorldMatrix(true, false);
    root.updateMatrixWorld(true); // Only this call updates the matrices of skins.
    visit(root, 0);
    return nodes;
}

/**
 * Hides meshes. An invisible object hides its children too, so a mesh with drawn children leaves every layer.
 * @param {Set<AnyObject>} meshes
 */
export function hide(meshes) {
    /** @type {(object: AnyObject) => boolean} */
    const drawsAnything = (object) =>
        Boolean((object.geometry || object.isLight) && !meshes.has(object)) ||
        object.children.some(drawsAnything);
    for (const mesh of meshes) {
        if (drawsAnything(mesh)) mesh.layers.disableAll();
        else mesh.visible = false;
    }
}
