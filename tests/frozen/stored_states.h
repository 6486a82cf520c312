/* Checks on the states and commands that a release stored. */
#ifndef TREAD_TESTS_STORED_STATES_H
#define TREAD_TESTS_STORED_STATES_H

#include "frozen.h"

/* The expected numbers have seven significant digits. */
#define NUMBER(field, expected) NEAR(field, expected, 1e-6 * fabs((double)(expected)))
#define VECTOR(field, ...) EXPECT(is_same_vector(field, (TreadVec3){__VA_ARGS__}))
#define ROTATION(field, ...) EXPECT(is_same_rotation(field, (TreadQuat){__VA_ARGS__}))

/* Decodes the first value of a type in the file that ENCODINGS names. */
#define DECODE(type, value)                                                                        \
    do {                                                                                           \
        const Bytes bytes = stored_bytes(FROZEN_DIR "/" ENCODINGS, #type);                         \
        OK(tread_##type##_decode(&(value), bytes.data, bytes.size, NULL));                         \
    } while (0)

typedef struct Bytes {
    uint8_t data[TREAD_MAX_ENCODED];
    size_t size;
} Bytes;

/* Each line of the file has a type, a hash, and an encoding in hexadecimal. */
static inline Bytes stored_bytes(const char *path, const char *type) {
    FILE *file = fopen(path, "r");
    char name[32] = "";
    char hex[4096] = "";
    EXPECT(file != NULL);
    while (strcmp(name, type) != 0) {
        EXPECT(fscanf(file, "%31s %*s %4095s", name, hex) == 2);
    }
    fclose(file);
    Bytes bytes = {.size = strlen(hex) / 2};
    for (size_t i = 0; i < bytes.size; i++) {
        bytes.data[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    }
    return bytes;
}

static inline bool is_same_vector(TreadVec3 value, TreadVec3 expected) {
    return tread_length(tread_sub(value, expected)) <= 1e-6 * tread_length(expected);
}

static inline bool is_same_rotation(TreadQuat value, TreadQuat expected) {
    return fabs(value.x - expected.x) + fabs(value.y - expected.y) + fabs(value.z - expected.z) +
               fabs(value.w - expected.w) <=
           1e-6;
}

#endif
