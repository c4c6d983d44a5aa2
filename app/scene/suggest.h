// Guessing what a misspelt name was meant to be.
#pragma once

// The closest of `names`, which a null ends.
const char *nearest_name(const char *name, const char *const *names);
