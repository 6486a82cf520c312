// A vector constant takes 18 bytes and a double 9. Most can be made, exactly, from a shorter one.
import { binaryen } from './binaryen.mjs';

/**
 * Rewrites a module with shorter constants, and without its names.
 * @param {string} file
 */
export function shrink(file) {
    const text = binaryen('wasm-dis', [file])
        .replace(/\(v128\.const i32x4 (\w+) \1 \1 \1\)/g, '(i32x4.splat (i32.const $1))')
        .replace(/\(f64\.const (0|-?[1-9]\d{0,5})\)/g, '(f64.convert_i32_s (i32.const $1))');
    binaryen('wasm-as', ['-', '-o', file], text);
}
