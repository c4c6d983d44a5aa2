// Counting buffers, and making them fail.
#include "layer.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BUFFERS = 1 << 14 };

typedef struct {
    cl_mem handle;
    size_t bytes;
} Buffer;

static Buffer live[MAX_BUFFERS]; // the first fault_counts.live_buffers of them
static cl_mem unbacked;          // the buffer of FAULT_FIRST_USE
static bool unbacked_is_argument;

static void raise_to(uint64_t *record, uint64_t value) {
    *record = value > *record ? value : *record;
}

static void count_buffer(cl_mem handle, size_t bytes) {
    Counts *counts = &fault_counts;
    if (counts->live_buffers == MAX_BUFFERS) {
        abort();
    }
    live[counts->live_buffers++] = (Buffer){handle, bytes};
    counts->live_bytes += bytes;
    raise_to(&counts->peak_buffers, counts->live_buffers);
    raise_to(&counts->peak_bytes, counts->live_bytes);
    raise_to(&counts->largest_bytes, bytes);
}

static cl_int judge_allocation(size_t bytes) {
    if (++fault_counts.allocations == fault_number("FAULT_ALLOCATION")) {
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    }
    if (fault_exceeds(bytes, "FAULT_MAX_ALLOC")) {
        return fault_violation("too large a buffer", CL_INVALID_BUFFER_SIZE);
    }
    if (fault_exceeds(fault_counts.live_bytes + bytes, "FAULT_GLOBAL_MEMORY")) {
        return fault_violation("more memory than there is", CL_MEM_OBJECT_ALLOCATION_FAILURE);
    }
    return CL_SUCCESS;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret) {
    cl_int status = judge_allocation(size);
    cl_mem buffer = NULL;
    if (status == CL_SUCCESS) {
        buffer = REAL(clCreateBuffer)(context, flags, size, host_ptr, &status);
    }
    if (buffer) {
        count_buffer(buffer, size);
    }
    if (fault_counts.allocations == fault_number("FAULT_FIRST_USE")) {
        unbacked = buffer;
    }
    if (errcode_ret) {
        *errcode_ret = status;
    }
    return buffer;
}

// The program never retains a buffer, so one release frees it.
cl_int clReleaseMemObject(cl_mem memobj) {
    for (uint64_t i = 0; i < fault_counts.live_buffers; i++) {
        if (live[i].handle == memobj) {
            fault_counts.live_bytes -= live[i].bytes;
            live[i] = live[--fault_counts.live_buffers];
            break;
        }
    }
    return REAL(clReleaseMemObject)(memobj);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    if (unbacked && value && size == sizeof(cl_mem) &&
        memcmp(value, &unbacked, sizeof(cl_mem)) == 0) {
        unbacked_is_argument = true;
    }
    return REAL(clSetKernelArg)(kernel, index, size, value);
}

bool fault_launch_lacks_memory(void) {
    return unbacked_is_argument;
}

static cl_int judge_transfer(cl_mem buffer) {
    if (fault_device_is_lost()) {
        return CL_OUT_OF_RESOURCES;
    }
    return buffer == unbacked ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_SUCCESS;
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void *ptr, cl_uint num_events, const cl_event *wait_list,
                           cl_event *event) {
    const cl_int status = judge_transfer(buffer);
    return status ? status
                  : REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, size, ptr,
                                              num_events, wait_list, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void *ptr, cl_uint num_events,
                            const cl_event *wait_list, cl_event *event) {
    const cl_int status = judge_transfer(buffer);
    return status ? status
                  : REAL(clEnqueueWriteBuffer)(queue, buffer, blocking, offset, size, ptr,
                                               num_events, wait_list, event);
}
