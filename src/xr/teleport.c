/* The teleport: its arc, its verdict, and the button that takes it. */
#include "base/motion.h"
#include "mover/capsule.h"
#include "moves/button.h"
#include "xr/sight.h"
#include "xr/tick.h"

/* The arc is the flight of a thrown thing. It lasts for as long as the throw's first speed would
 * take to cover this many ranges, which brings even a throw straight up down again. */
#define FLIGHT_PER_RANGE 2.5

typedef struct Aim {
    const TreadXr *rig;
    const TreadXrTuning *tuning;
    MoverContext context; /* a copy of the body, which ends where it would land */
    TreadXrArc *arc;
    double turn; /* rad that the room would turn */
} Aim;

/* Fills in the points, up to the first thing in the way. */
static TreadStatus fly(const Aim *aim, TreadPose hand, TreadHit *hit) {
    const TreadXr *rig = aim->rig;
    const double range = aim->tuning->teleport_range;
    const Vec3 way = vec_scale(axes_of(hand.rotation).z, -1);
    Vec3 *points = aim->arc->points;
    points[0] = pose_to_parent(rig->origin, hand.position);
    for (uint32_t i = 1; i < TREAD_XR_ARC_POINTS && !hit->found; i++) {
        const double flown = FLIGHT_PER_RANGE * range * i / (TREAD_XR_ARC_POINTS - 1);
        const Vec3 drop = vec(0, flown * flown / (2 * range), 0);
        const Vec3 end =
            pose_to_parent(rig->origin, vec_sub(vec_add_scaled(hand.position, way, flown), drop));
        TreadFilter filter = wall_filter(&rig->mover);
        if (vec_dot(vec_sub(end, points[i - 1]), rig_up(rig)) < 0) {
            filter.kinds |= rig->mover.filter.kinds & TREAD_KIND_ONE_WAY;
        }
        TRY(tr_xr_look(aim->context.query, points[i - 1], end, filter, hit));
        points[i] = hit->found ? hit->point : end;
        aim->arc->point_count = i + 1;
    }
    return success();
}

/* The body may be eased a radius from the target, or no stair's tread would have room for it. */
static TreadStatus try_landing(const Aim *aim, const TreadHit *target, bool *has_room) {
    const TreadMover *mover = aim->context.mover;
    const double radius = aim->context.capsule.radius;
    const Vec3 up = rig_up(aim->rig);
    const Vec3 feet =
        vec_add_scaled(target->point, up, radius / vec_dot(target->normal, up) - radius);
    const TreadStatus placed = tr_mover_place(&aim->context, feet);
    if (placed.code != TREAD_OK) {
        return placed.code == TREAD_NO_ROOM ? success() : placed;
    }
    TRY(tr_mover_move(&aim->context, vec_scale(up, -radius)));
    if (!mover->ground.touching ||
        vec_length(vec_sub(mover->position, feet)) > radius + FLOOR_SKIN) {
        return success();
    }
    /* Easing it must not have taken it to the other side of anything. */
    const Vec3 from = vec_add_scaled(target->point, target->normal, SIGHT_RADIUS + PROBE_CLEARANCE);
    const Vec3 base = vec_add_scaled(mover->position, up, radius);
    TreadHit between;
    TRY(tr_xr_look(aim->context.query, from, base, wall_filter(mover), &between));
    *has_room = !between.found;
    return success();
}

static double yaw_of(Vec3 heading) { return tr_atan2(-heading.x, -heading.z); }

static void choose_facing(Aim *aim, TreadPose hand) {
    const TreadXr *rig = aim->rig;
    const Vec3 gaze = heading_of(rig->head.rotation);
    if (rig->memory.controls.has_landing) {
        aim->turn =
            yaw_of(heading_of(hand.rotation)) + rig->memory.controls.landing_turn - yaw_of(gaze);
    }
    aim->arc->facing = tread_rotate(facing_of(rig->mover.frame, rig->yaw + aim->turn), gaze);
}

