/* A custom move, built on the public API: a player climbs a shaft by wall jumps. */
#include <stdio.h>
#include <tread/tread.h>

#define KICK_OUT 5.0 /* Speed away from the wall, in m/s. */
#define KICK_UP 6.0  /* Upward speed, in m/s. */

/* Pushes an airborne walker off the wall that its last step ran into, and returns whether it did.
 * Call this before the walker's step. */
static bool wall_jump(TreadWalker *walker, bool is_pressed) {
    const TreadMover *mover = &walker->mover;
    const bool is_on_wall = mover->obstacle.touching && fabs(mover->obstacle.normal.y) < 0.3;
    if (!is_pressed || !is_on_wall || mover->ground.touching) {
        return false;
    }
    TreadVec3 kick = tread_scale(mover->obstacle.normal, KICK_OUT);
    kick.y = KICK_UP - mover->velocity.y;
    return tread_walker_push(walker, kick).code == TREAD_OK;
}

static void add_box(TreadWorld *world, TreadVec3 centre, TreadVec3 size) {
    const TreadConvex box = tread_box(size);
    TreadBody body = tread_default_body();
    body.pose.position = centre;
    tread_world_add_convex(world, &body, &box, NULL);
}

int main(void) {
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    tread_world_create(NULL, &world);
    tread_query_create(tread_world_scene(world), NULL, &query);
    add_box(world, tread_vec3(0, -0.5, 0), tread_vec3(10, 1, 10));
    add_box(world, tread_vec3(-2, 15, 0), tread_vec3(1, 30, 10));
    add_box(world, tread_vec3(2, 15, 0), tread_vec3(1, 30, 10));

    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWalkerCommand command = {.right = 1};
    TreadWalker player;
    TreadStatus status =
        tread_walker_spawn(&player, &tuning, tread_spawn_at(tread_vec3(0, 0, 0)), query);
    for (int tick = 0; tick < 180 && status.code == TREAD_OK; tick++) {
        /* This player taps jump at every wall, and then steers for the opposite wall. */
        tread_button_set(&command.jump, player.mover.obstacle.touching && !command.jump.held);
        if (wall_jump(&player, command.jump.held)) {
            printf("kicked off at %.1f m\n", player.mover.position.y);
            command.right = -command.right;
        }
        status = tread_walker_step(&player, &tuning, &command, query, 1.0 / 60);
    }
    tread_query_destroy(query);
    tread_world_destroy(world);
    return status.code != TREAD_OK && fprintf(stderr, "%s\n", status.message);
}
