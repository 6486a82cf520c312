/**
 * Splits triangles into islands: groups of triangles that are connected by shared corners.
 * @param {Float32Array} corners Nine numbers for each triangle.
 * @returns {Float32Array[]}
 */
export function islandsOf(corners) {
    const parents = Array.from({ length: corners.length / 9 }, (_, triangle) => triangle);
    /** @param {number} triangle */
    const rootOf = (triangle) => {
        while (parents[triangle] !== triangle) {
            parents[triangle] = parents[parents[triangle]];
            triangle = parents[triangle];
        }
        return triangle;
    };

    /** @type {Map<string, number>} */
    const firstToUse = new Map();
    for (let i = 0; i < corners.length; i += 3) {
        const point = corners.subarray(i, i + 3).join();
        const triangle = Math.floor(i / 9);
        const other = firstToUse.get(point);
        if (other === undefined) firstToUse.set(point, triangle);
        else parents[rootOf(triangle)] = rootOf(other);
    }

    /** @type {Map<number, number[]>} */
    const islands = new Map();
    for (let triangle = 0; triangle < parents.length; triangle++) {
        const island = islands.get(rootOf(triangle)) ?? [];
        island.push(...corners.subarray(9 * triangle, 9 * triangle + 9));
        islands.set(rootOf(triangle), island);
    }
    return [...islands.values()].map((island) => Float32Array.from(island));
}
