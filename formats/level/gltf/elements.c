#include "level/gltf/elements.h"
#include "level/load_context.h"

#include <math.h>

double tr_element_number(const Elements *elements, size_t index, size_t k) {
    const size_t size = size_of_type(elements->type);
    const uint64_t bits =
        read_unsigned(elements->bytes + index * elements->stride + k * size, size);
    const bool is_normalized = elements->is_normalized;
    switch (elements->type) {
    case TYPE_BYTE:
        return is_normalized ? fmax((int8_t)bits / 127.0, -1) : (int8_t)bits;
    case TYPE_UBYTE:
        return (double)bits / (is_normalized ? 255 : 1);
    case TYPE_SHORT:
        return is_normalized ? fmax((int16_t)bits / 32767.0, -1) : (int16_t)bits;
    case TYPE_USHORT:
        return (double)bits / (is_normalized ? 65535 : 1);
    case TYPE_UINT:
        return (double)bits;
    default:
        return float_of(bits);
    }
}

bool tr_elements_are_finite(const Elements *elements) {
    for (size_t i = 0; elements->type == TYPE_FLOAT && i < elements->count; i++) {
        for (size_t k = 0; k < elements->width; k++) {
            if (!isfinite(tr_element_number(elements, i, k))) {
                return false;
            }
        }
    }
    return true;
}
