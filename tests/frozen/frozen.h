/* The frozen tests stand for the games that were written against earlier releases. A file in this
 * folder may change only together with an upgrade step in CHANGELOG.md. For new API, add a file. */
#ifndef TREAD_TESTS_FROZEN_H
#define TREAD_TESTS_FROZEN_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tread/tread.h>

#define DT (1.0 / 60)

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call).code == TREAD_OK)
#define NEAR(value, expected, tolerance) EXPECT(fabs((value) - (expected)) <= (tolerance))

void expect(bool holds, const char *condition, const char *file, int line);

/* Defines a test, and adds it to the tests that main runs. */
#define FROZEN_TEST(name)                                                                          \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        static FrozenTest test = {.run = (name)};                                                  \
        add_frozen_test(&test);                                                                    \
    }                                                                                              \
    static void name(void)

typedef struct FrozenTest {
    void (*run)(void);
    const struct FrozenTest *next;
} FrozenTest;

void add_frozen_test(FrozenTest *test);

/* A world with a floor 200 m across, and a wall whose face is at z = -10. */
typedef struct Fixture {
    TreadMesh *mesh;
    TreadWorld *world;
    TreadQuery *query;
} Fixture;

#define FLOOR_ID 1U
#define WALL_ID 2U
#define WALL_FACE_Z (-10.0)

Fixture open_fixture(void);
void close_fixture(Fixture *fixture);

static inline TreadPose pose_at(double x, double y, double z) {
    return (TreadPose){{x, y, z}, {0, 0, 0, 1}};
}

#endif
