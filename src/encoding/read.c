/* Decodes a struct. The decoder accepts only bytes that an encoder could have written, so each
 * value has exactly one encoding, apart from the retired members that an earlier release wrote. */
#include "encoding/codec.h"

#include <string.h>

typedef struct Reader {
    const uint8_t *next, *end;
} Reader;

static TreadStatus bad_encoding(const char *message) {
    return failure(TREAD_BAD_ENCODING, message);
}

static TreadStatus overrun(void) {
    return bad_encoding("the encoding's members run past the length in its header");
}

static TreadStatus read_varint(Reader *reader, uint64_t *value) {
    *value = 0;
    for (unsigned shift = 0; reader->next < reader->end; shift += VARINT_BITS) {
        const uint64_t byte = *reader->next++;
        if ((shift == 63 && byte > 1) || (shift > 0 && byte == 0)) {
            return bad_encoding("an encoded integer is padded, or is wider than 64 bits");
        }
        *value |= (byte & (VARINT_MORE - 1)) << shift;
        if (byte < VARINT_MORE) {
            return success();
        }
    }
    return overrun();
}

static TreadStatus check_not_zero(uint64_t content) {
    return content != 0 ? success() : bad_encoding("an encoded member is marked, but is zero");
}

/* Reads a mask that has one bit for each of `count` members or doubles. */
static TreadStatus read_mask(Reader *reader, size_t count, uint64_t *mask) {
    TRY(read_varint(reader, mask));
    if (count < 64 && *mask >> count != 0) {
        return bad_encoding("the encoding has an unknown member: it is damaged, or is from a later "
                            "release of Tread");
    }
    return success();
}

static TreadStatus read_integer(Reader *reader, const Member *member, uint8_t *place) {
    uint64_t value = 1;
    if (member->type != MEMBER_FLAG) {
        TRY(read_varint(reader, &value));
    }
    store_bits(place, member->size, value);
    if (load_bits(place, member->size) != value) {
        return bad_encoding(member->error);
    }
    return check_not_zero(value);
}

static TreadStatus read_double(Reader *reader, uint8_t *place) {
    if ((size_t)(reader->end - reader->next) < sizeof(double)) {
        return overrun();
    }
    const uint64_t bits = little_endian(load_bits(reader->next, sizeof(double)));
    reader->next += sizeof(double);
    store_bits(place, sizeof(double), bits);
    return check_not_zero(bits);
}

static TreadStatus read_doubles(Reader *reader, const Member *member, uint8_t *place) {
    uint64_t mask = 1;
    if (member->type != MEMBER_NUMBER) {
        TRY(read_mask(reader, double_count(member), &mask));
    }
    for (size_t i = 0; i < double_count(member); i++) {
        if (mask >> i & 1U) {
            TRY(read_double(reader, place + i * sizeof(double)));
        }
    }
    return check_not_zero(mask);
}

/* Reads a member that is not a nested struct. If `place` is NULL, the value is dropped. */
static TreadStatus read_leaf(Reader *reader, const Member *member, uint8_t *place) {
    uint8_t dropped[sizeof(TreadPose)];
    uint8_t *target = place != NULL ? place : dropped;
    return is_integer(member) ? read_integer(reader, member, target)
                              : read_doubles(reader, member, target);
}

/* If `owner` is NULL, the struct is part of a retired member, and its values are dropped. */
/* NOLINTNEXTLINE(misc-no-recursion): The depth is limited by the layouts, not by the bytes. */
static TreadStatus read_struct(Reader *reader, const Layout *layout, uint8_t *owner,
                               bool may_be_zero) {
    uint64_t mask = 0;
    TRY(read_mask(reader, layout->count, &mask));
    TRY(may_be_zero ? success() : check_not_zero(mask));
    for (const Member *member = layout->members; mask != 0; member++, mask >>= 1U) {
        if (!(mask & 1U)) {
            continue;
        }
        const bool is_kept = owner != NULL && !member->is_retired;
        if (is_kept && !is_in_use(layout->members, member, owner)) {
            return bad_encoding("the encoding has an item past a list's count, or a lost pose");
        }
        uint8_t *place = is_kept ? owner + member->offset : NULL;
        if (member->type == MEMBER_STRUCT) {
            TRY(read_struct(reader, member->layout, place, false));
        } else {
            TRY(read_leaf(reader, member, place));
        }
    }
    return success();
}

static TreadStatus read_header(const Schema *schema, const uint8_t *bytes, size_t size,
                               Reader *body) {
    if (size < ENCODING_HEADER_SIZE) {
        return bad_encoding("the encoding is cut short, within its header");
    }
    if (bytes[0] != ENCODING_MAGIC) {
        return bad_encoding("the bytes are not one of Tread's encodings, which start with T");
    }
    if (bytes[1] != ENCODING_VERSION) {
        return bad_encoding("the encoding's version is unknown: this release reads version 1");
    }
    if (bytes[2] != schema->code) {
        return bad_encoding(schema->wrong_type_error);
    }
    const size_t length = bytes[3] | (size_t)bytes[4] << 8U;
    if (length > size - ENCODING_HEADER_SIZE) {
        return bad_encoding("the encoding is cut short of the length in its header");
    }
    *body = (Reader){bytes + ENCODING_HEADER_SIZE, bytes + ENCODING_HEADER_SIZE + length};
    return success();
}

TreadStatus tr_decode(const Schema *schema, void *value, void *scratch, const void *bytes,
                      size_t size, size_t *used) {
    if (value == NULL) {
        return failure(TREAD_NULL_ARGUMENT, "the state or command to decode into is NULL");
    }
    REQUIRE(bytes);
    Reader body = {NULL, NULL};
    TRY(read_header(schema, bytes, size, &body));
    const size_t total_size = (size_t)(body.end - (const uint8_t *)bytes);
    if (used == NULL && total_size < size) {
        return bad_encoding("more bytes follow the encoding: the size is too large");
    }
    TRY(read_struct(&body, schema->layout, scratch, true));
    if (body.next != body.end) {
        return bad_encoding("the encoding's members end before the length in its header");
    }
    const TreadStatus checked = tr_check_schema(schema, scratch);
    if (checked.code != TREAD_OK) {
        return bad_encoding(checked.message);
    }
    memcpy(value, scratch, schema->size);
    if (used != NULL) {
        *used = total_size;
    }
    return success();
}
