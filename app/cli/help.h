#pragma once

#include "cli/command.h"

extern const char help_purpose[], help_exit_statuses[];

// The help of one command, or of the program if `command` is null.
void help_print(FILE *stream, const Command *command);
