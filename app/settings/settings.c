#include "settings/settings.h"
#include "cli/messages.h"
#include "physics.h"

#include <limits.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define MAX_HZ 10000

static bool reject_value(TreadError *error, const char *value, const char *reason) {
    snprintf(error->message, sizeof error->message, "'%.100s' %s", value, reason);
    return false;
}

static bool read_in_range(const char *value, double low, double high, double *number,
                          TreadError *error) {
    char reason[64];
    snprintf(reason, sizeof reason, "is outside the limits, %g to %g", low, high);
    return tread_parse_number(value, number, error) &&
           ((*number >= low && *number <= high) || reject_value(error, value, reason));
}

static bool read_physics(const char *value, const char **name, TreadError *error) {
    *name = "builtin";
    for (int i = 0; i < PHYSICS_COUNT; i++) {
        *name = strcasecmp(value, physics_name(i)) == 0 ? physics_name(i) : *name;
    }
    return strcasecmp(value, *name) == 0 ||
           reject_value(error, value, "is not builtin, bullet, box3d or jolt");
}

static bool read_controller(const char *value, ControllerKind *controller, TreadError *error) {
    for (*controller = 0; *controller < CONTROLLER_COUNT; ++*controller) {
        if (strcasecmp(value, controller_info(*controller)->name) == 0) {
            return true;
        }
    }
    *controller = CONTROLLER_WALKER;
    return reject_value(error, value, "is not walker, hover, xr or car");
}

static bool read_opponents(const char *value, int *count, TreadError *error) {
    double number = 0;
    if (!read_in_range(value, 0, MAX_OPPONENTS, &number, error)) {
        return false;
    }
    *count = (int)number;
    return *count == number || reject_value(error, value, "is not a whole number");
}

static bool apply(Settings *settings, Option option, const char *value, TreadError *error) {
    switch (option) {
    case OPTION_BODY:
        return read_controller(value, &settings->controller, error);
    case OPTION_OPPONENTS:
        return read_opponents(value, &settings->opponents, error);
    case OPTION_PHYSICS:
        return read_physics(value, &settings->physics, error);
    case OPTION_HZ:
        return read_in_range(value, 1, MAX_HZ, &settings->hz, error);
    case OPTION_SPAWN:
        settings->has_spawn = true;
        return tread_parse_vector(value, &settings->spawn, error);
    case OPTION_YAW:
        settings->has_yaw = true;
        return tread_parse_number(value, &settings->yaw_degrees, error);
    case OPTION_SCALE:
        settings->has_scale = true;
        return read_in_range(value, 1e-6, 1e6, &settings->level_options.scale, error);
    case OPTION_UP:
        settings->has_up = true;
        settings->level_options.z_is_up = strcasecmp(value, "z") == 0;
        return settings->level_options.z_is_up || strcasecmp(value, "y") == 0 ||
               reject_value(error, value, "is neither y nor z");
    case OPTION_PRESET:
        return tread_tunings_preset(&settings->tunings, value, error);
    case OPTION_TUNING:
        return tread_tunings_load(&settings->tunings, value, error);
    default:
        return tread_tunings_set(&settings->tunings, value, error);
    }
}

typedef struct Resolver {
    Settings *settings;
    const Options *options;
    const TreadScript *script;
    const char *script_path;
    /* The last value that was applied to valid tunings. It is blamed if they end up invalid. */
    char conflict_source[PATH_MAX + 64];
} Resolver;

/* Applies one value. `origin` says where the value was typed, for messages. */
static bool apply_from(Resolver *resolver, const char *origin, Option option, const char *value) {
    TreadError error;
    const bool was_valid = tread_tunings_check(&resolver->settings->tunings, NULL);
    if (!apply(resolver->settings, option, value, &error)) {
        return FAIL("%s%s: %s", origin, option_name(option), error.message);
    }
    if (was_valid) {
        snprintf(resolver->conflict_source, sizeof resolver->conflict_source, "%s%s %s", origin,
                 option_name(option), value);
    }
    return true;
}

static bool check_tunings(const Resolver *resolver) {
    TreadError error;
    return tread_tunings_check(&resolver->settings->tunings, &error) ||
           FAIL("%s: %s", resolver->conflict_source, error.message);
}

static bool apply_line(Resolver *resolver, int line, Option option, const char *value) {
    char origin[PATH_MAX];
    char relative_path[PATH_MAX];
    snprintf(origin, sizeof origin, "%s: line %d: ", resolver->script_path, line);
    const char *slash = strrchr(resolver->script_path, '/');
    if (option == OPTION_TUNING && slash != NULL && value[0] != '/') {
        snprintf(relative_path, sizeof relative_path, "%.*s/%s",
                 (int)(slash - resolver->script_path), resolver->script_path, value);
        value = relative_path;
    }
    return apply_from(resolver, origin, option, value);
}

