/* Parses the command line into options, whose values are still text. */
#ifndef TREAD_APP_CLI_OPTIONS_H
#define TREAD_APP_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef enum Option {
    /* The options before SETTING_COUNT can also be a script's settings. They apply in this
     * order. */
    OPTION_BODY,
    OPTION_HZ,
    OPTION_SPAWN,
    OPTION_YAW,
    OPTION_SCALE,
    OPTION_UP,
    OPTION_PRESET,
    OPTION_TUNING,
    OPTION_SET,
    OPTION_PHYSICS,
    OPTION_OPPONENTS,
    SETTING_COUNT,

    OPTION_SCRIPT = SETTING_COUNT,
    OPTION_PLOT,
    OPTION_PARTS,
    OPTION_OUT,
    OPTION_IGNORE,
    OPTION_SEED,
    OPTION_BUDGET,
    OPTION_THREADS,
    OPTION_AUTOPILOT,
    OPTION_SECONDS,
    OPTION_FAST,
    OPTION_SCREENSHOT,
    OPTION_RECORD,
    OPTION_REPLAY,
    OPTION_TRACE,
    OPTION_SIZE,
    OPTION_SHOW,
    OPTION_MODEL,
    OPTION_BINDINGS,
    OPTION_HELP,
    OPTION_COUNT
} Option;

/* The options that a command takes besides --help and the settings, which every command takes. */
typedef struct OptionSet {
    bool has[OPTION_COUNT];
} OptionSet;

typedef struct Options {
    const char *level;
    const char *values[OPTION_COUNT]; /* Each option's last value: NULL if absent, "" for a flag. */
    const char **sets;                /* The value of every --set, in order. */
    size_t set_count;
    const char **ignores; /* The value of every --ignore, in order. */
    size_t ignore_count;
} Options;

/* `arguments[0]` is the command's name. A failure is printed. Call options_release either way. */
bool options_parse(Options *options, int count, char **arguments, const OptionSet *extras);
void options_release(Options *options);

const char *option_name(Option option);
void options_describe(FILE *file, const OptionSet *extras);

#endif
