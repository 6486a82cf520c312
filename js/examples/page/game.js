// A level with its controllers. Nothing here draws.
import { Box3 } from 'three';
import { Car, Clock, TreadError, Walker, World, XrRig } from 'tread';
import { RapierLink } from 'tread/rapier';

/** @import { Level, Vector } from 'tread' */

/**
 * @typedef {object} Stage
 * @property {import('three').Object3D} root
 * @property {Vector} [carSpawn]
 * @property {(seconds: number, level: Level) => void} [animate] Moves the level to a time.
 */

/** A controller respawns when it falls this many metres below the level. */
const LONGEST_FALL = 20;

export class Game {
    clock = new Clock(60);
    world = new World();
    ticks = 0;
    /** @type {string[]} */
    warnings = [];
    /** @type {Car | null} */
    car = null;
    /** @type {XrRig | null} */
    rig = null;
    /** @type {{ link: RapierLink, free: () => void } | null} */
    #physics = null;
    reached = 0;

    /** @param {Stage} stage */
    constructor(stage) {
        try {
            this.stage = stage;
            this.bottom = new Box3().setFromObject(stage.root).min.y - LONGEST_FALL;
            this.level = this.world.addLevel(stage.root, { onWarning: (text) => this.warnings.push(text) });
            if (this.level.spawn === null) throw new Error('it has no floor with room to stand on');
            this.spawn = this.level.spawn;
            this.goals = this.level.bodies.filter((body) => this.level.roleOf(body) === 'goal').length;
            this.walker = new Walker(this.world, {
                position: this.spawn,
                yaw: this.level.spawnYaw,
                preset: 'action',
            });
            /** @type {Walker | Car | XrRig} */
            this.player = this.walker;
            if (stage.carSpawn) this.parkCar(stage.carSpawn, 0);
        } catch (error) {
            this.world.dispose();
            throw error;
        }
    }

    /**
     * Returns the car, or null if the level is too cramped at the position.
     * @param {Vector} position
     * @param {number} yaw
     */
    parkCar(position, yaw) {
        try {
            this.car = new Car(this.world, { position, yaw, preset: 'sedan', solid: true });
            this.#physics?.link.add(this.car);
        } catch (error) {
            if (!(error instanceof TreadError && error.code === 'noRoom')) throw error;
        }
        return this.car;
    }

    /** @param {number} yaw */
    makeRig(yaw) {
        this.rig = new XrRig(this.world, { position: this.walker.position, yaw, tuning: { jumpSpeed: 3 } });
        this.#physics?.link.add(this.rig);
        return this.rig;
    }

    /** @param {ConstructorParameters<typeof RapierLink>[0]} rapier */
    startPhysics(rapier) {
        if (!this.level.bodies.some((body) => this.level.roleOf(body) === 'rigid')) return;
        const physics = new rapier.World({ x: 0, y: -9.8, z: 0 });
        const link = new RapierLink(rapier, physics, this.world);
        this.#physics = { link, free: () => physics.free() };
        link.addLevel(this.level);
        for (const controller of [this.walker, this.car, this.rig]) if (controller) link.add(controller);
    }

    /** @param {number} frameSeconds */
    advance(frameSeconds) {
        const { clock, level, world, car, player } = this;
        const controllers = new Set([player, this.rig ?? this.walker, car ?? player]);
        for (let left = clock.advance(frameSeconds); left > 0; left--) {
            this.stage.animate?.(++this.ticks * clock.tickSeconds, level);
            this.#physics?.link.step();
            for (const controller of controllers) {
                controller.step(clock.tickSeconds);
                this.#visitVolumes(controller);
            }
            world.endTick();
        }
        level.interpolate(clock);
    }

    dispose() {
        this.#physics?.free();
        this.world.dispose();
    }

    /** @param {Walker | Car | XrRig} controller */
    #visitVolumes(controller) {
        let isLost = controller.position.y < this.bottom;
        for (const { body } of controller.volumes) {
            const role = body && this.level.roleOf(body);
            isLost ||= role === 'kill';
            if (role === 'goal' && body) {
                body.owner.visible = false;
                body.dispose();
                this.reached++;
            }
        }
        if (isLost) controller.teleport((controller === this.car && this.stage.carSpawn) || this.spawn);
    }
}
