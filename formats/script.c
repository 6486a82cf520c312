#include "inputs.h"
#include "text/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tread/script.h>

/* The fastest drive that a command takes, in m/s. */
#define MAX_DRIVE_SPEED 1000

typedef struct Reader {
    Lines lines;
    List settings, cues;
    double time;
    bool is_timed, has_ended;
    TreadError *error;
} Reader;

/* Removes the spaces around each = and comma, so that the text that they join is one word. */
static void remove_joining_spaces(char *line) {
    char *out = line;
    for (const char *in = line; *in != '\0'; in++) {
        const bool is_space = *in == ' ' || *in == '\t';
        const bool follows_separator = out > line && (out[-1] == '=' || out[-1] == ',');
        while ((*in == '=' || *in == ',') && out > line && (out[-1] == ' ' || out[-1] == '\t')) {
            out--;
        }
        if (!is_space || !follows_separator) {
            *out++ = *in;
        }
    }
    *out = '\0';
}

static bool check_length(size_t entries, TreadError *error) {
    return entries <= MAX_SCRIPT_ENTRIES ||
           FAIL(error, "the script's length is beyond the limit of 10 million inputs and settings");
}

/* Counts the timed lines that certainly hold a cue. This lower bound needs no memory, so a script
 * that is too long is refused early. */
static size_t min_entry_count(const char *text) {
    size_t count = 0;
    for (const char *line = text; *line != '\0'; line += strspn(line, "\r\n \t")) {
        const char *word = line + strspn(line, "0123456789.");
        count += word > line && *word == ' ' && strchr(" \t\r\n#eE", word[1]) == NULL;
        line = word + strcspn(word, "\r\n");
    }
    return count;
}

static bool add_entry(Reader *reader, List *list, const void *entry, size_t size) {
    return check_length(reader->settings.count + reader->cues.count + 1, reader->error) &&
           tr_list_append(list, entry, 1, size, reader->error);
}

static bool read_setting(Reader *reader, char *line) {
    char *value = line + strcspn(line, " \t=");
    char *name_end = value;
    value += strspn(value, " \t");
    value += *value == '=';
    *name_end = '\0';
    const TreadSetting setting = {reader->lines.number, tr_to_lower(line), tr_trim(value)};
    if (reader->is_timed) {
        return FAIL(reader->error, "'%.60s' is not a time; settings go before the first timed line",
                    line);
    }
    if (*setting.value == '\0') {
        return FAIL(reader->error, "'%.60s' is neither a time nor a setting with a value", line);
    }
    if (strcmp(setting.name, "version") == 0) {
        return strcmp(setting.value, "1") == 0 ||
               FAIL(reader->error, "this is script version %.60s, and only version 1 can be read",
                    setting.value);
    }
    return add_entry(reader, &reader->settings, &setting, sizeof setting);
}

static bool read_value(const Input *input, const char *text, double *value, TreadError *error) {
    if (!tread_parse_number(text, value, error)) {
        return FAIL_IN(error, "%s", input->name);
    }
    const bool is_binary = input->type == INPUT_BUTTON || input->type == INPUT_TRACKING;
    if (is_binary && *value != 0 && *value != 1) {
        return FAIL(error, "%s must be 0 or 1, not %s", input->name, text);
    }
    return (*value >= input->min && *value <= input->max) ||
           FAIL(error, "%s must be from %g to %g, not %s", input->name, input->min, input->max,
                text);
}

static const char *nearest_cue(const char *word) {
    static const char *const actions[] = {"set",   "shift", "push", "respawn",
                                          "drive", "rope",  "end"};
    Nearest nearest = {0};
    size_t count = 0;
    const Input *inputs = tr_inputs(&count);
    for (size_t i = 0; i < count; i++) {
        tr_consider_word(&nearest, word, inputs[i].name);
    }
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        tr_consider_word(&nearest, word, actions[i]);
    }
    return nearest.word;
}

