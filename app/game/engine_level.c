#include "game/engine_level.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tread/vector.h>
#include <tread/view.h>

#define DENSITY 100.0 /* Density of a prop whose mass the level does not give, in kg/m³. */

/* A prop with less volume than this, in m³, is refused as having no thickness. */
#define MIN_VOLUME 1e-9

typedef struct Surface {
    TreadBodyId id;
    TreadRole role;
    bool is_climbable;
} Surface;

/* The bodies that are ice, rough or climbable. */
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

static bool reject_part(TreadError *error, const TreadPart *part, const char *reason) {
    snprintf(error->message, sizeof error->message, "'%.100s': %s", part->name, reason);
    return false;
}

static bool add_solid(const EngineLevel *engine_level, const TreadPart *part, const Solid *solid,
                      PartBody *part_body, TreadError *error) {
    const TreadBodyId id = physics_add(engine_level->physics, solid);
    if (id == TREAD_NO_BODY) {
        return reject_part(error, part,
                           "the physics engine refuses its shape, or is at its limit of bodies");
    }
    part_body->ids[part_body->count++] = id;
    if (part->surface != TREAD_ROLE_SOLID || part->is_climbable) {
        engine_level->surfaces->items[engine_level->surfaces->count++] =
            (Surface){id, part->surface, part->is_climbable};
    }
    return true;
}

static bool add_prop(const EngineLevel *engine_level, const TreadPart *part, PartBody *part_body,
                     TreadError *error) {
    const uint32_t count = 3 * part->triangle_count;
    const TreadConvex hull = tread_hull(part->corners, count);
    double volume = 0;
    const TreadStatus status = tread_convex_measure(&hull, &volume, &part_body->centre);
    if (status.code != TREAD_OK || volume < MIN_VOLUME) {
        return reject_part(error, part,
                           status.code != TREAD_OK ? status.message
                                                   : "a loose prop must not be flat");
    }
    float *points = malloc(3 * sizeof *points * count);
    if (points == NULL) {
        return reject_part(error, part, "out of memory");
    }
    const double centre[3] = {part_body->centre.x, part_body->centre.y, part_body->centre.z};
    for (size_t i = 0; i < 3 * (size_t)count; i++) {
        points[i] = (float)(part->corners[i] - centre[i % 3]);
    }
    const Solid solid = {FORM_HULL, points, count,
                         .pose = {tread_add(part->position, part_body->centre), {0, 0, 0, 1}},
                         .mass = part->mass > 0 ? part->mass : DENSITY * volume};
    const bool is_added = add_solid(engine_level, part, &solid, part_body, error);
    free(points);
    return is_added;
}

static bool has_thickness(const TreadPart *part) {
    const TreadConvex hull = tread_hull(part->corners, 3 * part->triangle_count);
    double volume = 0;
    TreadVec3 centre;
    return tread_convex_measure(&hull, &volume, &centre).code == TREAD_OK && volume >= MIN_VOLUME;
}

/* Adds a static or a kinematic body. An engine refuses a flat hull, so that stays a mesh. */
static bool add_fixed(const EngineLevel *engine_level, const TreadPart *part, PartBody *part_body,
                      TreadError *error) {
    const Solid solid = {part->is_convex && has_thickness(part) ? FORM_HULL : FORM_MESH,
                         part->corners, 3 * part->triangle_count,
                         .pose = {part->position, {0, 0, 0, 1}}, .is_driven = part->is_animated};
    return add_solid(engine_level, part, &solid, part_body, error);
}

/* Makes `piece` the triangles of a part that have its surface, and copies them to `corners`. */
static void select_triangles(const TreadPart *part, TreadPart *piece, float *corners) {
    piece->corners = corners;
    piece->triangle_count = 0;
    for (size_t i = 0; i < part->triangle_count; i++) {
        const TreadRole own = part->triangle_surfaces[i];
        if ((own != TREAD_ROLE_SOLID ? own : part->surface) == piece->surface) {
            memcpy(corners + 9 * (size_t)piece->triangle_count++, part->corners + 9 * i,
                   9 * sizeof *corners);
        }
    }
}

