/* The program's commands. Each prints its own messages, and returns whether it succeeded. */
#ifndef TREAD_APP_CLI_COMMANDS_H
#define TREAD_APP_CLI_COMMANDS_H

#include "cli/options.h"

bool command_play(const Options *options);
bool command_sim(const Options *options);
bool command_info(const Options *options);
bool command_tuning(const Options *options);
bool command_metrics(const Options *options);
bool command_bindings(const Options *options);

/* `tread check` has more than two outcomes, so this command returns the exit status itself. */
int command_check(const Options *options);

/* Prints a summary of the script and trace formats, for `tread sim --help`. */
void describe_scripts(void);

#endif
