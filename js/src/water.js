// Gives a flat sheet of water its depth.
import { boundsOf, extrudedDown } from './three.js';

/** @import { PoseRecord } from './vectors.js' */
/** @import { World } from './world.js' */

/** Water no deeper than this, in metres, is a sheet that stands for a surface. */
const SHEET_DEPTH = 0.01;

/** The number of rays that sound the depth under a sheet. */
const SOUNDINGS = 256;

/**
 * Returns point `n` of a sequence that spreads evenly over some triangles.
 * @param {Float32Array} corners
 * @param {number} n
 */
function pointOn(corners, n) {
    const at = 9 * Math.floor((n * corners.length) / 9 / SOUNDINGS);
    const s = (0.33 + n * 0.7548776662) % 1;
    const t = (0.33 + n * 0.569840291) % 1;
    const [u, v] = s + t > 1 ? [1 - s, 1 - t] : [s, t];
    return corners.subarray(at, at + 3).map(
        (a, k) => a + u * (corners[at + 3 + k] - a) + v * (corners[at + 6 + k] - a),
    );
}

/**
 * Returns the points of a volume of water. A sheet reaches down to the lowest floor that a ray
 * from the sheet hits.
 * @param {World} world
 * @param {Float32Array} island
 * @param {PoseRecord} pose
 * @param {number} bottom The height at which water with no floor ends.
 */
export function waterOf(world, island, pose, bottom) {
    const { min, max } = boundsOf(island, pose);
    if (max[1] - min[1] > SHEET_DEPTH) return island;
    const reach = max[1] - bottom;
    let fraction = 0;
    for (let n = 0; n < SOUNDINGS; n++) {
        const [x, y, z] = boundsOf(pointOn(island, n), pose).min;
        fraction = Math.max(fraction, world.castRay({ x, y, z }, { x: 0, y: -reach, z: 0 })?.fraction ?? 1);
    }
    return extrudedDown(island, pose, fraction * reach);
}
