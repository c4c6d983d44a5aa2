#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

void *allocate(size_t count, size_t bytes_each) {
    void *memory = calloc(count ? count : 1, bytes_each);
    if (!memory) {
        (void)fputs("smokestack: the host is out of memory\n", stderr);
        exit(STATUS_NO_ROOM);
    }
    return memory;
}
