/**
 * Splits triangles into the pieces that share corners.
 * @param {Float32Array} corners Nine numbers a triangle.
 * @returns {Float32Array[]}
 */
export function piecesOf(corners) {
    const links = Array.from({ length: corners.length / 9 }, (_, triangle) => triangle);
    /** @param {number} triangle */
    const rootOf = (triangle) => {
        while (links[triangle] !== triangle) {
            links[triangle] = links[links[triangle]];
            triangle = links[triangle];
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
        else links[rootOf(triangle)] = rootOf(other);
    }

    /** @type {Map<number, number[]>} */
    const pieces = new Map();
    for (let triangle = 0; triangle < links.length; triangle++) {
        const piece = pieces.get(rootOf(triangle)) ?? [];
        piece.push(...corners.subarray(9 * triangle, 9 * triangle + 9));
        pieces.set(rootOf(triangle), piece);
    }
    return [...pieces.values()].map((piece) => Float32Array.from(piece));
}
