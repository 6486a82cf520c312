/* Traces the teleport's arc, and moves the rig to its end. */
#include "xr/teleport.h"
#include "base/motion.h"
#include "moves/button.h"
#include "xr/check.h"
#include "xr/gravity.h"
#include "xr/landing.h"
#include "xr/open_stairs.h"
#include "xr/origin.h"
#include "xr/probes.h"

/* The arc is a projectile's path. It lasts for as long as the launch speed would take to cover this
 * many teleport ranges, which brings even a vertical launch down again. */
#define FLIGHT_PER_RANGE 2.5

/* One search for a teleport's target. */
typedef struct TeleportSearch {
    const TreadXr *rig;
    const TreadXrTuning *tuning;
    MoverContext context; /* The context of a trial mover, which ends at the landing position. */
    TreadXrArc *arc;
    double turn; /* The angle by which the teleport would turn the room, in rad. */
} TeleportSearch;

/* Fills in the arc's points, up to the first hit. One-way platforms stop the arc only as it
 * falls. */
static TreadStatus trace_arc(const TeleportSearch *search, TreadPose hand, TreadHit *hit) {
    const TreadXr *rig = search->rig;
    const double range = search->tuning->teleport_range;
    const Vec3 direction = vec_scale(axes_of(hand.rotation).z, -1);
    Vec3 *points = search->arc->points;
    points[0] = pose_to_parent(rig->origin, hand.position);
    for (uint32_t i = 1; i < TREAD_XR_ARC_POINTS && !hit->found; i++) {
        const double distance = FLIGHT_PER_RANGE * range * i / (TREAD_XR_ARC_POINTS - 1);
        const Vec3 drop = vec(0, distance * distance / (2 * range), 0);
        const Vec3 end = pose_to_parent(
            rig->origin, vec_sub(vec_add_scaled(hand.position, direction, distance), drop));
        TreadFilter filter = wall_filter(&rig->mover);
        if (vec_dot(vec_sub(end, points[i - 1]), rig_up(rig)) < 0) {
            filter.kinds |= rig->mover.filter.kinds & TREAD_KIND_ONE_WAY;
        }
        TRY(tr_xr_cast_line(search->context.query, points[i - 1], end, filter, hit));
        TRY(tr_xr_stop_at_open_riser(&search->context, points[i - 1], hit->found ? hit->point : end,
                                     hit));
        points[i] = hit->found ? hit->point : end;
        search->arc->point_count = i + 1;
    }
    return success();
}

static double yaw_of(Vec3 heading) { return tr_atan2(-heading.x, -heading.z); }

/* The player lands facing as before, unless the move stick has chosen a direction relative to the
 * arc. */
static void choose_facing(TeleportSearch *search, TreadPose hand) {
    const TreadXr *rig = search->rig;
    const Vec3 head_heading = heading_of(rig->head.rotation);
    if (rig->memory.controls.has_landing_yaw) {
        search->turn = yaw_of(heading_of(hand.rotation)) + rig->memory.controls.landing_yaw -
                       yaw_of(head_heading);
    }
    search->arc->facing =
        tread_rotate(facing_of(rig->mover.frame, rig->yaw + search->turn), head_heading);
}

/* Fills in the whole arc, with its verdict. */
static TreadStatus find_target(TeleportSearch *search, const TreadXrCommand *command) {
    TreadXrArc *arc = search->arc;
    const TreadPose *hand = usable_pose(search->tuning, command, (int)search->tuning->teleport_by);
    *arc = (TreadXrArc){.verdict = TREAD_XR_NO_AIM};
    if (hand == NULL || search->rig->halts != 0 || search->tuning->teleport_range == 0) {
        return success();
    }
    bool is_behind_wall = false;
    TRY(tr_xr_is_behind_wall(&search->context, room_to_local(search->rig, hand->position),
                             &is_behind_wall));
    if (is_behind_wall) {
        arc->verdict = TREAD_XR_HAND_IN_WALL;
        return success();
    }
    TreadHit target = {0};
    TRY(trace_arc(search, *hand, &target));
    TRY(tr_xr_land(&search->context, target, vec_sub(arc->points[0], target.point), &arc->verdict));
    if (arc->verdict == TREAD_XR_CAN_LAND) {
        arc->feet = search->context.mover->position;
        choose_facing(search, *hand);
    }
    return success();
}

/* Returns a copy of the mover that is at rest, and that ignores other
 * characters. Characters separate softly after the teleport. */
static TreadMover trial_mover(const TreadMover *mover) {
    TreadMover copy = *mover;
    copy.filter.kinds &= ~(uint32_t)TREAD_KIND_CHARACTER;
    copy.velocity = vec_all(0);
    return copy;
}

TreadStatus tread_xr_aim(const TreadXr *rig, const TreadXrTuning *tuning,
                         const TreadXrCommand *command, TreadQuery *query, TreadXrArc *arc) {
    REQUIRE(arc);
    TRY(tr_xr_check(rig, tuning, query));
    TRY(tr_xr_check_command(command));
    TreadMover mover = trial_mover(&rig->mover);
    TreadXrArc made;
    TeleportSearch search = {
        rig, tuning, {&mover, rig_capsule(tuning, rig->motion.height), query, 1}, &made, 0};
    TRY(find_target(&search, command));
    *arc = made;
    return success();
}

static TreadStatus teleport(XrTick *tick) {
    TreadXr *rig = tick->rig;
    TreadMover mover = trial_mover(&rig->mover);
    TreadXrArc arc;
    TeleportSearch search = {
        rig, tick->tuning, {&mover, tick->context.capsule, tick->context.query, 1}, &arc, 0};
    TRY(find_target(&search, tick->command));
    if (arc.verdict == TREAD_XR_CAN_LAND) {
        mover.filter = rig->mover.filter;
        /* Volumes are swept from here, and those that ride along have moved in this tick too. */
        tick->start = vec_sub(mover.position, rig->mover.ride.shift);
        rig->mover = mover;
        rig->events |= is_holding(rig) ? TREAD_EVENT_DROP : 0U;
        tick->last_hold.is_held = false;
        end_moves(rig);
        TRY(tr_xr_stand_up(tick));
        rig->yaw = tr_wrap_angle(rig->yaw + search.turn);
        tr_xr_centre_room(rig);
        rig->events |= TREAD_EVENT_TELEPORT;
        tick->walked = tick->step_rise = 0;
    }
    return success();
}

TreadStatus tr_xr_update_teleport(XrTick *tick) {
    TreadXr *rig = tick->rig;
    TreadXrControls *controls = &rig->memory.controls;
    const TreadXrCommand *command = tick->command;
    const bool is_pressed =
        take_press(&controls->teleport, rig->memory.jump.button_seen, command->teleport);
    /* A halt cancels the aim. Otherwise the button's release on a loss of focus would teleport. */
    const bool aims =
        (is_pressed || rig->is_aiming) && rig->halts == 0 && tick->tuning->teleport_range > 0;
    rig->is_aiming = aims && command->teleport.held;
    /* The chosen direction is remembered, since the stick springs back as the button is
     * released. */
    if (rig->is_aiming && stick_reaches(move_stick_length(command), tick->tuning->snap_press)) {
        controls->has_landing_yaw = true;
        controls->landing_yaw = tr_atan2(-command->right, command->forward);
    }
    TRY(aims && !rig->is_aiming ? teleport(tick) : success());
    controls->has_landing_yaw &= rig->is_aiming;
    return success();
}