static bool add_by_surface(const EngineLevel *engine_level, const TreadPart *part,
                           PartBody *part_body, TreadError *error) {
    static const TreadRole roles[MAX_PART_BODIES] = {TREAD_ROLE_SOLID, TREAD_ROLE_ICE,
                                                     TREAD_ROLE_ROUGH};
    float *corners = calloc(part->triangle_count, 9 * sizeof *corners);
    bool is_added = corners != NULL || reject_part(error, part, "out of memory");
    for (size_t i = 0; i < MAX_PART_BODIES && is_added; i++) {
        TreadPart piece = *part;
        piece.surface = roles[i];
        select_triangles(part, &piece, corners);
        is_added = piece.triangle_count == 0 || add_fixed(engine_level, &piece, part_body, error);
    }
    free(corners);
    return is_added;
}

static bool add_part(const EngineLevel *engine_level, const TreadPart *part, PartBody *part_body,
                     TreadError *error) {
    if (!tread_role_is_solid(part->role) || part->role == TREAD_ROLE_ONE_WAY ||
        part->triangle_count == 0) {
        return true;
    }
    if (part->role == TREAD_ROLE_RIGID) {
        return add_prop(engine_level, part, part_body, error);
    }
    return part->triangle_surfaces != NULL && !part->is_convex
               ? add_by_surface(engine_level, part, part_body, error)
               : add_fixed(engine_level, part, part_body, error);
}

static void describe_surface(void *context, TreadBody *body) {
    const Surfaces *surfaces = context;
    for (size_t i = 0; i < surfaces->count; i++) {
        if (surfaces->items[i].id == body->id) {
            tread_role_surface(surfaces->items[i].role, body);
            body->surface = surfaces->items[i].role;
            body->is_climbable = surfaces->items[i].is_climbable;
        }
    }
}

static bool check_engine_built(const char *engine, TreadError *error) {
    const char *source = strcmp(engine, "jolt") == 0 ? "github.com/jrouwe/JoltPhysics"
                                                     : "github.com/erincatto/box3d";
    snprintf(error->message, sizeof error->message,
             "%s was not built in: install it from %s where CMake finds it, and run make again",
             engine, strcmp(engine, "bullet") == 0 ? "libbullet-dev" : source);
    return physics_is_built(engine);
}

static bool is_platform(const EngineLevel *engine_level, const TreadPart *parts, size_t index) {
    return parts[index].is_animated && engine_level->part_bodies[index].count > 0 &&
           !is_simulated_prop(engine_level, &parts[index]);
}

static bool open_animation(EngineLevel *engine_level, TreadLevel *level, TreadError *error) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    while (count > 0 && !is_platform(engine_level, parts, count - 1)) {
        count--;
    }
    if (tread_world_create(NULL, &engine_level->animation).code != TREAD_OK) {
        return reject_part(error, parts, "out of memory");
    }
    return count == 0 ||
           tread_level_populate_kinds(level, engine_level->animation, TREAD_KIND_SOLID, error);
}

bool engine_level_open(EngineLevel *engine_level, TreadLevel *level, const char *engine,
                       double gravity, TreadError *error) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    if (!check_engine_built(engine, error)) {
        return false;
    }
    *engine_level = (EngineLevel){
        physics_open(engine, tread_vec3(0, -gravity, 0)), level, calloc(count, sizeof(PartBody)),
        calloc(1, sizeof(Surfaces) + MAX_PART_BODIES * count * sizeof(Surface)), NULL};
    if (engine_level->part_bodies == NULL || engine_level->surfaces == NULL ||
        physics_engine(engine_level->physics) == NULL) {
        return reject_part(error, parts, "out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_part(engine_level, &parts[i], &engine_level->part_bodies[i], error)) {
            return false;
        }
    }
    tread_engine_describe(physics_engine(engine_level->physics), describe_surface,
                          engine_level->surfaces);
    return open_animation(engine_level, level, error) &&
           tread_level_populate_kinds(level,
                                      tread_engine_world(physics_engine(engine_level->physics)),
                                      TREAD_VOLUME_KINDS | TREAD_KIND_ONE_WAY, error);
}

