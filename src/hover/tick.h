/* One tick's work on a hover character. Vectors are in the world. */
#ifndef TREAD_HOVER_TICK_H
#define TREAD_HOVER_TICK_H

#include "base/status.h"
#include "base/vec.h"

#include <tread/hover.h>

/* What is beneath the capsule. */
typedef struct Beneath {
    TreadHit hit;  /* not found if it is out of reach, or too steep */
    Vec3 face;     /* the normal of the face that the hit belongs to */
    double gap;    /* m from the bottom of an upright capsule */
    Vec3 velocity; /* of that point */
    TreadBody body;
} Beneath;

typedef struct HoverTick {
    TreadHover *hover;
    const TreadHoverTuning *tuning;
    const TreadHoverCommand *command;
    const TreadBody *body;
    TreadQuery *query;
    double dt;
    double mass;
    TreadFilter filter;
    Axes axes; /* of the frame */
    Vec3 forward, stick;
    Beneath beneath;
    Vec3 acceleration; /* that the stick asked for */
} HoverTick;

static inline Vec3 level_part(const HoverTick *tick, Vec3 v) {
    return vec_add_scaled(v, tick->axes.y, -vec_dot(v, tick->axes.y));
}

/* state.c */
TreadStatus tr_hover_check_state(const TreadHover *hover);

/* suspension.c. Finds the ground, and whether it bears the capsule. */
TreadStatus tr_hover_find_ground(HoverTick *tick);
TreadStatus tr_hover_crouch(HoverTick *tick);

/* Each of these is a force along up, in newtons. */
double tr_hover_undo_glance(const HoverTick *tick);
double tr_hover_spring(const HoverTick *tick);
double tr_hover_jump(const HoverTick *tick);

/* Adds what the ground feels of such a force. */
void tr_hover_press_ground(const HoverTick *tick, double lift);

/* movement.c */
Vec3 tr_hover_movement_force(HoverTick *tick);

/* upright.c */
Vec3 tr_hover_upright_torque(const HoverTick *tick);

#endif
