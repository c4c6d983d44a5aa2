// The lit pictures, slices and volumes that a run writes as it goes.
#pragma once

#include "cli/session.h"
#include "render/renderer.h"

typedef struct {
    const Options *options;
    const Scene *scene;
    Scales scales;
    Renderer *renderer; // null unless an option needs one
    int width, height;  // of lit pictures
    Slice *slices;
    const SliceRequest *requests;
    size_t slice_count;
    Volumes volumes;
    WriteQueue *queue;
    uint64_t frames; // handed to the queue so far
} Pictures;

// Checks the options against the scene; needs no device. pictures_free() follows either way.
bool pictures_plan(Pictures *pictures, const Options *options, const Scene *scene, Error *error);

// Whether the options ask for anything to be shown, in files or in the window.
bool pictures_are_wanted(const Options *options);

// Once the solver holds the fields that are to fix the scales.
bool pictures_start(Pictures *pictures, Solver *solver, Error *error);

// Of the solver's present frame.
bool pictures_take(Pictures *pictures, Solver *solver, Error *error);

// Waits until all are written.
bool pictures_flush(Pictures *pictures, Error *error);

// Tells people and the report what was written, and with which colour scales.
void pictures_describe(const Pictures *pictures, Session *session);

// Before the solver is destroyed.
void pictures_stop(Pictures *pictures);
void pictures_free(Pictures *pictures);
