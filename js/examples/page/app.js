// Runs one frame: reads the input, runs the ticks, updates the views and draws.
import { Camera, PointerLockInput, readXrFrame } from 'tread';
import { Game } from './game.js';
import { CarModel, discard, makeWalkerModel, place } from './models.js';
import { showState } from './panel.js';
import { Picture } from './picture.js';
import { Room } from './room.js';

const CHASE_MODES = /** @type {const} */ (['chase', 'bonnet', 'overhead']);

export class App {
    /** @type {import('./panel.js').Mode} */
    mode = 'walk';
    /** Counts presses of the key that changes the view. */
    view = 0;
    camera = new Camera();
    #walkerModel = makeWalkerModel();
    /** @type {CarModel | null} */
    #carModel = null;
    #lastTime = NaN;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {import('./game.js').Stage} stage
     */
    constructor(canvas, stage) {
        this.picture = new Picture(canvas);
        this.input = new PointerLockInput(canvas);
        this.room = new Room(this.picture.renderer.xr);
        this.game = new Game(stage);
        this.picture.scene.add(this.room, this.#walkerModel);
        this.#enterLevel();
        this.picture.renderer.setAnimationLoop((time, frame) => this.#frame(time, frame));
    }

    /**
     * Keeps the level that it has if the new one cannot be played.
     * @param {import('./game.js').Stage} stage
     */
    load(stage) {
        const game = new Game(stage);
        discard(this.game.stage.root);
        this.game.world.dispose();
        this.game = game;
        this.#enterLevel();
    }

    /** @param {import('./panel.js').Mode} mode */
    switchTo(mode) {
        this.mode = mode;
        this.view = 0;
        this.room.visible = mode === 'vr';
        (mode === 'vr' ? this.room.origin : this.picture.scene).add(this.picture.lens);
        this.picture.fit();
    }

    async enterVr() {
        const options = { requiredFeatures: ['local-floor'] };
        const session = await navigator.xr?.requestSession('immersive-vr', options);
        if (session === undefined) throw new Error('this browser has no WebXR');
        await this.picture.renderer.xr.setSession(session);
        session.addEventListener('end', () => this.switchTo('walk'));
        this.game.rig.teleport(this.game.walker.position, this.camera.yaw);
        this.switchTo('vr');
    }

    #enterLevel() {
        const { car, stage } = this.game;
        if (this.#carModel) discard(this.#carModel);
        this.#carModel = car && new CarModel(car.tuning);
        this.picture.scene.add(stage.root, ...(this.#carModel ? [this.#carModel] : []));
        this.camera = new Camera();
        this.switchTo(this.mode === 'vr' ? 'vr' : 'walk');
    }

    /**
     * @param {number} time Milliseconds.
     * @param {XRFrame | undefined} frame
     */
    #frame(time, frame) {
        const seconds = (time - this.#lastTime) / 1000;
        const { car, clock, stage, walker } = this.game;
        this.#lastTime = time;
        let player;
        if (this.mode === 'vr') player = this.#inVr(seconds, frame);
        else if (this.mode === 'drive' && car) player = this.#drive(car, seconds);
        else player = this.#walk(seconds);

        place(this.#walkerModel, walker.poseAt(clock));
        this.#walkerModel.scale.y = walker.height / walker.tuning.height;
        this.#walkerModel.visible = player === walker && this.view % 2 === 1;
        if (this.#carModel && car) {
            this.#carModel.follow(car, clock);
            // If the level has no car spawn, the car is parked where the walker starts.
            this.#carModel.visible = player === car || stage.carSpawn !== undefined;
        }
        this.picture.draw(player.position);
        showState(this.mode, player, this.mode === 'vr' || this.input.isLocked);
    }

    /** @param {number} seconds */
    #walk(seconds) {
        const { walker, clock } = this.game;
        this.input.read(walker.command, this.camera);
        this.game.advance(walker, seconds);
        if (this.view % 2 === 0) this.camera.firstPerson(walker, clock);
        else this.camera.orbit(walker, clock);
        place(this.picture.lens, this.camera);
        return walker;
    }

    /**
     * @param {import('tread').Car} car
     * @param {number} seconds
     */
    #drive(car, seconds) {
        this.input.read(car.command);
        this.game.advance(car, seconds);
        this.camera.chase(car, this.game.clock, CHASE_MODES[this.view % CHASE_MODES.length]);
        place(this.picture.lens, this.camera);
        return car;
    }

    /**
     * @param {number} seconds
     * @param {XRFrame | undefined} frame
     */
    #inVr(seconds, frame) {
        const { rig, clock } = this.game;
        const space = this.picture.renderer.xr.getReferenceSpace();
        if (frame && space) readXrFrame(frame, space, rig.command);
        this.game.advance(rig, seconds);
        this.room.follow(rig, clock);
        return rig;
    }
}
