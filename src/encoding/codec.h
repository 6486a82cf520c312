/* The format: a header, and then a struct as a mask and those of its members that are not zero. */
#ifndef TREAD_ENCODING_CODEC_H
#define TREAD_ENCODING_CODEC_H

#include "encoding/members.h"

/* The header is these two, the subject's code, and the body's length in two bytes, low first. */
#define ENCODING_MARK 0x54U /* T */
#define ENCODING_VERSION 1U
#define ENCODING_HEADER_SIZE 5U

/* An integer goes seven bits to a byte, low first. The eighth says that more follow. */
#define VARINT_BITS 7U
#define VARINT_MORE 0x80U

/* A type that can be encoded by itself. */
typedef struct Schema {
    uint8_t code;
    size_t size;
    const Layout *layout;
    const char *mismatch;                    /* the message for bytes with another code */
    TreadStatus (*check)(const void *value); /* optional: what no single member's range can say */
} Schema;

static inline TreadStatus check_schema(const Schema *schema, const void *value) {
    TRY(tr_check_members(schema->layout, value));
    return schema->check != NULL ? schema->check(value) : success();
}

/* write.c */
uint64_t tr_hash(const Schema *schema, const void *value);
TreadStatus tr_encode(const Schema *schema, const void *value, void *bytes, size_t capacity,
                      size_t *size);

/* read.c. `scratch` is a value of the same type, all zero. */
TreadStatus tr_decode(const Schema *schema, void *value, void *scratch, const void *bytes,
                      size_t size, size_t *used);

#endif
