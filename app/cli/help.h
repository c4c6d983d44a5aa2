#pragma once

#include "cli/command.h"

// The help of one command, or of the program if `command` is null.
void help_print(FILE *stream, const Command *command);
