/* Tests what hashes and encodings cover, and what their bytes are. */
#include "support/schemas.h"

#include <glob.h>
#include <stdio.h>

TEST(every_state_and_command_comes_back_with_its_hash_and_its_bytes) {
    AllControllers all;
    all_controllers_open(&all, (uint64_t)environment_number("TREAD_SEED", 1), true);
    for (long tick = environment_number("TREAD_SOAK_TICKS", 6000); tick > 0; tick--) {
        all_controllers_tick(&all);
        for (const Codec *codec = CODECS; codec < CODECS + CODEC_COUNT; codec++) {
            const Bytes bytes = encoded(codec, &all.now.states);
            StateSet read;
            memset(&read, 0xA5, sizeof read);
            assert_ok(codec->decode(&read, bytes.at, bytes.size, NULL));
            assert_int_equal(codec->hash(&read), codec->hash(&all.now.states));
            const Bytes again = encoded(codec, &read);
            assert_int_equal(again.size, bytes.size);
            assert_memory_equal(again.at, bytes.at, bytes.size);
        }
    }
    all_controllers_close(&all);
}

/* This command is the example in docs/encoding.md. */
TEST(a_command_has_the_bytes_and_the_hash_that_the_format_gives_it) {
    const TreadWalkerCommand command = {.forward = 1, .yaw = -0.5, .jump = {true, 200}};
    const char expected[] = "T\x01\x03\x14\x00"
                            "\x15"
                            "\x00\x00\x00\x00\x00\x00\xF0\x3F"
                            "\x00\x00\x00\x00\x00\x00\xE0\xBF"
                            "\x03\xC8\x01";
    Bytes bytes;
    assert_ok(tread_walker_command_encode(&command, bytes.at, sizeof bytes.at, &bytes.size));
    assert_int_equal(bytes.size, sizeof expected - 1);
    assert_memory_equal(bytes.at, expected, bytes.size);
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = ENCODING_HEADER_SIZE; i < bytes.size; i++) {
        hash = (hash ^ bytes.at[i]) * 0x100000001B3U;
    }
    assert_int_equal(tread_walker_command_hash(&command), hash);
}

static Bytes from_hex(const char *digits) {
    Bytes bytes = {.size = strlen(digits) / 2};
    for (size_t i = 0; i < bytes.size; i++) {
        bytes.at[i] = (uint8_t)strtoul((char[]){digits[2 * i], digits[2 * i + 1], '\0'}, NULL, 16);
    }
    return bytes;
}

static const Codec *codec_named(const char *name) {
    for (const Codec *codec = CODECS; codec < CODECS + CODEC_COUNT; codec++) {
        if (strcmp(codec->name, name) == 0) {
            return codec;
        }
    }
    FAIL_TEST("no type is named %s", name);
}

/* Each line of the file has a type, a hash, and an encoding in hexadecimal. */
static void check_stored_encodings(const char *path) {
    FILE *file = fopen(path, "r");
    char name[32];
    char hash[32];
    char digits[4096];
    int lines = 0;
    assert_that(file != NULL);
    for (; fscanf(file, "%31s %31s %4095s", name, hash, digits) == 3; lines++) {
        const Codec *codec = codec_named(name);
        const Bytes bytes = from_hex(digits);
        StateSet states;
        describe_case("the %s in %s", name, path);
        assert_ok(codec->decode(&states, bytes.at, bytes.size, NULL));
        assert_int_equal(codec->hash(&states) == strtoull(hash, NULL, 16),
                         !holds_retired_member(schema_of(codec), bytes.at));
    }
    assert_that(lines > 0 && feof(file));
    fclose(file);
}

