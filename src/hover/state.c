/* Spawns a hover character, and updates its motion record from its body. */
#include "hover/state.h"
#include "base/motion.h"
#include "hover/ground.h"
#include "mover/checks.h"
#include "moves/grab.h"
#include "moves/resume.h"
#include "moves/spawn.h"

TreadStatus tr_hover_check_state(const TreadHover *hover) {
    REQUIRE(hover);
    if (!vec_is_valid(hover->up)) {
        return bad_value("the hover's up" MUST_BE_FINITE);
    }
    const bool is_valid =
        quat_is_valid(hover->motion.frame) && vec_is_valid(hover->drift) &&
        hover->volumes.count <= TREAD_MAX_VISITS &&
        vec_is_valid(vec(hover->yaw, hover->ride_height, hover->memory.grab.slack)) &&
        vec_is_valid(vec(hover->memory.slide_height, hover->memory.uphill_boost, 0)) &&
        vec_is_valid(hover->memory.frame_spin);
    return is_valid ? success() : bad_value("the hover's state must come from tread_hover_spawn");
}

static Vec3 feet_of(const TreadHover *hover, const TreadHoverTuning *tuning, Vec3 centre) {
    return vec_add_scaled(centre, axes_of(hover->motion.frame).y,
                          -tuning->height / 2 - hover->ride_height);
}

static TreadStatus check_clear(const TreadHoverTuning *tuning, TreadPose pose, TreadFilter filter,
                               TreadQuery *query) {
    const TreadConvex capsule = tread_capsule(tuning->radius, tuning->height);
    uint32_t count = 0;
    filter.kinds &= TREAD_KIND_SOLID | TREAD_KIND_LOOSE;
    TRY(tread_overlap(query, &capsule, pose, filter, NULL, 0, &count));
    return count == 0 ? success()
                      : failure(TREAD_NO_ROOM, "the hover's capsule would overlap something there");
}

/* Finds the ground at the spawn, so that a character which starts on the ground raises no landing
 * event. */
static TreadStatus find_first_ground(TreadHover *hover, const TreadHoverTuning *tuning,
                                     TreadPose pose, TreadQuery *query) {
    const TreadBody body = {.pose = pose};
    HoverTick tick = {hover,
                      tuning,
                      .body = &body,
                      .query = query,
                      .dt = 1,
                      .filter = hover->filter,
                      .axes = axes_of(hover->motion.frame),
                      .walkable_y = hover_walkable_y(tuning)};
    TRY(tr_hover_find_ground(&tick));
    hover->events = 0;
    return success();
}

TreadStatus tread_hover_spawn(TreadHover *hover, const TreadHoverTuning *tuning, TreadSpawn spawn,
                              TreadQuery *query, TreadPose *pose) {
    REQUIRE(hover);
    REQUIRE(pose);
    TRY(tread_hover_check_tuning(tuning));
    TRY(check_feet(spawn.feet));
    if (!isfinite(spawn.yaw)) {
        return bad_value("the spawn's yaw must be finite");
    }
    TreadMover mover = tread_default_mover();
    TRY(tread_mover_set_up(&mover, spawn.up));
    TreadHover made = {.filter = filter_of(&spawn),
                       .yaw = tr_wrap_angle(spawn.yaw),
                       .ride_height = tuning->ride_height,
                       .up = axes_of(mover.frame).y};
    made.motion.frame = mover.frame;
    made.motion.height = tuning->height + tuning->ride_height;
    const TreadPose start = {vec_add_scaled(spawn.feet, axes_of(mover.frame).y,
                                            tuning->height / 2 + tuning->ride_height),
                             facing_of(mover.frame, spawn.yaw)};
    TRY(tr_check_dynamic_id(query, spawn.id, start.position, made.motion.height + 1));
    TRY(check_clear(tuning, start, made.filter, query));
    TRY(find_first_ground(&made, tuning, start, query));
    TRY(tread_hover_teleported(&made, tuning, start));
    *hover = made;
    *pose = start;
    return success();
}

TreadStatus tread_hover_follow(TreadHover *hover, const TreadHoverTuning *tuning, TreadPose pose) {
    TRY(tr_hover_check_state(hover));
    TRY(tread_hover_check_tuning(tuning));
    if (!pose_is_valid(pose)) {
        return bad_value("the hover's pose" MUST_BE_A_POSE);
    }
    const Vec3 feet = feet_of(hover, tuning, pose.position);
    TRY(check_feet(feet));
    const TreadQuat frame = hover->motion.frame;
    if (!vec_is_zero(hover->memory.frame_spin)) {
        hover->motion.frame = hover->motion.previous_frame; /* The step has turned the frame. */
    }
    motion_advance(&hover->motion, (TreadPose){feet, pose.rotation}, frame,
                   hover->memory.tick_ground_distance, 0);
    hover->motion.height = tuning->height + hover->ride_height;
    hover->memory.tick_ground_distance = 0;
    return success();
}

TreadStatus tread_hover_teleported(TreadHover *hover, const TreadHoverTuning *tuning,
                                   TreadPose pose) {
    TRY(tread_hover_follow(hover, tuning, pose));
    hover->drift = vec_all(0);
    hover->memory.slide_height = 0;
    hover->memory.mantle = (TreadMantle){0};
    motion_teleport(&hover->motion, hover->motion.current.position, hover->motion.frame);
    return success();
}

TreadStatus tread_hover_resume(TreadHover *hover) {
    REQUIRE(hover);
    resume_jump(&hover->memory.jump);
    tr_resume_grab(&hover->memory.grab);
    return success();
}
