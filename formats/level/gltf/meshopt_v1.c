/* Decodes version 1 of the attribute bitstream, from appendix A of KHR_meshopt_compression. The
 * meshoptimizer 0.18 that distributions ship reads only version 0. */
#include "level/gltf/gltf.h"

#define GROUP 16U /* The number of deltas that share a bit width. */
#define MAX_BLOCK_ELEMENTS 256U
#define MAX_BLOCK_BYTES 8192U
#define MIN_TAIL_BYTES 24U

enum { CONTROL_NARROW, CONTROL_WIDE, CONTROL_ZERO, CONTROL_LITERAL };
enum { CHANNEL_BYTES, CHANNEL_SHORTS, CHANNEL_XOR };

/* Takes bytes off the start of `rest`. Returns NULL if there are too few. */
static const unsigned char *take(Span *rest, size_t size) {
    if (size > rest->size) {
        return NULL;
    }
    *rest = (Span){rest->bytes + size, rest->size - size};
    return rest->bytes - size;
}

static unsigned two_bits_at(const unsigned char *bytes, size_t index) {
    return (unsigned)bytes[index / 4] >> (index % 4 * 2) & 3U;
}

/* A narrow delta with every bit set stands for a whole byte, which follows the packed deltas. */
static bool read_group(Span *rest, unsigned bits, unsigned char *deltas) {
    const unsigned char *packed = take(rest, GROUP * bits / 8);
    const unsigned sentinel = (1U << bits) - 1;
    for (unsigned i = 0; i < GROUP && bits > 0 && packed != NULL; i++) {
        const unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        deltas[i] = (unsigned char)((unsigned)packed[i * bits / 8] >> shift & sentinel);
        if (bits < 8 && deltas[i] == sentinel) {
            const unsigned char *whole = take(rest, 1);
            if (whole == NULL) {
                return false;
            }
            deltas[i] = *whole;
        }
    }
    return packed != NULL;
}

/* Reads the deltas of one byte of each element in a block. `deltas` starts as zeros. */
static bool read_deltas(Span *rest, unsigned control, size_t count, unsigned char *deltas) {
    static const unsigned widths[] = {0, 1, 2, 4, 8};
    if (control == CONTROL_ZERO) {
        return true;
    }
    if (control == CONTROL_LITERAL) {
        const unsigned char *literal = take(rest, count);
        if (literal != NULL) {
            memcpy(deltas, literal, count);
        }
        return literal != NULL;
    }
    const size_t groups = (count + GROUP - 1) / GROUP;
    const unsigned char *header = take(rest, (groups + 3) / 4);
    bool is_read = header != NULL;
    for (size_t i = 0; i < groups && is_read; i++) {
        is_read = read_group(rest, widths[control + two_bits_at(header, i)], deltas + GROUP * i);
    }
    return is_read;
}

/* Returns the four bytes that follow `last` in a channel. */
static uint32_t apply_delta(uint32_t last, uint32_t delta, unsigned channel) {
    if ((channel & 15U) == CHANNEL_XOR) {
        const unsigned turn = channel >> 4U;
        return last ^ (delta >> turn | delta << ((32 - turn) & 31U));
    }
    const unsigned bits = channel == CHANNEL_BYTES ? 8 : 16;
    const uint32_t mask = (1U << bits) - 1;
    uint32_t next = 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
        const uint32_t zigzag = delta >> shift & mask;
        next |= (((last >> shift) + (zigzag & 1U ? ~(zigzag >> 1U) : zigzag >> 1U)) & mask)
                << shift;
    }
    return next;
}

typedef struct Block {
    unsigned char *out;
    size_t count, stride;
    const unsigned char *previous; /* The element before the block's first. */
    const unsigned char *channels; /* A mode for each four bytes of an element. */
} Block;

static bool read_channel(Span *rest, const Block *block, const unsigned char *controls,
                         size_t offset) {
    const unsigned channel = block->channels[offset / 4];
    unsigned char deltas[4][MAX_BLOCK_ELEMENTS] = {{0}};
    bool is_read = channel <= CHANNEL_SHORTS || (channel & 15U) == CHANNEL_XOR;
    for (size_t k = 0; k < 4 && is_read; k++) {
        is_read = read_deltas(rest, two_bits_at(controls, offset + k), block->count, deltas[k]);
    }
    uint32_t value = (uint32_t)read_unsigned(block->previous + offset, 4);
    for (size_t i = 0; i < block->count && is_read; i++) {
        const unsigned char delta[4] = {deltas[0][i], deltas[1][i], deltas[2][i], deltas[3][i]};
        value = apply_delta(value, (uint32_t)read_unsigned(delta, 4), channel);
        for (size_t k = 0; k < 4; k++) {
            block->out[i * block->stride + offset + k] = (unsigned char)(value >> (8 * k));
        }
    }
    return is_read;
}

static bool read_block(Span *rest, const Block *block) {
    const unsigned char *controls = take(rest, block->stride / 4);
    bool is_read = controls != NULL;
    for (size_t offset = 0; offset < block->stride && is_read; offset += 4) {
        is_read = read_channel(rest, block, controls, offset);
    }
    return is_read;
}

static size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

int tr_decode_attributes_v1(void *out, size_t count, size_t stride, const unsigned char *in,
                            size_t size) {
    const size_t tail = stride + stride / 4;
    const size_t padded_tail = tail > MIN_TAIL_BYTES ? tail : MIN_TAIL_BYTES;
    if (size < 1 + padded_tail) {
        return -1;
    }
    const size_t most = min_size(MAX_BLOCK_BYTES / stride / GROUP * GROUP, MAX_BLOCK_ELEMENTS);
    Span rest = {in + 1, size - 1 - padded_tail};
    Block block = {out, 0, stride, in + size - tail, in + size - tail + stride};
    for (; count > 0; count -= block.count) {
        block.count = min_size(count, most);
        if (!read_block(&rest, &block)) {
            return -1;
        }
        block.out += block.count * stride;
        block.previous = block.out - stride;
    }
    return rest.size == 0 ? 0 : -1;
}