static bool read_input(char *word, TreadCue *cue, TreadError *error) {
    char *equals = strchr(word, '=');
    if (equals != NULL) {
        *equals = '\0';
    }
    size_t count = 0;
    const Input *inputs = tr_inputs(&count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(word, inputs[i].name) == 0) {
            cue->kind = inputs[i].kind;
            return equals != NULL ? read_value(&inputs[i], equals + 1, &cue->value, error)
                                  : FAIL(error, "expected INPUT=VALUE, such as %s=1", word);
        }
    }
    const char *nearest = nearest_cue(word);
    return strcmp(word, nearest) == 0
               ? FAIL(error, "'%s' takes no = after it", word)
               : FAIL(error, "there is no input '%.60s'; did you mean '%s'?", word, nearest);
}

/* Reads the X,Z of a horizontal velocity. */
static bool read_drive(char *text, TreadVec3 *velocity, TreadError *error) {
    char *comma = strchr(text, ',');
    if (comma == NULL || strchr(comma + 1, ',') != NULL) {
        return FAIL(error,
                    "'%.60s' is neither off nor X,Z: two numbers, with decimal points and not "
                    "decimal commas",
                    text);
    }
    *comma = '\0';
    return tread_parse_number(text, &velocity->x, error) &&
           tread_parse_number(comma + 1, &velocity->z, error) &&
           (hypot(velocity->x, velocity->z) <= MAX_DRIVE_SPEED ||
            FAIL(error, "the speed is beyond the limit of 1,000 m/s"));
}

/* Reads what follows `drive` or `rope`, which hold until they are turned off. */
static bool read_held_cue(const char *word, char *argument, TreadCue *cue, TreadError *error) {
    const bool is_drive = strcmp(word, "drive") == 0;
    cue->kind = is_drive ? TREAD_CUE_DRIVE : TREAD_CUE_ROPE;
    if (argument == NULL) {
        return FAIL(error, "%s needs %s or off after it", word, is_drive ? "X,Z" : "X,Y,Z");
    }
    cue->value = strcmp(tr_to_lower(argument), "off") != 0;
    return cue->value == 0 ||
           (is_drive ? read_drive(argument, &cue->vector, error)
                     : tread_parse_vector(argument, &cue->vector, error)) ||
           FAIL_IN(error, "%s", word);
}

static bool read_cue(char *word, char **rest, TreadCue *cue, TreadError *error) {
    if (strcmp(word, "set") == 0) {
        cue->kind = TREAD_CUE_SET;
        cue->assignment = tr_next_word(rest);
        return cue->assignment != NULL || FAIL(error, "set needs KEY=VALUE after it");
    }
    if (strcmp(word, "respawn") == 0) {
        cue->kind = TREAD_CUE_RESPAWN;
        return true;
    }
    if (strcmp(word, "shift") == 0 || strcmp(word, "push") == 0) {
        const char *vector = tr_next_word(rest);
        cue->kind = strcmp(word, "shift") == 0 ? TREAD_CUE_SHIFT : TREAD_CUE_PUSH;
        return tread_parse_vector(vector != NULL ? vector : "", &cue->vector, error) ||
               FAIL_IN(error, "%s", word);
    }
    if (strcmp(word, "drive") == 0 || strcmp(word, "rope") == 0) {
        return read_held_cue(word, tr_next_word(rest), cue, error);
    }
    return read_input(word, cue, error);
}

static bool read_time(Reader *reader, const char *word) {
    double time = 0;
    if (!tread_parse_number(word, &time, reader->error)) {
        return FAIL_IN(reader->error, "time");
    }
    if (time < 0 || time > MAX_SCRIPT_SECONDS) {
        return FAIL(reader->error,
                    "a time must be from 0 to the duration limit of 1,000,000 s, not %s", word);
    }
    if (time < reader->time) {
        return FAIL(reader->error, "time %s is earlier than the line before", word);
    }
    reader->time = time;
    reader->is_timed = true;
    return true;
}

