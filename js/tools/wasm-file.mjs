// Reads and edits the binary format of WebAssembly, as far as splitting a module needs.

export const CODE_SECTION = 10;
export const DATA_SECTION = 11;
const CUSTOM_SECTION = 0;

export class Cursor {
    at = 0;

    /** @param {Buffer} bytes */
    constructor(bytes) {
        this.bytes = bytes;
    }

    /** Reads a LEB128 number, whose value is right if it is not negative. */
    number() {
        let value = 0;
        for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
            byte = this.bytes[this.at++];
            value += (byte & 127) * scale;
        }
        return value;
    }

    /** Reads a size, and returns a view of that many bytes. */
    chunk() {
        const size = this.number();
        return this.bytes.subarray(this.at, (this.at += size));
    }

    /**
     * @template Item
     * @param {() => Item} readItem
     */
    list(readItem) {
        return Array.from({ length: this.number() }, readItem);
    }
}

/**
 * Returns a cursor for each section, by its number or, for a custom section, by its name.
 * @param {Buffer} module
 */
export function sectionsOf(module) {
    /** @type {Record<string, Cursor>} */
    const sections = {};
    for (const cursor = new Cursor(module.subarray(8)); cursor.at < cursor.bytes.length;) {
        const id = cursor.number();
        const section = new Cursor(cursor.chunk());
        sections[id === CUSTOM_SECTION ? section.chunk().toString() : id] = section;
    }
    return sections;
}

/**
 * Returns the data segments. `bytes` is a view of the module, and `start` is its place in the section.
 * @param {Cursor} section
 */
export function segmentsOf(section) {
    return section.list(() => {
        section.at += 2; // The segment's flags, and the opcode of its address.
        const address = section.number();
        section.at += 1;
        const bytes = section.chunk();
        return { address, bytes, start: section.at - bytes.length };
    });
}

/**
 * @param {string} name
 * @param {Buffer} payload
 */
export function customSection(name, payload) {
    const content = Buffer.concat([Buffer.from([name.length]), Buffer.from(name), payload]);
    const size = [0, 7, 14].map((shift) => ((content.length >> shift) & 127) | 128);
    return Buffer.concat([Buffer.from([CUSTOM_SECTION, ...size, 0]), content]);
}
