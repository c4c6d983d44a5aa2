#include "cli/card.h"

#include "base/sizes.h"
#include "cli/sizing.h"

bool card_open(Card *card, Session *session) {
    *card = (Card){.device = device_open(session->device, &session->error)};
    if (card->device) {
        card->monitor = monitor_open(session->device);
        card->watchdog = watchdog_start(session, card->device);
    }
    return card->watchdog != NULL;
}

void card_close(Card *card) {
    monitor_close(card->monitor);
    if (card->watchdog) {
        watchdog_close_device(card->watchdog);
    } else {
        device_close(card->device);
    }
    *card = (Card){0};
}

// Takes off a twentieth, and at most `most`.
static uint64_t less_room(uint64_t bytes, uint64_t most) {
    return bytes - size_min(bytes / 20, most);
}

Settings card_filling_settings(const Card *card, const Session *session, const Plan *plan) {
    Settings settings = session->options.settings;
    uint64_t free_bytes = 0;
    if (!monitor_free_bytes(card->monitor, &free_bytes)) {
        free_bytes = UINT64_MAX;
    }
    // The driver needs some more for the kernels, and rounds each buffer up.
    uint64_t bytes = size_min(plan->usable_bytes, less_room(free_bytes, 512 * MIB));
    if (!settings.max_memory) {
        bytes = size_min(less_room(bytes, GIB), sizing_fill_limit(session));
    }
    settings.max_memory = size_max(bytes, 1); // 0 would lift the limit
    return settings;
}
