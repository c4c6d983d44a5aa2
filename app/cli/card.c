#include "cli/card.h"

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
