// The session's device, opened and watched.
#pragma once

#include "cli/watchdog.h"
#include "device/monitor.h"

typedef struct {
    Device *device;
    Monitor *monitor;
    Watchdog *watchdog;
} Card;

// card_close() follows either way.
bool card_open(Card *card, Session *session);
void card_close(Card *card);
