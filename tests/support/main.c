/* The main function of every test program: PROGRAM [PATTERN | --list]. */
#include "test.h"

#include <fnmatch.h>
#include <stdio.h>

#define MAX_TESTS 128

typedef struct TestCase {
    const char *name;
    CMUnitTestFunction function;
    TestLength length;
} TestCase;

static TestCase cases[MAX_TESTS];
static size_t case_count;

void add_test(const char *name, CMUnitTestFunction function, TestLength length) {
    if (case_count == MAX_TESTS) {
        abort();
    }
    cases[case_count++] = (TestCase){name, function, length};
}

/* Prints each test's name and its ctest label, for add_cases.cmake. */
static int list_tests(void) {
    for (const TestCase *test = cases; test < cases + case_count; test++) {
        printf("%s %s\n", test->name, test->length == TEST_IS_LONG ? "long" : "quick");
    }
    return case_count == 0;
}

/* A pattern that matches no test is an error, so that a stale name in a script cannot pass. */
static int run_matching(const char *program, const char *pattern) {
    static struct CMUnitTest chosen[MAX_TESTS];
    size_t count = 0;
    for (const TestCase *test = cases; test < cases + case_count; test++) {
        if (fnmatch(pattern, test->name, 0) == 0) {
            chosen[count++] = (struct CMUnitTest){.name = test->name, .test_func = test->function};
        }
    }
    if (count == 0) {
        fprintf(stderr, "%s: no test matches '%s'\n", program, pattern);
        return 2;
    }
    return _cmocka_run_group_tests(program, chosen, count, NULL, NULL) != 0;
}

int main(int count, char **arguments) {
    const char *argument = count > 1 ? arguments[1] : "*";
    return strcmp(argument, "--list") == 0 ? list_tests() : run_matching(arguments[0], argument);
}
