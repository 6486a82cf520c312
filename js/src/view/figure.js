import { checkArguments } from '../core/checks.js';
import { check, core, io } from '../core/core.js';
import { initPart } from '../core/init.js';
import { makeTuning } from '../core/tuning.js';
import { Quat, readPose, Vec3, writeVector } from '../core/vectors.js';
import { FIGURE, FIGURE_BLOCK, IO } from '../generated/layout.js';
import { Hit } from '../generated/records.js';
import { FigureState } from '../generated/states.js';
import { clockAddress } from './clock.js';
import { writeSubject } from './subject.js';

/** @import { Controller } from '../controllers/controller.js' */
/** @import { Quaternion, Vector } from '../core/vectors.js' */
/** @import { CameraTuning } from '../generated/tunings.js' */
/** @import { Clock } from './clock.js' */

/** What a renderer needs to draw and animate a character's body. */
export class Figure extends FigureState {
    /**
     * Where to draw the model's feet, interpolated and smoothed over stair steps.
     * @readonly @type {Vector}
     */
    position = new Vec3();
    /**
     * The model's rotation, whose -Z is the facing.
     * @readonly @type {Quaternion}
     */
    quaternion = new Quat();
    /**
     * A figure uses `stepRate`, `crouchRate` and `stride`.
     * @readonly @type {CameraTuning}
     */
    tuning;

    #hit = new Hit();

    /**
     * @param {Controller} target A walker or a hover character.
     * @param {Partial<CameraTuning>} [tuning] Changes to the cameras' default tuning.
     */
    constructor(target, tuning) {
        checkArguments(arguments.length, 2, 'new Figure');
        writeSubject(target);
        super(target, FIGURE_BLOCK.sizeOf, 'figure');
        this.tuning = makeTuning('camera', this._block, FIGURE_BLOCK.tuning, tuning);
    }

    /**
     * Loads the code of figures and of `camera.follow`, and calls the package's `init`.
     * @param {import('../core/init.js').WasmSource} [source] The default is the package's
     *     `tread-figure.wasm`.
     */
    static init(source) {
        return initPart('figure', source, {
            file: () => new URL('../tread-figure.wasm', import.meta.url),
            embedded: () => import('../generated/embedded/tread-figure.js'),
        });
    }

    /**
     * Call this once a frame, after the ticks.
     * @param {Clock} clock
     */
    update(clock) {
        checkArguments(arguments.length, 1, 'update');
        writeSubject(this.target);
        check(core.figure_update(this._address, clockAddress(clock)));
        readPose(this, this._address + FIGURE.pose);
    }

    /**
     * Finds the ground under or over a foot, for inverse kinematics. The object is reused.
     * @param {Vector} foot Where the animation has put the foot, along the figure's own axes.
     * @returns {Hit | null}
     */
    foothold(foot) {
        checkArguments(arguments.length, 1, 'foothold');
        const { world } = this.target;
        this.target._writeFilter();
        writeVector(io + IO.vector, foot, 'foot');
        check(core.figure_foothold(this._address, world._address));
        return this.#hit._read(world, io + IO.hit);
    }
}
