// The plainest use of memory, against which the solver's stages are measured.

kernel void copy(global const uint4 *from, global uint4 *to) {
    const size_t index = get_global_id(1) * get_global_size(0) + get_global_id(0);
    to[index] = from[index];
}

// Varied values, since some cards compress uniform memory.
kernel void number(global uint4 *to) {
    const uint index = (uint)(get_global_id(1) * get_global_size(0) + get_global_id(0));
    to[index] = index * (uint4)(1U, 0x9e3779b1U, 0x85ebca6bU, 0xc2b2ae35U);
}
