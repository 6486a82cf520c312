/** @import { CODES } from './generated/layout.js' */

/** @typedef {keyof typeof CODES | 'disposed' | 'notLoaded'} ErrorCode */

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
