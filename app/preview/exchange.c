#include "preview/exchange.h"

#include <stdlib.h>
#include <time.h>

#include "base/clock.h"

void exchange_init(Exchange *exchange) {
    *exchange = (Exchange){.news.status = "Starting"};
    pthread_mutex_init(&exchange->lock, NULL);
    pthread_cond_init(&exchange->changed, NULL);
}

void exchange_destroy(Exchange *exchange) {
    free(exchange->picture.pixels);
    pthread_cond_destroy(&exchange->changed);
    pthread_mutex_destroy(&exchange->lock);
}

void exchange_set_controls(Exchange *exchange, const Controls *controls) {
    pthread_mutex_lock(&exchange->lock);
    exchange->controls = *controls;
    exchange->has_new_controls = true;
    pthread_cond_signal(&exchange->changed);
    pthread_mutex_unlock(&exchange->lock);
}

News exchange_take_news(Exchange *exchange, Picture *picture) {
    pthread_mutex_lock(&exchange->lock);
    const News news = exchange->news;
    *picture = exchange->picture;
    exchange->picture.pixels = NULL;
    pthread_mutex_unlock(&exchange->lock);
    return news;
}

Controls exchange_await_controls(Exchange *exchange, double seconds) {
    const double end = clock_seconds() + seconds;
    const struct timespec deadline = {(time_t)end, (long)(1e9 * (end - (double)(time_t)end))};
    pthread_mutex_lock(&exchange->lock);
    bool has_time = seconds > 0;
    while (has_time && !exchange->has_new_controls) {
        has_time = pthread_cond_clockwait(&exchange->changed, &exchange->lock, CLOCK_MONOTONIC,
                                          &deadline) == 0;
    }
    const Controls controls = exchange->controls;
    exchange->has_new_controls = false;
    pthread_mutex_unlock(&exchange->lock);
    return controls;
}

void exchange_post(Exchange *exchange, const News *news, Picture picture) {
    pthread_mutex_lock(&exchange->lock);
    exchange->news = *news;
    if (picture.pixels) {
        free(exchange->picture.pixels);
        exchange->picture = picture;
    }
    pthread_mutex_unlock(&exchange->lock);
    exchange->wake();
}