static TreadStatus judge(Aim *aim, const TreadXrCommand *command) {
    TreadXrArc *arc = aim->arc;
    const TreadPose *hand = usable_pose(aim->tuning, command, (int)aim->tuning->teleport_by);
    *arc = (TreadXrArc){.verdict = TREAD_XR_NO_AIM};
    if (hand == NULL || aim->rig->halts != 0 || aim->tuning->teleport_range == 0) {
        return success();
    }
    bool is_cut_off = false;
    TRY(tr_xr_is_cut_off(&aim->context, from_feet(aim->rig, hand->position), &is_cut_off));
    if (is_cut_off) {
        arc->verdict = TREAD_XR_HAND_IN_WALL;
        return success();
    }
    TreadHit target = {0};
    TRY(fly(aim, *hand, &target));
    if (vec_dot(target.normal, rig_up(aim->rig)) < walkable_y_of(&aim->context.capsule)) {
        arc->verdict = target.found ? TREAD_XR_TOO_STEEP : TREAD_XR_NO_GROUND;
        return success();
    }
    bool has_room = false;
    TRY(try_landing(aim, &target, &has_room));
    arc->verdict = has_room ? TREAD_XR_CAN_LAND : TREAD_XR_NO_ROOM;
    if (has_room) {
        arc->feet = aim->context.mover->position;
        choose_facing(aim, *hand);
    }
    return success();
}

/* Other characters are left out, since they part from the body softly once it is there. */
static TreadMover lone_copy(const TreadMover *mover) {
    TreadMover copy = *mover;
    copy.id = TREAD_NO_BODY;
    copy.velocity = vec_all(0);
    return copy;
}

TreadStatus tread_xr_aim(const TreadXr *rig, const TreadXrTuning *tuning,
                         const TreadXrCommand *command, TreadQuery *query, TreadXrArc *arc) {
    REQUIRE(arc);
    TRY(tr_xr_check(rig, tuning, query));
    TRY(tr_xr_check_command(command));
    TreadMover body = lone_copy(&rig->mover);
    TreadXrArc made;
    Aim aim = {rig, tuning, {&body, rig_capsule(tuning, rig->motion.height), query, 1}, &made, 0};
    TRY(judge(&aim, command));
    *arc = made;
    return success();
}

static TreadStatus leave(XrTick *tick) {
    TreadXr *rig = tick->rig;
    TreadMover body = lone_copy(&rig->mover);
    TreadXrArc arc;
    Aim aim = {rig, tick->tuning, {&body, tick->context.capsule, tick->context.query, 1}, &arc, 0};
    TRY(judge(&aim, tick->command));
    if (arc.verdict == TREAD_XR_CAN_LAND) {
        body.id = rig->mover.id;
        rig->mover = body;
        rig->yaw = tr_wrap_angle(rig->yaw + aim.turn);
        tr_xr_centre_room(rig);
        rig->events |= TREAD_EVENT_TELEPORT;
        tick->start = body.position;
        tick->walked = tick->step_rise = 0;
    }
    return success();
}

TreadStatus tr_xr_watch_teleport(XrTick *tick) {
    TreadXr *rig = tick->rig;
    TreadXrControls *controls = &rig->memory.controls;
    const TreadXrCommand *command = tick->command;
    const bool is_pressed =
        take_press(&controls->teleport, rig->memory.jump.button_seen, command->teleport);
    /* A halt ends an aim, or the button that it lets go of would teleport. */
    const bool aims =
        (is_pressed || rig->is_aiming) && rig->halts == 0 && tick->tuning->teleport_range > 0;
    rig->is_aiming = aims && command->teleport.held;
    /* The choice is kept, since a stick springs back as the button is let go. */
    if (rig->is_aiming && reaches(move_stick_length(command), tick->tuning->snap_press)) {
        controls->has_landing = true;
        controls->landing_turn = tr_atan2(-command->right, command->forward);
    }
    TRY(aims && !rig->is_aiming ? leave(tick) : success());
    controls->has_landing &= rig->is_aiming;
    return success();
}
