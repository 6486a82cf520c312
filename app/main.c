#include "cli/commands.h"
#include "cli/messages.h"

#include <errno.h>
#include <string.h>
#include <tread/base.h>

typedef struct Command {
    const char *name;
    const char *operands;
    const char *summary;
    const OptionSet *options;
    bool (*run)(const Options *options);
    /* Set instead of `run` by a command that chooses its own exit status. */
    int (*run_for_status)(const Options *options);
} Command;

static const OptionSet PLAY_OPTIONS = {{[OPTION_AUTOPILOT] = true,
                                        [OPTION_SECONDS] = true,
                                        [OPTION_FAST] = true,
                                        [OPTION_SCREENSHOT] = true,
                                        [OPTION_RECORD] = true,
                                        [OPTION_REPLAY] = true,
                                        [OPTION_TRACE] = true,
                                        [OPTION_SIZE] = true,
                                        [OPTION_SHOW] = true,
                                        [OPTION_MODEL] = true,
                                        [OPTION_BINDINGS] = true}};
static const OptionSet SIM_OPTIONS = {{[OPTION_SCRIPT] = true, [OPTION_PLOT] = true}};
static const OptionSet INFO_OPTIONS = {{[OPTION_PARTS] = true}};
static const OptionSet CHECK_OPTIONS = {{[OPTION_OUT] = true,
                                         [OPTION_IGNORE] = true,
                                         [OPTION_SEED] = true,
                                         [OPTION_BUDGET] = true,
                                         [OPTION_THREADS] = true}};
static const OptionSet BINDINGS_OPTIONS = {{[OPTION_BINDINGS] = true}};
static const OptionSet NO_OPTIONS = {{false}};

static const Command COMMANDS[] = {
    {"play", "[LEVEL]", "Open the level in a window", &PLAY_OPTIONS, .run = command_play},
    {"sim", "[LEVEL] --script FILE", "Run a script without a window and print a trace as CSV",
     &SIM_OPTIONS, .run = command_sim},
    {"info", "[LEVEL]", "Print a level's triangle count, bounds and named parts", &INFO_OPTIONS,
     .run = command_info},
    {"tuning", "", "Print the tuning in force as an INI file that loads back", &NO_OPTIONS,
     .run = command_tuning},
    {"metrics", "", "Measure what that tuning can do, for building levels to", &NO_OPTIONS,
     .run = command_metrics},
    {"check", "[LEVEL] --out DIR",
     "Search the level for places where a player falls out or gets trapped", &CHECK_OPTIONS,
     .run_for_status = command_check},
    {"bindings", "", "Print the keys and buttons as an INI file that loads back", &BINDINGS_OPTIONS,
     .run = command_bindings},
};

#define COMMANDS_END (COMMANDS + sizeof COMMANDS / sizeof *COMMANDS)
#define ABOUT_LEVELS                                                                               \
    "LEVEL is a glTF, GLB, OBJ, FBX, STL or PLY file. The default is the built-in 'park',\n"       \
    "or 'cargo' for the hover body and 'circuit' for the car. The built-in 'parkour' is a\n"       \
    "course for the preset 'action', which it starts from.\n"

static void print_usage(FILE *file) {
    fputs("Usage: tread COMMAND [OPTIONS]\n\nTries Tread's movement controllers on a level.\n\n",
          file);
    for (const Command *command = COMMANDS; command < COMMANDS_END; command++) {
        fprintf(file, "  %-9s%-23s%s\n", command->name, command->operands, command->summary);
    }
    fputs("\n" ABOUT_LEVELS "'tread COMMAND --help' lists a command's options.\n", file);
}

static int status_of(bool is_done) { return is_done ? EXIT_DONE : EXIT_BAD_INPUT; }

static int run(const Command *command, int count, char **arguments) {
    Options options;
    int status = status_of(options_parse(&options, count, arguments, command->options));
    if (status == EXIT_DONE && options.values[OPTION_HELP] != NULL) {
        printf("Usage: tread %s %s%s[OPTIONS]\n\n%s.\n%s\n", command->name, command->operands,
               *command->operands != '\0' ? " " : "", command->summary,
               *command->operands != '\0' ? ABOUT_LEVELS : "");
        options_describe(stdout, command->options);
        if (command->options->has[OPTION_SCRIPT]) {
            describe_scripts();
        }
    } else if (status == EXIT_DONE) {
        status = command->run != NULL ? status_of(command->run(&options))
                                      : command->run_for_status(&options);
    }
    options_release(&options);
    return status;
}

static int dispatch(int count, char **arguments) {
    const char *name = arguments[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        puts("tread " TREAD_VERSION);
        return EXIT_DONE;
    }
    for (const Command *command = COMMANDS; command < COMMANDS_END; command++) {
        if (strcmp(name, command->name) == 0) {
            return run(command, count, arguments);
        }
    }
    return status_of(FAIL("there is no command '%s'; see 'tread --help'", name));
}

int main(int count, char **arguments) {
    if (count < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    const int status = dispatch(count - 1, arguments + 1);
    if (status != EXIT_BAD_INPUT && (fflush(stdout) != 0 || ferror(stdout))) {
        return status_of(FAIL("cannot write the output: %s", strerror(errno)));
    }
    return status;
}
