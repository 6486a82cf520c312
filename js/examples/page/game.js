// A level with its controllers. Nothing here draws.
import { Box3, Vector3 } from 'three';
import { Car, Clock, TreadError, Walker, World, XrRig } from 'tread';

/** @import { Level, Vector } from 'tread' */

/**
 * @typedef {object} Stage
 * @property {import('three').Object3D} root
 * @property {Vector} [carSpawn]
 * @property {(seconds: number, level: Level) => void} [animate]
 */

/** A controller respawns when it falls this many metres below the level. */
const LONGEST_FALL = 20;

/**
 * Finds the highest surface in the middle of a level.
 * @param {World} world
 * @param {Box3} bounds
 */
function findSpawn(world, bounds) {
    const top = bounds.getCenter(new Vector3()).setY(bounds.max.y + 1);
    const hit = bounds.isEmpty() ? null : world.castRay(top, { x: 0, y: bounds.min.y - top.y - 1, z: 0 });
    if (hit === null) throw new Error("it has no object named 'spawn', and no floor in its middle");
    return { ...hit.point };
}

/**
 * @param {World} world
 * @param {Vector} position
 * @returns {Car | null} Null if the level is too cramped at the position.
 */
function parkCar(world, position) {
    try {
        return new Car(world, { position });
    } catch (error) {
        if (error instanceof TreadError && error.code === 'noRoom') return null;
        throw error;
    }
}

export class Game {
    clock = new Clock(60);
    world = new World();
    ticks = 0;

    /** @param {Stage} stage */
    constructor(stage) {
        try {
            const bounds = new Box3().setFromObject(stage.root);
            this.stage = stage;
            this.level = this.world.addLevel(stage.root);
            this.bottom = bounds.min.y - LONGEST_FALL;
            this.spawn = this.level.spawn ?? findSpawn(this.world, bounds);
            this.walker = new Walker(this.world, { position: this.spawn });
            this.rig = new XrRig(this.world, { position: this.spawn, tuning: { jumpSpeed: 3 } });
            this.car = parkCar(this.world, stage.carSpawn ?? this.spawn);
        } catch (error) {
            this.world.dispose();
            throw error;
        }
    }

    /**
     * Runs the ticks of one frame.
     * @param {Walker | Car | XrRig} player
     * @param {number} frameSeconds
     */
    advance(player, frameSeconds) {
        const { clock, level } = this;
        for (let left = clock.advance(frameSeconds); left > 0; left--) {
            this.world.beginTick();
            this.ticks++;
            this.stage.animate?.(this.ticks * clock.tickSeconds, level);
            player.step(clock.tickSeconds);
            if (this.#isLost(player)) player.teleport(this.spawn);
        }
    }

    /** @param {Walker | Car | XrRig} player */
    #isLost(player) {
        return player.position.y < this.bottom || (player.did('enter') &&
            player.volumes.some(({ body }) => this.level.roleOf(body) === 'kill'));
    }
}
