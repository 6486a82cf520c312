/* Includes cmocka, and adds the assertions and the random numbers that the tests share. */
#ifndef TREAD_TESTS_TEST_H
#define TREAD_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <tread/tread.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Runs the next statement with `item` pointing at each of the values in turn. */
#define EACH(type, item, ...)                                                                      \
    for (__typeof__(type) item##_list[] = {__VA_ARGS__}, *item = item##_list;                      \
         item < item##_list + COUNT_OF(item##_list); item++)

/* Each macro defines a test, and registers it with the shared main function. `make test` leaves the
 * long tests to `make test-all`. Make a test long if it takes more than two or three seconds of CPU
 * time. Under ctest each test has a process of its own, so no test may depend on an earlier
 * test. */
#define TEST(name) DEFINE_TEST(name, TEST_IS_QUICK)
#define LONG_TEST(name) DEFINE_TEST(name, TEST_IS_LONG)

#define DEFINE_TEST(name, length)                                                                  \
    static void name(void **state);                                                                \
    __attribute__((constructor)) static void add_##name(void) { add_test(#name, name, length); }   \
    static void name(void **state __attribute__((unused)))

typedef enum TestLength { TEST_IS_QUICK, TEST_IS_LONG } TestLength;

void add_test(const char *name, CMUnitTestFunction function, TestLength length);

/* Ends a test that lacks its data or its tools, and prints the reason. The test shows as skipped.
 */
__attribute__((format(printf, 1, 2), noreturn)) void skip_test(const char *format, ...);

/* Describes the case of a loop that is running. A failure prints the last description. */
__attribute__((format(printf, 1, 2))) void describe_case(const char *format, ...);

__attribute__((format(printf, 3, 4), noreturn)) void fail_at(const char *file, int line,
                                                             const char *format, ...);

#define FAIL_TEST(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)
#define assert_that(condition) ((condition) ? (void)0 : FAIL_TEST("%s", #condition))
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_vec_near(value, expected, tolerance)                                                \
    assert_near(tread_length(tread_sub(value, expected)), 0, tolerance)
#define assert_ok(...) check_status((__VA_ARGS__), TREAD_OK, "", __FILE__, __LINE__)
#define assert_fails(status, code, words) check_status(status, code, words, __FILE__, __LINE__)
#define assert_contains(text, words) check_contains(text, words, __FILE__, __LINE__)

/* cmocka's own assertion would not print the description of the case. */
#undef assert_int_equal
#define assert_int_equal(value, expected)                                                          \
    check_equal((uint64_t)(value), (uint64_t)(expected), #value, __FILE__, __LINE__)

void check_equal(uint64_t value, uint64_t expected, const char *name, const char *file, int line);
void check_between(double value, double low, double high, const char *name, const char *file,
                   int line);
void check_status(TreadStatus status, TreadCode code, const char *words, const char *file,
                  int line);
void check_contains(const char *text, const char *words, const char *file, int line);

/* Returns the number in an environment variable, such as a seed or a soak's length, or a
 * default. */
long environment_number(const char *name, long otherwise);

/* Returns whether TREAD_SETTING is unset, or lists a word that occurs in this name. */
bool is_setting_wanted(const char *name);

typedef struct Random {
    uint64_t state;
} Random;

double random_between(Random *random, double low, double high);
bool random_chance(Random *random, double chance);
size_t random_below(Random *random, size_t count);
TreadVec3 random_point(Random *random, double half_extent);
TreadVec3 random_direction(Random *random);
TreadQuat random_rotation(Random *random);

static inline TreadVec3 xyz(double x, double y, double z) { return tread_vec3(x, y, z); }
static inline TreadPose pose_at(TreadVec3 position) { return (TreadPose){position, {0, 0, 0, 1}}; }
static inline double xz_length(TreadVec3 v) { return hypot(v.x, v.z); }
static inline bool same_bits(TreadVec3 a, TreadVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

TreadQuat rotation_about(TreadVec3 axis, double degrees);
static inline TreadQuat inverse_rotation(TreadQuat q) { return (TreadQuat){-q.x, -q.y, -q.z, q.w}; }

/* Returns the rotation that applies `first` and then `second`. */
static inline TreadQuat then_rotate(TreadQuat first, TreadQuat second) {
    return tread_quat_mul(second, first);
}

/* The state of an allocator that counts allocations and bytes in use, and can refuse an
 * allocation. */
typedef struct AllocationCounter {
    size_t allocations, bytes;
    size_t refuse_at; /* The allocation to refuse, counted from 1, or 0 for none. */
} AllocationCounter;

TreadAllocator counting_allocator(AllocationCounter *counter);

#endif
