/* Tests retired members on an old struct and its successor, which has lost a member of each type.
 */
#include "support/schemas.h"

#include "encoding/schemas.h"

typedef struct OldTimer {
    double left;
    TreadButton button;
} OldTimer;

typedef struct OldInner {
    TreadVec3 lost;
    uint32_t kept;
} OldInner;

typedef struct Old {
    bool flag;
    uint64_t id;
    uint8_t whole;
    uint32_t bits, one_bit;
    double middle, number;
    TreadVec3 vector, direction;
    TreadQuat rotation;
    TreadPose pose;
    OldTimer timer;
    TreadForces forces;
    OldInner inner;
    double last;
} Old;

static const Member OLD_TIMER_MEMBERS[] = {
    {A_NUMBER(OldTimer, left)},
    {A_STRUCT(OldTimer, button, tr_button_layout)},
};
static const Layout OLD_TIMER_LAYOUT = LAYOUT_OF(OLD_TIMER_MEMBERS);

static const Member OLD_INNER_MEMBERS[] = {{A_VECTOR(OldInner, lost)}, {A_UINT32(OldInner, kept)}};
static const Layout OLD_INNER_LAYOUT = LAYOUT_OF(OLD_INNER_MEMBERS);

static const Member OLD_MEMBERS[] = {
    {A_FLAG(Old, flag)},
    {AN_ID(Old, id)},
    {A_WHOLE(Old, whole, 255)},
    {SOME_BITS(Old, bits, 0xFF00)},
    {ONE_BIT(Old, one_bit, 0xFF00)},
    {A_NUMBER(Old, middle)},
    {A_NUMBER(Old, number)},
    {A_VECTOR(Old, vector)},
    {A_DIRECTION(Old, direction)},
    {A_ROTATION(Old, rotation)},
    {A_POSE(Old, pose)},
    {A_STRUCT(Old, timer, OLD_TIMER_LAYOUT)},
    {A_STRUCT(Old, forces, tr_forces_layout)},
    {A_STRUCT(Old, inner, OLD_INNER_LAYOUT)},
    {A_NUMBER(Old, last)},
};
static const Layout OLD_LAYOUT = LAYOUT_OF(OLD_MEMBERS);
static const Schema OLD_SCHEMA = SCHEMA(Old, 200, OLD_LAYOUT, NULL);

typedef struct NewInner {
    uint32_t kept;
} NewInner;

typedef struct New {
    double middle;
    NewInner inner;
    double last;
} New;

/* The timer's type is gone, so all its rows are retired. */
static const Member RETIRED_TIMER_MEMBERS[] = {
    {RETIRED_NUMBER(Timer, left)},
    {RETIRED_STRUCT(Timer, button, tr_button_layout)},
};
static const Layout RETIRED_TIMER_LAYOUT = LAYOUT_OF(RETIRED_TIMER_MEMBERS);

static const Member NEW_INNER_MEMBERS[] = {{RETIRED_VECTOR(NewInner, lost)},
                                           {A_UINT32(NewInner, kept)}};
static const Layout NEW_INNER_LAYOUT = LAYOUT_OF(NEW_INNER_MEMBERS);

static const Member NEW_MEMBERS[] = {
    {RETIRED_FLAG(New, flag)},
    {RETIRED_INTEGER(New, id)},
    {RETIRED_INTEGER(New, whole)},
    {RETIRED_INTEGER(New, bits)},
    {RETIRED_INTEGER(New, one_bit)},
    {A_NUMBER(New, middle)},
    {RETIRED_NUMBER(New, number)},
    {RETIRED_VECTOR(New, vector)},
    {RETIRED_VECTOR(New, direction)},
    {RETIRED_ROTATION(New, rotation)},
    {RETIRED_POSE(New, pose)},
    {RETIRED_STRUCT(New, timer, RETIRED_TIMER_LAYOUT)},
    {RETIRED_STRUCT(New, forces, tr_forces_layout)},
    {A_STRUCT(New, inner, NEW_INNER_LAYOUT)},
    {A_NUMBER(New, last)},
};
static const Layout NEW_LAYOUT = LAYOUT_OF(NEW_MEMBERS);
static const Schema NEW_SCHEMA = SCHEMA(New, 200, NEW_LAYOUT, NULL);

