/**
 * Lets a class set the fields that its users may only read.
 * @template Type
 * @param {Type} object
 * @returns {{ -readonly [Key in keyof Type]: Type[Key] }}
 */
export function writable(object) {
    return object;
}
