#include "tunings/inspector.h"
#include "binding/classes.h"
#include "binding/containers.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A slider ends at this many times the field's default, or at MIN_SLIDER_END if that is more. */
#define SLIDER_DEFAULTS 4
#define MIN_SLIDER_END 5

#define HELP_BYTES 65536

/* A field is in the first group that has a word of its name, and the last group takes the rest.
 * The groups are shown in the order of `place`. */
static const struct {
    const char *name;
    int place;
    const char *words;
} GROUPS[] = {
    {"Look", 1, "mouse stick_turn"},
    {"First Person", 2, "eye_drop crouch_rate bob stride"},
    {"Third Person", 3, "orbit shoulder follow_lag zoom recentre"},
    {"Chase", 4, "chase bonnet overhead"},
    {"Sharp Turns", 12, "_at_"},
    {"Comfort", 13, "fade blink vignette lean_limit seated eye_height needs"},
    {"Turning and Teleporting", 6, "snap smooth_turn teleport"},
    {"Steering", 6, "steering cornering wheelbase pivot air_turn"},
    {"Drifting", 7, "drift slip grip_rate hop_ boost"},
    {"Suspension", 8, "ride_ upright suspension wheel_radius levelling lean"},
    {"Pushing and Carrying", 14, "push grab throw_speed bounce"},
    {"Dash and Slide", 9, "dash slide_friction"},
    {"Walls and Ledges", 10, "wall_jump wall_slide wall_run hang mantle ledge climb grip fling"},
    {"Water and Air", 11, "swim bank glide fly swing reel"},
    {"Jumping and Falling", 7, "jump coyote gravity terminal up_turn"},
    {"Ground", 8, "step_ slope kerb flat_foot with_ground lift uphill stand_on"},
    {"Body", 0, "radius height length width mass follow_head"},
    {"Movement", 5, ""}};

#define PLACE_COUNT 15

static size_t group_of(const TreadField *field) {
    for (size_t group = 0; group + 1 < COUNT(GROUPS); group++) {
        for (const char *words = GROUPS[group].words; *words != '\0';) {
            char word[32] = {0};
            const size_t length = strcspn(words, " ");
            memcpy(word, words, length);
            if (strstr(field->name, word) != NULL) {
                return group;
            }
            words += length + (words[length] == ' ');
        }
    }
    return COUNT(GROUPS) - 1;
}

/* A unit such as "(head, left or right)" lists the choices. */
static bool is_choice(const TreadField *field) { return field->unit[0] == '('; }

Type field_type(const TreadField *field) {
    if (strcmp(field->unit, "(off or on)") == 0) {
        return TYPE(BOOL);
    }
    return is_choice(field) || strcmp(field->unit, "jumps") == 0 ? TYPE(INT) : TYPE(FLOAT);
}

static Text choices_of(const TreadField *field) {
    Text choices = {{0}};
    size_t length = 0;
    for (const char *at = field->unit + 1; *at != ')' && *at != '\0'; at++) {
        const bool is_or = strncmp(at, " or ", 4) == 0;
        const bool is_first = length == 0 || choices.chars[length - 1] == ',';
        if (is_or || *at == ',') {
            choices.chars[length++] = ',';
            at += is_or ? 3 : 1;
        } else {
            choices.chars[length++] = (char)(is_first ? toupper(*at) : *at);
        }
    }
    return choices;
}

static const char *suffix_of(const TreadField *field) {
    static const char *const SYMBOLS[][2] = {
        {"m/s^2", "m/s²"}, {"degrees", "°"}, {"degrees/s", "°/s"}, {"times", "×"}, {"jumps", ""}};
    for (size_t i = 0; i < COUNT(SYMBOLS); i++) {
        if (strcmp(field->unit, SYMBOLS[i][0]) == 0) {
            return SYMBOLS[i][1];
        }
    }
    return strchr(field->unit, ' ') == NULL ? field->unit : "";
}

static Text range_of(const TreadField *field, double initial) {
    const double end = fmin(field->max, ceil(fmax(SLIDER_DEFAULTS * initial, MIN_SLIDER_END)));
    const char *step = initial > 0 && initial < 0.05 ? "0.0001" : "0.001";
    Text range;
    snprintf(range.chars, sizeof range.chars, "%g,%g,%s%s,suffix:%s", field->min, end,
             field_type(field) == TYPE(INT) ? "1" : step, end < field->max ? ",or_greater" : "",
             suffix_of(field));
    return range;
}

