#include "game/engine_level.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tread/vector.h>
#include <tread/view.h>

#define DENSITY 100.0 /* kg/m³ */

/* A prop with less volume than this, in m³, is flat. */
#define LEAST_VOLUME 1e-9

typedef struct Surface {
    TreadBodyId id;
    TreadRole role;
} Surface;

/* The parts whose grip or drag is not the default. */
typedef struct Surfaces {
    size_t count;
    Surface items[];
} Surfaces;

bool level_has_props(const TreadLevel *level) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    while (count > 0 && parts[count - 1].role != TREAD_ROLE_RIGID) {
        count--;
    }
    return count > 0;
}

static bool refuse(TreadError *error, const TreadPart *part, const char *reason) {
    snprintf(error->message, sizeof error->message, "'%.100s': %s", part->name, reason);
    return false;
}

static bool add_solid(Physics *physics, const TreadPart *part, const Solid *solid, Placed *placed,
                      TreadError *error) {
    placed->id = physics_add(physics, solid);
    return placed->id != TREAD_NO_BODY ||
           refuse(error, part,
                  "the physics engine refuses its shape, or is at its limit of bodies");
}

static bool add_prop(Physics *physics, const TreadPart *part, Placed *placed, TreadError *error) {
    const uint32_t count = 3 * part->triangle_count;
    const TreadConvex hull = tread_hull(part->corners, count);
    double volume = 0;
    const TreadStatus status = tread_convex_measure(&hull, &volume, &placed->centre);
    if (status.code != TREAD_OK || volume < LEAST_VOLUME) {
        return refuse(error, part,
                      status.code != TREAD_OK ? status.message : "a loose prop must not be flat");
    }
    float *points = malloc(3 * sizeof *points * count);
    if (points == NULL) {
        return refuse(error, part, "out of memory");
    }
    const double centre[3] = {placed->centre.x, placed->centre.y, placed->centre.z};
    for (size_t i = 0; i < 3 * (size_t)count; i++) {
        points[i] = (float)(part->corners[i] - centre[i % 3]);
    }
    const Solid solid = {FORM_HULL, points, count,
                         .pose = {tread_add(part->position, placed->centre), {0, 0, 0, 1}},
                         .mass = part->mass > 0 ? part->mass : DENSITY * volume};
    const bool is_added = add_solid(physics, part, &solid, placed, error);
    free(points);
    return is_added;
}

static bool add_part(const Props *props, const TreadPart *part, Placed *placed, TreadError *error) {
    if (!tread_role_is_solid(part->role) || part->role == TREAD_ROLE_ONE_WAY ||
        part->triangle_count == 0) {
        return true;
    }
    if (part->role == TREAD_ROLE_RIGID) {
        return add_prop(props->physics, part, placed, error);
    }
    const Solid solid = {FORM_MESH, part->corners, 3 * part->triangle_count,
                         .pose = {part->position, {0, 0, 0, 1}}, .is_driven = part->is_animated};
    if (!add_solid(props->physics, part, &solid, placed, error)) {
        return false;
    }
    if (part->role == TREAD_ROLE_ICE || part->role == TREAD_ROLE_ROUGH) {
        props->surfaces->items[props->surfaces->count++] = (Surface){placed->id, part->role};
    }
    return true;
}

static void describe_surface(void *context, TreadBody *body) {
    const Surfaces *surfaces = context;
    for (size_t i = 0; i < surfaces->count; i++) {
        if (surfaces->items[i].id == body->id) {
            tread_role_surface(surfaces->items[i].role, body);
        }
    }
}

static bool is_built(const char *engine, TreadError *error) {
    const char *source = strcmp(engine, "jolt") == 0 ? "github.com/jrouwe/JoltPhysics"
                                                     : "github.com/erincatto/box3d";
    snprintf(error->message, sizeof error->message,
             "%s was not built in: install it from %s where CMake finds it, and run make again",
             engine, strcmp(engine, "bullet") == 0 ? "libbullet-dev" : source);
    return physics_is_built(engine);
}

bool props_open(Props *props, TreadLevel *level, const char *engine, double gravity,
                TreadError *error) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    if (!is_built(engine, error)) {
        return false;
    }
    *props = (Props){physics_open(engine, tread_vec3(0, -gravity, 0)), level,
                     calloc(count, sizeof(Placed)),
                     calloc(1, sizeof(Surfaces) + count * sizeof(Surface))};
    if (props->placed == NULL || props->surfaces == NULL ||
        physics_engine(props->physics) == NULL) {
        return refuse(error, parts, "out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_part(props, &parts[i], &props->placed[i], error)) {
            return false;
        }
    }
    tread_engine_describe(physics_engine(props->physics), describe_surface, props->surfaces);
    return tread_level_populate_kinds(level, tread_engine_world(physics_engine(props->physics)),
                                      TREAD_VOLUME_KINDS | TREAD_KIND_ONE_WAY, error);
}

void props_close(Props *props) {
    physics_close(props->physics);
    free(props->placed);
    free(props->surfaces);
    *props = (Props){0};
}

TreadStatus props_step(const Props *props, double time, double dt) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(props->level, &count);
    for (size_t i = 0; i < count; i++) {
        if (parts[i].is_animated && props->placed[i].id != TREAD_NO_BODY &&
            !props_move_part(props, &parts[i])) {
            physics_drive(props->physics, props->placed[i].id,
                          tread_level_pose(props->level, &parts[i], time), dt);
        }
    }
    return physics_step(props->physics, dt);
}

bool props_move_part(const Props *props, const TreadPart *part) {
    return props->physics != NULL && part->role == TREAD_ROLE_RIGID;
}

TreadPose props_pose(const Props *props, const TreadPart *part, double blend) {
    size_t count = 0;
    const Placed *placed = &props->placed[part - tread_level_parts(props->level, &count)];
    TreadBody body = tread_default_body();
    tread_engine_read(physics_engine(props->physics), placed->id, &body);
    TreadPose pose =
        tread_motion_pose(&(TreadMotion){.previous = body.last_pose, .current = body.pose},
                          &(TreadClock){.blend = blend});
    pose.position = tread_sub(pose.position, tread_rotate(pose.rotation, placed->centre));
    return pose;
}