static bool read_timed_line(Reader *reader, char *line) {
    remove_joining_spaces(line);
    if (!read_time(reader, tr_next_word(&line))) {
        return false;
    }
    for (char *word = tr_next_word(&line); word != NULL; word = tr_next_word(&line)) {
        TreadCue cue = {.line = reader->lines.number, .time = reader->time};
        if (reader->has_ended) {
            return FAIL(reader->error, "'%.60s' comes after the end", word);
        }
        if (strcmp(tr_to_lower(word), "end") == 0) {
            reader->has_ended = true;
        } else if (!read_cue(word, &line, &cue, reader->error) ||
                   !add_entry(reader, &reader->cues, &cue, sizeof cue)) {
            return false;
        }
    }
    return true;
}

static bool read_line(Reader *reader, char *line) {
    if (*line == '\0') {
        return true;
    }
    if (reader->has_ended) {
        return FAIL(reader->error, "this line comes after the end");
    }
    return strchr("0123456789.+-", *line) != NULL ? read_timed_line(reader, line)
                                                  : read_setting(reader, line);
}

static bool read_lines(Reader *reader) {
    for (char *line; (line = tr_next_line(&reader->lines, "#")) != NULL;) {
        if (!read_line(reader, line)) {
            return FAIL_IN(reader->error, "line %d", reader->lines.number);
        }
    }
    if (reader->lines.number == 0) {
        return FAIL(reader->error, "it is empty");
    }
    return reader->has_ended ||
           FAIL(reader->error,
                "line %d: the script has no end; finish it with a line such as '3 end'",
                reader->lines.number);
}

bool tread_script_load(const char *path, TreadScript *script, TreadError *error) {
    if (!IS_GIVEN(path, error) || !IS_GIVEN(script, error)) {
        return false;
    }
    char *text = NULL;
    if (!tr_read_text(path, MAX_SCRIPT_MEBIBYTES, &text, error)) {
        return FAIL_IN(error, "%s", path);
    }
    Reader reader = {.lines = {tr_plain_spaces(text), 0}, .error = error};
    const bool is_read =
        check_length(min_entry_count(reader.lines.rest), error) && read_lines(&reader);
    TreadScript read = {reader.settings.items, reader.settings.count, reader.cues.items,
                        reader.cues.count,     reader.time,           text};
    if (!is_read) {
        tread_script_release(&read);
        return FAIL_IN(error, "%s", path);
    }
    *script = read;
    return true;
}

void tread_script_release(TreadScript *script) {
    if (script != NULL) {
        free(script->settings);
        free(script->cues);
        free(script->text);
        *script = (TreadScript){0};
    }
}

int64_t tread_script_ticks(double time, double hz) { return llround(time * hz); }

static void write_vector(FILE *file, const char *word, TreadVec3 vector) {
    fprintf(file, "%s %s,%s,%s\n", word, tread_format_number(vector.x).text,
            tread_format_number(vector.y).text, tread_format_number(vector.z).text);
}

void tread_cue_write(const TreadCue *cue, FILE *file) {
    if (cue == NULL || file == NULL) {
        return;
    }
    fprintf(file, "%s ", tread_format_number(cue->time).text);
    if (cue->kind == TREAD_CUE_SET) {
        fprintf(file, "set %s\n", cue->assignment);
    } else if (cue->kind == TREAD_CUE_RESPAWN) {
        fputs("respawn\n", file);
    } else if (cue->kind == TREAD_CUE_SHIFT || cue->kind == TREAD_CUE_PUSH) {
        write_vector(file, cue->kind == TREAD_CUE_SHIFT ? "shift" : "push", cue->vector);
    } else if ((cue->kind == TREAD_CUE_DRIVE || cue->kind == TREAD_CUE_ROPE) && cue->value == 0) {
        fprintf(file, "%s off\n", tread_cue_input(cue));
    } else if (cue->kind == TREAD_CUE_DRIVE) {
        fprintf(file, "drive %s,%s\n", tread_format_number(cue->vector.x).text,
                tread_format_number(cue->vector.z).text);
    } else if (cue->kind == TREAD_CUE_ROPE) {
        write_vector(file, "rope", cue->vector);
    } else {
        fprintf(file, "%s=%s\n", tread_cue_input(cue), tread_format_number(cue->value).text);
    }
}
