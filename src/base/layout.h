/* A layout is a table that describes a struct to the encoder, with one row for each member. A row's
 * index is the member's number in the format, so new rows go at the end and no row is ever deleted.
 * docs/encoding.md has the rules. */
#ifndef TREAD_BASE_LAYOUT_H
#define TREAD_BASE_LAYOUT_H

#include "base/status.h"
#include "base/vec.h"

typedef enum MemberType {
    /* Every type before MEMBER_NUMBER is stored as an unsigned integer or an enum. */
    MEMBER_FLAG,    /* A bool. */
    MEMBER_ID,      /* An integer with any 64 bits. */
    MEMBER_WHOLE,   /* An integer from 0 to `max`. */
    MEMBER_BITS,    /* An integer with any of the bits of `max`. */
    MEMBER_ONE_BIT, /* An integer with exactly one of the bits of `max`. */

    MEMBER_NUMBER,    /* A double from `min` to `max`. */
    MEMBER_VECTOR,    /* A TreadVec3 with each component from `min` to `max`. */
    MEMBER_DIRECTION, /* A TreadVec3 that is no longer than 1. */
    MEMBER_ROTATION,  /* A TreadQuat of length 1. */
    MEMBER_POSE,      /* A valid TreadPose. */

    MEMBER_STRUCT /* A nested struct, which has its own layout. */
} MemberType;

typedef struct Layout Layout;

typedef struct Member {
    double min, max;       /* The allowed values, as each MemberType describes. */
    const char *error;     /* The message for a value out of range. Starts with "Struct.member". */
    const Layout *layout;  /* The nested struct's layout, for MEMBER_STRUCT. */
    uint16_t offset, size; /* The member's offset in its struct and its size, in bytes. */
    uint8_t type;          /* A MemberType. */
    /* The member is in use only while the value of the layout's first row is at least `needs`.
     * List items past the count, and the pose of an untracked hand, hold stale data that must
     * not be encoded or hashed. */
    uint8_t needs;
    bool is_retired; /* Whether the member has been removed from its struct. */
} Member;

struct Layout {
    const Member *members;
    size_t count; /* The number of rows. At most 64, which is the width of a mask. */
    /* Whether a struct of all zeros is out of range, as one with a rotation is. The encoder skips
     * any other nested struct of all zeros, without reading its rows. */
    bool refuses_zero;
};

#define LAYOUT_OF(members)                                                                         \
    { members, sizeof(members) / sizeof *(members), false }
#define NONZERO_LAYOUT_OF(members)                                                                 \
    { members, sizeof(members) / sizeof *(members), true }

#define MEMBER(Owner, name, member_type, rule)                                                     \
    .error = #Owner "." #name rule, .offset = offsetof(Owner, name),                               \
    .size = sizeof(((Owner *)NULL)->name), .type = (member_type)

/* Each macro below fills the braces of one row, as in {A_FLAG(TreadButton, held)}. */
#define A_FLAG(Owner, name) MEMBER(Owner, name, MEMBER_FLAG, " must be true or false")
#define AN_ID(Owner, name) MEMBER(Owner, name, MEMBER_ID, " must fit 64 bits")
#define A_UINT32(Owner, name)                                                                      \
    MEMBER(Owner, name, MEMBER_WHOLE, " must fit 32 bits"), .max = UINT32_MAX
#define A_WHOLE(Owner, name, maximum)                                                              \
    MEMBER(Owner, name, MEMBER_WHOLE, " must be at most " #maximum), .max = (maximum)
#define SOME_BITS(Owner, name, bits)                                                               \
    MEMBER(Owner, name, MEMBER_BITS, " has a bit that means nothing"), .max = (bits)
#define ONE_BIT(Owner, name, bits)                                                                 \
    MEMBER(Owner, name, MEMBER_ONE_BIT, " must be one of " #bits), .max = (bits)
#define A_RANGE(Owner, name, minimum, maximum)                                                     \
    MEMBER(Owner, name, MEMBER_NUMBER, " must be from " #minimum " to " #maximum),                 \
        .min = (minimum), .max = (maximum)
#define A_NUMBER(Owner, name) A_RANGE(Owner, name, -1e9, 1e9)
#define AN_AMOUNT(Owner, name) A_RANGE(Owner, name, 0, 1e9)
#define A_FINITE(Owner, name)                                                                      \
    MEMBER(Owner, name, MEMBER_NUMBER, " must be finite"), .min = -DBL_MAX, .max = DBL_MAX
#define A_VECTOR(Owner, name)                                                                      \
    MEMBER(Owner, name, MEMBER_VECTOR, " must be finite and within 1e9"),                          \
        .min = -TREAD_MAX_COORDINATE, .max = TREAD_MAX_COORDINATE
#define A_FINITE_VECTOR(Owner, name)                                                               \
    MEMBER(Owner, name, MEMBER_VECTOR, " must be finite"), .min = -DBL_MAX, .max = DBL_MAX
#define A_DIRECTION(Owner, name) MEMBER(Owner, name, MEMBER_DIRECTION, " must be no longer than 1")
#define A_ROTATION(Owner, name) MEMBER(Owner, name, MEMBER_ROTATION, " must have a length of 1")
#define A_POSE(Owner, name) MEMBER(Owner, name, MEMBER_POSE, MUST_BE_A_POSE)
#define A_STRUCT(Owner, name, nested_layout)                                                       \
    MEMBER(Owner, name, MEMBER_STRUCT, ""), .layout = &(nested_layout)

#define RETIRED(Owner, name, member_type, bytes)                                                   \
    .error = #Owner "." #name " is retired", .size = (bytes), .type = (member_type),               \
    .is_retired = true

/* A retired row takes the place of a private member that has been removed from its struct. The row
 * keeps the member's number and wire type, so that the decoder can read past the member in old
 * bytes. The encoder never writes a retired row. Neither `Owner` nor `name` has to exist. */
#define RETIRED_FLAG(Owner, name) RETIRED(Owner, name, MEMBER_FLAG, sizeof(bool))
#define RETIRED_INTEGER(Owner, name) RETIRED(Owner, name, MEMBER_ID, sizeof(uint64_t))
#define RETIRED_NUMBER(Owner, name) RETIRED(Owner, name, MEMBER_NUMBER, sizeof(double))
#define RETIRED_VECTOR(Owner, name) RETIRED(Owner, name, MEMBER_VECTOR, sizeof(TreadVec3))
#define RETIRED_ROTATION(Owner, name) RETIRED(Owner, name, MEMBER_ROTATION, sizeof(TreadQuat))
#define RETIRED_POSE(Owner, name) RETIRED(Owner, name, MEMBER_POSE, sizeof(TreadPose))
#define RETIRED_STRUCT(Owner, name, nested_layout)                                                 \
    RETIRED(Owner, name, MEMBER_STRUCT, 0), .layout = &(nested_layout)

#endif
