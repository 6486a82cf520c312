import { execFileSync } from 'node:child_process';

// The first three are what the core is compiled with. A part also shares the stack pointer.
const FEATURES = ['simd', 'sign-ext', 'nontrapping-float-to-int', 'mutable-globals'];

/**
 * Runs one of binaryen's programs, and gives what it prints.
 * @param {string} program
 * @param {string[]} words
 * @param {string} [input]
 */
export function binaryen(program, words, input) {
    const features = FEATURES.map((feature) => `--enable-${feature}`);
    return execFileSync(program, [...words, ...features], { input, encoding: 'utf8', maxBuffer: 1 << 28 });
}
