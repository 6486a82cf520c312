#include "text/text.h"

#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <tread/tunings.h>

#define LONGEST_LINE 190 /* inih reads 200 bytes at a time */

typedef struct Section {
    const char *name;
    size_t offset;
    const TreadField *(*fields)(size_t *count);
} Section;

static const Section SECTIONS[] = {{"walker", offsetof(TreadTunings, walker), tread_walker_fields}};

#define SECTIONS_END (SECTIONS + sizeof SECTIONS / sizeof *SECTIONS)

bool tread_tunings_preset(TreadTunings *tunings, const char *name, TreadError *error) {
    Nearest nearest = {0};
    tr_consider_word(&nearest, name, "default");
    if (nearest.distance != 0) {
        return FAIL(error, "there is no preset '%.60s'; the only one is 'default'", name);
    }
    *tunings = (TreadTunings){tread_walker_default_tuning()};
    return true;
}

static const Section *find_section(const char *name, TreadError *error) {
    Nearest nearest = {0};
    for (const Section *section = SECTIONS; section < SECTIONS_END; section++) {
        tr_consider_word(&nearest, name, section->name);
        if (nearest.distance == 0) {
            return section;
        }
    }
    tr_error_set(error, "there is no section '%.60s'; did you mean '%s'?", name, nearest.word);
    return NULL;
}

static const TreadField *find_field(const Section *section, const char *name, TreadError *error) {
    size_t count = 0;
    const TreadField *fields = section->fields(&count);
    Nearest nearest = {0};
    for (size_t i = 0; i < count; i++) {
        tr_consider_word(&nearest, name, fields[i].name);
        if (nearest.distance == 0) {
            return &fields[i];
        }
    }
    tr_error_set(error, "there is no key '%s.%.60s'; did you mean '%s.%s'?", section->name, name,
                 section->name, nearest.word);
    return NULL;
}

static bool assign(TreadTunings *tunings, const char *section_name, const char *name,
                   const char *text, TreadError *error) {
    const Section *section = find_section(section_name, error);
    const TreadField *field = section != NULL ? find_field(section, name, error) : NULL;
    double value = 0;
    if (field == NULL) {
        return false;
    }
    if (!tread_parse_number(text, &value, error)) {
        return FAIL_IN(error, "%s.%s", section->name, field->name);
    }
    if (value < field->min || value > field->max) {
        return FAIL(error, "%s, not %s", field->range_error, text);
    }
    memcpy((char *)tunings + section->offset + field->offset, &value, sizeof value);
    return true;
}

bool tread_tunings_set(TreadTunings *tunings, const char *assignment, TreadError *error) {
    char key[LONGEST_LINE];
    if (snprintf(key, sizeof key, "%s", assignment) >= LONGEST_LINE) {
        return FAIL(error, "'%.60s...' is longer than the limit of %d bytes", assignment,
                    LONGEST_LINE);
    }
    char *equals = strchr(key, '=');
    char *dot = strchr(key, '.');
    if (equals == NULL || dot == NULL || dot > equals) {
        return FAIL(error, "'%s' is not SECTION.KEY=VALUE, such as walker.walk_speed=6",
                    assignment);
    }
    *equals = '\0';
    *dot = '\0';
    return assign(tunings, tr_trim(key), tr_trim(dot + 1), tr_trim(equals + 1), error);
}

typedef struct Loader {
    Lines lines;
    TreadTunings tunings;
    TreadError *error;
    int failed_line;
} Loader;

/* Feeds inih lines that are trimmed, since it would take an indented one as the rest of a value. */
static char *feed_line(char *buffer, int size, void *context) {
    Loader *loader = context;
    const char *line = loader->failed_line == 0 ? tr_next_line(&loader->lines, "#;") : NULL;
    if (line != NULL && snprintf(buffer, (size_t)size, "%s", line) >= LONGEST_LINE) {
        tr_error_set(loader->error, "the line is longer than the limit of %d bytes", LONGEST_LINE);
        loader->failed_line = loader->lines.number;
        return NULL;
    }
    return line != NULL ? buffer : NULL;
}

static int take_value(void *context, const char *section, const char *name, const char *value) {
    Loader *loader = context;
    char trimmed[LONGEST_LINE];
    snprintf(trimmed, sizeof trimmed, "%s", section);
    const bool is_taken =
        *section != '\0'
            ? assign(&loader->tunings, tr_trim(trimmed), name, value, loader->error)
            : FAIL(loader->error, "'%s' needs a section above it, such as [walker]", name);
    loader->failed_line = is_taken ? 0 : loader->lines.number;
    return 1;
}

bool tread_tunings_load(TreadTunings *tunings, const char *path, TreadError *error) {
    char *text = NULL;
    if (!tr_read_text(path, &text, error)) {
        return FAIL_IN(error, "%s", path);
    }
    Loader loader = {{text, 0}, *tunings, error, 0};
    const int malformed_line = ini_parse_stream(feed_line, &loader, take_value, &loader);
    free(text);
    if (malformed_line != 0) {
        return FAIL(error, "%s: line %d: expected [section] or key = value", path, malformed_line);
    }
    if (loader.failed_line != 0) {
        return FAIL_IN(error, "%s: line %d", path, loader.failed_line);
    }
    *tunings = loader.tunings;
    return true;
}

bool tread_tunings_check(const TreadTunings *tunings, TreadError *error) {
    const TreadStatus status = tread_walker_check_tuning(&tunings->walker);
    return status.code == TREAD_OK || FAIL(error, "%s", status.message);
}

void tread_tunings_write(const TreadTunings *tunings, FILE *file) {
    for (const Section *section = SECTIONS; section < SECTIONS_END; section++) {
        size_t count = 0;
        const TreadField *fields = section->fields(&count);
        fprintf(file, "%s[%s]\n", section > SECTIONS ? "\n" : "", section->name);
        for (const TreadField *field = fields; field < fields + count; field++) {
            double value = 0;
            memcpy(&value, (const char *)tunings + section->offset + field->offset, sizeof value);
            fprintf(file, "\n# %s (%s to %s %s)\n%s = %s\n", field->description,
                    tread_format_number(field->min).text, tread_format_number(field->max).text,
                    field->unit, field->name, tread_format_number(value).text);
        }
    }
}
