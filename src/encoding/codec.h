/* Serializes any struct that has a schema. An encoding is a header, then a bit mask of the struct's
 * non-zero members, then those members. docs/encoding.md describes the format. */
#ifndef TREAD_ENCODING_CODEC_H
#define TREAD_ENCODING_CODEC_H

#include "encoding/members.h"

/* The header is the magic byte, the version, the schema's code, and the body's length as two
 * little-endian bytes. */
#define ENCODING_MAGIC 0x54U /* The letter T. */
#define ENCODING_VERSION 1U
#define ENCODING_HEADER_SIZE 5U

/* An integer is written as a varint: seven bits to a byte, low bits first. A byte's top bit is set
 * if more bytes follow. */
#define VARINT_BITS 7U
#define VARINT_MORE 0x80U

/* Describes a top-level type of the encoding, such as TreadWalker. */
typedef struct Schema {
    uint8_t code;                 /* The SchemaCode that names the type in a header. */
    size_t size;                  /* The struct's size, in bytes. */
    const Layout *layout;         /* The struct's members. */
    const char *wrong_type_error; /* The message for bytes that have another type's code. */
    /* Checks the rules that no single member's range can express. May be NULL. */
    TreadStatus (*check)(const void *value);
} Schema;

/* Returns an error that names the first member that is in use and out of its range, or else the
 * result of the schema's own check. */
TreadStatus tr_check_schema(const Schema *schema, const void *value);

uint64_t tr_hash(const Schema *schema, const void *value);
TreadStatus tr_encode(const Schema *schema, const void *value, void *bytes, size_t capacity,
                      size_t *size);

/* `scratch` must point to a zeroed struct of the schema's type. The bytes are decoded there first,
 * so that a failure leaves `value` unchanged. */
TreadStatus tr_decode(const Schema *schema, void *value, void *scratch, const void *bytes,
                      size_t size, size_t *used);

#endif