TEST(stored_bytes_are_still_read_and_keep_their_hashes_unless_they_hold_a_retired_member) {
    glob_t found;
    assert_int_equal(glob(SOURCE_DIR "/tests/frozen/encodings*.txt", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        check_stored_encodings(found.gl_pathv[i]);
    }
    globfree(&found);
}

TEST(the_sign_of_a_zero_is_kept) {
    TreadCarCommand command = {.steer = -0.0};
    Bytes bytes;
    assert_int_not_equal(tread_car_command_hash(&command),
                         tread_car_command_hash(&(TreadCarCommand){0}));
    assert_ok(tread_car_command_encode(&command, bytes.at, sizeof bytes.at, &bytes.size));
    command.steer = 1;
    assert_ok(tread_car_command_decode(&command, bytes.at, bytes.size, NULL));
    assert_that(command.steer == 0 && signbit(command.steer));
}

TEST(stale_data_past_a_count_and_in_a_lost_pose_is_not_hashed_or_encoded) {
    StateSet clean = states_after(1);
    clean.xr_command.parts[TREAD_XR_LEFT_HAND] = (TreadXrPose){.tracking = TREAD_XR_LOST};
    StateSet dirty = clean;
    dirty.xr_command.parts[TREAD_XR_LEFT_HAND].pose.position.x = NAN;
    dirty.walker.forces.items[dirty.walker.forces.count].force.x = NAN;
    dirty.car.volumes.visits[dirty.car.volumes.count].body = 7;
    for (const Codec *codec = CODECS; codec < CODECS + CODEC_COUNT; codec++) {
        assert_int_equal(codec->hash(&dirty), codec->hash(&clean));
        assert_int_equal(encoded(codec, &dirty).size, encoded(codec, &clean).size);
    }
}

TEST(encodings_can_follow_one_another) {
    const StateSet states = states_after(100);
    uint8_t packet[CODEC_COUNT * TREAD_MAX_ENCODED];
    size_t end = 0;
    size_t size = 0;
    for (const Codec *codec = CODECS; codec < CODECS + CODEC_COUNT; codec++, end += size) {
        assert_ok(codec->encode(&states, packet + end, sizeof packet - end, &size));
    }
    StateSet read;
    size_t start = 0;
    assert_fails(CODECS[0].decode(&read, packet, end, NULL), TREAD_BAD_ENCODING, "more bytes");
    for (const Codec *codec = CODECS; codec < CODECS + CODEC_COUNT; codec++, start += size) {
        assert_ok(codec->decode(&read, packet + start, end - start, &size));
        assert_int_equal(codec->hash(&read), codec->hash(&states));
    }
    assert_int_equal(start, end);
}

TEST(an_encoder_that_fails_names_the_cause_and_writes_nothing) {
    TreadWalker walker = states_after(100).walker;
    static const Bytes blank;
    Bytes bytes;
    assert_ok(tread_walker_encode(&walker, bytes.at, sizeof bytes.at, &bytes.size));
    const size_t needed = bytes.size;
    assert_ok(tread_walker_encode(&walker, bytes.at, needed, &bytes.size));
    bytes = blank;
    assert_fails(tread_walker_encode(&walker, bytes.at, needed - 1, &bytes.size), TREAD_LIMIT,
                 "capacity");
    assert_fails(tread_walker_encode(NULL, bytes.at, needed, &bytes.size), TREAD_NULL_ARGUMENT,
                 "state");
    assert_fails(tread_walker_encode(&walker, NULL, needed, &bytes.size), TREAD_NULL_ARGUMENT,
                 "bytes");
    assert_fails(tread_walker_encode(&walker, bytes.at, needed, NULL), TREAD_NULL_ARGUMENT, "size");
    walker.mover.velocity.y = NAN;
    assert_fails(tread_walker_encode(&walker, bytes.at, sizeof bytes.at, &bytes.size),
                 TREAD_BAD_VALUE, "TreadMover.velocity must be finite");
    assert_fails(tread_car_encode(&(TreadCar){0}, bytes.at, sizeof bytes.at, &bytes.size),
                 TREAD_BAD_VALUE, "TreadMotion.previous");
    assert_memory_equal(&bytes, &blank, sizeof bytes);
    assert_int_equal(tread_walker_hash(NULL), 0);
}
