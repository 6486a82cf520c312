/** @import { World } from '../world/world.js' */

/**
 * Reads an array of structs into records that are made once. It keeps an array for each length, since
 * resizing an array would allocate.
 * @template {{ _read(world: World, at: number): unknown }} Item
 */
export class ReusedList {
    /** @type {Item[]} */
    #items = [];
    /** @type {unknown[][]} */
    #byLength = [];
    #Item;
    #stride;

    /**
     * @param {new () => Item} Item
     * @param {number} stride The bytes from one struct to the next.
     */
    constructor(Item, stride) {
        this.#Item = Item;
        this.#stride = stride;
    }

    /**
     * @param {World} world
     * @param {number} address
     * @param {number} length
     */
    read(world, address, length) {
        while (this.#byLength.length <= length) {
            this.#byLength.push([...this.#items]);
            this.#items.push(new this.#Item());
        }
        const list = this.#byLength[length];
        for (let i = 0; i < length; i++) list[i] = this.#items[i]._read(world, address + i * this.#stride);
        return /** @type {readonly ReturnType<Item['_read']>[]} */ (list);
    }
}
