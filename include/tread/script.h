/* Input scripts, which are also the format of recordings. A script is a text file of settings,
 * followed by cues: timed changes of input. docs/program.md gives the format. This header belongs
 * to the optional library tread::files. */
#ifndef TREAD_SCRIPT_H
#define TREAD_SCRIPT_H

#include "car.h"
#include "text.h"
#include "walker.h"
#include "xr.h"

#include <stdio.h>

/* A line of a script before the first timed line, such as "hz 60". The program that loads the
 * script decides what a setting means. */
typedef struct TreadSetting {
    int line;          /* Line number in the file, from 1. */
    const char *name;  /* The line's first word, in lower case. */
    const char *value; /* The rest of the line. */
} TreadSetting;

/* What a cue changes. An input keeps its value until another cue changes it. A button's value is 0
 * or 1. */
typedef enum TreadCueKind {
    TREAD_CUE_FORWARD,    /* Input: the move stick's forward axis, -1 to 1. */
    TREAD_CUE_RIGHT,      /* Input: the move stick's right axis, -1 to 1. */
    TREAD_CUE_YAW,        /* Input: the look's yaw, in degrees. */
    TREAD_CUE_PITCH,      /* Input: the look's pitch, in degrees. */
    TREAD_CUE_JUMP,       /* Input: the jump button. */
    TREAD_CUE_SPRINT,     /* Input: the sprint button. */
    TREAD_CUE_CROUCH,     /* Input: the crouch button. */
    TREAD_CUE_DASH,       /* Input: the dash button. */
    TREAD_CUE_GRAB,       /* Input: the grab button. */
    TREAD_CUE_THROW,      /* Input: the throw button. */
    TREAD_CUE_THROTTLE,   /* Input: the car's throttle, 0 to 1. */
    TREAD_CUE_BRAKE,      /* Input: the car's brake, 0 to 1. */
    TREAD_CUE_STEER,      /* Input: the car's steering, -1 to 1. */
    TREAD_CUE_HANDBRAKE,  /* Input: the car's handbrake button. */
    TREAD_CUE_TURN,       /* Input: the XR rig's turn stick, -1 to 1. */
    TREAD_CUE_HEAD_X,     /* Input: the headset's X coordinate in the room, in m. */
    TREAD_CUE_HEAD_Y,     /* Input: the headset's Y coordinate in the room, in m. */
    TREAD_CUE_HEAD_Z,     /* Input: the headset's Z coordinate in the room, in m. */
    TREAD_CUE_HEAD_YAW,   /* Input: the headset's yaw in the room, in degrees. */
    TREAD_CUE_HEAD_PITCH, /* Input: the headset's pitch, in degrees. */
    TREAD_CUE_TRACKED,    /* Input: whether the headset is tracked, 0 or 1. */
    TREAD_CUE_TELEPORT,   /* Input: the XR rig's teleport button. */
    TREAD_CUE_RECENTRE,   /* Input: the XR rig's recentre button. */
    TREAD_CUE_CALIBRATE,  /* Input: the XR rig's calibrate button. */
    TREAD_CUE_RESPAWN,    /* Puts the player back at the spawn, or a car back on its route. */
    TREAD_CUE_SET,        /* Changes a tuning by the cue's `assignment`. */
    TREAD_CUE_SHIFT,      /* Teleports the player by the displacement in the cue's `vector`. */
    TREAD_CUE_PUSH,       /* Adds the cue's `vector` to the player's velocity. */
    TREAD_CUE_DRIVE, /* Input: with a `value` of 1, drives a character at the horizontal velocity in
                        `vector`. With 0, ends the drive. */
    TREAD_CUE_ROPE,  /* Input: with a `value` of 1, ties a rope to the point in `vector`. With 0,
                        lets go. */
    TREAD_CUE_ROPE_LENGTH,  /* Input: the length to reel a rope to, in m. */
    TREAD_CUE_LEFT_HAND_X,  /* Input: the left hand's X coordinate in the room, in m. */
    TREAD_CUE_LEFT_HAND_Y,  /* Input: the left hand's Y coordinate in the room, in m. */
    TREAD_CUE_LEFT_HAND_Z,  /* Input: the left hand's Z coordinate in the room, in m. */
    TREAD_CUE_RIGHT_HAND_X, /* Input: the right hand's X coordinate in the room, in m. */
    TREAD_CUE_RIGHT_HAND_Y, /* Input: the right hand's Y coordinate in the room, in m. */
    TREAD_CUE_RIGHT_HAND_Z, /* Input: the right hand's Z coordinate in the room, in m. */
    TREAD_CUE_LEFT_GRIP,    /* Input: the XR rig's left grip button. */
    TREAD_CUE_RIGHT_GRIP,   /* Input: the XR rig's right grip button. */
    TREAD_CUE_REST_HANDS /* Input: with 1, the hands hang below the head again. It sets nothing in a
                            command. */
} TreadCueKind;

/* A cue is one timed event in a script. */
typedef struct TreadCue {
    int line;          /* Line number in the file, from 1. */
    TreadCueKind kind; /* What the cue changes, and so which of the last three members it uses. */
    double time;       /* Time from the start of the script, in s. */
    double value;      /* An input's new value, as typed, so angles are in degrees. */
    const char *assignment; /* The "SECTION.KEY=VALUE" of TREAD_CUE_SET, for tread_tunings_set. */
    TreadVec3 vector;       /* A displacement or a point in m, or a velocity in m/s. */
} TreadCue;

/* A loaded script. Every member is read only. */
typedef struct TreadScript {
    TreadSetting *settings; /* The settings, in the file's order. */
    size_t setting_count;   /* Number of settings. */
    TreadCue *cues;         /* The cues, in order of time. */
    size_t cue_count;       /* Number of cues. */
    double end;             /* Time of the script's `end` line, in s. */
    char *text;             /* The buffer that the settings' and the cues' strings point into. */
} TreadScript;

/* Loads a script, which you must free with tread_script_release. Returns false if the file cannot
 * be read, has a bad line or has no `end`. */
TREAD_API bool tread_script_load(const char *path, TreadScript *script, TreadError *error);

/* Frees a loaded script's arrays and strings, and sets the struct to all zero. */
TREAD_API void tread_script_release(TreadScript *script);

/* Returns how many ticks have ended by a time in a script, at `hz` ticks a second: round(time *
 * hz). A cue at that time first affects the next tick. */
TREAD_API int64_t tread_script_ticks(double time, double hz);

/* Writes a cue as a line of a script, with enough digits to read back to the same bits. */
TREAD_API void tread_cue_write(const TreadCue *cue, FILE *file);

/* Returns the name of the input that a cue changes, such as "forward", or NULL if the cue is not an
 * input. */
TREAD_API const char *tread_cue_input(const TreadCue *cue);

/* These apply a cue to a walker's or a car's command. They return false, and change nothing, if the
 * cue is not an input of that command. A new rope has no length until you set it, to the distance
 * from its anchor to the centre of the capsule. */
TREAD_API bool tread_cue_to_walker(const TreadCue *cue, TreadWalkerCommand *command);
TREAD_API bool tread_cue_to_car(const TreadCue *cue, TreadCarCommand *command);

/* Applies a cue to an XR rig's command, and returns false if the cue is not an input of the rig.
 * The head's yaw and pitch go to `gaze`. You must set the head's rotation from `gaze`, and set the
 * hands' rotations and tracking, and the position of a hand that no cue has placed. */
TREAD_API bool tread_cue_to_xr(const TreadCue *cue, TreadXrCommand *command, TreadLook *gaze);

#endif
