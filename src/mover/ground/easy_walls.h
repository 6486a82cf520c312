/* An easy pose may touch walls, if the rules of the ground could not take any of them as a step. */
#ifndef TREAD_MOVER_GROUND_EASY_WALLS_H
#define TREAD_MOVER_GROUND_EASY_WALLS_H

#include "mover/ground/steps.h"

/* Returns the height at which the ground of a pose would pass a point. */
static inline double floor_at(const Capsule *capsule, const CapsulePose *pose, Vec3 point) {
    return ground_height_at(ground_point(capsule, pose), gradient_under(pose), point);
}

/* Returns the height up to which a step could be taken at a point near a pose. */
static inline double highest_step(const Capsule *capsule, const CapsulePose *from,
                                  const CapsulePose *pose, Vec3 point) {
    if (pose->ground.touching) {
        /* A flat foot measures a step from the ground that it leaves, too. */
        const double floor = floor_at(capsule, pose, point);
        return (capsule->flat_foot ? max_d(floor, floor_at(capsule, from, point)) : floor) +
               capsule->max_step;
    }
    return max_d(from->feet.y, pose->feet.y) +
           max_d(capsule->max_step, MOUNT_GAIN * roll_depth(capsule)) +
           max_climb(capsule, from->feet, pose->feet) + SLOP;
}

/* Finds the contacts at a pose and down to `clearance` metres under it. Returns whether they leave
 * the pose clear and offer no step. */
bool tr_touches_only_walls(Collider *collider, const CapsulePose *from, const CapsulePose *pose,
                           double clearance, uint32_t *contact_count);

#endif
