/* Compaction (left-packing) moves the chosen lanes of a register next to each other. This version
 * is for instruction sets that have no variable shuffle. */
#ifndef TREAD_BASE_LANES_COMPACTION_H
#define TREAD_BASE_LANES_COMPACTION_H

/* A bit for each chosen lane. */
typedef unsigned Compaction;

static inline Compaction compaction_of(unsigned bits) { return bits; }
static inline uint32_t compacted_count(Compaction compaction) { return count_lanes(compaction); }

/* Stores the chosen lanes side by side. The rest of the eight floats at `p` may be overwritten. */
static inline void f8_store_compacted(float *p, F8 a, Compaction compaction) {
    float lanes[LANES];
    f8_store(lanes, a);
    while (compaction != 0) {
        *p++ = lanes[pop_lane(&compaction)];
    }
}

/* Copies the chosen integers of eight side by side. The rest of the eight at `to` may be
 * overwritten. */
static inline void copy_compacted(uint32_t *to, const uint32_t *from, Compaction compaction) {
    while (compaction != 0) {
        *to++ = from[pop_lane(&compaction)];
    }
}

#endif
