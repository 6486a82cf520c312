// Runs one frame: reads the input, runs the ticks, updates the views and draws.
import { Camera, Input, PRESETS, readXrFrame, XrRig } from 'tread';
import { Game } from './game.js';
import { Mannequin } from './mannequin.js';
import { CarModel, discard, place } from './models.js';
import { showState } from './panel.js';
import { Picture } from './picture.js';
import { Room } from './room.js';

/** @import { Stage } from './game.js' */

const CHASE_MODES = /** @type {const} */ (['chase', 'bonnet', 'overhead']);
/** The camera starts by looking down at the figure by this angle, in radians. */
const START_PITCH = -0.2;

export class App {
    /** @type {import('./panel.js').Mode} */
    mode = 'walk';
    /** Counts presses of the button that changes the view. */
    view = 0;
    camera = new Camera({ ...PRESETS.sedan.camera, orbitDistance: 4.5 });
    /** @type {CarModel | null} */
    #carModel = null;
    /** @type {Parameters<Game['startPhysics']>[0] | undefined} */
    #rapier;
    #lastTime = NaN;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Stage} stage
     */
    constructor(canvas, stage) {
        this.picture = new Picture(canvas);
        this.input = new Input(canvas, { touch: ['jump', 'crouch', 'grab', 'throwLoad', 'handbrake'] });
        this.room = new Room(this.picture.renderer.xr);
        this.game = new Game(stage);
        this.mannequin = new Mannequin(this.game.walker);
        this.picture.scene.add(this.room, this.mannequin, stage.root);
        this.camera.pitch = START_PITCH;
        this.#switchTo('walk', this.game.walker);
        this.picture.renderer.setAnimationLoop((time, frame) => this.#frame(time, frame));
    }

    /** @param {Parameters<Game['startPhysics']>[0]} rapier */
    startPhysics(rapier) {
        this.#rapier = rapier;
        this.game.startPhysics(rapier);
    }

    /**
     * Returns the new level's warnings. The old level stays if the new one cannot be played.
     * @param {Stage} stage
     */
    load(stage) {
        const game = new Game(stage);
        for (const object of [this.game.stage.root, this.mannequin, this.#carModel])
            if (object) discard(object);
        this.game.dispose();
        this.game = game;
        this.mannequin = new Mannequin(game.walker);
        this.#carModel = null;
        this.picture.scene.add(stage.root, this.mannequin);
        if (this.#rapier) game.startPhysics(this.#rapier);
        if (this.mode === 'vr') this.#switchTo('vr', game.makeRig(game.level.spawnYaw));
        else this.#switchTo('walk', game.walker);
        return game.warnings;
    }

    walk() {
        if (this.mode === 'drive') this.#switchTo('walk', this.game.walker);
    }

    /** Returns whether there is a car. A level that has none gets one a few metres ahead of the walker. */
    drive() {
        const { yaw } = this.camera;
        const { x, y, z } = this.game.walker.position;
        const car =
            this.game.car ??
            this.game.parkCar({ x: x - 3 * Math.sin(yaw), y, z: z - 3 * Math.cos(yaw) }, yaw);
        if (car && this.mode === 'walk') this.#switchTo('drive', car);
        return car !== null;
    }

    async enterVr() {
        const options = { requiredFeatures: ['local-floor'] };
        const [session] = await Promise.all([
            navigator.xr?.requestSession('immersive-vr', options),
            XrRig.init(),
        ]);
        if (session === undefined) throw new Error('this browser has no WebXR');
        await this.picture.renderer.xr.setSession(session);
        session.addEventListener('end', () => {
            this.game.rig?.dispose();
            this.game.rig = null;
            this.#switchTo('walk', this.game.walker);
        });
        this.#switchTo('vr', this.game.makeRig(this.camera.yaw));
    }

    /**
     * The controller that the player leaves stands still.
     * @param {import('./panel.js').Mode} mode
     * @param {Game['player']} player
     */
    #switchTo(mode, player) {
        const { walker, car } = this.game;
        Object.assign(walker.command, { forward: 0, right: 0 });
        if (car) Object.assign(car.command, { throttle: 0, brake: 0, steer: 0, handbrake: player !== car });
        this.mode = mode;
        this.game.player = player;
        this.view = 0;
        this.room.visible = mode === 'vr';
        (mode === 'vr' ? this.room.origin : this.picture.scene).add(this.picture.lens);
        this.picture.fit();
    }

    /**
     * @param {number} time Milliseconds.
     * @param {XRFrame | undefined} frame
     */
    #frame(time, frame) {
        const { game, camera, picture } = this;
        const { car, clock, rig, walker } = game;
        const space = picture.renderer.xr.getReferenceSpace();
        if (rig && frame && space) readXrFrame(frame, space, rig.command);
        else if (this.mode === 'drive' && car) this.input.read(car.command);
        else if (this.mode === 'walk') this.input.read(walker.command, camera);
        game.advance((time - this.#lastTime) / 1000);
        this.#lastTime = time;

        const isFirstPerson = this.mode === 'walk' && this.view % 2 === 1;
        if (rig) this.room.follow(rig, clock);
        else if (this.mode === 'drive' && car)
            camera.chase(car, clock, CHASE_MODES[this.view % CHASE_MODES.length]);
        else if (isFirstPerson) camera.firstPerson(walker, clock);
        else camera.follow(walker, clock);
        if (!rig) place(picture.lens, camera);

        this.mannequin.follow(clock, time / 1000);
        this.mannequin.visible = !rig && !isFirstPerson;
        if (car && !this.#carModel) picture.scene.add((this.#carModel = new CarModel(car.tuning)));
        if (car) this.#carModel?.follow(car, clock);
        picture.draw(game.player.position);
        showState(this.mode, game, this.input);
    }
}
