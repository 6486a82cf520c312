// An authoritative server, and a client that predicts its own player and interpolates the others. They talk
// in bytes, over anything that is reliable and ordered, such as a WebSocket. Await `Remote.init()` first.
import { Clock, Correction, Remote, TreadError, Walker } from 'tread';

/** @import { World } from 'tread' */

/** @typedef {(message: Uint8Array) => void} Send */

export const HZ = 60;
const TICKS_PER_SNAPSHOT = 3;
/** After a delay, a client's commands may catch up by this many ticks. So no client can run fast. */
const MOST_CREDIT = 30;
/** A snapshot starts with three words: its player's id, its tick, and the count of that player's commands. */
const HEADER_BYTES = 12;

class Player {
    /** @type {Uint8Array[]} */
    queue = [];
    count = 0;
    credit = 0;

    /**
     * @param {number} id
     * @param {Walker} walker
     * @param {Send} send
     */
    constructor(id, walker, send) {
        this.id = id;
        this.walker = walker;
        this.send = send;
    }

    /** @param {Uint8Array} command */
    receive(command) {
        if (this.queue.length < 2 * HZ) this.queue.push(command);
        else this.count++;
    }

    tick() {
        const { command } = this.walker;
        this.credit = Math.min(this.credit + 1, MOST_CREDIT);
        for (const bytes of this.queue.splice(0, this.credit)) {
            this.credit--;
            this.count++;
            try {
                command.restore(bytes);
                command.drive.clear(); // With a drive or a rope of its own, a client could go anywhere.
                command.rope.clear();
                this.walker.step(1 / HZ);
            } catch (error) {
                if (!(error instanceof TreadError)) throw error; // A bad command changes nothing.
            }
        }
    }

    /** @param {number} tick */
    snapshot(tick) {
        const header = new Uint8Array(Uint32Array.of(this.id, tick, this.count).buffer);
        return Uint8Array.of(...header, ...this.walker.save());
    }
}

export class Server {
    /** @type {Set<Player>} */
    players = new Set();
    #ticks = 0;
    #lastId = 0;

    /** @param {World} world Build it exactly as the clients do, so that its bodies have the same ids. */
    constructor(world) {
        this.world = world;
    }

    /** @param {Send} send */
    join(send) {
        const player = new Player(++this.#lastId, new Walker(this.world), send);
        this.players.add(player);
        send(player.snapshot(this.#ticks)); // A client's first message tells it who it is.
        return player;
    }

    /** @param {Player} player */
    leave(player) {
        this.players.delete(player);
        const farewell = player.snapshot(this.#ticks).subarray(0, HEADER_BYTES);
        for (const { send } of this.players) send(farewell);
        player.walker.dispose();
    }

    /** Call this HZ times a second. */
    tick() {
        for (const player of this.players) player.tick();
        if (++this.#ticks % TICKS_PER_SNAPSHOT !== 0) return;
        const snapshots = [...this.players].map((player) => player.snapshot(this.#ticks));
        for (const { send } of this.players) for (const snapshot of snapshots) send(snapshot);
    }
}

export class Client {
    clock = new Clock(HZ);
    /** @type {Map<number, Remote>} The other players. Draw each at `target.poseAt(clock)`. */
    others = new Map();
    /** @type {Uint8Array[]} The commands that the server has yet to run. */
    #pending = [];
    #confirmed = 0;
    #id = 0;
    #correction;
    #send;

    /**
     * @param {World} world
     * @param {Send} send
     */
    constructor(world, send) {
        this.walker = new Walker(world);
        this.#correction = new Correction(this.walker);
        this.#send = send;
    }

    /**
     * Call this once a frame, after filling in `walker.command` and before the camera.
     * @param {number} seconds
     */
    frame(seconds) {
        for (let ticks = this.clock.advance(seconds); ticks > 0; ticks--) {
            const command = this.walker.command.save();
            this.#pending.push(command);
            this.#send(command);
            this.walker.step(1 / HZ);
        }
        for (const smoothing of [this.#correction, ...this.others.values()]) smoothing.update(this.clock);
    }

    /** @param {Uint8Array} message */
    receive(message) {
        const [id, tick, count] = new Uint32Array(Uint8Array.from(message.subarray(0, HEADER_BYTES)).buffer);
        const state = message.subarray(HEADER_BYTES);
        if (id === (this.#id ||= id)) {
            this.#pending.splice(0, count - this.#confirmed);
            this.#confirmed = count;
            this.#correction.reconcile(this.clock, () => this.#replayFrom(state));
        } else if (state.length > 0) {
            const remote = this.others.get(id) ?? new Remote(new Walker(this.walker.world));
            this.others.set(id, remote);
            remote.add(tick, state);
        } else {
            this.others.get(id)?.target.dispose();
            this.others.delete(id);
        }
    }

    /** @param {Uint8Array} state */
    #replayFrom(state) {
        const { walker } = this;
        const newest = walker.command.save();
        walker.restore(state);
        for (const command of this.#pending) {
            walker.command.restore(command);
            walker.step(1 / HZ);
        }
        walker.command.restore(newest);
    }
}
