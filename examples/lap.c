/* An AI drives a car round four waypoints, on a fixed timestep, with a chase camera. This example
 * needs only the core library. */
#include <stdio.h>
#include <stdlib.h>
#include <tread/tread.h>

static void check(TreadStatus status) {
    if (status.code != TREAD_OK) {
        fprintf(stderr, "%s\n", status.message);
        exit(1);
    }
}

int main(void) {
    const float field[] = {-200, 0, 200, 200, 0, 200, 0, 0, -200};
    const TreadBody ground = tread_default_body();
    TreadMesh *mesh = NULL;
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    check(tread_mesh_create(&(TreadTriangles){.vertices = field, .vertex_count = 3}, NULL, &mesh));
    check(tread_world_create(NULL, &world));
    check(tread_world_add_mesh(world, &ground, mesh, tread_vec3(1, 1, 1), NULL));
    check(tread_query_create(tread_world_scene(world), NULL, &query));

    const TreadWaypoint cones[] = {{.position = {0, 0, 0}},
                                   {.position = {0, 0, -30}},
                                   {.position = {30, 0, -30}},
                                   {.position = {30, 0, 0}}};
    const TreadRoute route = {.points = cones, .count = 4, .loops = true};
    const TreadCarTuning tuning = tread_car_default_tuning();
    const TreadCameraTuning lens = tread_camera_default_tuning();
    TreadDriver driver = tread_default_driver();
    TreadClock clock = tread_clock(60);
    TreadCamera camera = {0};
    TreadCar car;
    check(tread_car_spawn(&car, &tuning, tread_spawn_at(tread_vec3(0, 0, -1)), query));

    int frames = 0;
    for (; driver.progress.passes == 0 && frames < 10000; frames++) {
        for (int n = tread_clock_advance(&clock, 1.0 / 144); n > 0; n--) {
            TreadCarCommand command; /* For a person, use tread_input_car_command. */
            check(tread_driver_step(&driver, &route, &car, &tuning, query, clock.tick_seconds,
                                    &command));
            check(tread_car_step(&car, &tuning, &command, query, clock.tick_seconds));
        }
        TreadCarView drawn; /* The interpolated poses of the chassis and the wheels. */
        TreadView eye;
        check(tread_car_view(&car, &tuning, &clock, query, &drawn));
        check(tread_chase_view(&camera, &lens, &car.motion, TREAD_CHASE_VIEW, &clock, query,
                               car.filter, &eye));
    }
    printf("The lap took %.1f s\n", frames / 144.0);

    tread_query_destroy(query);
    tread_world_destroy(world);
    tread_mesh_destroy(mesh);
    return 0;
}
