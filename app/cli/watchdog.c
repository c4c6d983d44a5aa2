#include "cli/watchdog.h"

#include <math.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/memory.h"
#include "cli/interrupt.h"

static const double tick_seconds = 0.25;
static const double default_timeout_seconds = 30;
static const double timeout_after_interrupt_seconds = 3;

struct Watchdog {
    Session *session;
    pthread_mutex_t lock; // guards `device`
    Device *device;       // null while it is being closed
    clockid_t waiter_clock;
    pthread_t thread;
    sem_t stop;
};

// Processor time, in seconds.
typedef struct {
    double waiter, others; // the thread that waits for the device, and all but it and the watchdog
} Effort;

static Effort read_effort(const Watchdog *watchdog) {
    const double waiter = clock_read(watchdog->waiter_clock);
    const double own = clock_read(CLOCK_THREAD_CPUTIME_ID);
    return (Effort){waiter, clock_read(CLOCK_PROCESS_CPUTIME_ID) - waiter - own};
}

// A CPU device computes and compiles inside this process, and one launch may take any time. It is
// at work as long as its threads get the processor, or the waiter does more than wait.
static bool is_computing(const Watchdog *watchdog, Effort before, Effort after) {
    return watchdog->session->device->is_cpu &&
           (after.others - before.others > tick_seconds / 100 ||
            after.waiter - before.waiter > tick_seconds / 4);
}

// Closing a device is one long wait.
static double waiting_seconds(Watchdog *watchdog) {
    pthread_mutex_lock(&watchdog->lock);
    const double seconds = watchdog->device ? device_waiting_seconds(watchdog->device) : INFINITY;
    pthread_mutex_unlock(&watchdog->lock);
    return seconds;
}

static bool is_told_to_stop(Watchdog *watchdog) {
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_nsec += (long)(tick_seconds * 1e9);
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;
    return sem_clockwait(&watchdog->stop, CLOCK_MONOTONIC, &deadline) == 0;
}

static void judge(Session *session, double silence) {
    const double given = session->options.device_timeout;
    Error cause = {0};
    if (interrupt_requested() && silence >= timeout_after_interrupt_seconds) {
        error_set(&cause, STATUS_INTERRUPTED, "interrupted while the device was not answering");
    } else if (silence >= (given > 0 ? given : default_timeout_seconds)) {
        error_set(&cause, STATUS_FAILED,
                  "the device stopped answering: %s finished no work for %.3g s",
                  session->device->name, silence);
    }
    if (cause.status != STATUS_OK) {
        session_abandon(session, &cause);
    }
}

// Silence is counted in ticks, so time spent suspended, as by Ctrl-Z, does not add to it.
static void *watch(void *argument) {
    Watchdog *watchdog = argument;
    double silence = 0;
    Effort before = read_effort(watchdog);
    while (!is_told_to_stop(watchdog)) {
        const Effort after = read_effort(watchdog);
        silence = is_computing(watchdog, before, after)
                      ? 0
                      : fmin(silence + tick_seconds, waiting_seconds(watchdog));
        before = after;
        judge(watchdog->session, silence);
    }
    return NULL;
}

Watchdog *watchdog_start(Session *session, Device *device) {
    Watchdog *watchdog = allocate(1, sizeof *watchdog);
    watchdog->session = session;
    watchdog->device = device;
    pthread_getcpuclockid(pthread_self(), &watchdog->waiter_clock);
    pthread_mutex_init(&watchdog->lock, NULL);
    sem_init(&watchdog->stop, 0, 0);
    const int cause = pthread_create(&watchdog->thread, NULL, watch, watchdog);
    if (cause != 0) {
        error_set(&session->error, STATUS_FAILED, "cannot start a thread to watch the device: %s",
                  strerror(cause));
        free(watchdog);
        return NULL;
    }
    return watchdog;
}

void watchdog_close_device(Watchdog *watchdog) {
    pthread_mutex_lock(&watchdog->lock);
    Device *device = watchdog->device;
    watchdog->device = NULL;
    pthread_mutex_unlock(&watchdog->lock);
    device_close(device);

    sem_post(&watchdog->stop);
    pthread_join(watchdog->thread, NULL);
    sem_destroy(&watchdog->stop);
    pthread_mutex_destroy(&watchdog->lock);
    free(watchdog);
}
