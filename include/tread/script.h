/* Scripts: settings, then inputs against time. In the optional library tread::files. */
#ifndef TREAD_SCRIPT_H
#define TREAD_SCRIPT_H

#include "car.h"
#include "text.h"
#include "walker.h"
#include "xr.h"

#include <stdio.h>

/* A line before the first time, such as "hz 60". What it means is up to the program. */
typedef struct TreadSetting {
    int line;          /* in the file, from 1 */
    const char *name;  /* in lower case */
    const char *value; /* the rest of the line */
} TreadSetting;

typedef enum TreadCueKind {
    TREAD_CUE_FORWARD,
    TREAD_CUE_RIGHT,
    TREAD_CUE_YAW,
    TREAD_CUE_PITCH,
    TREAD_CUE_JUMP,
    TREAD_CUE_SPRINT,
    TREAD_CUE_CROUCH,
    TREAD_CUE_DASH,
    TREAD_CUE_GRAB,
    TREAD_CUE_THROW,
    TREAD_CUE_THROTTLE,
    TREAD_CUE_BRAKE,
    TREAD_CUE_STEER,
    TREAD_CUE_HANDBRAKE,
    TREAD_CUE_TURN,
    TREAD_CUE_HEAD_X,
    TREAD_CUE_HEAD_Y,
    TREAD_CUE_HEAD_Z,
    TREAD_CUE_HEAD_YAW,
    TREAD_CUE_HEAD_PITCH,
    TREAD_CUE_TRACKED,
    TREAD_CUE_TELEPORT,
    TREAD_CUE_RECENTRE,
    TREAD_CUE_CALIBRATE,
    TREAD_CUE_RESPAWN, /* put the body back at the spawn, or a car on its route */
    TREAD_CUE_SET,     /* change a tuning */
    TREAD_CUE_SHIFT,   /* move the body */
    TREAD_CUE_PUSH     /* add to its velocity */
} TreadCueKind;

/* One change at one time. */
typedef struct TreadCue {
    int line;               /* in the file, from 1 */
    TreadCueKind kind;      /* which says which of the last three is used */
    double time;            /* s */
    double value;           /* of an input, as typed: angles are in degrees */
    const char *assignment; /* for tread_tunings_set */
    TreadVec3 vector;       /* m for a shift, and m/s for a push */
} TreadCue;

/* Read only. */
typedef struct TreadScript {
    TreadSetting *settings; /* in the file's order */
    size_t setting_count;   /* of those */
    TreadCue *cues;         /* in order of time */
    size_t cue_count;       /* of those */
    double end;             /* s */
    char *text;             /* holds the strings */
} TreadScript;

/* Release a script that has loaded. That frees its arrays and its strings. */
TREAD_API bool tread_script_load(const char *path, TreadScript *script, TreadError *error);
TREAD_API void tread_script_release(TreadScript *script);

/* The ticks that have ended by a time in a script. A cue first affects the tick after those. */
TREAD_API int64_t tread_script_ticks(double time, double hz);

/* Writes a cue as a line of a script, in enough digits to read back to the same bits. */
TREAD_API void tread_cue_write(const TreadCue *cue, FILE *file);

/* The input's name, or NULL for a cue that is no input. */
TREAD_API const char *tread_cue_input(const TreadCue *cue);

/* These apply an input to a command. For any cue that is not one of its inputs they return false.
 */
TREAD_API bool tread_cue_to_walker(const TreadCue *cue, TreadWalkerCommand *command);
TREAD_API bool tread_cue_to_car(const TreadCue *cue, TreadCarCommand *command);

/* The head's angles go to `gaze`. Its rotation, and the hands, are yours to set. */
TREAD_API bool tread_cue_to_xr(const TreadCue *cue, TreadXrCommand *command, TreadLook *gaze);

#endif
