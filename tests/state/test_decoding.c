/* Tests the decoders on bytes with one known fault, and on bytes that are damaged at random. */
#include "support/schemas.h"

enum { MOVER, WALKER, WALKER_COMMAND, HOVER, XR, XR_COMMAND, CAR, CAR_COMMAND, PILOT, DRIVER };

/* Decodes from a heap block of the exact size, so that a sanitizer sees any read past the end. A
 * failure must leave the states and `used` unchanged. */
static TreadStatus decode(const Codec *codec, const Bytes *bytes, StateSet *states) {
    uint8_t before[sizeof *states];
    uint8_t *block = malloc(bytes->size + (bytes->size == 0));
    assert_that(block != NULL);
    memcpy(before, states, sizeof before);
    memcpy(block, bytes->at, bytes->size);
    size_t used = SIZE_MAX;
    const TreadStatus status = codec->decode(states, block, bytes->size, &used);
    free(block);
    if (status.code != TREAD_OK) {
        assert_int_equal(status.code, TREAD_BAD_ENCODING);
        assert_memory_equal(before, states, sizeof before);
    }
    assert_that(status.code == TREAD_OK ? used <= bytes->size : used == SIZE_MAX);
    return status;
}

static void check_refused(int type, const Bytes *bytes, const char *words) {
    StateSet states;
    memset(&states, 0xA5, sizeof states);
    describe_case("%s", words);
    assert_fails(decode(&CODECS[type], bytes, &states), TREAD_BAD_ENCODING, words);
}

static void fix_length(Bytes *bytes) {
    const size_t length = bytes->size - ENCODING_HEADER_SIZE;
    bytes->at[3] = (uint8_t)length;
    bytes->at[4] = (uint8_t)(length >> 8U);
}

static void check_body_refused(int type, const char *body, size_t length, const char *words) {
    Bytes bytes = {{'T', 1, (uint8_t)(type + 1)}, ENCODING_HEADER_SIZE + length};
    memcpy(bytes.at + ENCODING_HEADER_SIZE, body, length);
    fix_length(&bytes);
    check_refused(type, &bytes, words);
}

#define assert_body_refused(type, body, words)                                                     \
    check_body_refused(type, body, sizeof(body) - 1, words)

TEST(a_wrong_header_is_named) {
    const StateSet states = states_after(100);
    for (int type = 0; type < CODEC_COUNT; type++) {
        const Bytes good = encoded(&CODECS[type], &states);
        Bytes bytes = good;
        bytes.at[0] = 't';
        check_refused(type, &bytes, "not one of Tread's encodings");
        bytes = good;
        EACH(uint8_t, version, 0, 2, 255) {
            bytes.at[1] = *version;
            check_refused(type, &bytes, "version");
        }
        for (int other = 1; other < CODEC_COUNT; other++) {
            check_refused((type + other) % CODEC_COUNT, &good, "of another type than Tread");
        }
        bytes = good;
        for (bytes.size = 0; bytes.size < good.size; bytes.size++) {
            check_refused(type, &bytes, "cut short");
        }
    }
    TreadCar car;
    assert_fails(tread_car_decode(NULL, "T", 1, NULL), TREAD_NULL_ARGUMENT, "state");
    assert_fails(tread_car_decode(&car, NULL, 1, NULL), TREAD_NULL_ARGUMENT, "bytes");
}

TEST(a_body_that_no_encoder_would_write_is_named) {
    assert_body_refused(CAR_COMMAND, "", "run past the length");
    assert_body_refused(CAR_COMMAND, "\x01\0\0\0\0\0\0\xF0", "run past the length");
    assert_body_refused(CAR_COMMAND, "\0\0", "end before the length");
    assert_body_refused(CAR_COMMAND, "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01", "later release");
    assert_body_refused(CAR_COMMAND, "\x08\x40", "later release");
    assert_body_refused(CAR_COMMAND, "\x80\0", "padded");
    assert_body_refused(CAR_COMMAND, "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x02", "wider than 64");
    assert_body_refused(CAR_COMMAND, "\x08\0", "is zero");
    assert_body_refused(CAR_COMMAND, "\x08\x02\0", "is zero");
    assert_body_refused(CAR_COMMAND, "\x01\0\0\0\0\0\0\0\0", "is zero");
    assert_body_refused(MOVER, "\x01\0", "is zero");
    assert_body_refused(CAR_COMMAND, "\x08\x02\x80\x02", "TreadButton.presses must be at most 255");
    assert_body_refused(XR_COMMAND, "\x01\x02", "lost pose");
    assert_body_refused(WALKER, "\x80\x08\x04", "past a list's count");
    assert_body_refused(WALKER, "\0", "TreadMover.frame");
}

