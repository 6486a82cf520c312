/* Tables that describe a struct to the encoder, member by member. A member's place in its table is
 * its number in the format, so a table may only grow at its end. docs/encoding.md has the rules. */
#ifndef TREAD_BASE_LAYOUT_H
#define TREAD_BASE_LAYOUT_H

#include "base/status.h"
#include "base/vec.h"

typedef enum MemberType {
    MEMBER_FLAG,

    /* Unsigned integers and enums. */
    MEMBER_ID,      /* any 64 bits */
    MEMBER_WHOLE,   /* up to `max` */
    MEMBER_BITS,    /* any of the bits of `max` */
    MEMBER_ONE_BIT, /* exactly one of them */

    MEMBER_NUMBER, /* a double from `min` to `max` */

    /* Several doubles. */
    MEMBER_VECTOR,    /* each from `min` to `max` */
    MEMBER_DIRECTION, /* no longer than 1 */
    MEMBER_ROTATION,
    MEMBER_POSE,

    MEMBER_STRUCT
} MemberType;

typedef struct Layout Layout;

typedef struct Member {
    double min, max;
    const char *error;    /* for a value out of range. It starts with the member's full name */
    const Layout *layout; /* of a struct */
    uint16_t offset, size;
    uint8_t type; /* a MemberType */
    /* It is in use only if the struct's first member is at least this. What lies past the count of
     * a list, or in the pose of a lost hand, is left over from before and is no part of a value. */
    uint8_t needs;
} Member;

struct Layout {
    const Member *members;
    size_t count; /* at most 64, which is the width of a mask */
};

#define LAYOUT_OF(members)                                                                         \
    { members, sizeof(members) / sizeof *(members) }

#define MEMBER(Owner, name, member_type, rule)                                                     \
    .error = #Owner "." #name rule, .offset = offsetof(Owner, name),                               \
    .size = sizeof(((Owner *)NULL)->name), .type = (member_type)

/* Each of these is the inside of one row's braces. */
#define A_FLAG(Owner, name) MEMBER(Owner, name, MEMBER_FLAG, " must be true or false")
#define AN_ID(Owner, name) MEMBER(Owner, name, MEMBER_ID, " must fit 64 bits")
#define A_UINT32(Owner, name)                                                                      \
    MEMBER(Owner, name, MEMBER_WHOLE, " must fit 32 bits"), .max = UINT32_MAX
#define A_WHOLE(Owner, name, most)                                                                 \
    MEMBER(Owner, name, MEMBER_WHOLE, " must be at most " #most), .max = (most)
#define SOME_BITS(Owner, name, bits)                                                               \
    MEMBER(Owner, name, MEMBER_BITS, " has a bit that means nothing"), .max = (bits)
#define ONE_BIT(Owner, name, bits)                                                                 \
    MEMBER(Owner, name, MEMBER_ONE_BIT, " must be one of " #bits), .max = (bits)
#define A_RANGE(Owner, name, least, most)                                                          \
    MEMBER(Owner, name, MEMBER_NUMBER, " must be from " #least " to " #most), .min = (least),      \
                                                                              .max = (most)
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
#define A_STRUCT(Owner, name, its_layout)                                                          \
    MEMBER(Owner, name, MEMBER_STRUCT, ""), .layout = &(its_layout)

#endif
