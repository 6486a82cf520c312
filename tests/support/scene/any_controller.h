/* This fixture runs one controller of any type in a world of its own, so that one test can hold
 * every type to the same rule. */
#ifndef TREAD_TESTS_ANY_CONTROLLER_H
#define TREAD_TESTS_ANY_CONTROLLER_H

#include "support/test.h"

typedef enum ControllerType { A_WALKER, A_HOVER, AN_XR_RIG, A_CAR } ControllerType;

#define EACH_CONTROLLER(type) EACH(ControllerType, type, A_WALKER, A_HOVER, AN_XR_RIG, A_CAR)

/* Everything that a saved game holds. Only the state of the fixture's type is used. */
typedef struct AnyState {
    TreadWalker walker;
    TreadHover hover;
    TreadBody hover_body; /* The fixture integrates this body, which collides with nothing. */
    TreadXr rig;
    TreadCar car;
} AnyState;

typedef struct AnyController {
    ControllerType type;
    TreadWorld *world;
    TreadQuery *query;
    double dt;
    AnyState state;
    TreadWalkerCommand command; /* The rig and the car take their stick and jump from here too. */
    TreadXrCommand xr_command;

    /* The controller's state after the last tick. */
    TreadVec3 feet;
    bool grounded;
    uint32_t events;
    TreadBodyId load;
    uint64_t hash;
} AnyController;

/* Makes an empty world, with ticks at 60 Hz. The walker can dash, and the rig can jump and
 * teleport. */
AnyController any_open(ControllerType type);
void any_close(AnyController *any);

/* Adds a box with a chosen id. A dynamic box has a mass of 10 kg, and no engine moves it. */
void any_add_box(const AnyController *any, TreadBodyId id, TreadKind kind, TreadVec3 centre,
                 TreadVec3 size);

TreadStatus any_spawn(AnyController *any, TreadBodyId id, TreadVec3 feet);

/* Puts the controller's capsule or body in the world, or updates it. */
TreadStatus any_publish(const AnyController *any);

TreadStatus any_step(AnyController *any);

/* Steps for some ticks, and returns every event that they raised. */
uint32_t any_run(AnyController *any, int ticks);

#endif
