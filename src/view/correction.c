/* Error smoothing after a rollback: the body is shown where it was predicted to be, and the
 * difference fades. */
#include "base/motion.h"

#include <tread/smoothing.h>

/* A position offset shorter than this, in m, is set to zero. So is a rotation vector as short. */
#define FADE_CUTOFF 1e-6

TreadCorrection tread_default_correction(void) {
    return (TreadCorrection){.rate = 10, .largest = 3};
}

/* A rotation is stored as its axis times the tangent of a quarter of its angle (modified Rodrigues
 * parameters). Zero is then no rotation, and scaling fades it alike at any frame rate. */
static Vec3 rotation_as_vector(TreadQuat rotation) {
    return vec_scale(vec(rotation.x, rotation.y, rotation.z), 1 / (1 + rotation.w));
}

static TreadQuat rotated_by(Vec3 offset, TreadQuat rotation) {
    const double length2 = vec_length2(offset);
    const Vec3 axis = vec_scale(offset, 2 / (1 + length2));
    return quat_mul((TreadQuat){axis.x, axis.y, axis.z, (1 - length2) / (1 + length2)}, rotation);
}

/* Returns the rotation offset that makes `corrected` look as `predicted` looked with `offset`. */
static Vec3 hiding_rotation(Vec3 offset, TreadQuat predicted, TreadQuat corrected) {
    return rotation_as_vector(quat_delta(corrected, rotated_by(offset, predicted)));
}

static TreadStatus check_correction(const TreadCorrection *correction) {
    REQUIRE(correction);
    if (!within(correction->rate, DBL_MIN, DBL_MAX) ||
        !within(correction->largest, 0, TREAD_MAX_COORDINATE)) {
        return bad_value("a correction's rate must be above 0 and its largest from 0 to 1e9; start "
                         "from tread_default_correction");
    }
    return vec_is_valid(correction->offset) ? success()
                                            : bad_value("a correction's offset is read only");
}

static void clear_offsets(TreadCorrection *correction) {
    correction->offset = correction->memory.turn = correction->memory.frame_turn = vec_all(0);
}

static void clear_if_teleported(TreadCorrection *correction, const TreadMotion *motion) {
    if (correction->memory.teleports != motion->teleports) {
        correction->memory.teleports = motion->teleports;
        clear_offsets(correction);
    }
}

static TreadQuat interpolated_frame(const TreadMotion *motion, const TreadClock *clock) {
    return quat_nlerp(motion->previous_frame, motion->frame, clock->blend);
}

/* A camera reads only the changes in the motion's running totals, so their offsets need never
 * fade. */
static void hide_totals(TreadCorrectionMemory *memory, const TreadMotion *predicted,
                        const TreadMotion *corrected, const TreadClock *clock) {
    const double tick_remaining = 1 - clock->blend;
    memory->ground_distance +=
        predicted->ground_distance - corrected->ground_distance -
        (predicted->tick_ground_distance - corrected->tick_ground_distance) * tick_remaining;
    memory->step_offset +=
        predicted->step_offset - corrected->step_offset -
        (predicted->tick_step_offset - corrected->tick_step_offset) * tick_remaining;
    memory->tuck_offset += predicted->tuck_offset - corrected->tuck_offset;
}

TreadStatus tread_correction_add(TreadCorrection *correction, const TreadMotion *predicted,
                                 const TreadMotion *corrected, const TreadClock *clock) {
    TRY(check_correction(correction));
    REQUIRE(predicted);
    REQUIRE(corrected);
    TRY(check_motion(predicted));
    TRY(check_motion(corrected));
    TRY(check_clock(clock));
    TreadCorrectionMemory *memory = &correction->memory;
    const TreadPose predicted_pose = tread_motion_pose(predicted, clock);
    const TreadPose corrected_pose = tread_motion_pose(corrected, clock);
    clear_if_teleported(correction, predicted);
    hide_totals(memory, predicted, corrected, clock);
    correction->offset =
        vec_add(correction->offset, vec_sub(predicted_pose.position, corrected_pose.position));
    memory->turn = hiding_rotation(memory->turn, predicted_pose.rotation, corrected_pose.rotation);
    memory->frame_turn = hiding_rotation(memory->frame_turn, interpolated_frame(predicted, clock),
                                         interpolated_frame(corrected, clock));
    clear_if_teleported(correction, corrected);
    if (vec_length(correction->offset) > correction->largest) {
        clear_offsets(correction);
        memory->jumps++;
    }
    return success();
}

static Vec3 faded(Vec3 hidden, double fraction) {
    const Vec3 remaining = vec_scale(hidden, fraction);
    return vec_length(remaining) < FADE_CUTOFF ? vec_all(0) : remaining;
}

static TreadPose shown_pose(const TreadCorrection *correction, TreadPose pose) {
    return (TreadPose){vec_add(pose.position, correction->offset),
                       rotated_by(correction->memory.turn, pose.rotation)};
}

TreadStatus tread_correction_view(TreadCorrection *correction, const TreadMotion *motion,
                                  const TreadClock *clock, TreadMotion *shown) {
    TRY(check_correction(correction));
    TRY(check_motion(motion));
    TRY(check_clock(clock));
    REQUIRE(shown);
    TreadCorrectionMemory *memory = &correction->memory;
    const double fraction = tr_decay(correction->rate * clock->frame_seconds);
    clear_if_teleported(correction, motion);
    correction->offset = faded(correction->offset, fraction);
    memory->turn = faded(memory->turn, fraction);
    memory->frame_turn = faded(memory->frame_turn, fraction);

    *shown = *motion;
    shown->previous = shown_pose(correction, shown->previous);
    shown->current = shown_pose(correction, shown->current);
    shown->previous_frame = rotated_by(memory->frame_turn, shown->previous_frame);
    shown->frame = rotated_by(memory->frame_turn, shown->frame);
    shown->ground_distance += memory->ground_distance;
    shown->step_offset += memory->step_offset;
    shown->tuck_offset += memory->tuck_offset;
    shown->teleports += memory->jumps;
    return success();
}
