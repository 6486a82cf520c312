/* A tape is a file of little-endian numbers. Each call writes its value or reads it, as the tape
 * was opened, so one description of a format serves both directions. Any failure ends the
 * program. */
#ifndef TREAD_TESTS_TAPE_H
#define TREAD_TESTS_TAPE_H

#include <stdio.h>
#include <tread/tread.h>

typedef struct Tape {
    FILE *file;
    const char *path;
    bool is_writing;
    /* The read buffer, which spares calls to the C library, since they are slow in an emulator. */
    uint8_t buffer[4096];
    size_t filled, taken;
} Tape;

Tape tape_open(const char *path, bool is_writing);
void tape_close(Tape *tape);
_Noreturn void tape_fail(const Tape *tape, const char *cause);

void tape_bytes(Tape *tape, uint8_t *bytes, size_t size);
void tape_u64(Tape *tape, uint64_t *value);

/* A value greater than `max` ends the program. */
void tape_count(Tape *tape, uint32_t *value, uint32_t max);

void tape_bool(Tape *tape, bool *value);
void tape_float(Tape *tape, float *value);
void tape_double(Tape *tape, double *value);
void tape_vector(Tape *tape, TreadVec3 *vector);
void tape_pose(Tape *tape, TreadPose *pose);

#endif
