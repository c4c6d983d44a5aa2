// Prints the bash function that tells completion.sh of the commands, options and bundled scenes.
#include <ctype.h>
#include <string.h>

#include "cli/command.h"
#include "scene/bundled.h"

static void print_alternatives(const char *value_name) {
    for (const char *word = value_name; *word; word += *word == '|') {
        const int length = (int)strcspn(word, "|");
        if (islower(*word)) {
            printf(" %.*s", length, word);
        }
        word += length;
    }
}

static void print_values(const Option *option) {
    printf("    --%s) echo", option->name);
    if (strcmp(option->name, "slice") == 0) {
        for (Quantity quantity = 0; quantity < QUANTITIES; quantity++) {
            printf(" %s", quantity_name(quantity));
        }
    } else if (strcmp(option->name, "vdb-fields") == 0) {
        for (VolumeKind kind = 0; kind < VOLUME_KINDS; kind++) {
            printf(" %s", volume_name(kind));
        }
    } else if (strcmp(option->value_name, "DIR") == 0 || strcmp(option->value_name, "FILE") == 0) {
        printf(" %s", option->value_name);
    } else {
        print_alternatives(option->value_name);
    }
    puts(" ;;");
}

static void print_command(const Command *command) {
    printf("    operands-%s) echo '%s' ;;\n", command->name, command->operands);
    printf("    options-%s) echo", command->name);
    for (const Option *option = option_table; option->name; option++) {
        if (command_accepts(command, option)) {
            printf(" --%s", option->name);
        }
    }
    puts(" ;;");
}

int main(void) {
    (void)fputs("_smokestack_words() {\n    case $1 in\n    commands) echo", stdout);
    for (const Command *const *command = commands; *command; command++) {
        printf(" %s", (*command)->name);
    }
    (void)fputs(" ;;\n    scenes) echo", stdout);
    Bundled scene;
    for (size_t i = 0; bundled_at(i, &scene); i++) {
        printf(" %s", scene.name);
    }
    puts(" ;;");
    for (const Command *const *command = commands; *command; command++) {
        print_command(*command);
    }
    for (const Option *option = option_table; option->name; option++) {
        if (option->value_name) {
            print_values(option);
        }
    }
    puts("    *) return 1 ;;\n    esac\n}");
    return fflush(stdout) != 0;
}
