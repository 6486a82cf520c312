/* Reads and writes the members that a layout describes. `owner` is always the address of
 * the struct that holds the member. */
#ifndef TREAD_ENCODING_MEMBERS_H
#define TREAD_ENCODING_MEMBERS_H

#include "base/layout.h"

#include <string.h>

_Static_assert(sizeof(TreadPose) == 7 * sizeof(double) && sizeof(double) == sizeof(uint64_t),
               "vectors, rotations and poses are read as arrays of 64-bit doubles");

static inline bool is_integer(const Member *member) { return member->type < MEMBER_NUMBER; }
static inline size_t double_count(const Member *member) { return member->size / sizeof(double); }

/* These load and store an unsigned integer of 1, 2, 4 or 8 bytes, or the bits of a double. */
static inline uint64_t load_bits(const uint8_t *place, size_t size) {
    uint64_t u64 = 0;
    uint32_t u32 = 0;
    uint16_t u16 = 0;
    switch (size) {
    case sizeof u64:
        memcpy(&u64, place, sizeof u64);
        return u64;
    case sizeof u32:
        memcpy(&u32, place, sizeof u32);
        return u32;
    case sizeof u16:
        memcpy(&u16, place, sizeof u16);
        return u16;
    default:
        return *place;
    }
}

static inline void store_bits(uint8_t *place, size_t size, uint64_t bits) {
    switch (size) {
    case sizeof(uint64_t):
        memcpy(place, &bits, sizeof bits);
        break;
    case sizeof(uint32_t):
        memcpy(place, &(uint32_t){(uint32_t)bits}, sizeof(uint32_t));
        break;
    case sizeof(uint16_t):
        memcpy(place, &(uint16_t){(uint16_t)bits}, sizeof(uint16_t));
        break;
    default:
        *place = (uint8_t)bits;
    }
}

/* Converts between the host's byte order and the encoding's, which is little-endian. On a
 * little-endian host, compilers reduce this to nothing. */
static inline uint64_t little_endian(uint64_t bits) {
    uint8_t b[sizeof bits];
    memcpy(b, &bits, sizeof bits);
    return b[0] | (uint64_t)b[1] << 8U | (uint64_t)b[2] << 16U | (uint64_t)b[3] << 24U |
           (uint64_t)b[4] << 32U | (uint64_t)b[5] << 40U | (uint64_t)b[6] << 48U |
           (uint64_t)b[7] << 56U;
}

/* Returns false for a retired member, a list item past the count, and an untracked XR pose. `first`
 * is the first row of the member's layout. */
static inline bool is_in_use(const Member *first, const Member *member, const uint8_t *owner) {
    return !member->is_retired &&
           (member->needs == 0 || load_bits(owner + first->offset, first->size) >= member->needs);
}

#endif
