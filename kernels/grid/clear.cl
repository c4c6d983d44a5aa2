// Zeroes a buffer, since OpenCL 1.1 has no fill.

kernel void clear(global uint4 *buffer, uint count) {
    const size_t index = get_global_id(1) * get_global_size(0) + get_global_id(0);
    if (index < count) {
        buffer[index] = (uint4)(0);
    }
}
