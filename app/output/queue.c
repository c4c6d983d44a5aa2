#include "output/queue.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/sizes.h"

enum { MAX_WORKERS = 16 };

typedef struct {
    WriteTask *task;
    void *contents;
    uint64_t bytes;
} Entry;

struct WriteQueue {
    pthread_t workers[MAX_WORKERS];
    int worker_count;

    pthread_mutex_t lock; // guards all below
    pthread_cond_t has_work, has_room;
    Entry ring[MAX_WORKERS];
    int first, waiting;
    uint64_t held_bytes;
    bool closing;
    Error failure;
};

int write_queue_default_workers(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? int_min(CPU_COUNT(&cores), MAX_WORKERS)
                                                           : MAX_WORKERS;
}

static bool pass_on(const Error *failure, Error *error) {
    return failure->status == STATUS_OK ||
           error_set(error, failure->status, "%s", failure->message);
}

static void *work(void *argument) {
    WriteQueue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    while (queue->waiting > 0 || !queue->closing) {
        if (queue->waiting == 0) {
            pthread_cond_wait(&queue->has_work, &queue->lock);
            continue;
        }
        const Entry entry = queue->ring[queue->first];
        queue->first = (queue->first + 1) % MAX_WORKERS;
        queue->waiting--;
        pthread_cond_signal(&queue->has_room);
        pthread_mutex_unlock(&queue->lock);

        Error failure = {0};
        entry.task(entry.contents, &failure);

        pthread_mutex_lock(&queue->lock);
        pass_on(&failure, &queue->failure);
        queue->held_bytes -= entry.bytes;
        pthread_cond_signal(&queue->has_room);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

WriteQueue *write_queue_create(int workers, Error *error) {
    WriteQueue *queue = allocate(1, sizeof *queue);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->has_work, NULL);
    pthread_cond_init(&queue->has_room, NULL);
    for (; queue->worker_count < int_min(workers, MAX_WORKERS); queue->worker_count++) {
        const int cause = pthread_create(&queue->workers[queue->worker_count], NULL, work, queue);
        if (cause != 0) {
            error_set(error, STATUS_FAILED, "cannot start a thread to write files: %s",
                      strerror(cause));
            write_queue_finish(queue, error);
            return NULL;
        }
    }
    return queue;
}

void write_queue_drain_to(WriteQueue *queue, uint64_t bytes) {
    pthread_mutex_lock(&queue->lock);
    while (queue->held_bytes > bytes) {
        pthread_cond_wait(&queue->has_room, &queue->lock);
    }
    pthread_mutex_unlock(&queue->lock);
}

bool write_queue_submit(WriteQueue *queue, WriteTask *task, void *contents, uint64_t bytes,
                        Error *error) {
    pthread_mutex_lock(&queue->lock);
    while (queue->waiting == queue->worker_count) {
        pthread_cond_wait(&queue->has_room, &queue->lock);
    }
    queue->ring[(queue->first + queue->waiting++) % MAX_WORKERS] = (Entry){task, contents, bytes};
    queue->held_bytes += bytes;
    pthread_cond_signal(&queue->has_work);
    const bool sound = pass_on(&queue->failure, error);
    pthread_mutex_unlock(&queue->lock);
    return sound;
}

bool write_queue_finish(WriteQueue *queue, Error *error) {
    if (!queue) {
        return true;
    }
    pthread_mutex_lock(&queue->lock);
    queue->closing = true;
    pthread_cond_broadcast(&queue->has_work);
    pthread_mutex_unlock(&queue->lock);
    for (int i = 0; i < queue->worker_count; i++) {
        pthread_join(queue->workers[i], NULL);
    }
    const bool sound = pass_on(&queue->failure, error);
    pthread_cond_destroy(&queue->has_room);
    pthread_cond_destroy(&queue->has_work);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
    return sound;
}
