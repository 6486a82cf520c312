#include "text/text.h"

#include <string.h>
#include <tread/tunings.h>

typedef struct Section {
    const char *name;
    size_t offset;
    const TreadField *(*fields)(size_t *count);
} Section;

static const Section SECTIONS[] = {{"walker", offsetof(TreadTunings, walker), tread_walker_fields},
                                   {"hover", offsetof(TreadTunings, hover), tread_hover_fields},
                                   {"xr", offsetof(TreadTunings, xr), tread_xr_fields},
                                   {"car", offsetof(TreadTunings, car), tread_car_fields},
                                   {"camera", offsetof(TreadTunings, camera), tread_camera_fields}};

#define SECTIONS_END (SECTIONS + sizeof SECTIONS / sizeof *SECTIONS)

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

static Nearest nearest_field(const Section *section, const char *name) {
    size_t count = 0;
    const TreadField *fields = section->fields(&count);
    Nearest nearest = {0};
    for (size_t i = 0; i < count; i++) {
        tr_consider_word(&nearest, name, fields[i].name);
    }
    return nearest;
}

/* Suggests the nearest key. A key that is spelt correctly may be under the wrong section. */
static void suggest_key(const Section *section, const char *name, TreadError *error) {
    const Section *intended = SECTIONS;
    while (intended < SECTIONS_END && nearest_field(intended, name).distance != 0) {
        intended++;
    }
    intended = intended < SECTIONS_END ? intended : section;
    tr_error_set(error, "there is no key '%s.%.60s'; did you mean '%s.%s'?", section->name, name,
                 intended->name, nearest_field(intended, name).word);
}

static const TreadField *find_field(const Section *section, const char *name, TreadError *error) {
    size_t count = 0;
    const TreadField *fields = section->fields(&count);
    for (size_t i = 0; i < count; i++) {
        if (tr_same_word(name, fields[i].name)) {
            return &fields[i];
        }
    }
    suggest_key(section, name, error);
    return NULL;
}

static bool assign(void *tunings, const char *section_name, const char *name, const char *text,
                   TreadError *error) {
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
    if (!IS_GIVEN(tunings, error) || !IS_GIVEN(assignment, error)) {
        return false;
    }
    char key[MAX_INI_LINE];
    if (snprintf(key, sizeof key, "%s", assignment) >= MAX_INI_LINE) {
        return FAIL(error, "'%.60s...' is longer than the limit of %d bytes", assignment,
                    MAX_INI_LINE - 1);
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

bool tread_tunings_load(TreadTunings *tunings, const char *path, TreadError *error) {
    if (!IS_GIVEN(tunings, error) || !IS_GIVEN(path, error)) {
        return false;
    }
    TreadTunings loaded = *tunings;
    if (!tr_read_ini(path, assign, &loaded, error)) {
        return false;
    }
    *tunings = loaded;
    return true;
}

bool tread_tunings_check(const TreadTunings *tunings, TreadError *error) {
    if (!IS_GIVEN(tunings, error)) {
        return false;
    }
    TreadStatus status = tread_walker_check_tuning(&tunings->walker);
    status = status.code == TREAD_OK ? tread_hover_check_tuning(&tunings->hover) : status;
    status = status.code == TREAD_OK ? tread_xr_check_tuning(&tunings->xr) : status;
    status = status.code == TREAD_OK ? tread_car_check_tuning(&tunings->car) : status;
    status = status.code == TREAD_OK ? tread_camera_check_tuning(&tunings->camera) : status;
    return status.code == TREAD_OK || FAIL(error, "%s", status.message);
}

void tread_tunings_write(const TreadTunings *tunings, FILE *file) {
    if (tunings == NULL || file == NULL) {
        return;
    }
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
