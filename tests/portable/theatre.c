#include "theatre.h"

#include <stdlib.h>

#define FIRST_ACTOR_ID 1000000U

void insist(TreadStatus status) {
    if (status.code != TREAD_OK) {
        fprintf(stderr, "A call to Tread failed: %s\n", status.message);
        exit(1);
    }
}

/* The default, one with every move on, and a very fast one that moves as in Quake. */
static void tune_walkers(TreadWalkerTuning *tunings) {
    for (int i = 0; i < WALKERS; i++) {
        tunings[i] = tread_walker_default_tuning();
    }
    tunings[1].air_jumps = 1;
    tunings[1].jump_cut = 0.5;
    tunings[1].dash_distance = 4;
    tunings[1].mantle_reach = 1.5;
    tunings[1].flat_foot = 1;
    tunings[1].turn_with_ground = 1;
    tunings[1].lift_throw = 0.5;
    tunings[2].sprint_speed = 40;
    tunings[2].acceleration = 300;
    tunings[2].mantle_reach = 2;
    tunings[2].friction = 6;
    tunings[2].strafe_speed = 1;
}

void theatre_open(Theatre *theatre) {
    *theatre = (Theatre){.car_tuning = tread_car_default_tuning(),
                         .hover_tuning = tread_hover_default_tuning(),
                         .rig_tuning = tread_xr_default_tuning(),
                         .driver = tread_default_driver()};
    tune_walkers(theatre->walker_tunings);
    theatre->rig_tuning.teleport_range = 6;
    theatre->rig_tuning.jump_speed = 4;
    theatre->rig_tuning.turn_with_ground = 1;
    insist(tread_world_create(NULL, &theatre->world));
    insist(tread_query_create(tread_world_scene(theatre->world), NULL, &theatre->query));
}

void theatre_close(Theatre *theatre) {
    tread_query_destroy(theatre->query);
    tread_world_destroy(theatre->world);
    for (uint32_t i = 0; i < theatre->mesh_count; i++) {
        tread_mesh_destroy(theatre->meshes[i]);
    }
}

static TreadStatus make_mesh(const Shape *shape, TreadMesh **mesh) {
    if (shape->form == SHAPE_MESH) {
        const TreadTriangles triangles = {.vertices = shape->numbers,
                                          .vertex_count = shape->count / 3};
        return tread_mesh_create(&triangles, NULL, mesh);
    }
    const uint32_t rows = shape->columns > 0 ? shape->count / shape->columns : 0;
    const TreadHeightField field = {shape->numbers, shape->columns, rows, NULL};
    return tread_mesh_create_height_field(&field, NULL, mesh);
}

void theatre_add(Theatre *theatre, const Shape *shape) {
    if (shape->form == SHAPE_HULL) {
        TreadConvex hull = tread_hull(shape->numbers, shape->count / 3);
        hull.radius = shape->radius;
        insist(tread_world_add_convex(theatre->world, &shape->body, &hull, NULL));
        return;
    }
    if (theatre->mesh_count == MAX_MESHES) {
        insist((TreadStatus){TREAD_LIMIT, 0, "the recording has too many meshes"});
    }
    TreadMesh **mesh = &theatre->meshes[theatre->mesh_count++];
    insist(make_mesh(shape, mesh));
    insist(tread_world_add_mesh(theatre->world, &shape->body, *mesh, tread_vec3(1, 1, 1), NULL));
}

static TreadStatus spawn_car(Theatre *theatre, int actor, TreadSpawn spawn) {
    TreadCar *car = &theatre->cars[actor - FIRST_CAR];
    const TreadStatus status = tread_car_spawn(car, &theatre->car_tuning, spawn, theatre->query);
    if (status.code != TREAD_OK || theatre->is_present[actor]) {
        return status;
    }
    const TreadBody body = tread_car_body(car, &theatre->car_tuning);
    const TreadConvex shape = tread_car_shape(&theatre->car_tuning);
    return tread_world_add_convex(theatre->world, &body, &shape, NULL);
}

