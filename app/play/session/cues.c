#include "play/session/cues.h"
#include "cli/messages.h"
#include "game/recording.h"
#include "game/walker_command.h"

#include <string.h>
#include <tread/vector.h>

static void cue_input(Game *game, TreadCueKind kind, double value) {
    TreadError unused;
    game_apply(game, &(TreadCue){.kind = kind, .value = value}, &unused);
}

void cue_number(Game *game, TreadCueKind kind, double before, double now) {
    if (now != before) {
        cue_input(game, kind, now);
    }
}

static void cue_angle(Game *game, TreadCueKind kind, double before, double now) {
    cue_number(game, kind, before / TREAD_DEGREES, now / TREAD_DEGREES);
}

void cue_button(Game *game, TreadCueKind kind, TreadButton before, TreadButton now) {
    if (now.presses != before.presses) {
        cue_number(game, kind, before.held, 0);
        cue_input(game, kind, 1);
        before.held = true;
    }
    cue_number(game, kind, before.held, now.held);
}

/* Finds the script input of this name. The API gives no count of cue kinds, so the search runs well
 * past the last. */
static bool find_input(const char *name, TreadCueKind *kind) {
    for (int value = 0; value < INT16_MAX; value++) {
        *kind = (TreadCueKind)value;
        const char *input = tread_cue_input(&(TreadCue){.kind = *kind});
        if (input != NULL && strcmp(input, name) == 0) {
            return true;
        }
    }
    return FAIL("the button '%s' has no script input, so it is ignored", name);
}

static void cue_walker_buttons(Game *game, TreadWalkerCommand before, TreadWalkerCommand now) {
    size_t count = 0;
    const TreadButtonField *fields = tread_walker_buttons(&count);
    for (const TreadButtonField *field = fields; field < fields + count; field++) {
        const TreadButton was = *walker_button(&before, field);
        const TreadButton is = *walker_button(&now, field);
        TreadCueKind kind;
        if ((is.held != was.held || is.presses != was.presses) &&
            find_input(field->action, &kind)) {
            cue_button(game, kind, was, is);
        }
    }
}

void cue_walker_command(Game *game, const TreadWalkerCommand *before,
                        const TreadWalkerCommand *now) {
    cue_number(game, TREAD_CUE_FORWARD, before->forward, now->forward);
    cue_number(game, TREAD_CUE_RIGHT, before->right, now->right);
    cue_angle(game, TREAD_CUE_YAW, before->yaw, now->yaw);
    cue_angle(game, TREAD_CUE_PITCH, before->pitch, now->pitch);
    cue_walker_buttons(game, *before, *now);
}

void cue_car_command(Game *game, const TreadCarCommand *before, const TreadCarCommand *now) {
    cue_number(game, TREAD_CUE_THROTTLE, before->throttle, now->throttle);
    cue_number(game, TREAD_CUE_BRAKE, before->brake, now->brake);
    cue_number(game, TREAD_CUE_STEER, before->steer, now->steer);
    cue_button(game, TREAD_CUE_HANDBRAKE, before->handbrake, now->handbrake);
}

static void cue_head(Game *game, const TreadXrPose *before, const TreadXrPose *now) {
    cue_number(game, TREAD_CUE_HEAD_X, before->pose.position.x, now->pose.position.x);
    cue_number(game, TREAD_CUE_HEAD_Y, before->pose.position.y, now->pose.position.y);
    cue_number(game, TREAD_CUE_HEAD_Z, before->pose.position.z, now->pose.position.z);
    cue_number(game, TREAD_CUE_TRACKED, before->tracking == TREAD_XR_TRACKED,
               now->tracking == TREAD_XR_TRACKED);
}

void cue_headset(Game *game, const Headset *before, const Headset *now) {
    const TreadXrCommand *was = &before->command;
    const TreadXrCommand *is = &now->command;
    cue_number(game, TREAD_CUE_FORWARD, was->forward, is->forward);
    cue_number(game, TREAD_CUE_RIGHT, was->right, is->right);
    cue_number(game, TREAD_CUE_TURN, was->turn, is->turn);
    cue_head(game, &was->parts[TREAD_XR_HEAD], &is->parts[TREAD_XR_HEAD]);
    cue_angle(game, TREAD_CUE_HEAD_YAW, before->gaze.yaw, now->gaze.yaw);
    cue_angle(game, TREAD_CUE_HEAD_PITCH, before->gaze.pitch, now->gaze.pitch);
    cue_button(game, TREAD_CUE_JUMP, was->jump, is->jump);
    cue_button(game, TREAD_CUE_TELEPORT, was->teleport, is->teleport);
    cue_button(game, TREAD_CUE_RECENTRE, was->recentre, is->recentre);
    cue_button(game, TREAD_CUE_CALIBRATE, was->calibrate, is->calibrate);
}

bool cue_respawn(Game *game) {
    TreadError error;
    return game_apply(game, &(TreadCue){.kind = TREAD_CUE_RESPAWN}, &error) ||
           FAIL("cannot respawn: %s", error.message);
}

bool cue_shift(Game *game, TreadVec3 displacement) {
    TreadError error;
    return game_apply(game, &(TreadCue){.kind = TREAD_CUE_SHIFT, .vector = displacement}, &error) ||
           FAIL("cannot move the player: %s", error.message);
}

static bool cue_changes(Game *game, const TreadTunings *tunings) {
    size_t count = 0;
    const TreadField *fields = controller_info(game->settings.controller)->fields(&count);
    for (const TreadField *field = fields; field < fields + count; field++) {
        const Assignment wanted = assignment_of(game, tunings, field);
        TreadError error;
        if (strcmp(wanted.text, assignment_of(game, &game->settings.tunings, field).text) != 0 &&
            !game_apply(game, &(TreadCue){.kind = TREAD_CUE_SET, .assignment = wanted.text},
                        &error)) {
            return FAIL("%s", error.message);
        }
    }
    return true;
}

static bool has_room_for(const Game *game, const TreadWalkerTuning *tuning) {
    TreadWalker copy = game->walker;
    const TreadStatus status =
        tread_walker_step(&copy, tuning, &game->command, game->query, 1 / game->settings.hz);
    if (status.code != TREAD_OK || (copy.mover.is_crushed && !game->walker.mover.is_crushed)) {
        return FAIL("the new tuning cannot be used here: %s",
                    status.code != TREAD_OK ? status.message : "the capsule does not fit");
    }
    return true;
}

bool cue_tunings(Game *game, const TreadTunings *tunings) {
    if ((game->settings.controller == CONTROLLER_WALKER && !has_room_for(game, &tunings->walker)) ||
        !cue_changes(game, tunings)) {
        return false;
    }
    /* The camera's tuning needs no cue, because no trace depends on it. */
    game->settings.tunings.camera = tunings->camera;
    return true;
}

void cue_facing(Game *game, double facing) {
    TreadTunings tunings = game->settings.tunings;
    tunings.hover.facing = facing;
    if (facing != game->settings.tunings.hover.facing) {
        cue_changes(game, &tunings);
    }
}
