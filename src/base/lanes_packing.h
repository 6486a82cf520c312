/* Packing chosen lanes together, for instruction sets that cannot shuffle by a variable. */
#ifndef TREAD_BASE_LANES_PACKING_H
#define TREAD_BASE_LANES_PACKING_H

typedef unsigned Packing;

static inline Packing packing_of(unsigned bits) { return bits; }
static inline uint32_t packed_count(Packing packing) { return count_lanes(packing); }

/* Stores the chosen lanes side by side. It may write anything to the rest of the eight floats. */
static inline void f8_store_packed(float *p, F8 a, Packing packing) {
    float lanes[LANES];
    f8_store(lanes, a);
    while (packing != 0) {
        *p++ = lanes[take_lane(&packing)];
    }
}

/* The same, for eight integers. */
static inline void copy_packed(uint32_t *to, const uint32_t *from, Packing packing) {
    while (packing != 0) {
        *to++ = from[take_lane(&packing)];
    }
}

#endif
