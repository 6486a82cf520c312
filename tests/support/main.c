#include "test.h"

static struct CMUnitTest tests[128];
static size_t test_count;

void add_test(const char *name, CMUnitTestFunction function) {
    if (test_count == COUNT_OF(tests)) {
        abort();
    }
    tests[test_count++] = (struct CMUnitTest){.name = name, .test_func = function};
}

int main(int count, char **arguments) {
    if (count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    return _cmocka_run_group_tests(arguments[0], tests, test_count, NULL, NULL) != 0;
}
