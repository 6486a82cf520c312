/* Hiding a rollback: the body is shown where it was, and the difference fades. */
#include "base/motion.h"

#include <tread/smoothing.h>

/* An offset of less than this many metres, or a turn's vector as short, has faded out. */
#define FADED 1e-6

TreadCorrection tread_default_correction(void) {
    return (TreadCorrection){.rate = 10, .largest = 3};
}

/* A turn is kept as its axis times the tangent of a quarter of its angle. Zero is then no turn, and
 * scaling fades it alike at any frame rate. */
static Vec3 turn_as_vector(TreadQuat turn) {
    return vec_scale(vec(turn.x, turn.y, turn.z), 1 / (1 + turn.w));
}

static TreadQuat turned_by(Vec3 turn, TreadQuat rotation) {
    const double length2 = vec_length2(turn);
    const Vec3 axis = vec_scale(turn, 2 / (1 + length2));
    return quat_mul((TreadQuat){axis.x, axis.y, axis.z, (1 - length2) / (1 + length2)}, rotation);
}

/* The turn that shows `corrected` as `turn` showed `predicted`. */
static Vec3 turn_that_hides(Vec3 turn, TreadQuat predicted, TreadQuat corrected) {
    return turn_as_vector(quat_delta(corrected, turned_by(turn, predicted)));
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

static void hide_nothing(TreadCorrection *correction) {
    correction->offset = correction->memory.turn = correction->memory.frame_turn = vec_all(0);
}

static void notice_teleport(TreadCorrection *correction, const TreadMotion *motion) {
    if (correction->memory.teleports != motion->teleports) {
        correction->memory.teleports = motion->teleports;
        hide_nothing(correction);
    }
}

static TreadQuat frame_now(const TreadMotion *motion, const TreadClock *clock) {
    return quat_nlerp(motion->previous_frame, motion->frame, clock->blend);
}

/* A camera reads only changes in the totals, so what is hidden of them need never fade. */
static void hide_totals(TreadCorrectionMemory *memory, const TreadMotion *predicted,
                        const TreadMotion *corrected, const TreadClock *clock) {
    const double to_come = 1 - clock->blend;
    memory->ground_distance +=
        predicted->ground_distance - corrected->ground_distance -
        (predicted->tick_ground_distance - corrected->tick_ground_distance) * to_come;
    memory->step_offset += predicted->step_offset - corrected->step_offset -
                           (predicted->tick_step_offset - corrected->tick_step_offset) * to_come;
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
    const TreadPose was = tread_motion_pose(predicted, clock);
    const TreadPose is = tread_motion_pose(corrected, clock);
    notice_teleport(correction, predicted);
    hide_totals(memory, predicted, corrected, clock);
    correction->offset = vec_add(correction->offset, vec_sub(was.position, is.position));
    memory->turn = turn_that_hides(memory->turn, was.rotation, is.rotation);
    memory->frame_turn = turn_that_hides(memory->frame_turn, frame_now(predicted, clock),
                                         frame_now(corrected, clock));
    notice_teleport(correction, corrected);
    if (vec_length(correction->offset) > correction->largest) {
        hide_nothing(correction);
        memory->jumps++;
    }
    return success();
}

static Vec3 faded(Vec3 hidden, double share) {
    const Vec3 left = vec_scale(hidden, share);
    return vec_length(left) < FADED ? vec_all(0) : left;
}

static TreadPose shown_pose(const TreadCorrection *correction, TreadPose pose) {
    return (TreadPose){vec_add(pose.position, correction->offset),
                       turned_by(correction->memory.turn, pose.rotation)};
}

TreadStatus tread_correction_view(TreadCorrection *correction, const TreadMotion *motion,
                                  const TreadClock *clock, TreadMotion *shown) {
    TRY(check_correction(correction));
    TRY(check_motion(motion));
    TRY(check_clock(clock));
    REQUIRE(shown);
    TreadCorrectionMemory *memory = &correction->memory;
    const double share = tr_decay(correction->rate * clock->frame_seconds);
    notice_teleport(correction, motion);
    correction->offset = faded(correction->offset, share);
    memory->turn = faded(memory->turn, share);
    memory->frame_turn = faded(memory->frame_turn, share);

    *shown = *motion;
    shown->previous = shown_pose(correction, shown->previous);
    shown->current = shown_pose(correction, shown->current);
    shown->previous_frame = turned_by(memory->frame_turn, shown->previous_frame);
    shown->frame = turned_by(memory->frame_turn, shown->frame);
    shown->ground_distance += memory->ground_distance;
    shown->step_offset += memory->step_offset;
    shown->teleports += memory->jumps;
    return success();
}
