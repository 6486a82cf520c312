#include "check/simulation/platform.h"
#include "check/util/distances.h"
#include "check/util/list.h"
#include "common/geometry.h"

#include <stdlib.h>

/* Time between samples, in s. It is not a round number, to avoid aliasing with an animation. */
#define SAMPLE_TIME 0.0937

/* The longest period that can be found, in samples: two minutes. Twice as many samples are
 * taken. */
#define MAX_PERIOD_SAMPLES ((size_t)1280)

/* A period ends within half a sample of some sample, where the poses differ by about half of one
 * sample's motion. A lag whose mismatch is under this fraction of one sample's motion is the
 * period. */
#define PERIOD_MISMATCH 0.6

double platform_displacement(const Platform *platform, TreadPose a, TreadPose b) {
    const TreadQuat p = a.rotation;
    const TreadQuat q = b.rotation;
    const double cosine = p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w;
    return distance(a.position, b.position) +
           2 * platform->reach * sqrt(fmax(1 - cosine * cosine, 0));
}

/* Sums how far each pose differs from the pose `lag` samples later. The sum stops once past
 * `limit`. */
static double mismatch(const Platform *platform, const TreadPose *poses, size_t lag, double limit) {
    double sum = 0;
    for (size_t i = 0; i < MAX_PERIOD_SAMPLES && sum <= limit; i++) {
        sum += platform_displacement(platform, poses[i], poses[i + lag]);
    }
    return sum;
}

static double find_period(const Platform *platform, const TreadPose *poses) {
    const double allowed = PERIOD_MISMATCH * mismatch(platform, poses, 1, INFINITY);
    size_t lag = 1;
    while (lag < MAX_PERIOD_SAMPLES && mismatch(platform, poses, lag, allowed) > allowed) {
        lag++;
    }
    return (double)lag * SAMPLE_TIME;
}

Platform platform_of(const TreadLevel *level, const TreadPart *part) {
    const TreadBox box = tread_part_bounds(part);
    size_t count = 0;
    Platform platform = {part, (TreadBodyId)(part - tread_level_parts(level, &count)) + 1, box, 0,
                         0};
    TreadPose *poses = checked_calloc(2 * MAX_PERIOD_SAMPLES, sizeof *poses);
    for (size_t i = 0; i < 2 * MAX_PERIOD_SAMPLES; i++) {
        poses[i] = tread_level_pose(level, part, (double)i * SAMPLE_TIME);
        for (unsigned k = 0; k < 8; k++) {
            const TreadVec3 corner = {k & 1U ? box.max.x : box.min.x,
                                      k & 2U ? box.max.y : box.min.y,
                                      k & 4U ? box.max.z : box.min.z};
            const TreadVec3 arm = tread_sub(corner, part->position);
            platform.reach = fmax(platform.reach, tread_length(arm));
            platform.swept_bounds =
                box_including(platform.swept_bounds, transform_point(poses[i], arm));
        }
    }
    platform.period = find_period(&platform, poses);
    free(poses);
    return platform;
}

TreadVec3 point_at_time_zero(const TreadLevel *level, const TreadPart *part, double time,
                             TreadVec3 point) {
    if (part == NULL || !part->is_animated) {
        return point;
    }
    TreadPose pose = tread_level_pose(level, part, time);
    pose.rotation.w = -pose.rotation.w; /* Negating w inverts the rotation. */
    return tread_add(part->position, tread_rotate(pose.rotation, tread_sub(point, pose.position)));
}
