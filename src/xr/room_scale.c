#include "xr/room_scale.h"
#include "moves/button.h"
#include "moves/crouch.h"
#include "moves/jump.h"
#include "xr/lean.h"
#include "xr/origin.h"
#include "xr/probes.h"

/* Sets the rig's `lift` so that the eyes are at the tuning's eye height, on a press or for seated
 * play. Returns whether the lift has changed. A press without good tracking is dropped, since the
 * next pose may be of a headset that is being picked up. */
static bool calibrate(XrTick *tick, bool is_recentring) {
    TreadXr *rig = tick->rig;
    TreadXrControls *controls = &rig->memory.controls;
    const TreadXrCommand *command = tick->command;
    const bool is_seated = tick->tuning->seated != 0;
    const bool is_pressed =
        take_press(&controls->calibrate, rig->memory.jump.button_seen, command->calibrate);
    const double lift = rig->lift;
    if (controls->is_seated && (!is_seated || is_recentring)) {
        controls->is_seated = false;
        rig->lift = is_seated ? lift : 0;
    }
    if ((is_pressed || (is_seated && !controls->is_seated)) && command->has_focus &&
        command->parts[TREAD_XR_HEAD].tracking == TREAD_XR_TRACKED) {
        rig->lift = tick->tuning->eye_height - rig->head.position.y;
        controls->is_seated = is_seated;
    }
    return rig->lift != lift;
}

void tr_xr_read_head(XrTick *tick) {
    TreadXr *rig = tick->rig;
    TreadXrControls *controls = &rig->memory.controls;
    const TreadPose *head = usable_pose(tick->tuning, tick->command, TREAD_XR_HEAD);
    controls->awaits_recentre |=
        take_press(&controls->recentre, rig->memory.jump.button_seen, tick->command->recentre);
    const bool is_recentring = controls->awaits_recentre && head != NULL;
    if (head != NULL) {
        rig->head = *head;
        controls->awaits_recentre = false;
    }
    const bool has_lift_changed = calibrate(tick, is_recentring);
    const double floor_error = rig->lift - room_to_local(rig, vec_all(0)).y;
    if (is_recentring) {
        tr_xr_centre_room(rig);
    } else if (fabs(floor_error) > MIN_ROOM_OFFSET) {
        rig->origin.position = vec_add_scaled(rig->origin.position, tick->axes.y, floor_error);
        rig->motion.teleports += has_lift_changed;
    }
}

/* Returns the horizontal vector from the capsule's axis to the head. */
static Vec3 lean_of(const TreadXr *rig) {
    return horizontal(room_to_local(rig, rig->head.position));
}

/* A drop holds the capsule back until the head is past the lean limit. The player has then walked
 * off the edge. */
static TreadStatus move_unless_leaning(const XrTick *tick, Vec3 offset) {
    TreadXr *rig = tick->rig;
    if (rig->mover.ground.touching && !rig->mover.is_crushed) {
        const TreadMover before = rig->mover;
        bool is_held = false;
        TRY(tr_xr_move_on_ground(&tick->context, offset, &is_held));
        const double lean = min_d(vec_length(offset), vec_length(lean_of(rig)));
        if (!is_held || lean <= tick->tuning->lean_limit) {
            return success();
        }
        rig->mover = before;
    }
    return tr_mover_move(&tick->context, axes_to_parent(&tick->axes, offset));
}

/* Returns whether a capsule that the room-scale move has put on the ground was falling onto it. A
 * jump is not ended by a slope that it brushes, or by an elevator's floor that the ride has brought
 * up ahead of the tick's own rise. */
static bool has_come_down(const XrTick *tick, const TreadMover *in_air) {
    const double floor_speed = vec_dot(tick->rig->mover.ride.drift, tick->axes.y);
    return in_air->memory.pushed_rise == 0 &&
           vec_dot(in_air->velocity, tick->axes.y) < min_d(floor_speed, 0) + MIN_RISE_SPEED;
}

/* Moves the capsule toward the point under the head. The room stays where it is, except that its
 * floor follows the feet over steps and slopes. A move that gains nothing is undone, or the capsule
 * would jitter against its obstacle. */
static TreadStatus move_under_head(XrTick *tick) {
    TreadXr *rig = tick->rig;
    const Vec3 offset = lean_of(rig);
    /* The lean rule holds on a ladder and in a mantle too, or a sway would take the capsule off. */
    if (vec_length(offset) <= (is_attached(rig) ? tick->tuning->lean_limit : MIN_ROOM_OFFSET)) {
        return success();
    }
    const TreadMover before = rig->mover;
    TRY(move_unless_leaning(tick, offset));
    const Vec3 moved = axes_to_local(&tick->axes, vec_sub(rig->mover.position, before.position));
    if (vec_length(vec_sub(offset, horizontal(moved))) > vec_length(offset) - MIN_ROOM_OFFSET) {
        tick->obstacle = rig->mover.obstacle;
        rig->mover = before;
        return success();
    }
    record_move(tick, moved);
    move_origin_smoothly(rig, vec_scale(tick->axes.y, moved.y));
    /* The velocity is restored, or brushing a slope would end a jump. */
    rig->mover.velocity = before.velocity;
    if (rig->mover.ground.touching && !before.ground.touching && !has_come_down(tick, &before)) {
        const Vec3 position = rig->mover.position;
        rig->mover = before;
        rig->mover.position = position;
    }
    return success();
}

TreadStatus tr_xr_follow_head(XrTick *tick) {
    TreadXr *rig = tick->rig;
    const double height = wanted_height(rig, tick->tuning);
    /* The capsule must shrink before it goes under a beam, and can grow only once it is out
     * again. */
    TRY(tr_change_height(&tick->context, height));
    TRY(move_under_head(tick));
    TRY(tr_change_height(&tick->context, height));

    const Vec3 eyes = room_to_local(rig, rig->head.position);
    bool is_blocked = horizontal_length(eyes) > tick->tuning->lean_limit;
    if (!is_blocked) {
        TRY(tr_xr_is_behind_wall(&tick->context, eyes, &is_blocked));
    }
    rig->halts |= is_blocked ? TREAD_XR_BLOCKED : 0U;
    return success();
}
