/* Keeping the chassis out of the level. */
#ifndef TREAD_CAR_CHASSIS_H
#define TREAD_CAR_CHASSIS_H

#include "car/tick.h"
#include "mover/planes.h"

/* The underside is this far above the kerb height, so that a kerb built exactly to it passes. */
#define UNDERSIDE_ALLOWANCE (WALL_SKIN + STEP_ALLOWANCE)

/* A face within 30 degrees of the chassis' own tilt bears it, as the wall of a half-pipe does. */
#define FOLLOWED_COSINE 0.866

static inline bool bears(const Tick *tick, Vec3 normal) {
    return normal.y >= tick->walkable_y ||
           (normal.y >= STEEPEST_Y && vec_dot(normal, tick->stance.axes.y) >= FOLLOWED_COSINE);
}

static inline Vec3 chassis_half(const TreadCarTuning *tuning) {
    const double underside = tuning->kerb_height + UNDERSIDE_ALLOWANCE;
    return vec_scale(vec(tuning->width, tuning->height - underside, tuning->length), 0.5);
}

static inline Vec3 chassis_centre(const Tick *tick, const Stance *stance) {
    return vec_add_scaled(stance->position, stance->axes.y, tick->middle);
}

static inline TreadBox chassis_bounds(const Tick *tick, const Stance *stance) {
    return box_to_parent(box_around(vec_all(0), tick->half), &stance->axes,
                         chassis_centre(tick, stance));
}

/* How far below a wheel the ground is looked for. */
static inline double wheel_reach(const Tick *tick) {
    return max_d(2 * tick->tuning->kerb_height, tick->tuning->length / 4);
}

/* For a visit to the bodies of some kinds. */
static inline Region car_region(const Tick *tick, TreadBox box, uint32_t kinds) {
    return (Region){.origin = tick->scene.origin,
                    .axes = tick->scene.region.axes,
                    .box = box,
                    .filter = {tick->car->filter.mask, tick->car->filter.ignore, kinds}};
}

/* Makes sure that the query's patches hold all that is in a box. */
void tr_car_cover(Tick *tick, TreadBox needed);

/* A body that is within `reach` of the chassis, or else a default one. */
TreadBody tr_car_find(Tick *tick, TreadBodyId id, double reach);

/* Whether the centre of the chassis is inside a solid shape. */
static inline bool is_buried(Tick *tick) {
    return tr_local_scene_solid_at(&tick->scene, chassis_centre(tick, &tick->stance)) != NULL;
}

/* Whether anything is inside the chassis itself, and not only in its skin. */
bool tr_car_overlaps(Tick *tick);

typedef struct Fitting {
    double inset;  /* m by which the chassis may be overlapped where it is now */
    double most;   /* m that it may end from where it is wanted */
    bool flattens; /* it is on the ground, so no wall may lift it or press it down */
} Fitting;

/* Three planes leave no way to move, as two walls and a ceiling do. */
#define MAX_STOPS 3

typedef struct Stops {
    Vec3 normals[MAX_STOPS];
    unsigned count;
} Stops;

typedef struct Fit {
    Stops walls;           /* the planes that stopped it, but not ground or loose bodies */
    TreadContact obstacle; /* the first of those, or of the loose bodies if there is none */
    TreadContact prop;     /* the first loose body */
    bool has_met;          /* anything at all. If so, the next two are of what faced most upward */
    Vec3 bearing;
    ShapeInfo bearer;
    double lift; /* m that the ground raised it */
} Fit;

/* Moves the stance to the clear place nearest `to`, with its rotation, crossing nothing. Returns
 * false if it finds none, and then the stance is as it was. */
bool tr_car_fit(Tick *tick, const Stance *to, Fitting fitting, Fit *fit);

/* Frees it from any overlap, by at most `most`. */
static inline bool free_chassis(Tick *tick, double most, Fit *fit) {
    const Stance here = tick->stance;
    return tr_car_fit(tick, &here, (Fitting){DBL_MAX, most, false}, fit);
}

#endif
