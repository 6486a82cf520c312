#include "play/modes/xr_hands.h"
#include "play/session/cues.h"

/* The speeds of a free hand and of a pull, in m/s. */
#define REACHING_SPEED 4.0
#define PULLING_SPEED 1.3

/* A hand reaches this far to its own side of the gaze, and stops this far before a surface, in m.
 */
#define SPREAD 0.16
#define PALM_GAP 0.05

/* Returns where a hand reaches to, in the room. */
static TreadVec3 reach_of(const Session *session, int hand) {
    const TreadXr *rig = &session->game.rig;
    const TreadPose head = session->room.current.command.parts[TREAD_XR_HEAD].pose;
    const TreadVec3 arm = tread_rotate(
        head.rotation, tread_vec3(hand == 0 ? -SPREAD : SPREAD, 0, SPREAD / 2 - ARM_LENGTH));
    const TreadConvex palm = tread_sphere(PALM_GAP);
    TreadHit hit = {.fraction = 1};
    tread_cast_convex(session->view_query, &palm, tread_pose_mul(rig->origin, head),
                      tread_rotate(rig->origin.rotation, arm), rig->mover.filter, &hit);
    return tread_add(head.position, tread_scale(arm, hit.fraction));
}

/* Moves a point toward a target by at most `distance`, and returns whether it has arrived. */
static bool move_toward(TreadVec3 *point, TreadVec3 target, double distance) {
    const TreadVec3 offset = tread_sub(target, *point);
    const bool arrives = tread_length(offset) <= distance;
    *point =
        arrives ? target : tread_add(*point, tread_scale(offset, distance / tread_length(offset)));
    return arrives;
}

/* The stick moves the body up, down and aside, so the hand goes the other way, as far as the arm
 * allows. */
static void pull(Session *session, TreadVec3 *position) {
    const Headset *headset = &session->room.current;
    const TreadVec3 eyes = headset->command.parts[TREAD_XR_HEAD].pose.position;
    const TreadStick stick =
        tread_input_stick(&session->controls.input, "left", "right", "back", "forward");
    const TreadVec3 direction = tread_rotate(tread_look_rotation((TreadLook){headset->gaze.yaw, 0}),
                                             tread_vec3(-stick.right, -stick.forward, 0));
    const TreadVec3 to =
        tread_add(*position, tread_scale(direction, PULLING_SPEED * session->clock.frame_seconds));
    if (tread_length(tread_sub(to, eyes)) <=
        fmax(ARM_LENGTH, tread_length(tread_sub(*position, eyes)))) {
        *position = to;
    }
}

/* Returns whether the hand is at rest. */
static bool move_hand(Session *session, int hand) {
    Headset *headset = &session->room.current;
    TreadButton *grip = &headset->command.grips[hand];
    TreadVec3 *position = hand_position(headset, hand);
    const double distance = REACHING_SPEED * session->clock.frame_seconds;
    if (!tread_input_action(&session->controls.input, grip_action(hand))->button.held) {
        tread_button_set(grip, false);
        return !headset->is_placed[hand] ||
               move_toward(position, resting_hand(headset, hand), distance);
    }
    headset->is_placed[hand] = true;
    if (session->game.rig.holds[hand].is_held && grip->held) {
        pull(session, position);
    } else if (move_toward(position, reach_of(session, hand), distance)) {
        tread_button_set(grip, true);
    }
    return false;
}

void move_hands(Session *session) {
    Headset *headset = &session->room.current;
    const bool is_left_at_rest = move_hand(session, 0);
    if (move_hand(session, 1) && is_left_at_rest) {
        headset->is_placed[0] = headset->is_placed[1] = false;
    }
}

void cue_hands(Game *game, const Headset *before, const Headset *now) {
    const bool rests = (before->is_placed[0] && !now->is_placed[0]) ||
                       (before->is_placed[1] && !now->is_placed[1]);
    cue_number(game, TREAD_CUE_REST_HANDS, 0, rests);
    for (int hand = 0; hand < 2; hand++) {
        const TreadVec3 is = now->command.parts[TREAD_XR_LEFT_HAND + hand].pose.position;
        if (now->is_placed[hand]) {
            /* No value equals NAN, so a hand that the game has at rest gets every coordinate. */
            const TreadVec3 was = game->headset.is_placed[hand]
                                      ? *hand_position(&game->headset, hand)
                                      : tread_vec3(NAN, NAN, NAN);
            cue_number(game, hand_cue(hand), was.x, is.x);
            cue_number(game, hand_cue(hand) + 1, was.y, is.y);
            cue_number(game, hand_cue(hand) + 2, was.z, is.z);
        }
        cue_button(game, hand == 0 ? TREAD_CUE_LEFT_GRIP : TREAD_CUE_RIGHT_GRIP,
                   before->command.grips[hand], now->command.grips[hand]);
    }
}
