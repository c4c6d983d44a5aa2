#include "cli/card.h"

#include <unistd.h>

#include "base/sizes.h"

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

Settings card_filling_settings(const Card *card, const Session *session, const Plan *plan) {
    Settings settings = session->options.settings;
    uint64_t bytes = plan->usable_bytes;
    if (!settings.max_memory) {
        const uint64_t desktop = size_min(bytes / 20, GIB);
        uint64_t free_bytes = 0;
        if (monitor_free_bytes(card->monitor, &free_bytes)) {
            bytes = size_min(bytes, free_bytes);
        }
        bytes -= size_min(desktop, bytes / 2);
        if (session->device->shares_host_memory) {
            bytes = size_min(bytes, (uint64_t)sysconf(_SC_PHYS_PAGES) *
                                        (uint64_t)sysconf(_SC_PAGESIZE) / 2);
        }
    }
    settings.max_memory = size_max(bytes, 1); // 0 would lift the limit
    return settings;
}
