/* Encodes and decodes states and commands through `io.bytes`. */
#include "glue.h"

#define ENCODING(name)                                                                             \
    EXPORT(TreadCode, name##_encode, (const void *value)) {                                        \
        size_t size = 0;                                                                           \
        js_report(tread_##name##_encode(value, io.bytes, sizeof io.bytes, &size));                 \
        io.size = size;                                                                            \
        return io.status.code;                                                                     \
    }                                                                                              \
    EXPORT(TreadCode, name##_decode, (void *value, size_t size)) {                                 \
        return js_report(tread_##name##_decode(value, io.bytes, size, NULL));                      \
    }                                                                                              \
    EXPORT(void, name##_hash, (const void *value)) { io.hash = tread_##name##_hash(value); }

ENCODING(walker)
ENCODING(hover)
ENCODING(car)
ENCODING(xr)
ENCODING(walker_command)
ENCODING(car_command)
ENCODING(xr_command)
ENCODING(pilot)
ENCODING(driver)
