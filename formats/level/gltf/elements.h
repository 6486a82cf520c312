/* An array of numbers or vectors, as glTF lays them out. */
#ifndef TREAD_FORMATS_LEVEL_GLTF_ELEMENTS_H
#define TREAD_FORMATS_LEVEL_GLTF_ELEMENTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TYPE_BYTE = 5120,
    TYPE_UBYTE = 5121,
    TYPE_SHORT = 5122,
    TYPE_USHORT = 5123,
    TYPE_UINT = 5125,
    TYPE_FLOAT = 5126
};

/* Elements that are all zero stand for an absent array. */
typedef struct Elements {
    const unsigned char *bytes;
    size_t count, stride;
    size_t width; /* The number of components in each element. */
    uint64_t type;
    bool is_normalized; /* Integers stand for fractions of their type's range. */
    bool is_finite;
    void *owned; /* The allocation to free, or NULL if the bytes are borrowed. */
} Elements;

/* Returns the size of one component in bytes, or 0 for an unknown type. */
static inline size_t size_of_type(uint64_t type) {
    if (type == TYPE_UINT || type == TYPE_FLOAT) {
        return 4;
    }
    return type >= TYPE_BYTE && type <= TYPE_USHORT ? 1U + (type >= TYPE_SHORT) : 0;
}

/* Returns component `k` of the element at `index`. */
double tr_element_number(const Elements *elements, size_t index, size_t k);

bool tr_elements_are_finite(const Elements *elements);

#endif
