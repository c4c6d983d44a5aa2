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

// The options' settings for work that fills the card, within what its driver counts as free.
// Without --max-memory they leave room for a desktop, and half of the host's memory if the device
// uses that.
// `plan` is any plan on this device.
Settings card_filling_settings(const Card *card, const Session *session, const Plan *plan);
