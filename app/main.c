#include "commands.h"
#include "report.h"

#include <errno.h>
#include <string.h>
#include <tread/base.h>

typedef struct Command {
    const char *name;
    const char *operands;
    const char *summary;
    unsigned options;
    bool (*run)(const Options *options);
} Command;

static const Command COMMANDS[] = {
    {"play", "[LEVEL]", "Open the level in a window", PLAY_OPTIONS, command_play},
    {"sim", "[LEVEL] --script FILE", "Run a script without a window and print a trace as CSV",
     OPTION_BIT(OPTION_SCRIPT) | OPTION_BIT(OPTION_PLOT), command_sim},
    {"info", "[LEVEL]", "Print a level's triangle count, bounds and named parts", 0, command_info},
    {"tuning", "", "Print the tuning in force as an INI file that loads back", 0, command_tuning},
    {"metrics", "", "Measure what that tuning can do, for building levels to", 0, command_metrics},
    {"bindings", "", "Print the keys and buttons as an INI file that loads back",
     OPTION_BIT(OPTION_BINDINGS), command_bindings},
};

#define COMMANDS_END (COMMANDS + sizeof COMMANDS / sizeof *COMMANDS)
#define ABOUT_LEVELS                                                                               \
    "LEVEL is a glTF, GLB, OBJ, FBX, STL or PLY file. The default is the built-in 'park',\n"       \
    "or 'cargo' for the hover body and 'circuit' for the car.\n"

static void print_usage(FILE *file) {
    fputs("Usage: tread COMMAND [OPTIONS]\n\nTries Tread's movement controllers on a level.\n\n",
          file);
    for (const Command *command = COMMANDS; command < COMMANDS_END; command++) {
        fprintf(file, "  %-9s%-23s%s\n", command->name, command->operands, command->summary);
    }
    fputs("\n" ABOUT_LEVELS "'tread COMMAND --help' lists a command's options.\n", file);
}

static bool run(const Command *command, int count, char **arguments) {
    const unsigned allowed = command->options | COMMON_OPTIONS;
    Options options;
    bool is_done = options_parse(&options, count, arguments, allowed);
    if (is_done && options.values[OPTION_HELP] != NULL) {
        printf("Usage: tread %s %s%s[OPTIONS]\n\n%s.\n%s\n", command->name, command->operands,
               *command->operands != '\0' ? " " : "", command->summary,
               *command->operands != '\0' ? ABOUT_LEVELS : "");
        options_describe(stdout, allowed);
    } else if (is_done) {
        is_done = command->run(&options);
    }
    options_release(&options);
    return is_done;
}

static bool dispatch(int count, char **arguments) {
    const char *name = arguments[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return true;
    }
    if (strcmp(name, "--version") == 0) {
        puts("tread " TREAD_VERSION);
        return true;
    }
    for (const Command *command = COMMANDS; command < COMMANDS_END; command++) {
        if (strcmp(name, command->name) == 0) {
            return run(command, count, arguments);
        }
    }
    return COMPLAIN("there is no command '%s'; see 'tread --help'", name);
}

int main(int count, char **arguments) {
    if (count < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    const bool is_done = dispatch(count - 1, arguments + 1) &&
                         ((fflush(stdout) == 0 && !ferror(stdout)) ||
                          COMPLAIN("cannot write the output: %s", strerror(errno)));
    return is_done ? EXIT_DONE : EXIT_BAD_INPUT;
}
