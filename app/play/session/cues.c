#include "play/session/cues.h"
#include "cli/messages.h"
#include "game/controller.h"

#include <string.h>
#include <tread/vector.h>

static void cue_input(Game *game, TreadCueKind kind, double value) {
    TreadError never;
    game_apply(game, &(TreadCue){.kind = kind, .value = value}, &never);
}

static void cue_number(Game *game, TreadCueKind kind, double before, double now) {
    if (now != before) {
        cue_input(game, kind, now);
    }
}

static void cue_angle(Game *game, TreadCueKind kind, double before, double now) {
    cue_number(game, kind, before / TREAD_DEGREES, now / TREAD_DEGREES);
}

/* A tap between two ticks becomes a press and a release at one time. */
static void cue_button(Game *game, TreadCueKind kind, TreadButton before, TreadButton now) {
    if (now.presses != before.presses) {
        cue_number(game, kind, before.held, 0);
        cue_input(game, kind, 1);
        before.held = true;
    }
    cue_number(game, kind, before.held, now.held);
}

void cue_command(Game *game, const TreadWalkerCommand *before, const TreadWalkerCommand *now) {
    cue_number(game, TREAD_CUE_FORWARD, before->forward, now->forward);
    cue_number(game, TREAD_CUE_RIGHT, before->right, now->right);
    cue_angle(game, TREAD_CUE_YAW, before->yaw, now->yaw);
    cue_angle(game, TREAD_CUE_PITCH, before->pitch, now->pitch);
    cue_button(game, TREAD_CUE_JUMP, before->jump, now->jump);
    cue_button(game, TREAD_CUE_SPRINT, before->sprint, now->sprint);
    cue_button(game, TREAD_CUE_CROUCH, before->crouch, now->crouch);
    cue_button(game, TREAD_CUE_DASH, before->dash, now->dash);
    cue_button(game, TREAD_CUE_GRAB, before->grab, now->grab);
    cue_button(game, TREAD_CUE_THROW, before->throw_load, now->throw_load);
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
           COMPLAIN("cannot respawn: %s", error.message);
}

bool cue_shift(Game *game, TreadVec3 shift) {
    TreadError error;
    return game_apply(game, &(TreadCue){.kind = TREAD_CUE_SHIFT, .vector = shift}, &error) ||
           COMPLAIN("cannot move the player: %s", error.message);
}

typedef struct Assignment {
    char text[96];
} Assignment;

static Assignment assignment_of(const Game *game, const TreadTunings *tunings,
                                const TreadField *field) {
    const char *section = (const char *)tunings + rules_of(game)->tuning_offset;
    Assignment assignment;
    double value = 0;
    memcpy(&value, section + field->offset, sizeof value);
    snprintf(assignment.text, sizeof assignment.text, "%s.%s=%s", rules_of(game)->name, field->name,
             tread_format_number(value).text);
    return assignment;
}

static bool cue_changes(Game *game, const TreadTunings *tunings) {
    size_t count = 0;
    const TreadField *fields = rules_of(game)->fields(&count);
    for (const TreadField *field = fields; field < fields + count; field++) {
        const Assignment wanted = assignment_of(game, tunings, field);
        TreadError error;
        if (strcmp(wanted.text, assignment_of(game, &game->settings.tunings, field).text) != 0 &&
            !game_apply(game, &(TreadCue){.kind = TREAD_CUE_SET, .assignment = wanted.text},
                        &error)) {
            return COMPLAIN("%s", error.message);
        }
    }
    return true;
}

static bool has_room_for(const Game *game, const TreadWalkerTuning *tuning) {
    TreadWalker trial = game->walker;
    const TreadStatus status =
        tread_walker_step(&trial, tuning, &game->command, game->query, 1 / game->settings.hz);
    if (status.code != TREAD_OK || (trial.mover.is_crushed && !game->walker.mover.is_crushed)) {
        return COMPLAIN("the new tuning cannot be used here: %s",
                        status.code != TREAD_OK ? status.message : "the capsule does not fit");
    }
    return true;
}

bool cue_tunings(Game *game, const TreadTunings *tunings) {
    if ((game->settings.body == BODY_WALKER && !has_room_for(game, &tunings->walker)) ||
        !cue_changes(game, tunings)) {
        return false;
    }
    game->settings.tunings.camera = tunings->camera; /* no trace depends on it */
    return true;
}

void cue_facing(Game *game, double facing) {
    TreadTunings tunings = game->settings.tunings;
    tunings.hover.facing = facing;
    if (facing != game->settings.tunings.hover.facing) {
        cue_changes(game, &tunings);
    }
}

void record_start(const Game *game) {
    const Settings *settings = &game->settings;
    FILE *file = game->recording;
    fputs("# To replay, on the same level: tread play LEVEL --replay FILE, or tread sim LEVEL "
          "--script FILE\n",
          file);
    fprintf(file, "version 1\nbody %s\nphysics %s\nhz %s\n", rules_of(game)->name,
            settings->physics, tread_format_number(settings->hz).text);
    fprintf(file, "scale %s\nup %s\n", tread_format_number(settings->level_options.scale).text,
            settings->level_options.z_is_up ? "z" : "y");
    fprintf(file, "spawn %s,%s,%s\nyaw %s\n", tread_format_number(settings->spawn.x).text,
            tread_format_number(settings->spawn.y).text,
            tread_format_number(settings->spawn.z).text,
            tread_format_number(settings->yaw_degrees).text);
    if (is_car(game)) {
        fprintf(file, "opponents %d\n", settings->opponents);
    }
    size_t count = 0;
    const TreadField *fields = rules_of(game)->fields(&count);
    for (const TreadField *field = fields; field < fields + count; field++) {
        fprintf(file, "set %s\n", assignment_of(game, &settings->tunings, field).text);
    }
}

void record_end(const Game *game) {
    fprintf(game->recording, "%s end\n",
            tread_format_number((double)game->tick / game->settings.hz).text);
}