/* Returns an encoding in which a field holds a bad value. The encoder would refuse that value, so
 * this function finds the field by encoding two good values, and then overwrites the field's bytes.
 */
static Bytes with_double(int type, StateSet *states, double *field, double good, double bad) {
    const double before = *field;
    *field = good;
    Bytes bytes = encoded(&CODECS[type], states);
    /* Every good value has a low byte of zero, so the next double differs in the field's first
     * byte. */
    *field = nextafter(good, INFINITY);
    const Bytes other = encoded(&CODECS[type], states);
    *field = before;
    size_t place = 0;
    while (bytes.at[place] == other.at[place]) {
        place++;
    }
    uint64_t bits = 0;
    memcpy(&bits, &bad, sizeof bits);
    for (unsigned i = 0; i < sizeof bits; i++) {
        bytes.at[place + i] = (uint8_t)(bits >> 8 * i);
    }
    return bytes;
}

typedef struct BadNumber {
    int type;
    double *field;
    double good, bad;
    const char *words;
} BadNumber;

TEST(a_number_out_of_its_range_is_named) {
    StateSet states = states_after(100);
    const double tiny = 0x1P-20;
    EACH(BadNumber, c, {MOVER, &states.mover.position.x, 1, 2e9, "TreadMover.position"},
         {MOVER, &states.mover.ground_grip, 1, -1, "TreadMover.ground_grip"},
         {MOVER, &states.mover.ground.normal.x, tiny, 2, "TreadContact.normal"},
         {WALKER, &states.walker.mover.frame.x, tiny, 1, "TreadMover.frame"},
         {WALKER, &states.walker.height, 1, 51, "the walker has no height"},
         {WALKER, &states.walker.memory.jump.coyote_left, 1, 2e9, "TreadJump.coyote_left"},
         {WALKER_COMMAND, &states.walker_command.yaw, 1, INFINITY, "TreadWalkerCommand.yaw"},
         {HOVER, &states.hover.yaw, 1, 4, "TreadHover.yaw"},
         {HOVER, &states.hover.motion.current.position.y, 1, -2e9, "TreadMotion.current"},
         {XR, &states.xr.vignette, 0.5, 1.5, "TreadXr.vignette"},
         {XR, &states.xr.head.position.x, 1, 2000, "head"},
         {XR_COMMAND, &states.xr_command.turn, 1, -INFINITY, "TreadXrCommand.turn"},
         {CAR, &states.car.velocity.x, 1, 1e6, "the car's position, velocity and angles"},
         {CAR_COMMAND, &states.car_command.steer, 1, INFINITY, "TreadCarCommand.steer"},
         {PILOT, &states.pilot.memory.stalled, 1, -1, "TreadPilotMemory.stalled"},
         {DRIVER, &states.driver.daring, 0.5, 2, "TreadDriver.daring"}) {
        Bytes bytes = with_double(c->type, &states, c->field, c->good, c->bad);
        check_refused(c->type, &bytes, c->words);
        bytes = with_double(c->type, &states, c->field, c->good, NAN);
        /* A NaN always fails the member's own range, whose message names the struct. */
        check_refused(c->type, &bytes, c->words[0] == 'T' ? c->words : "Tread");
    }
}

