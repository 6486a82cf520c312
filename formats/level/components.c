#include "level/components.h"

#include <stdlib.h>
#include <string.h>

uint64_t tr_corner_hash(const float *corner) {
    uint64_t hash = 1;
    for (size_t k = 0; k < 3; k++) {
        const float number = corner[k] + 0.0F; /* Adding zero turns -0 into 0. */
        uint32_t bits;
        memcpy(&bits, &number, sizeof bits);
        hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32U;
    }
    return hash;
}

static bool is_same_point(const float *a, const float *b) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static uint32_t root_of(uint32_t *parents, uint32_t triangle) {
    while (parents[triangle] != triangle) {
        triangle = parents[triangle] = parents[parents[triangle]];
    }
    return triangle;
}

/* Returns the first corner that is at the same point as `corner`. Each slot of the hash table holds
 * a corner's index plus 1, or 0. */
static size_t first_corner_at(const float *corners, size_t corner, uint32_t *slots,
                              size_t slot_count) {
    const float *point = corners + 3 * corner;
    size_t slot = tr_corner_hash(point) % slot_count;
    while (slots[slot] != 0 && !is_same_point(corners + 3 * (size_t)(slots[slot] - 1), point)) {
        slot = (slot + 1) % slot_count;
    }
    slots[slot] = slots[slot] != 0 ? slots[slot] : (uint32_t)corner + 1;
    return slots[slot] - 1;
}

bool tr_label_components(const TreadPart *part, uint32_t *labels, TreadError *error) {
    const size_t slot_count = 4 * (size_t)part->triangle_count + 1;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    if (slots == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        labels[i] = i;
        for (size_t k = 0; k < 3; k++) {
            const size_t first =
                first_corner_at(part->corners, 3 * (size_t)i + k, slots, slot_count);
            const uint32_t a = root_of(labels, i);
            const uint32_t b = root_of(labels, (uint32_t)(first / 3));
            labels[a > b ? a : b] = a > b ? b : a;
        }
    }
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        labels[i] = root_of(labels, i);
    }
    free(slots);
    return true;
}
