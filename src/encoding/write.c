/* Encodes and hashes a struct. A hash covers exactly the bytes of the encoding's body. */
#include "encoding/codec.h"

#include <string.h>
#include <tread/encoding.h>

/* The hash function is 64-bit FNV-1a. */
#define FNV_OFFSET_BASIS 0xCBF29CE484222325U
#define FNV_PRIME 0x100000001B3U

typedef struct Writer {
    uint8_t *bytes; /* The output buffer, or NULL to hash the bytes without storing them. */
    size_t size;    /* The number of bytes so far, including any that did not fit. */
    uint64_t hash;  /* The hash of the bytes so far, if `bytes` is NULL. */
} Writer;

static void write_byte(Writer *writer, uint8_t byte) {
    if (writer->bytes == NULL) {
        writer->hash = (writer->hash ^ byte) * FNV_PRIME;
    } else if (writer->size < TREAD_MAX_ENCODED) {
        writer->bytes[writer->size] = byte;
    }
    writer->size++;
}

static void write_varint(Writer *writer, uint64_t value) {
    for (; value >= VARINT_MORE; value >>= VARINT_BITS) {
        write_byte(writer, (uint8_t)(value | VARINT_MORE));
    }
    write_byte(writer, (uint8_t)value);
}

static void write_doubles(Writer *writer, const Member *member, const uint8_t *owner) {
    if (member->type != MEMBER_NUMBER) {
        write_varint(writer, tr_doubles_mask(member, owner));
    }
    for (size_t i = 0; i < double_count(member); i++) {
        const uint64_t bits =
            tr_load_bits(owner + member->offset + i * sizeof(double), sizeof(double));
        for (unsigned shift = 0; bits != 0 && shift < 64; shift += 8) {
            write_byte(writer, (uint8_t)(bits >> shift));
        }
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): The depth is limited by the layouts. */
static void write_struct(Writer *writer, const Layout *layout, const uint8_t *owner) {
    uint64_t mask = tr_members_mask(layout, owner);
    write_varint(writer, mask);
    for (const Member *member = layout->members; mask != 0; member++, mask >>= 1U) {
        if (!(mask & 1U) || member->type == MEMBER_FLAG) {
            continue;
        }
        if (member->type == MEMBER_STRUCT) {
            write_struct(writer, member->layout, owner + member->offset);
        } else if (is_integer(member)) {
            write_varint(writer, tr_load_bits(owner + member->offset, member->size));
        } else {
            write_doubles(writer, member, owner);
        }
    }
}

uint64_t tr_hash(const Schema *schema, const void *value) {
    if (value == NULL) {
        return 0;
    }
    Writer writer = {.hash = FNV_OFFSET_BASIS};
    write_struct(&writer, schema->layout, value);
    return writer.hash;
}

TreadStatus tr_encode(const Schema *schema, const void *value, void *bytes, size_t capacity,
                      size_t *size) {
    if (value == NULL) {
        return failure(TREAD_NULL_ARGUMENT, "the state or command to encode is NULL");
    }
    REQUIRE(bytes);
    REQUIRE(size);
    TRY(check_schema(schema, value));
    uint8_t buffer[TREAD_MAX_ENCODED];
    Writer writer = {.bytes = buffer, .size = ENCODING_HEADER_SIZE};
    write_struct(&writer, schema->layout, value);
    if (writer.size > capacity || writer.size > sizeof buffer) {
        return failure(TREAD_LIMIT, "the capacity is too small: TREAD_MAX_ENCODED is enough");
    }
    const size_t length = writer.size - ENCODING_HEADER_SIZE;
    const uint8_t header[ENCODING_HEADER_SIZE] = {ENCODING_MAGIC, ENCODING_VERSION, schema->code,
                                                  (uint8_t)length, (uint8_t)(length >> 8U)};
    memcpy(buffer, header, sizeof header);
    memcpy(bytes, buffer, writer.size);
    *size = writer.size;
    return success();
}
