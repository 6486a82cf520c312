/* The types that JavaScript and the core share. The build reads their layouts from this header.
 * Functions that run in every frame take only addresses and small integers, since a JavaScript
 * engine may box a double that is passed to a call. Every other argument goes through `io`. */
#ifndef TREAD_JS_GLUE_H
#define TREAD_JS_GLUE_H

#include <tread/level.h>
#include <tread/tread.h>

/* Declares and starts to define a function that JavaScript calls by `name`. */
#define EXPORT(Result, name, parameters)                                                           \
    __attribute__((export_name(#name))) Result js_##name parameters;                               \
    Result js_##name parameters

/* The arguments and results of the current call. */
typedef struct Io {
    TreadStatus status;
    double seconds, angle, radius, height, right, up, reach, mass;
    double matrix[16]; /* A transform, column by column. */
    TreadVec3 vector;
    TreadPose pose;
    TreadBody body;
    TreadShape shape;
    TreadSpawn spawn;
    TreadFilter filter;
    TreadHit hit;
    TreadLedgeSearch search;
    TreadLedge ledge;
    TreadHints hints;
    uint64_t hash;
    uint32_t size;
    uint8_t bytes[TREAD_MAX_ENCODED];
} Io;

extern Io io;

/* Keeps a status for JavaScript to read, and returns its code. */
TreadCode js_report(TreadStatus status);

typedef struct WorldBlock {
    TreadWorld *bodies;
    TreadQuery *query;
} WorldBlock;

/* The start of every controller's block. */
typedef struct Common {
    WorldBlock *world;
    TreadMotion smoothed; /* The motion to draw, after a correction or for a remote player. */
    TreadReport report;
    bool wants_report;
} Common;

typedef struct WalkerBlock {
    Common common;
    TreadWalkerTuning tuning;
    TreadWalkerCommand command;
    TreadWalker state;
} WalkerBlock;

typedef struct HoverBlock {
    Common common;
    TreadHoverTuning tuning;
    TreadHoverCommand command;
    TreadHover state;
    TreadBodyId body;
} HoverBlock;

typedef struct CarBlock {
    Common common;
    TreadCarTuning tuning;
    TreadCarCommand command;
    TreadCar state;
    TreadCarView view;
} CarBlock;

typedef struct XrBlock {
    Common common;
    TreadXrTuning tuning;
    TreadXrCommand command;
    TreadXr state;
    TreadXrView view;
    TreadXrArc arc;
} XrBlock;

/* The follow camera's `look` and `filter` serve every view. */
typedef struct CameraBlock {
    TreadCameraTuning tuning;
    TreadCamera state;
    TreadFollowCamera follow;
    TreadView view;
} CameraBlock;

typedef struct FigureBlock {
    TreadFigure state;
    TreadCameraTuning tuning;
} FigureBlock;

typedef struct CorrectionBlock {
    TreadCorrection state;
    TreadMotion predicted;
} CorrectionBlock;

typedef struct PilotBlock {
    TreadRoute route;
    TreadPilot state;
} PilotBlock;

typedef struct DriverBlock {
    TreadRoute route;
    TreadDriver state;
} DriverBlock;

/* Reads a hover character's capsule into `io.body`. After a failure, `io.status` has the cause. */
bool js_read_capsule(const HoverBlock *hover);

#endif
