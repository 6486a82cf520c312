#include "cli/options.h"
#include "cli/messages.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <tread/text.h>

static const struct {
    const char *name;
    const char *value; /* The value's placeholder in the help, or NULL for a flag. */
    const char *help;
} OPTIONS[OPTION_COUNT] = {
    [OPTION_BODY] = {"body", "NAME", "The controller: walker, hover, xr or car"},
    [OPTION_HZ] = {"hz", "N", "Tick rate (default 60)"},
    [OPTION_SPAWN] = {"spawn", "X,Y,Z",
                      "The feet (default: the level's spawn node, else a clear floor)"},
    [OPTION_YAW] = {"yaw", "DEG", "0 faces -Z; 90 faces -X (default: as the spawn node faces)"},
    [OPTION_SCALE] = {"scale", "S", "Metres in one of the level's units"},
    [OPTION_UP] = {"up", "y|z", "The level's up axis"},
    [OPTION_PRESET] =
        {"preset", "NAME",
         "The tuning to start from: default, platformer, arena, action, sedan, drift or kart"},
    [OPTION_TUNING] = {"tuning", "FILE.ini", "Values applied after the preset"},
    [OPTION_SET] = {"set", "KEY=VALUE",
                    "One value, applied last, such as walker.walk_speed=6; repeats"},
    [OPTION_PHYSICS] = {"physics", "NAME", "The scene: builtin, bullet, box3d or jolt"},
    [OPTION_OPPONENTS] =
        {"opponents", "N",
         "AI cars on the route (default 5 on the circuit), or chasers on parkour (3)"},
    [OPTION_SCRIPT] = {"script", "FILE", "The inputs against time"},
    [OPTION_PLOT] = {"plot", "FILE.svg", "Also draw the path, the speed and the height"},
    [OPTION_PARTS] = {"parts", NULL, "Also list every object, with its triangles and bounds"},
    [OPTION_OUT] = {"out", "DIR", "For the reports, the markers and the scripts; made if missing"},
    [OPTION_IGNORE] = {"ignore", "KIND", "Do not report fall, trap or unreachable; repeats"},
    [OPTION_SEED] = {"seed", "N", "Another seed tries other runs (default 1)"},
    [OPTION_BUDGET] = {"budget", "RUNS",
                       "The most runs to try, each about a second of play (default 1500000)"},
    [OPTION_THREADS] = {"threads", "N",
                        "They do not change the result (default: one for each core)"},
    [OPTION_AUTOPILOT] = {"autopilot", NULL,
                          "Follow the level's route, or wander, until a key or button is pressed"},
    [OPTION_SECONDS] = {"seconds", "N", "Quit after this much game time"},
    [OPTION_FAST] = {"fast", NULL, "Do not wait for the clock: every frame is 1/60 s"},
    [OPTION_SCREENSHOT] = {"screenshot", "FILE.png", "Save the last frame"},
    [OPTION_RECORD] = {"record", "FILE", "Write the run as a script"},
    [OPTION_REPLAY] = {"replay", "FILE", "Play a script, and quit at its end"},
    [OPTION_TRACE] = {"trace", "FILE.csv", "Write a trace"},
    [OPTION_SIZE] = {"size", "WxH", "Of the window (default 1280x720)"},
    [OPTION_SHOW] = {"show", "A,B",
                     "Start with just these on: help, capsule, contacts, triangles, orbit, jitter"},
    [OPTION_MODEL] = {"model", "FILE", "A glTF car to draw; its wheel nodes turn"},
    [OPTION_BINDINGS] = {"bindings", "FILE.ini", "Keys and buttons; see 'tread bindings'"},
    [OPTION_HELP] = {"help", NULL, "Show this"},
};

/* getopt's own results are characters, so the options are numbered above them. */
#define FIRST_CODE 256
#define OPERAND_CODE 1

const char *option_name(Option option) { return OPTIONS[option].name; }

static bool is_allowed(const OptionSet *extras, Option option) {
    return option < SETTING_COUNT || option == OPTION_HELP || extras->has[option];
}

void options_describe(FILE *file, const OptionSet *extras) {
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if (is_allowed(extras, option)) {
            const char *value = OPTIONS[option].value;
            const int width =
                fprintf(file, "  --%s %s", OPTIONS[option].name, value != NULL ? value : "");
            fprintf(file, "%*s%s\n", 26 - width, "", OPTIONS[option].help);
        }
    }
}

static bool set_level(Options *options, const char *path) {
    if (options->level != NULL) {
        return FAIL("'%s' is a second level, after '%s'; give only one", path, options->level);
    }
    options->level = path;
    return true;
}

static const char *nearest_option(const struct option *table, const char *typed) {
    const char *names[OPTION_COUNT];
    size_t count = 0;
    for (; table[count].name != NULL; count++) {
        names[count] = table[count].name;
    }
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    return tread_nearest_word(name + strspn(name, "-"), names, count);
}

static bool read_argument(Options *options, const struct option *table, int code,
                          char **arguments) {
    if (code == OPERAND_CODE) {
        return set_level(options, optarg);
    }
    if (code == ':') {
        return FAIL("%s needs a value", arguments[optind - 1]);
    }
    if (code == '?' && optopt > 0 && optopt < FIRST_CODE) {
        return FAIL("unknown option '-%c'; see 'tread %s --help'", optopt, arguments[0]);
    }
    if (code == '?') {
        return FAIL("unknown option '%s'; did you mean '--%s'? See 'tread %s --help'",
                    arguments[optind - 1], nearest_option(table, arguments[optind - 1]),
                    arguments[0]);
    }
    const int option = code == 'h' ? OPTION_HELP : code - FIRST_CODE;
    options->values[option] = optarg != NULL ? optarg : "";
    if (option == OPTION_SET) {
        options->sets[options->set_count++] = optarg;
    } else if (option == OPTION_IGNORE) {
        options->ignores[options->ignore_count++] = optarg;
    }
    return true;
}

bool options_parse(Options *options, int count, char **arguments, const OptionSet *extras) {
    struct option table[OPTION_COUNT + 1] = {0};
    size_t rows = 0;
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if (is_allowed(extras, option)) {
            const int argument = OPTIONS[option].value != NULL ? required_argument : no_argument;
            table[rows++] =
                (struct option){OPTIONS[option].name, argument, NULL, FIRST_CODE + (int)option};
        }
    }
    *options = (Options){.sets = calloc((size_t)count, sizeof *options->sets),
                         .ignores = calloc((size_t)count, sizeof *options->ignores)};
    bool is_valid = (options->sets != NULL && options->ignores != NULL) || FAIL("out of memory");
    for (int code; is_valid && (code = getopt_long(count, arguments, "-:h", table, NULL)) != -1;) {
        is_valid = read_argument(options, table, code, arguments);
    }
    for (int i = optind; is_valid && i < count; i++) {
        is_valid = set_level(options, arguments[i]);
    }
    return is_valid;
}

void options_release(Options *options) {
    free((void *)options->sets);
    free((void *)options->ignores);
}
