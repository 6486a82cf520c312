/* Encodes, checks and hashes a struct, all by one pass over its members. A mask comes before the
 * members that it marks, so the pass goes from the last member to the first, and fills its buffer
 * backward. Each `put` function writes just before `end`, and returns the start of what it wrote.
 * A hash covers exactly the bytes of the encoding's body. */
#include "encoding/codec.h"

#include <string.h>
#include <tread/encoding.h>

/* The hash function is 64-bit FNV-1a. */
#define FNV_OFFSET_BASIS 0xCBF29CE484222325U
#define FNV_PRIME 0x100000001B3U

static inline uint8_t *put_varint(uint8_t *end, uint64_t value) {
    uint8_t *start = end - 1;
    for (uint64_t rest = value; rest >= VARINT_MORE; rest >>= VARINT_BITS) {
        start--;
    }
    uint8_t *next = start;
    for (; value >= VARINT_MORE; value >>= VARINT_BITS) {
        *next++ = (uint8_t)(value | VARINT_MORE);
    }
    *next = (uint8_t)value;
    return start;
}

static inline uint8_t *put_integer(uint8_t *end, uint64_t value) {
    return value != 0 ? put_varint(end, value) : end;
}

/* Writes the double at `index` and marks it in `mask`, unless it is +0. */
static inline uint8_t *put_double(uint8_t *end, const uint8_t *place, unsigned index,
                                  unsigned *mask) {
    const uint64_t bits = load_bits(place + index * sizeof(double), sizeof(double));
    if (bits != 0) {
        end -= sizeof(double);
        store_bits(end, sizeof(double), little_endian(bits));
        *mask |= 1U << index;
    }
    return end;
}

/* Writes the three doubles of a vector, or more, after their mask. */
static inline uint8_t *put_doubles(uint8_t *end, const uint8_t *place, unsigned count) {
    unsigned mask = 0;
    while (count > 3) {
        end = put_double(end, place, --count, &mask);
    }
    end = put_double(end, place, 2, &mask);
    end = put_double(end, place, 1, &mask);
    end = put_double(end, place, 0, &mask);
    return put_integer(end, mask);
}

static inline double double_at(const uint8_t *place, size_t index) {
    double value = 0;
    memcpy(&value, place + index * sizeof value, sizeof value);
    return value;
}

static inline Vec3 vector_at(const uint8_t *place) {
    return vec(double_at(place, 0), double_at(place, 1), double_at(place, 2));
}

static inline TreadQuat rotation_at(const uint8_t *place) {
    return (TreadQuat){double_at(place, 0), double_at(place, 1), double_at(place, 2),
                       double_at(place, 3)};
}

static inline bool integer_is_in_range(const Member *member, uint64_t value) {
    const uint64_t max = (uint64_t)(int64_t)member->max;
    switch (member->type) {
    case MEMBER_WHOLE:
        return value <= max;
    case MEMBER_BITS:
        return (value & ~max) == 0;
    default:
        return (value & max) != 0 && (value & (value - 1)) == 0;
    }
}

/* Most of a state is the memory of moves that are not in use. */
static inline bool is_all_zero(const uint8_t *place, size_t size) {
    return place[0] == 0 && memcmp(place, place + 1, size - 1) == 0;
}

/* The members of one struct, as far as they have been written. */
typedef struct Writer {
    uint8_t *start;     /* The first byte that has been written. */
    uint64_t mask;      /* The struct's members so far, with the latest in the lowest bit. */
    const char **error; /* Receives the message of each member that is out of its range. */
} Writer;

static uint8_t *put_struct(uint8_t *end, const Layout *layout, const uint8_t *owner,
                           const char **error);

/* Writes a member unless it is zero, and returns whether it is in its range. A flag has no bytes,
 * so it marks itself in the mask. */
