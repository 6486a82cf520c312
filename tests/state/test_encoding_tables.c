/* Checks the encoding's layout tables against the structs that they describe. */
#include "support/schemas.h"

#include <ctype.h>
#include <glob.h>
#include <stdio.h>

#define MAX_NAME_LENGTH 64

/* NOLINTNEXTLINE(misc-no-recursion) */
static void visit_layout(const Layout *layout, void (*visit)(const Layout *layout)) {
    visit(layout);
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->members[i].type == MEMBER_STRUCT) {
            visit_layout(layout->members[i].layout, visit);
        }
    }
}

static void visit_every_layout(void (*visit)(const Layout *layout)) {
    for (size_t i = 0; i < CODEC_COUNT; i++) {
        visit_layout(schema_of(&CODECS[i])->layout, visit);
    }
}

/* A member's error message starts with "Struct.member". */
static int owner_length(const Layout *layout) { return (int)strcspn(layout->members->error, "."); }
static const char *name_of(const Member *member) { return strchr(member->error, '.') + 1; }

static bool has_member(const Layout *layout, const char *name, size_t length) {
    for (size_t i = 0; i < layout->count; i++) {
        const char *listed = name_of(&layout->members[i]);
        if (!layout->members[i].is_retired && strcspn(listed, " [") == length &&
            strncmp(listed, name, length) == 0) {
            return true;
        }
    }
    return false;
}

static size_t read_source(const char *path, char *text, size_t capacity) {
    FILE *file = fopen(path, "r");
    assert_that(file != NULL);
    const size_t size = fread(text, 1, capacity, file);
    fclose(file);
    assert_that(size < capacity);
    text[size] = '\0';
    return size;
}

static bool is_in_word(char c) { return isalnum((unsigned char)c) || c == '_'; }

static const char *public_headers(void) {
    static char text[1 << 18];
    if (text[0] == '\0') {
        glob_t found;
        size_t size = 0;
        assert_int_equal(glob(SOURCE_DIR "/include/tread/*.h", 0, NULL, &found), 0);
        assert_int_equal(glob(SOURCE_DIR "/include/tread/private/*.h", GLOB_APPEND, NULL, &found),
                         0);
        for (size_t i = 0; i < found.gl_pathc; i++) {
            size += read_source(found.gl_pathv[i], text + size, sizeof text - size);
        }
        globfree(&found);
    }
    return text;
}

static bool is_wholly_retired(const Layout *layout) {
    for (size_t i = 0; i < layout->count; i++) {
        if (!layout->members[i].is_retired) {
            return false;
        }
    }
    return true;
}

/* A field's name is the word before a comma, a semicolon or a bracket. */
static void check_declared_fields(const Layout *layout) {
    char opening[MAX_NAME_LENGTH];
    snprintf(opening, sizeof opening, "struct %.*s {", owner_length(layout),
             layout->members->error);
    describe_case("%s", opening);
    const char *start = strstr(public_headers(), opening);
    if (start == NULL) {
        assert_that(is_wholly_retired(layout));
        return;
    }
    int fields = 0;
    for (const char *at = start; *at != '}'; at++) {
        if (strncmp(at, "/*", 2) == 0) {
            at = strstr(at, "*/");
        }
        size_t length = 0;
        while (strchr(",;[", *at) != NULL && is_in_word(*(at - length - 1))) {
            length++;
        }
        if (length > 0 && !has_member(layout, at - length, length)) {
            FAIL_TEST("Add %.*s to the end of its table in src/encoding", (int)length, at - length);
        }
        fields += length > 0;
    }
    assert_that(fields > 0);
}

/* A field that fills former padding leaves the struct's size alone, so this test reads the headers.
 */
TEST(every_field_that_a_header_declares_is_in_its_table) {
    visit_every_layout(check_declared_fields);
}

static void check_list_count(const Layout *layout) {
    const Member *first = layout->members;
    describe_case("%.*s", owner_length(layout), first->error);
    for (const Member *member = first; member < first + layout->count; member++) {
        assert_that(member->needs == 0 || member->is_retired ||
                    (is_integer(first) && !first->is_retired));
    }
}

TEST(a_row_that_needs_a_count_has_one_in_the_first_row) { visit_every_layout(check_list_count); }

static void check_nested_zeros(const Layout *layout) {
    static const uint8_t zeros[sizeof(StateSet)];
    for (size_t i = 0; i < layout->count; i++) {
        const Member *member = &layout->members[i];
        if (member->type == MEMBER_STRUCT && !member->is_retired) {
            const Schema alone = {.layout = member->layout};
            describe_case("%s, whose layout needs NONZERO_LAYOUT_OF only if zero is out of range",
                          member->error);
            assert_int_equal(tr_check_schema(&alone, zeros).code != TREAD_OK,
                             member->layout->refuses_zero);
        }
    }
}

/* Otherwise the encoder's shortcut past a struct of zeros would skip a check. */
TEST(a_nested_layout_says_whether_it_refuses_zero) { visit_every_layout(check_nested_zeros); }

