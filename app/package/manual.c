// Prints the man page, from the tables that the program parses its arguments by.
#include <ctype.h>
#include <string.h>

#include "cli/help.h"

static void print_escaped(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const char letter[] = {text[i], '\0'};
        const char *escape = text[i] == '-'    ? "\\-"
                             : text[i] == '\\' ? "\\e"
                             : text[i] == '\'' ? "\\(aq"
                                               : letter;
        (void)fputs(escape, stdout);
    }
}

// Indented lines are examples.
static void print_text(const char *text) {
    bool in_example = false;
    for (size_t length = 0; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        if (length == 0) {
            continue;
        }
        if (in_example != (*text == ' ')) {
            in_example = !in_example;
            puts(in_example ? ".PP\n.EX" : ".EE\n.PP");
        }
        (void)fputs(*text == '.' ? "\\&" : "", stdout);
        print_escaped(text, length);
        putchar('\n');
    }
    (void)fputs(in_example ? ".EE\n" : "", stdout);
}

static void print_option(const Option *option) {
    (void)fputs(".TP\n\\fB\\-\\-", stdout);
    print_escaped(option->name, strlen(option->name));
    printf("\\fR%s%s\n", option->value_name ? " " : "",
           option->value_name ? option->value_name : "");
    printf("%c", toupper(option->help[0]));
    print_escaped(option->help + 1, strlen(option->help + 1));
    const char *separator = ".\nFor ";
    for (const Command *const *command = commands; *command; command++) {
        if (command_accepts(*command, option)) {
            printf("%s\\fB%s\\fR", separator, (*command)->name);
            separator = ", ";
        }
    }
    puts(".");
}

int main(void) {
    puts(".TH SMOKESTACK 1 \"\" \"smokestack " SMOKESTACK_VERSION "\" \"User Commands\"\n"
         ".SH NAME\nsmokestack \\- " DESCRIPTION "\n"
         ".SH SYNOPSIS\n.B smokestack\nCOMMAND [OPTIONS]\n.SH DESCRIPTION");
    print_text(help_purpose);
    puts(".SH COMMANDS");
    for (const Command *const *command = commands; *command; command++) {
        printf(".SS %s%s%s\n", (*command)->name, (*command)->operands[0] ? " " : "",
               (*command)->operands);
        print_text((*command)->details);
    }
    puts(".SH OPTIONS");
    for (const Option *option = option_table; option->name; option++) {
        print_option(option);
    }
    puts(".SH EXIT STATUS");
    print_text(help_exit_statuses);
    puts(".SH SEE ALSO\nThe manual, with the keys of scenes and reports, is in\n"
         ".I share/doc/smokestack\nunder the installation's prefix.");
    return fflush(stdout) != 0;
}