/* NOLINTNEXTLINE(misc-no-recursion): The depth is limited by the layouts. */
static inline bool write_member(Writer *writer, const Member *member, const uint8_t *place) {
    switch (member->type) {
    case MEMBER_FLAG:
        writer->mask |= *place != 0;
        return *place <= 1;
    case MEMBER_ID:
        writer->start = put_integer(writer->start, load_bits(place, member->size));
        return true;
    case MEMBER_NUMBER:
        writer->start = put_double(writer->start, place, 0, &(unsigned){0});
        return within(double_at(place, 0), member->min, member->max);
    case MEMBER_VECTOR: {
        const Vec3 vector = vector_at(place);
        writer->start = put_doubles(writer->start, place, 3);
        return vec_less_equal(vec_all(member->min), vector) &&
               vec_less_equal(vector, vec_all(member->max));
    }
    case MEMBER_DIRECTION:
        writer->start = put_doubles(writer->start, place, 3);
        return vec_length2(vector_at(place)) <= 1 + QUAT_LENGTH2_TOLERANCE;
    case MEMBER_ROTATION:
        writer->start = put_doubles(writer->start, place, 4);
        return quat_is_valid(rotation_at(place));
    case MEMBER_POSE:
        writer->start = put_doubles(writer->start, place, 7);
        return pose_is_valid((TreadPose){vector_at(place), rotation_at(place + sizeof(Vec3))});
    case MEMBER_STRUCT:
        if (member->layout->refuses_zero || !is_all_zero(place, member->size)) {
            writer->start = put_struct(writer->start, member->layout, place, writer->error);
        }
        return true;
    default: {
        const uint64_t value = load_bits(place, member->size);
        writer->start = put_integer(writer->start, value);
        return integer_is_in_range(member, value);
    }
    }
}

/* Writes nothing if every member is zero. The last message in `error` is the first member's. */
/* NOLINTNEXTLINE(misc-no-recursion): The depth is limited by the layouts. */
static uint8_t *put_struct(uint8_t *end, const Layout *layout, const uint8_t *owner,
                           const char **error) {
    Writer writer = {.error = error};
    writer.start = end;
    const Member *const first = layout->members;
    for (const Member *member = first + layout->count; member != first;) {
        const uint8_t *const before = writer.start;
        member--;
        writer.mask <<= 1U;
        if (is_in_use(first, member, owner) &&
            !write_member(&writer, member, owner + member->offset)) {
            *error = member->error;
        }
        writer.mask |= writer.start != before;
    }
    return put_integer(writer.start, writer.mask);
}

/* An encoding's body, which ends where the buffer does. test_encoding_tables proves that the body
 * and a header fit, whatever the value. */
typedef struct Body {
    uint8_t buffer[TREAD_MAX_ENCODED];
    uint8_t *start;
    size_t size;
    const char *error; /* The message of the first member that is out of its range, or NULL. */
} Body;

static void write_body(Body *body, const Schema *schema, const void *value) {
    uint8_t *const end = body->buffer + sizeof body->buffer;
    body->error = NULL;
    body->start = put_struct(end, schema->layout, value, &body->error);
    if (body->start == end) {
        *--body->start = 0; /* The outermost mask is written even if it is empty. */
    }
    body->size = (size_t)(end - body->start);
}

static TreadStatus write_checked_body(Body *body, const Schema *schema, const void *value) {
    write_body(body, schema, value);
    if (body->error != NULL) {
        return bad_value(body->error);
    }
    return schema->check != NULL ? schema->check(value) : success();
}

TreadStatus tr_check_schema(const Schema *schema, const void *value) {
    Body unused;
    return write_checked_body(&unused, schema, value);
}

uint64_t tr_hash(const Schema *schema, const void *value) {
    if (value == NULL) {
        return 0;
    }
    Body body;
    write_body(&body, schema, value);
    uint64_t hash = FNV_OFFSET_BASIS;
    for (size_t i = 0; i < body.size; i++) {
        hash = (hash ^ body.start[i]) * FNV_PRIME;
    }
    return hash;
}

TreadStatus tr_encode(const Schema *schema, const void *value, void *bytes, size_t capacity,
                      size_t *size) {
    if (value == NULL) {
        return failure(TREAD_NULL_ARGUMENT, "the state or command to encode is NULL");
    }
    REQUIRE(bytes);
    REQUIRE(size);
    Body body;
    TRY(write_checked_body(&body, schema, value));
    if (ENCODING_HEADER_SIZE + body.size > capacity) {
        return failure(TREAD_LIMIT, "the capacity is too small: TREAD_MAX_ENCODED is enough");
    }
    const uint8_t header[ENCODING_HEADER_SIZE] = {ENCODING_MAGIC, ENCODING_VERSION, schema->code,
                                                  (uint8_t)body.size, (uint8_t)(body.size >> 8U)};
    memcpy(bytes, header, sizeof header);
    memcpy((uint8_t *)bytes + sizeof header, body.start, body.size);
    *size = sizeof header + body.size;
    return success();
}