static const char *type_name(const Member *member) {
    static const char *const names[] = {
        [MEMBER_FLAG] = "flag",        [MEMBER_NUMBER] = "number",     [MEMBER_VECTOR] = "vector",
        [MEMBER_DIRECTION] = "vector", [MEMBER_ROTATION] = "rotation", [MEMBER_POSE] = "pose"};
    if (member->type == MEMBER_STRUCT) {
        return member->layout->members->error;
    }
    return names[member->type] != NULL ? names[member->type] : "integer";
}

static void check_documented_row(const Layout *layout) {
    static char page[1 << 16];
    char row[2048];
    read_source(SOURCE_DIR "/docs/encoding.md", page, sizeof page);
    int size = snprintf(row, sizeof row, "| %.*s |", owner_length(layout), layout->members->error);
    for (size_t i = 0; i < layout->count; i++) {
        const char *name = name_of(&layout->members[i]);
        const char *type = type_name(&layout->members[i]);
        size +=
            snprintf(row + size, sizeof row - (size_t)size, " `%.*s` %s%.*s%s",
                     (int)strcspn(name, " "), name, layout->members[i].is_retired ? "retired " : "",
                     (int)strcspn(type, "."), type, i + 1 < layout->count ? "," : " |");
        assert_that((size_t)size < sizeof row);
    }
    if (strstr(page, row) == NULL) {
        FAIL_TEST("docs/encoding.md lacks this row, which may grow only at its end:\n%s", row);
    }
}

TEST(the_tables_are_in_the_order_that_the_manual_promises) {
    visit_every_layout(check_documented_row);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void mark_members(const Layout *layout, uint8_t *marks) {
    for (const Member *member = layout->members; member < layout->members + layout->count;
         member++) {
        if (member->is_retired) {
            continue;
        }
        if (member->type == MEMBER_STRUCT) {
            mark_members(member->layout, marks + member->offset);
        } else {
            assert_int_equal(marks[member->offset], 0);
            memset(marks + member->offset, 1, member->size);
        }
    }
}

/* Fills every list and tracks every XR part, so that no member is left out as unused. */
static void fill_lists(StateSet *states) {
    states->driver.memory.trace.count = TREAD_MAX_TRACE_MARKS;
    states->mover.volumes.count = states->walker.mover.volumes.count = TREAD_MAX_VISITS;
    states->xr.mover.volumes.count = states->car.volumes.count = TREAD_MAX_VISITS;
    states->hover.volumes.count = TREAD_MAX_VISITS;
    states->walker.forces.count = states->hover.forces.count = TREAD_MAX_FORCES;
    states->car.forces.count = states->xr.forces.count = TREAD_MAX_FORCES;
    for (int part = 0; part < TREAD_XR_PARTS; part++) {
        states->xr_command.parts[part].tracking = TREAD_XR_TRACKED;
    }
}

TEST(a_hash_covers_every_byte_of_every_field_and_no_padding) {
    static StateSet states;
    static uint8_t is_field[sizeof states];
    fill_lists(&states);
    for (const Codec *codec = CODECS; codec < CODECS + CODEC_COUNT; codec++) {
        const uint64_t before = codec->hash(&states);
        size_t gap = 0;
        mark_members(schema_of(codec)->layout, is_field + codec->offset);
        for (size_t i = codec->offset; i < codec->offset + codec->size; i++) {
            describe_case("byte %zu of the %s", i - codec->offset, codec->name);
            ((uint8_t *)&states)[i] ^= 1U;
            assert_int_equal(codec->hash(&states) != before, is_field[i]);
            ((uint8_t *)&states)[i] ^= 1U;
            gap = is_field[i] ? 0 : gap + 1;
            /* A gap that is too long for padding means that an array has outgrown its rows. */
            assert_that(gap < sizeof(double));
        }
    }
}

static size_t varint_size(size_t bits) { return (bits + VARINT_BITS - 1) / VARINT_BITS; }

/* Retired rows count too, so that a buffer of TREAD_MAX_ENCODED bytes holds any old encoding. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static size_t max_body_size(const Layout *layout) {
    size_t size = varint_size(layout->count);
    assert_between((double)layout->count, 1, 64);
    for (size_t i = 0; i < layout->count; i++) {
        const Member *member = &layout->members[i];
        if (member->type == MEMBER_STRUCT) {
            size += max_body_size(member->layout);
        } else {
            size += is_integer(member) ? varint_size(8 * (size_t)member->size) : 1U + member->size;
        }
    }
    return size;
}

TEST(no_value_can_need_more_than_the_maximum_capacity) {
    for (size_t i = 0; i < CODEC_COUNT; i++) {
        const size_t max_size = ENCODING_HEADER_SIZE + max_body_size(schema_of(&CODECS[i])->layout);
        assert_between((double)max_size, 0, TREAD_MAX_ENCODED);
    }
}