static TreadStatus spawn_actor(Theatre *theatre, int actor, const Frame *frame) {
    TreadSpawn spawn = tread_spawn_at(frame->entries[actor].feet);
    spawn.id = FIRST_ACTOR_ID + (unsigned)actor;
    spawn.yaw = actor - 3;
    if (actor < WALKERS) {
        return tread_walker_spawn(&theatre->walkers[actor], &theatre->walker_tunings[actor], spawn,
                                  theatre->query);
    }
    if (actor == HOVER) {
        return tread_hover_spawn(&theatre->hover, &theatre->hover_tuning, spawn, theatre->query,
                                 &theatre->hover_start);
    }
    if (actor == RIG) {
        return tread_xr_spawn(&theatre->rig, &theatre->rig_tuning, spawn,
                              frame->rig.parts[TREAD_XR_HEAD], theatre->query);
    }
    return spawn_car(theatre, actor, spawn);
}

static TreadStatus step_car(Theatre *theatre, int index, const Frame *frame) {
    TreadCar *car = &theatre->cars[index];
    TreadCarCommand command = frame->car;
    if (index == CARS - 1) {
        insist(tread_driver_step(&theatre->driver, NULL, car, &theatre->car_tuning, theatre->query,
                                 frame->dt, &command));
    }
    return tread_car_step(car, &theatre->car_tuning, &command, theatre->query, frame->dt);
}

static TreadStatus step_actor(Theatre *theatre, int actor, const Frame *frame) {
    if (actor < WALKERS) {
        return tread_walker_step(&theatre->walkers[actor], &theatre->walker_tunings[actor],
                                 &frame->walkers[actor], theatre->query, frame->dt);
    }
    if (actor == HOVER) {
        insist(tread_hover_follow(&theatre->hover, &theatre->hover_tuning, frame->hover_body.pose));
        return tread_hover_step(&theatre->hover, &theatre->hover_tuning, &frame->hover,
                                &frame->hover_body, theatre->query, frame->dt);
    }
    if (actor == RIG) {
        return tread_xr_step(&theatre->rig, &theatre->rig_tuning, &frame->rig, theatre->query,
                             frame->dt);
    }
    return step_car(theatre, actor - FIRST_CAR, frame);
}

static void play_actor(Theatre *theatre, int actor, const Frame *frame) {
    if (frame->entries[actor].is_due) {
        const TreadStatus status = spawn_actor(theatre, actor, frame);
        if (status.code != TREAD_NO_ROOM) {
            insist(status);
            theatre->is_present[actor] = true;
        }
    } else if (theatre->is_present[actor]) {
        insist(step_actor(theatre, actor, frame));
    }
}

/* The hover character's body is not in this world. */
static void publish_actor(Theatre *theatre, int actor) {
    if (actor < WALKERS) {
        const TreadCharacter walker =
            tread_walker_character(&theatre->walkers[actor], &theatre->walker_tunings[actor]);
        insist(tread_world_publish(theatre->world, &walker));
    } else if (actor == RIG) {
        const TreadCharacter rig = tread_xr_character(&theatre->rig, &theatre->rig_tuning);
        insist(tread_world_publish(theatre->world, &rig));
    } else if (actor != HOVER) {
        const TreadBody car =
            tread_car_body(&theatre->cars[actor - FIRST_CAR], &theatre->car_tuning);
        insist(tread_world_set(theatre->world, &car));
    }
}

void theatre_play(Theatre *theatre, const Frame *frame) {
    for (uint32_t i = 0; i < frame->moving_count; i++) {
        insist(tread_world_set(theatre->world, &frame->moving[i]));
    }
    for (int actor = 0; actor < ACTORS; actor++) {
        play_actor(theatre, actor, frame);
    }
    for (int actor = 0; actor < ACTORS; actor++) {
        if (theatre->is_present[actor]) {
            publish_actor(theatre, actor);
        }
    }
}
