/* A program that uses every function of the first release's core and file libraries. It stands for
 * the games that were written against that release, so no later change may edit this folder's
 * files. */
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

/* A floor 200 m across, with a wall whose face is at z = -10. */
typedef struct Yard {
    TreadMesh *mesh;
    TreadWorld *world;
    TreadQuery *query;
} Yard;

#define FLOOR_ID 1U
#define WALL_ID 2U

Yard open_yard(void);
void close_yard(Yard *yard);

static inline TreadPose pose_at(double x, double y, double z) {
    return (TreadPose){{x, y, z}, {0, 0, 0, 1}};
}

void use_scenes(void);
void use_controllers(void);
void use_frames(void);

void use_files(void);

#endif
