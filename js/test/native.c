/* Plays the scene of native.test.mjs in the C library, and prints each controller's last hash. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <tread/tread.h>

#define SIDE 120U
#define TICKS 600
#define DT (1.0 / 60)

static void check(TreadStatus status) {
    if (status.code != TREAD_OK) {
        fprintf(stderr, "%s\n", status.message);
        exit(1);
    }
}

static void add_rough_ground(TreadWorld *world, TreadMesh **mesh) {
    static float heights[SIDE * SIDE];
    TreadBody body = tread_default_body();
    body.id = 1;
    for (unsigned i = 0; i < SIDE * SIDE; i++) {
        heights[i] = (float)(i * i % 23) / 64;
    }
    check(
        tread_mesh_create_height_field(&(TreadHeightField){heights, SIDE, SIDE, NULL}, NULL, mesh));
    check(tread_world_add_mesh(world, &body, *mesh, tread_vec3(1, 1, 1), NULL));
}

static void play(TreadQuery *query) {
    const TreadSpawn spawn = tread_spawn_at(tread_vec3(60, 1, 60));
    const TreadXrPose part = {{{0, 1.5, 0}, {0, 0, 0, 1}}, TREAD_XR_TRACKED};
    const TreadWalkerTuning walking = tread_walker_default_tuning();
    const TreadCarTuning driving = tread_car_default_tuning();
    const TreadXrTuning comfort = tread_xr_default_tuning();
    TreadWalkerCommand walk = {.forward = 1};
    const TreadCarCommand drive = {.throttle = 1, .steer = 0.5};
    TreadXrCommand glide = {.parts = {part, part, part}, .has_focus = true, .forward = 1};
    TreadWalker walker;
    TreadCar car;
    TreadXr rig;
    check(tread_walker_spawn(&walker, &walking, spawn, query));
    check(tread_car_spawn(&car, &driving, spawn, query));
    check(tread_xr_spawn(&rig, &comfort, spawn, (TreadXrPose){0}, query));
    for (int tick = 0; tick < TICKS; tick++) {
        walk.yaw = tick / 50.0;
        tread_button_set(&walk.jump, tick % 90 > 80);
        glide.turn = tick % 90 > 80 ? 1 : 0;
        check(tread_walker_step(&walker, &walking, &walk, query, DT));
        check(tread_car_step(&car, &driving, &drive, query, DT));
        check(tread_xr_step(&rig, &comfort, &glide, query, DT));
    }
    printf("%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", tread_walker_hash(&walker),
           tread_car_hash(&car), tread_xr_hash(&rig));
}

int main(void) {
    TreadMesh *mesh = NULL;
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    check(tread_world_create(NULL, &world));
    add_rough_ground(world, &mesh);
    check(tread_query_create(tread_world_scene(world), NULL, &query));
    play(query);
    tread_query_destroy(query);
    tread_world_destroy(world);
    tread_mesh_destroy(mesh);
    return 0;
}
