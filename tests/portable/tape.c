#include "tape.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void tape_fail(const Tape *tape, const char *cause) {
    fprintf(stderr, "%s: %s\n", tape->path, cause);
    exit(1);
}

Tape tape_open(const char *path, bool is_writing) {
    const Tape tape = {fopen(path, is_writing ? "wb" : "rb"), path, .is_writing = is_writing};
    if (tape.file == NULL) {
        tape_fail(&tape, strerror(errno));
    }
    return tape;
}

void tape_close(Tape *tape) {
    if (fclose(tape->file) != 0) {
        tape_fail(tape, strerror(errno));
    }
}

static uint8_t read_byte(Tape *tape) {
    if (tape->taken == tape->filled) {
        tape->taken = 0;
        tape->filled = fread(tape->buffer, 1, sizeof tape->buffer, tape->file);
        if (tape->filled == 0) {
            tape_fail(tape, "the recording is cut short");
        }
    }
    return tape->buffer[tape->taken++];
}

static uint8_t tape_byte(Tape *tape, uint8_t value) {
    if (!tape->is_writing) {
        return read_byte(tape);
    }
    if (putc(value, tape->file) == EOF) {
        tape_fail(tape, strerror(errno));
    }
    return value;
}

void tape_bytes(Tape *tape, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = tape_byte(tape, bytes[i]);
    }
}

static uint64_t tape_number(Tape *tape, uint64_t value, size_t size) {
    uint64_t result = 0;
    for (size_t i = 0; i < size; i++) {
        result |= (uint64_t)tape_byte(tape, (uint8_t)(value >> (8 * i))) << (8 * i);
    }
    return result;
}

void tape_u64(Tape *tape, uint64_t *value) { *value = tape_number(tape, *value, sizeof *value); }
void tape_bool(Tape *tape, bool *value) { *value = tape_number(tape, *value, 1) != 0; }

void tape_count(Tape *tape, uint32_t *value, uint32_t max) {
    *value = (uint32_t)tape_number(tape, *value, sizeof *value);
    if (*value > max) {
        tape_fail(tape, "a count is out of range, so this is no recording");
    }
}

void tape_float(Tape *tape, float *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    tape_count(tape, &bits, UINT32_MAX);
    memcpy(value, &bits, sizeof bits);
}

void tape_double(Tape *tape, double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    tape_u64(tape, &bits);
    memcpy(value, &bits, sizeof bits);
}

void tape_vector(Tape *tape, TreadVec3 *vector) {
    tape_double(tape, &vector->x);
    tape_double(tape, &vector->y);
    tape_double(tape, &vector->z);
}

void tape_pose(Tape *tape, TreadPose *pose) {
    tape_vector(tape, &pose->position);
    tape_double(tape, &pose->rotation.x);
    tape_double(tape, &pose->rotation.y);
    tape_double(tape, &pose->rotation.z);
    tape_double(tape, &pose->rotation.w);
}
