#include "play/cues.h"
#include "report.h"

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
    cue_number(game, TREAD_CUE_YAW, before->yaw / TREAD_DEGREES, now->yaw / TREAD_DEGREES);
    cue_number(game, TREAD_CUE_PITCH, before->pitch / TREAD_DEGREES, now->pitch / TREAD_DEGREES);
    cue_button(game, TREAD_CUE_JUMP, before->jump, now->jump);
    cue_button(game, TREAD_CUE_SPRINT, before->sprint, now->sprint);
    cue_button(game, TREAD_CUE_CROUCH, before->crouch, now->crouch);
    cue_button(game, TREAD_CUE_DASH, before->dash, now->dash);
}

bool cue_shift(Game *game, TreadVec3 shift) {
    TreadError error;
    return game_apply(game, &(TreadCue){.kind = TREAD_CUE_SHIFT, .vector = shift}, &error) ||
           COMPLAIN("cannot move the player: %s", error.message);
}

typedef struct Assignment {
    char text[96];
} Assignment;

static Assignment assignment_of(const TreadWalkerTuning *tuning, const TreadField *field) {
    Assignment assignment;
    double value = 0;
    memcpy(&value, (const char *)tuning + field->offset, sizeof value);
    snprintf(assignment.text, sizeof assignment.text, "walker.%s=%s", field->name,
             tread_format_number(value).text);
    return assignment;
}

bool cue_tunings(Game *game, const TreadTunings *tunings) {
    TreadWalker trial = game->walker;
    const TreadStatus status = tread_walker_step(&trial, &tunings->walker, &game->command,
                                                 game->query, 1 / game->settings.hz);
    if (status.code != TREAD_OK) {
        return COMPLAIN("the new tuning cannot be used here: %s", status.message);
    }
    size_t count = 0;
    const TreadField *fields = tread_walker_fields(&count);
    for (const TreadField *field = fields; field < fields + count; field++) {
        const Assignment wanted = assignment_of(&tunings->walker, field);
        TreadError never;
        if (strcmp(wanted.text, assignment_of(&game->settings.tunings.walker, field).text) != 0) {
            game_apply(game, &(TreadCue){.kind = TREAD_CUE_SET, .assignment = wanted.text}, &never);
        }
    }
    game->settings.tunings.camera = tunings->camera; /* no trace depends on it */
    return true;
}

void record_start(const Game *game) {
    const Settings *settings = &game->settings;
    FILE *file = game->recording;
    fputs("# To replay, on the same level: tread play LEVEL --replay FILE, or tread sim LEVEL "
          "--script FILE\n",
          file);
    fprintf(file, "version 1\nbody walker\nhz %s\n", tread_format_number(settings->hz).text);
    fprintf(file, "scale %s\nup %s\n", tread_format_number(settings->level_options.scale).text,
            settings->level_options.z_is_up ? "z" : "y");
    fprintf(file, "spawn %s,%s,%s\nyaw %s\n", tread_format_number(settings->spawn.x).text,
            tread_format_number(settings->spawn.y).text,
            tread_format_number(settings->spawn.z).text,
            tread_format_number(settings->yaw_degrees).text);
    size_t count = 0;
    const TreadField *fields = tread_walker_fields(&count);
    for (const TreadField *field = fields; field < fields + count; field++) {
        fprintf(file, "set %s\n", assignment_of(&settings->tunings.walker, field).text);
    }
}

void record_end(const Game *game) {
    fprintf(game->recording, "%s end\n",
            tread_format_number((double)game->tick / game->settings.hz).text);
}
