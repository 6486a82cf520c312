#include "text/text.h"

#include <string.h>
#include <tread/bindings.h>

static bool find_control(const char *name, TreadControl *control, TreadError *error) {
    *control = tread_control_named(name);
    Nearest nearest = {0};
    for (TreadControl known = 0; known < TREAD_CONTROL_COUNT && *control == TREAD_NO_CONTROL;
         known++) {
        if (tread_control_name(known) != NULL) {
            tr_consider_word(&nearest, name, tread_control_name(known));
        }
    }
    return *control != TREAD_NO_CONTROL ||
           FAIL(error, "there is no control '%.60s'; did you mean '%s'?", name, nearest.word);
}

static bool rebind(TreadInput *input, const char *name, const char *value, TreadError *error) {
    Nearest action = {0};
    for (uint32_t i = 0; i < input->action_count; i++) {
        tr_consider_word(&action, name, input->actions[i].name);
    }
    if (action.word == NULL || action.distance != 0) {
        return FAIL(error, "there is no action '%.60s'; did you mean '%s'?", name,
                    action.word != NULL ? action.word : "");
    }
    char list[MAX_INI_LINE];
    snprintf(list, sizeof list, "%s", value);
    for (char *comma = strchr(list, ','); comma != NULL; comma = strchr(comma, ',')) {
        *comma = ' ';
    }
    /* The extra slot lets tread_input_bind see that there are too many controls. */
    TreadControl controls[TREAD_MAX_BINDINGS + 1];
    uint32_t count = 0;
    char *rest = list;
    for (const char *word; count <= TREAD_MAX_BINDINGS && (word = tr_next_word(&rest)) != NULL;) {
        if (!find_control(word, &controls[count++], error)) {
            return FAIL_IN(error, "%s", action.word);
        }
    }
    const TreadStatus status = tread_input_bind(input, action.word, controls, count);
    return status.code == TREAD_OK || FAIL(error, "%s: %s", action.word, status.message);
}

static bool take_value(void *context, const char *section, const char *name, const char *value,
                       TreadError *error) {
    TreadInput *input = context;
    if (strcmp(section, "bindings") == 0) {
        return rebind(input, name, value, error);
    }
    if (strcmp(section, "gamepad") != 0) {
        return FAIL(error, "there is no section '%.60s'; did you mean '%s'?", section,
                    tread_nearest_word(section, (const char *[]){"bindings", "gamepad"}, 2));
    }
    if (!tr_same_word(name, "dead_zone")) {
        return FAIL(error, "there is no key 'gamepad.%.60s'; did you mean 'gamepad.dead_zone'?",
                    name);
    }
    if (!tread_parse_number(value, &input->dead_zone, error)) {
        return FAIL_IN(error, "gamepad.dead_zone");
    }
    return (input->dead_zone >= 0 && input->dead_zone < 1) ||
           FAIL(error, "gamepad.dead_zone must be from 0 to below 1, not %s", value);
}

bool tread_bindings_load(TreadInput *input, const char *path, TreadError *error) {
    if (!IS_GIVEN(input, error) || !IS_GIVEN(path, error)) {
        return false;
    }
    TreadInput loaded = *input;
    if (!tr_read_ini(path, take_value, &loaded, error)) {
        return false;
    }
    *input = loaded;
    return true;
}

void tread_bindings_write(const TreadInput *input, FILE *file) {
    if (input == NULL || file == NULL) {
        return;
    }
    fputs("# Keys are named by their place on a US keyboard.\n[bindings]\n", file);
    for (const TreadAction *action = input->actions; action < input->actions + input->action_count;
         action++) {
        fprintf(file, "%s =", action->name);
        for (uint32_t i = 0; i < action->control_count; i++) {
            fprintf(file, "%s %s", i > 0 ? "," : "", tread_control_name(action->controls[i]));
        }
        fputc('\n', file);
    }
    fprintf(file, "\n[gamepad]\ndead_zone = %s\n", tread_format_number(input->dead_zone).text);
}
