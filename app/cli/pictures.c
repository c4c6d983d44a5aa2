#include "cli/pictures.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/text.h"
#include "output/report.h"
#include "output/sequence.h"

static const SliceRequest default_slice = {.quantity = FIELD_DENSITY, .axis = 1};

static bool check_distinct(const Slice *slices, size_t index, Error *error) {
    for (size_t i = 0; i < index; i++) {
        if (strcmp(slices[i].name, slices[index].name) == 0) {
            return error_set(error, STATUS_BAD_INPUT,
                             "--slice: two slices would both be written as %s", slices[i].name);
        }
    }
    return true;
}

bool pictures_plan(Pictures *pictures, const Options *options, const Scene *scene, Error *error) {
    *pictures = (Pictures){.options = options, .last_frame = scene->frames};
    if (!options->png) {
        return true;
    }
    pictures->requests = options->slice_count ? options->slices : &default_slice;
    pictures->slice_count = options->slice_count ? options->slice_count : 1;
    pictures->slices = allocate(pictures->slice_count, sizeof(Slice));
    for (size_t i = 0; i < pictures->slice_count; i++) {
        if (!slice_place(&pictures->slices[i], &pictures->requests[i], scene, error) ||
            !check_distinct(pictures->slices, i, error)) {
            return false;
        }
    }
    return true;
}

bool pictures_start(Pictures *pictures, Solver *solver, const Scene *scene, Error *error) {
    if (pictures->slice_count == 0) {
        return true;
    }
    for (size_t i = 0; i < pictures->slice_count; i++) {
        if (!slice_fix_scale(&pictures->slices[i], pictures->requests[i].limit, solver, scene,
                             error)) {
            return false;
        }
    }
    pictures->queue = write_queue_create(write_queue_default_workers(), error);
    return pictures->queue != NULL;
}

bool pictures_take(Pictures *pictures, Solver *solver, int frame, Error *error) {
    const Options *options = pictures->options;
    if (options->every && frame % options->every != 0) {
        return true;
    }
    for (size_t i = 0; i < pictures->slice_count; i++) {
        const Slice *slice = &pictures->slices[i];
        Picture picture;
        if (!slice_draw(slice, solver, &picture, error)) {
            return false;
        }
        char *path = sequence_path(options->png, slice->name, frame, pictures->last_frame, "png");
        if (!picture_write_later(picture, path, pictures->queue, error)) {
            return false;
        }
        pictures->count++;
    }
    return true;
}

bool pictures_flush(Pictures *pictures, Error *error) {
    const bool written = write_queue_finish(pictures->queue, error);
    pictures->queue = NULL;
    return written;
}

void pictures_describe(const Pictures *pictures, Session *session) {
    if (pictures->slice_count == 0) {
        return;
    }
    session_print(session, LABEL "%" PRIu64 " in %s\n", "Pictures", pictures->count,
                  pictures->options->png);
    json_t *slices = json_array();
    for (size_t i = 0; i < pictures->slice_count; i++) {
        const Slice *slice = &pictures->slices[i];
        session_print(session, LABEL "%s: colours from %.3g to %.3g\n", "", slice->name,
                      slice->colors.low, slice->colors.high);
        json_t *object = json_object();
        report_set_text(object, "name", slice->name);
        report_set_count(object, "index", (uint64_t)slice->index);
        report_set_number(object, "low", slice->colors.low);
        report_set_number(object, "high", slice->colors.high);
        json_array_append_new(slices, object);
    }
    pthread_mutex_lock(&session->lock);
    json_object_set_new(session->report, "slices", slices);
    pthread_mutex_unlock(&session->lock);
}

void pictures_free(Pictures *pictures) {
    pictures_flush(pictures, &(Error){0});
    free(pictures->slices);
    *pictures = (Pictures){0};
}