TEST(an_enum_a_count_or_a_bit_out_of_its_range_is_named) {
    assert_body_refused(XR_COMMAND, "\x01\x01\x03", "TreadXrPose.tracking");
    assert_body_refused(PILOT, "\x02\x80\x80\x80\x80\x10", "TreadPilot.seed must fit 32 bits");
    StateSet states = states_after(100);
    const TreadWalker good = states.walker;
    TreadWalker bad[] = {good, good, good, good, good, good};
    const char *words[] = {"TreadWalker.gait",   "TreadWalker.events", "TreadForces.count",
                           "TreadVolumes.count", "TreadVolumes.kinds", "TreadVisit.kind"};
    while (tread_gait_name(bad[0].gait) != NULL) {
        bad[0].gait++;
    }
    bad[1].events = 1;
    while (tread_event_name((TreadEvent)bad[1].events) != NULL) {
        bad[1].events *= 2;
    }
    bad[2].forces.count = TREAD_MAX_FORCES + 1;
    bad[3].mover.volumes.count = TREAD_MAX_VISITS + 1;
    bad[4].mover.volumes.kinds = TREAD_KIND_SOLID;
    bad[5].mover.volumes.count = 1;
    bad[5].mover.volumes.visits[0].kind = (TreadKind)(TREAD_KIND_WATER | TREAD_KIND_SENSOR);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        /* The encoder runs the same range checks as the decoder. */
        Bytes bytes;
        assert_fails(tread_walker_encode(&bad[i], bytes.at, sizeof bytes.at, &bytes.size),
                     TREAD_BAD_VALUE, words[i]);
    }
}

static void damage(Bytes *bytes, Random *random) {
    const size_t place =
        ENCODING_HEADER_SIZE + random_below(random, bytes->size - ENCODING_HEADER_SIZE);
    const size_t kind = random_below(random, 8);
    if (kind == 0 && place + 1 < bytes->size) {
        memmove(bytes->at + place, bytes->at + place + 1, --bytes->size - place);
    } else if (kind == 1) {
        memmove(bytes->at + place + 1, bytes->at + place, bytes->size++ - place);
    } else if (kind == 2) {
        bytes->size = place + 1;
    } else if (kind == 3) {
        bytes->at[place] = (uint8_t)random_below(random, 256);
    } else {
        bytes->at[place] ^= (uint8_t)(1U << random_below(random, 8));
    }
}

/* A step may refuse a state, but must return, with nothing for a sanitizer to report. */
static void step_with(AllControllers *all, const StateSet *states) {
    const Snapshot before = all->now;
    all->now.states = *states;
    const TreadStatus status = all_controllers_step(all);
    assert_that(status.code != TREAD_NO_MEMORY && status.code != TREAD_NULL_ARGUMENT);
    all->now = before;
}

TEST(damaged_bytes_are_refused_or_else_are_the_one_encoding_of_a_value_that_is_safe_to_step) {
    Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
    const long ticks = environment_number("TREAD_SOAK_TICKS", 4000);
    long accepted = 0;
    AllControllers all;
    all_controllers_open(&all, random.state, true);
    for (long tick = 0; tick < ticks; tick++) {
        all_controllers_tick(&all);
        for (const Codec *codec = CODECS; codec < CODECS + CODEC_COUNT; codec++) {
            describe_case("the %s at tick %ld", codec->name, tick);
            StateSet states = all.now.states;
            Bytes bytes = encoded(codec, &states);
            do {
                damage(&bytes, &random);
            } while (random_chance(&random, 0.4));
            /* Without the right length, most damaged encodings would be refused at the header. */
            fix_length(&bytes);
            if (decode(codec, &bytes, &states).code == TREAD_OK) {
                const Bytes again = encoded(codec, &states);
                const bool is_same =
                    again.size == bytes.size && memcmp(again.at, bytes.at, bytes.size) == 0;
                assert_int_equal(is_same, !holds_retired_member(schema_of(codec), bytes.at));
                step_with(&all, &states);
                accepted++;
            }
        }
    }
    assert_between((double)accepted / (double)(ticks * CODEC_COUNT), 0.1, 0.9);
    all_controllers_close(&all);
}
