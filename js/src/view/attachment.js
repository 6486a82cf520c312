import { Controller } from '../controllers/controller.js';
import { Block } from '../core/block.js';
import { badValue } from '../core/checks.js';
import { Stored } from '../core/stored.js';

/** The base class of what changes how one controller is drawn. An attachment needs no `dispose`. */
export class Attachment extends Stored {
    /** @readonly @type {Controller} */
    target;

    /**
     * @internal
     * @param {Controller} target
     * @param {number} size The size of the block, which starts with the state.
     * @param {string} title
     */
    constructor(target, size, title) {
        if (!(target instanceof Controller)) throw badValue(`a ${title} needs a controller to show`);
        super(Block.collected(size, `this ${title}`), 0);
        this.target = target;
    }
}
