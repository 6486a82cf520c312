/* The types that JavaScript and the core share. Functions that run in every frame take only
 * addresses and small integers, since a JavaScript engine may box a double that is passed to a
 * call. Every other argument goes through `io`. */
#ifndef TREAD_JS_GLUE_H
#define TREAD_JS_GLUE_H

#include <tread/tread.h>

/* Declares and starts to define a function that JavaScript calls by `name`. */
#define EXPORT(Result, name, parameters)                                                           \
    __attribute__((export_name(#name))) Result js_##name parameters;                               \
    Result js_##name parameters

/* The arguments and results of the current call. */
typedef struct Exchange {
    TreadStatus status;
    double seconds, angle, radius, height, right, up;
    TreadVec3 vector;
    TreadPose pose;
    TreadBody body;
    TreadSpawn spawn;
    TreadFilter filter;
    TreadHit hit;
    TreadHints hints;
    uint64_t hash;
    size_t size;
    uint8_t bytes[TREAD_MAX_ENCODED];
} Exchange;

extern Exchange io;

/* Keeps a status for JavaScript to read, and returns its code. */
TreadCode js_report(TreadStatus status);

typedef struct World {
    TreadWorld *bodies;
    TreadQuery *query;
    TreadMesh
        *new_mesh; /* The mesh of the body that was added last. JavaScript then owns the mesh. */
} World;

typedef struct Walker {
    World *world;
    TreadWalkerTuning tuning;
    TreadWalkerCommand command;
    TreadWalker state;
} Walker;

typedef struct Hover {
    World *world;
    TreadHoverTuning tuning;
    TreadHoverCommand command;
    TreadHover state;
    TreadBodyId body;
} Hover;

typedef struct Car {
    World *world;
    TreadCarTuning tuning;
    TreadCarCommand command;
    TreadCar state;
    TreadCarView view;
} Car;

typedef struct Rig {
    World *world;
    TreadXrTuning tuning;
    TreadXrCommand command;
    TreadXr state;
    TreadXrView view;
    TreadXrArc arc;
} Rig;

typedef struct Camera {
    TreadCameraTuning tuning;
    TreadCamera state;
    TreadLook look;
    TreadView view;
} Camera;

#endif
