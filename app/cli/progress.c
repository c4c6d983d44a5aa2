#include "cli/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"

#define WIPE_LINE "\r\033[K"

Progress progress_begin(void) {
    return (Progress){.on_terminal = isatty(STDERR_FILENO)};
}

// A line that wrapped could not be redrawn.
static int room_on_terminal(void) {
    struct winsize size = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col - 1 : 79;
}

void progress_show(Progress *progress, const char *format, ...) {
    const double now = clock_seconds();
    if (progress->visible && now - progress->shown_at < (progress->on_terminal ? 0.1 : 5)) {
        return;
    }
    progress->shown_at = now;
    progress->visible = true;
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (progress->on_terminal) {
        // The cursor rests at the start, so that a message from elsewhere begins there.
        (void)fprintf(stderr, WIPE_LINE "%.*s\r", room_on_terminal(), line);
    } else {
        (void)fprintf(stderr, "%s\n", line);
    }
}

void progress_end(Progress *progress) {
    if (progress->on_terminal && progress->visible) {
        (void)fputs(WIPE_LINE, stderr);
        progress->visible = false;
    }
}
