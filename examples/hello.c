/* The smallest use of the character controller: a player walks over a triangle mesh, and jumps onto
 * a platform. This example needs only the core library. */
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
    const float corners[] = {-50, 0,    50, 50, 0,    50, 0, 0,    -50,  /* The ground. */
                             -5,  0.8F, -4, 5,  0.8F, -4, 0, 0.8F, -20}; /* The platform. */
    const TreadBody level = tread_default_body();
    TreadMesh *mesh = NULL;
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    check(
        tread_mesh_create(&(TreadTriangles){.vertices = corners, .vertex_count = 6}, NULL, &mesh));
    check(tread_world_create(NULL, &world));
    check(tread_world_add_mesh(world, &level, mesh, tread_vec3(1, 1, 1), NULL));
    check(tread_query_create(tread_world_scene(world), NULL, &query));

    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWalkerCommand command = {.forward = 1};
    TreadWalker player;
    check(tread_walker_spawn(&player, &tuning, tread_spawn_at(tread_vec3(0, 0, 0)), query));
    for (int tick = 0; tick < 120; tick++) {
        tread_button_set(&command.jump, tick == 25);
        check(tread_walker_step(&player, &tuning, &command, query, 1.0 / 60));
    }
    const TreadVec3 feet = player.mover.position;
    printf("The player ends up at %.2f, %.2f, %.2f\n", feet.x, feet.y, feet.z);

    tread_query_destroy(query);
    tread_world_destroy(world);
    tread_mesh_destroy(mesh);
    return 0;
}
