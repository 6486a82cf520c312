/* Replaces memcmp, memcpy and memset with versions that work on 16 bytes at a time. A step compares
 * and copies several hundred bytes, but wasi-libc compares one byte at a time, and JavaScript
 * engines run `memory.copy` as a slow call. */
#include <stddef.h>
#include <stdint.h>
#include <wasm_simd128.h>

#define WIDTH sizeof(v128_t)

/* Without this attribute, the compiler would turn each loop into a call to the same function. */
#define AS_WRITTEN __attribute__((no_builtin))

int memcmp(const void *left, const void *right, size_t size);
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);

AS_WRITTEN int memcmp(const void *left, const void *right, size_t size) {
    const uint8_t *a = left;
    const uint8_t *b = right;
    size_t at = 0;
    while (at + WIDTH <= size &&
           !wasm_v128_any_true(wasm_v128_xor(wasm_v128_load(a + at), wasm_v128_load(b + at)))) {
        at += WIDTH;
    }
    while (at < size && a[at] == b[at]) {
        at++;
    }
    return at < size ? a[at] - b[at] : 0;
}

AS_WRITTEN void *memcpy(void *to, const void *from, size_t size) {
    uint8_t *target = to;
    const uint8_t *source = from;
    if (size < WIDTH) {
        for (size_t at = 0; at < size; at++) {
            target[at] = source[at];
        }
        return to;
    }
#pragma clang loop unroll_count(4)
    for (size_t at = 0; at + WIDTH < size; at += WIDTH) {
        wasm_v128_store(target + at, wasm_v128_load(source + at));
    }
    /* The last 16 bytes may overlap the bytes that the loop copied. */
    wasm_v128_store(target + size - WIDTH, wasm_v128_load(source + size - WIDTH));
    return to;
}

AS_WRITTEN void *memset(void *to, int value, size_t size) {
    uint8_t *target = to;
    if (size < WIDTH) {
        for (size_t at = 0; at < size; at++) {
            target[at] = (uint8_t)value;
        }
        return to;
    }
    const v128_t pattern = wasm_i8x16_splat((int8_t)value);
    for (size_t at = 0; at + WIDTH < size; at += WIDTH) {
        wasm_v128_store(target + at, pattern);
    }
    wasm_v128_store(target + size - WIDTH, pattern);
    return to;
}
