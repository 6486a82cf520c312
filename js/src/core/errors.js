/** @import { CODE } from '../generated/layout.js' */

/** @typedef {Exclude<keyof typeof CODE, 'ok'> | 'disposed' | 'notLoaded'} ErrorCode */

/** The error that every call throws. A call that throws has changed nothing. */
export class TreadError extends Error {
    /**
     * @param {ErrorCode} code
     * @param {string} message
     * @param {ErrorOptions} [options]
     */
    constructor(code, message, options) {
        super(message, options);
        this.name = 'TreadError';
        /** @readonly */
        this.code = code;
    }
}
