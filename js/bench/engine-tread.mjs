import { Walker, World } from 'tread';
import { DT, SPEED } from './workload.mjs';

// The peers take their velocity at once, so Tread does too.
const TUNING = { walkSpeed: SPEED, acceleration: 1e9, airAcceleration: 1e9 };

/**
 * @param {import('./workload.mjs').Level} level
 * @returns {import('./workload.mjs').Engine}
 */
export function makeTread(level) {
    const world = new World();
    world.addMesh(level);
    /** @type {Walker[]} */
    const walkers = [];
    return {
        place(index, position) {
            walkers[index]?.dispose();
            walkers[index] = new Walker(world, { position, tuning: TUNING });
        },
        step(index, input) {
            const walker = walkers[index];
            walker.command.forward = 1;
            walker.command.yaw = input.yaw;
            walker.command.jump = input.jump;
            walker.step(DT);
            return walker.position;
        },
        dispose: () => world.dispose(),
    };
}
