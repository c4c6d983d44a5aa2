// Reading the command line.
#pragma once

#include "cli/command.h"

// Fails with STATUS_BAD_INPUT. `command` stays null if none is named, which succeeds only with
// --help or --version. The options are freed with arguments_free(), also after a failure.
bool arguments_parse(int count, char **arguments, const Command **command, Options *options,
                     Error *error);
void arguments_free(Options *options);