static bool apply_script(Resolver *resolver, Option option) {
    for (size_t i = 0; i < resolver->script->setting_count; i++) {
        const TreadSetting *setting = &resolver->script->settings[i];
        if (strcmp(setting->name, option_name(option)) == 0 &&
            !apply_line(resolver, setting->line, option, setting->value)) {
            return false;
        }
    }
    return true;
}

static bool apply_command_line(Resolver *resolver, Option option) {
    const Options *options = resolver->options;
    if (option != OPTION_SET) {
        return options->values[option] == NULL ||
               apply_from(resolver, "--", option, options->values[option]);
    }
    for (size_t i = 0; i < options->set_count; i++) {
        if (!apply_from(resolver, "--", option, options->sets[i])) {
            return false;
        }
    }
    return true;
}

static bool check_names(const Resolver *resolver) {
    const char *names[SETTING_COUNT + 1] = {[SETTING_COUNT] = "version"};
    for (Option option = 0; option < SETTING_COUNT; option++) {
        names[option] = option_name(option);
    }
    for (size_t i = 0; i < resolver->script->setting_count; i++) {
        const TreadSetting *setting = &resolver->script->settings[i];
        const char *nearest = tread_nearest_word(setting->name, names, SETTING_COUNT + 1);
        if (strcmp(setting->name, nearest) != 0) {
            return FAIL("%s: line %d: '%.60s' is neither a time nor a setting; did you mean '%s'?",
                        resolver->script_path, setting->line, setting->name, nearest);
        }
    }
    return true;
}

/* Tries the timed tuning changes on a copy, so that a bad change stops the run before it starts. */
static bool check_timed_sets(Resolver resolver) {
    Settings copy = *resolver.settings;
    resolver.settings = &copy;
    const TreadCue *cues = resolver.script->cues;
    for (size_t i = 0; i < resolver.script->cue_count; i++) {
        const bool ends_tick =
            i + 1 == resolver.script->cue_count || tread_script_ticks(cues[i + 1].time, copy.hz) >
                                                       tread_script_ticks(cues[i].time, copy.hz);
        if ((cues[i].kind == TREAD_CUE_SET &&
             !apply_line(&resolver, cues[i].line, OPTION_SET, cues[i].assignment)) ||
            (ends_tick && !check_tunings(&resolver))) {
            return false;
        }
    }
    return true;
}

/* Refuses an input that belongs to another controller, because it would silently do nothing. */
static bool check_inputs(const Resolver *resolver) {
    const ControllerInfo *info = controller_info(resolver->settings->controller);
    for (size_t i = 0; i < resolver->script->cue_count; i++) {
        const TreadCue *cue = &resolver->script->cues[i];
        if (tread_cue_input(cue) != NULL && !info->has_input(cue)) {
            return FAIL("%s: line %d: the %s has no input '%s'; choose another with --body",
                        resolver->script_path, cue->line, info->name, tread_cue_input(cue));
        }
    }
    return true;
}

/* Fits the default crouch height to the capsule, so that a user who only resizes the capsule need
 * not set it too. */
static void fit_default_crouch(TreadWalkerTuning *tuning) {
    if (tuning->crouch_height == tread_walker_default_tuning().crouch_height) {
        tuning->crouch_height =
            fmin(fmax(tuning->crouch_height, 2 * tuning->radius), tuning->height);
    }
}

bool settings_resolve(Settings *settings, const Options *options, const TreadScript *script,
                      const char *script_path) {
    const TreadScript no_script = {0};
    *settings =
        (Settings){.level = options->level, .level_options.scale = 1, .hz = 60, .opponents = -1};
    Resolver resolver = {settings, options, script != NULL ? script : &no_script, script_path, ""};
    const bool is_action = options->level != NULL && strcmp(options->level, PARKOUR_LEVEL) == 0;
    bool is_valid =
        tread_tunings_preset(&settings->tunings, is_action ? "action" : "default", NULL) &&
        check_names(&resolver);
    /* The command line's values come second, so they win. A preset replaces every value, so both
     * presets come before the rest of the tuning. */
    for (Option option = 0; option < SETTING_COUNT && is_valid; option++) {
        const bool is_deferred = option == OPTION_TUNING || option == OPTION_SET;
        is_valid = apply_script(&resolver, option) &&
                   (is_deferred || apply_command_line(&resolver, option));
    }
    is_valid = is_valid && apply_command_line(&resolver, OPTION_TUNING) &&
               apply_command_line(&resolver, OPTION_SET);
    if (settings->level == NULL) {
        settings->level = controller_info(settings->controller)->default_level;
    }
    fit_default_crouch(&settings->tunings.walker);
    return is_valid && check_tunings(&resolver) && check_timed_sets(resolver) &&
           check_inputs(&resolver);
}