static const Old FULL = {
    .flag = true,
    .id = UINT64_MAX,
    .whole = 200,
    .bits = 0x300,
    .one_bit = 0x400,
    .middle = 1.5,
    .number = -7,
    .vector = {1, 0, 3},
    .direction = {0, 0.6, 0.8},
    .rotation = {0.5, 0.5, 0.5, 0.5},
    .pose = {{1, 2, 3}, {0.5, 0.5, 0.5, 0.5}},
    .timer = {0.25, {true, 9}},
    .forces = {.dt = 0.1, .count = 2, .items = {{.body = 4}, {.body = 5, .torque = {0, 6, 0}}}},
    .inner = {{4, 5, 6}, 300},
    .last = 2.5,
};

static Bytes encode(const Schema *schema, const void *value) {
    Bytes bytes;
    assert_ok(tr_encode(schema, value, bytes.at, sizeof bytes.at, &bytes.size));
    return bytes;
}

static TreadStatus decode(const Bytes *bytes, New *value) {
    return tr_decode(&NEW_SCHEMA, value, &(New){0}, bytes->at, bytes->size, NULL);
}

static void set_length(Bytes *bytes, size_t length) {
    bytes->at[3] = (uint8_t)length;
    bytes->at[4] = (uint8_t)(length >> 8U);
    bytes->size = ENCODING_HEADER_SIZE + length;
}

TEST(old_bytes_open_without_their_retired_members_of_every_type) {
    const Bytes bytes = encode(&OLD_SCHEMA, &FULL);
    New value;
    assert_that(holds_retired_member(&NEW_SCHEMA, bytes.at));
    assert_ok(decode(&bytes, &value));
    assert_that(value.middle == 1.5 && value.inner.kept == 300 && value.last == 2.5);
}

TEST(a_nested_struct_that_held_only_a_retired_member_opens_as_zero) {
    Old old = FULL;
    old.middle = old.inner.kept = 0;
    const Bytes bytes = encode(&OLD_SCHEMA, &old);
    New value;
    assert_ok(decode(&bytes, &value));
    assert_that(value.middle == 0 && value.inner.kept == 0 && value.last == 2.5);
}

TEST(a_retired_member_is_never_written_and_hashes_as_if_it_were_zero) {
    const New value = {.middle = 1.5, .inner = {300}, .last = 2.5};
    const Old zeroed = {.middle = 1.5, .inner.kept = 300, .last = 2.5};
    const char expected[] = "T\x01\xC8\x16\x00"
                            "\xA0\xC0\x01" /* The mask has members 5, 13 and 14. */
                            "\0\0\0\0\0\0\xF8\x3F"
                            "\x02\xAC\x02"
                            "\0\0\0\0\0\0\x04\x40";
    const Bytes bytes = encode(&NEW_SCHEMA, &value);
    assert_int_equal(bytes.size, sizeof expected - 1);
    assert_memory_equal(bytes.at, expected, bytes.size);
    assert_that(!holds_retired_member(&NEW_SCHEMA, bytes.at));
    assert_int_equal(tr_hash(&NEW_SCHEMA, &value), tr_hash(&OLD_SCHEMA, &zeroed));
    assert_int_not_equal(tr_hash(&NEW_SCHEMA, &value), tr_hash(&OLD_SCHEMA, &FULL));
}

TEST(bytes_that_end_inside_a_retired_member_are_refused) {
    const Bytes whole = encode(&OLD_SCHEMA, &FULL);
    for (size_t length = 0; length < whole.size - ENCODING_HEADER_SIZE; length++) {
        Bytes bytes = whole;
        New value;
        set_length(&bytes, length);
        describe_case("a body of %zu bytes", length);
        assert_fails(decode(&bytes, &value), TREAD_BAD_ENCODING, "run past the length");
    }
}

typedef struct BadBody {
    const char *body;
    size_t length;
    const char *words;
} BadBody;

TEST(a_malformed_retired_member_is_refused) {
    EACH(BadBody, bad, {"\x02\0", 2, "is zero"}, {"\x02\x81\0", 3, "padded"},
         {"\x80\x01\x08", 3, "unknown member"}, {"\x80\x10\0", 3, "is zero"},
         {"\x80\x10\x04", 3, "unknown member"}, {"\x80\x80\x02", 3, "unknown member"}) {
        Bytes bytes = {.at = {'T', 1, 200}};
        New value;
        memcpy(bytes.at + ENCODING_HEADER_SIZE, bad->body, bad->length);
        set_length(&bytes, bad->length);
        assert_fails(decode(&bytes, &value), TREAD_BAD_ENCODING, bad->words);
    }
}
