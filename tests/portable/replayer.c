#include "replayer.h"
#include "../support/random/every_move.h"

#include <stdlib.h>

#define FIRST_ACTOR_ID 1000000U

void require_ok(TreadStatus status) {
    if (status.code != TREAD_OK) {
        fprintf(stderr, "A call to Tread failed: %s\n", status.message);
        exit(1);
    }
}

/* The first walker has the default tuning, the second is a platformer's, and the third is very fast
 * and moves as in Quake. The fourth has every move on, and the fifth flies. */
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
    tunings[2].ledge_guard = 0.5;
    turn_on_every_move(&tunings[3]);
    tunings[3].mantle_reach = 0;
    tunings[3].hang_reach = 1.2;
    tunings[3].mass = 500;
    tunings[3].walk_speed = tunings[3].sprint_speed;
    tunings[4].fly = 1;
}

void replayer_open(Replayer *replayer) {
    *replayer = (Replayer){.hover_tuning = tread_hover_default_tuning(),
                           .rig_tuning = tread_xr_default_tuning(),
                           .driver = tread_default_driver()};
    tune_walkers(replayer->walker_tunings);
    for (int i = 0; i < CARS; i++) {
        replayer->car_tunings[i] = tread_car_default_tuning();
    }
    turn_on_every_car_option(&replayer->car_tunings[0]);
    replayer->rig_tuning.grip_reach = 0.6;
    replayer->rig_tuning.teleport_range = 6;
    replayer->rig_tuning.jump_speed = 4;
    replayer->rig_tuning.turn_with_ground = 1;
    require_ok(tread_world_create(NULL, &replayer->world));
    require_ok(tread_query_create(tread_world_scene(replayer->world), NULL, &replayer->query));
}

void replayer_close(Replayer *replayer) {
    tread_query_destroy(replayer->query);
    tread_world_destroy(replayer->world);
    for (uint32_t i = 0; i < replayer->mesh_count; i++) {
        tread_mesh_destroy(replayer->meshes[i]);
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

void replayer_add(Replayer *replayer, const Shape *shape) {
    if (shape->form == SHAPE_HULL) {
        TreadConvex hull = tread_hull(shape->numbers, shape->count / 3);
        hull.radius = shape->radius;
        TreadBody body = shape->body;
        body.is_climbable = body.kind == TREAD_KIND_SOLID;
        require_ok(tread_world_add_convex(replayer->world, &body, &hull, NULL));
        return;
    }
    if (replayer->mesh_count == MAX_MESHES) {
        require_ok((TreadStatus){TREAD_LIMIT, 0, "the recording has too many meshes"});
    }
    TreadMesh **mesh = &replayer->meshes[replayer->mesh_count++];
    require_ok(make_mesh(shape, mesh));
    require_ok(
        tread_world_add_mesh(replayer->world, &shape->body, *mesh, tread_vec3(1, 1, 1), NULL));
}

static TreadStatus spawn_car(Replayer *replayer, int actor, TreadSpawn spawn) {
    TreadCar *car = &replayer->cars[actor - FIRST_CAR];
    const TreadStatus status =
        tread_car_spawn(car, &replayer->car_tunings[actor - FIRST_CAR], spawn, replayer->query);
    if (status.code != TREAD_OK || replayer->is_present[actor]) {
        return status;
    }
    const TreadBody body = tread_car_body(car, &replayer->car_tunings[actor - FIRST_CAR]);
    const TreadConvex shape = tread_car_shape(&replayer->car_tunings[actor - FIRST_CAR]);
    return tread_world_add_convex(replayer->world, &body, &shape, NULL);
}

static TreadStatus spawn_actor(Replayer *replayer, int actor, const Frame *frame) {
    TreadSpawn spawn = tread_spawn_at(frame->spawns[actor].feet);
    spawn.id = FIRST_ACTOR_ID + (unsigned)actor;
    spawn.yaw = actor - 3;
    if (actor < WALKERS) {
        return tread_walker_spawn(&replayer->walkers[actor], &replayer->walker_tunings[actor],
                                  spawn, replayer->query);
    }
    if (actor == HOVER) {
        return tread_hover_spawn(&replayer->hover, &replayer->hover_tuning, spawn, replayer->query,
                                 &replayer->hover_start);
    }
    if (actor == RIG) {
        return tread_xr_spawn(&replayer->rig, &replayer->rig_tuning, spawn,
                              frame->rig.parts[TREAD_XR_HEAD], replayer->query);
    }
    return spawn_car(replayer, actor, spawn);
}

static TreadStatus step_car(Replayer *replayer, int index, const Frame *frame) {
    TreadCar *car = &replayer->cars[index];
    TreadCarCommand command = frame->car;
    if (index == CARS - 1) {
        require_ok(tread_driver_step(&replayer->driver, NULL, car, &replayer->car_tunings[index],
                                     replayer->query, frame->dt, &command));
    }
    return tread_car_step(car, &replayer->car_tunings[index], &command, replayer->query, frame->dt);
}

static TreadStatus step_actor(Replayer *replayer, int actor, const Frame *frame) {
    if (actor < WALKERS) {
        return tread_walker_step(&replayer->walkers[actor], &replayer->walker_tunings[actor],
                                 &frame->walkers[actor], replayer->query, frame->dt);
    }
    if (actor == HOVER) {
        require_ok(
            tread_hover_follow(&replayer->hover, &replayer->hover_tuning, frame->hover_body.pose));
        return tread_hover_step(&replayer->hover, &replayer->hover_tuning, &frame->hover,
                                &frame->hover_body, replayer->query, frame->dt);
    }
    if (actor == RIG) {
        return tread_xr_step(&replayer->rig, &replayer->rig_tuning, &frame->rig, replayer->query,
                             frame->dt);
    }
    return step_car(replayer, actor - FIRST_CAR, frame);
}

static void play_actor(Replayer *replayer, int actor, const Frame *frame) {
    if (frame->spawns[actor].is_due) {
        const TreadStatus status = spawn_actor(replayer, actor, frame);
        if (status.code != TREAD_NO_ROOM) {
            require_ok(status);
            replayer->is_present[actor] = true;
        }
    } else if (replayer->is_present[actor]) {
        require_ok(step_actor(replayer, actor, frame));
    }
}

/* The hover character's body is not in this world. */
static void publish_actor(Replayer *replayer, int actor) {
    if (actor < WALKERS) {
        const TreadCharacter walker =
            tread_walker_character(&replayer->walkers[actor], &replayer->walker_tunings[actor]);
        require_ok(tread_world_publish(replayer->world, &walker));
    } else if (actor == RIG) {
        const TreadCharacter rig = tread_xr_character(&replayer->rig, &replayer->rig_tuning);
        require_ok(tread_world_publish(replayer->world, &rig));
    } else if (actor != HOVER) {
        const TreadBody car = tread_car_body(&replayer->cars[actor - FIRST_CAR],
                                             &replayer->car_tunings[actor - FIRST_CAR]);
        require_ok(tread_world_set(replayer->world, &car));
    }
}

void replayer_play(Replayer *replayer, const Frame *frame) {
    for (uint32_t i = 0; i < frame->moving_count; i++) {
        require_ok(tread_world_set(replayer->world, &frame->moving[i]));
    }
    for (int actor = 0; actor < ACTORS; actor++) {
        play_actor(replayer, actor, frame);
    }
    for (int actor = 0; actor < ACTORS; actor++) {
        if (replayer->is_present[actor]) {
            publish_actor(replayer, actor);
        }
    }
}
