#include "base/sizes.h"
#include "support/check.h"

static void overflow_sticks_at_the_top(void **state) {
    (void)state;
    assert_true(size_multiply(8 * GIB, 8 * GIB) == UINT64_MAX);
    assert_true(size_add(UINT64_MAX, 1) == UINT64_MAX);
    assert_true(size_multiply(GIB, 12) == 12884901888U);
}

static void sizes_read_in_binary_units(void **state) {
    (void)state;
    assert_string_equal(size_text(1023).text, "1023 bytes");
    assert_string_equal(size_text(128 * MIB).text, "128 MiB");
    assert_string_equal(size_text(23 * GIB / 2).text, "11.5 GiB");
    assert_string_equal(size_text(UINT64_MAX).text, "16.0 EiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overflow_sticks_at_the_top),
        cmocka_unit_test(sizes_read_in_binary_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