void engine_level_close(EngineLevel *engine_level) {
    physics_close(engine_level->physics);
    tread_world_destroy(engine_level->animation);
    free(engine_level->part_bodies);
    free(engine_level->surfaces);
    *engine_level = (EngineLevel){0};
}

/* A platform that the last sync did not find has no move to undo, so that status is dropped. */
static void teleport_platform(const EngineLevel *engine_level, const PartBody *part_body,
                              TreadPose pose) {
    for (size_t i = 0; i < part_body->count; i++) {
        physics_put(engine_level->physics, part_body->ids[i], pose, tread_vec3(0, 0, 0));
        tread_engine_teleported(physics_engine(engine_level->physics), part_body->ids[i]);
    }
}

TreadStatus engine_level_set_time(const EngineLevel *engine_level, double time) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(engine_level->level, &count);
    for (size_t i = 0; i < count; i++) {
        if (is_platform(engine_level, parts, i)) {
            teleport_platform(engine_level, &engine_level->part_bodies[i],
                              tread_level_pose(engine_level->level, &parts[i], time));
        }
    }
    return tread_engine_sync(physics_engine(engine_level->physics));
}

static bool is_same_pose(TreadPose a, TreadPose b) {
    const TreadQuat p = a.rotation;
    const TreadQuat q = b.rotation;
    return tread_length(tread_sub(a.position, b.position)) + fabs(p.x - q.x) + fabs(p.y - q.y) +
               fabs(p.z - q.z) + fabs(p.w - q.w) ==
           0;
}

bool engine_level_animate(const EngineLevel *engine_level, double from, double to, double dt,
                          TreadError *error) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(engine_level->level, &count);
    if (!tread_level_animate(engine_level->level, engine_level->animation, from, to, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        TreadBody body;
        if (!is_platform(engine_level, parts, i) ||
            tread_world_get(engine_level->animation, i + 1, &body).code != TREAD_OK) {
            continue;
        }
        if (!body.has_moved && !is_same_pose(body.pose, body.last_pose)) {
            teleport_platform(engine_level, &engine_level->part_bodies[i], body.pose);
        }
        for (size_t k = 0; k < engine_level->part_bodies[i].count; k++) {
            physics_drive(engine_level->physics, engine_level->part_bodies[i].ids[k], body.pose,
                          dt);
        }
    }
    return true;
}

const TreadPart *engine_level_part_of(const EngineLevel *engine_level, TreadBodyId id) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(engine_level->level, &count);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < engine_level->part_bodies[i].count; k++) {
            if (engine_level->part_bodies[i].ids[k] == id) {
                return &parts[i];
            }
        }
    }
    return NULL;
}

bool is_simulated_prop(const EngineLevel *engine_level, const TreadPart *part) {
    return engine_level->physics != NULL && part->role == TREAD_ROLE_RIGID;
}

TreadPose prop_pose(const EngineLevel *engine_level, const TreadPart *part, double blend) {
    size_t count = 0;
    const PartBody *part_body =
        &engine_level->part_bodies[part - tread_level_parts(engine_level->level, &count)];
    TreadBody body = tread_default_body();
    tread_engine_read(physics_engine(engine_level->physics), part_body->ids[0], &body);
    TreadPose pose =
        tread_motion_pose(&(TreadMotion){.previous = body.last_pose, .current = body.pose},
                          &(TreadClock){.blend = blend});
    pose.position = tread_sub(pose.position, tread_rotate(pose.rotation, part_body->centre));
    return pose;
}