static void register_field(TuningKind kind, const TreadField *field, size_t index) {
    static const char *const METHODS[][2] = {[TYPE(BOOL)] = {"_get_switch", "_set_switch"},
                                             [TYPE(INT)] = {"_get_count", "_set_count"},
                                             [TYPE(FLOAT)] = {"_get_number", "_set_number"}};
    const Type type = field_type(field);
    const Text hint = is_choice(field)
                          ? choices_of(field)
                          : range_of(field, field_value(default_tunings(), kind, field));
    Property property = {
        {field->name, type, ""}, PROPERTY_HINT_NONE, "", PROPERTY_USAGE_DEFAULT, true};
    if (type != TYPE(BOOL)) {
        property.hint = is_choice(field) ? PROPERTY_HINT_ENUM : PROPERTY_HINT_RANGE;
        property.hint_text = hint.chars;
    }
    register_property(tuning_info(kind)->class_name, &property, METHODS[type][0], METHODS[type][1],
                      (int64_t)index);
}

static void register_group(TuningKind kind, size_t group) {
    const TuningInfo *info = tuning_info(kind);
    size_t count;
    const TreadField *fields = info->fields(&count);
    bool has_heading = false;
    for (size_t i = 0; i < count; i++) {
        if (group_of(&fields[i]) != group) {
            continue;
        }
        if (!has_heading) {
            const Property heading = {
                {GROUPS[group].name, TYPE(NIL), ""}, 0, "", PROPERTY_USAGE_GROUP, false};
            register_property(info->class_name, &heading, "", "", -1);
            has_heading = true;
        }
        register_field(kind, &fields[i], i);
    }
}

static void append(char *text, size_t capacity, const char *const *pieces) {
    for (; *pieces != NULL; pieces++) {
        const size_t length = strlen(text);
        snprintf(text + length, capacity - length, "%s", *pieces);
    }
}

#define APPEND(text, capacity, ...) append(text, capacity, (const char *const[]){__VA_ARGS__, NULL})

void register_fields(TuningKind kind) {
    Text names = {"custom"};
    for (size_t n = 0; preset_name(kind, n) != NULL; n++) {
        APPEND(names.chars, sizeof names.chars, ",", preset_name(kind, n));
    }
    const Property preset = {
        {"preset", TYPE(STRING), ""}, PROPERTY_HINT_ENUM, names.chars, PROPERTY_USAGE_EDITOR, true};
    register_property(tuning_info(kind)->class_name, &preset, "get_preset", "apply_preset", -1);
    for (int place = 0; place < PLACE_COUNT; place++) {
        for (size_t group = 0; group < COUNT(GROUPS); group++) {
            if (GROUPS[group].place == place) {
                register_group(kind, group);
            }
        }
    }
}

static void append_field_help(char *xml, TuningKind kind, const TreadField *field) {
    static const char *const TYPE_NAMES[] = {
        [TYPE(BOOL)] = "bool", [TYPE(INT)] = "int", [TYPE(FLOAT)] = "float"};
    const Type type = field_type(field);
    const double initial = field_value(default_tunings(), kind, field);
    Text number;
    Text range = {{0}};
    snprintf(number.chars, sizeof number.chars, "%g", initial);
    if (!is_choice(field)) {
        snprintf(range.chars, sizeof range.chars, " From %g to %g %s.", field->min, field->max,
                 field->unit);
    } else if (type == TYPE(INT)) {
        snprintf(range.chars, sizeof range.chars, " The choices count up from 0 %s.", field->unit);
    }
    const char *truth = initial != 0 ? "true" : "false";
    APPEND(xml, HELP_BYTES, "<member name=\"", field->name, "\" type=\"", TYPE_NAMES[type],
           "\" setter=\"\" getter=\"\" default=\"", type == TYPE(BOOL) ? truth : number.chars,
           "\">", field->description, ".", range.chars, "</member>");
}

void register_fields_help(TuningKind kind) {
    const TuningInfo *info = tuning_info(kind);
    char *xml = allocate(HELP_BYTES, 1);
    snprintf(
        xml, HELP_BYTES,
        "<class name=\"%s\" inherits=\"TreadTuning\"><brief_description>The settings of a [%s]."
        "</brief_description><description>Start from a [member preset], and change any value. "
        "A move whose speed, reach or distance is 0 is off.</description><members>"
        "<member name=\"preset\" type=\"String\" setter=\"apply_preset\" getter=\"get_preset\">"
        "Choosing a preset replaces every value.</member>",
        info->class_name, info->node_name);
    size_t count;
    const TreadField *fields = info->fields(&count);
    for (size_t i = 0; i < count; i++) {
        append_field_help(xml, kind, &fields[i]);
    }
    APPEND(xml, HELP_BYTES, "</members></class>");
    register_help(xml);
    free(xml);
}
