// Builds that fail, on purpose or for want of doubles. The real compiler writes the log.
#include "layer.h"

#include <stdlib.h>

static const char *preamble(void) {
    if (++fault_counts.builds == fault_number("FAULT_BUILD")) {
        return "#error broken on purpose\n";
    }
    return fault_number("FAULT_NO_FP64") ? "#define double this_device_has_no_doubles\n" : NULL;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    const char *first = preamble();
    if (!first) {
        return REAL(clCreateProgramWithSource)(context, count, strings, lengths, errcode_ret);
    }
    const char **texts = calloc(count + 1, sizeof *texts);
    size_t *sizes = calloc(count + 1, sizeof *sizes);
    if (!texts || !sizes) {
        abort();
    }
    texts[0] = first;
    for (cl_uint i = 0; i < count; i++) {
        texts[i + 1] = strings[i];
        sizes[i + 1] = lengths ? lengths[i] : 0;
    }
    cl_program program =
        REAL(clCreateProgramWithSource)(context, count + 1, texts, sizes, errcode_ret);
    free(texts);
    free(sizes);
    return program;
}
