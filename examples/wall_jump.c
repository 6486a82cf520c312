/* A custom move, built on the public API: a player climbs a shaft by wall jumps. */
#include <stdio.h>
#include <tread/tread.h>

#define KICK_OUT 1.0 /* Speed away from the wall, as a multiple of the walking speed. */
#define KICK_UP 1.3  /* Upward speed, as a multiple of the jump speed. */

typedef struct Player {
    TreadWalkerTuning tuning;
    TreadWalker walker;
    TreadWalkerCommand command;
    bool was_down; /* The jump key was down in the last tick. */
    bool is_spent; /* The present press of the jump key has made a wall jump. */
} Player;

/* Pushes an airborne walker off the wall that its last step ran into, and returns whether it did.
 */
static bool wall_jump(TreadWalker *walker, const TreadWalkerTuning *tuning) {
    const TreadMover *mover = &walker->mover;
    const bool is_on_wall = mover->obstacle.touching && fabs(mover->obstacle.normal.y) < 0.3;
    if (!is_on_wall || mover->ground.touching || walker->gait != TREAD_WALKING) {
        return false;
    }
    TreadVec3 kick = tread_scale(mover->obstacle.normal, KICK_OUT * tuning->walk_speed);
    kick.y = KICK_UP * tuning->jump_speed - mover->velocity.y;
    return tread_walker_push(walker, kick).code == TREAD_OK;
}

/* Reads the jump key before the walker's step, and returns whether it made a wall jump. The walker
 * never sees such a press, or it would spend a double jump on it too. */
static bool read_jump_key(Player *player, bool is_down) {
    const bool has_kicked =
        is_down && !player->was_down && wall_jump(&player->walker, &player->tuning);
    player->was_down = is_down;
    player->is_spent = is_down && (player->is_spent || has_kicked);
    tread_button_set(&player->command.jump, is_down && !player->is_spent);
    return has_kicked;
}

/* Plays one tick. This player jumps at the foot of a wall, kicks off each wall that it then meets,
 * and steers for the opposite wall. */
static TreadStatus play_tick(Player *player, TreadQuery *query, bool *has_kicked) {
    const bool is_down = player->walker.mover.obstacle.touching && !player->was_down;
    *has_kicked = read_jump_key(player, is_down);
    if (*has_kicked) {
        player->command.right = -player->command.right;
    }
    return tread_walker_step(&player->walker, &player->tuning, &player->command, query, 1.0 / 60);
}

static void add_box(TreadWorld *world, TreadVec3 centre, TreadVec3 size) {
    const TreadConvex box = tread_box(size);
    TreadBody body = tread_default_body();
    body.pose.position = centre;
    tread_world_add_convex(world, &body, &box, NULL);
}

static void add_shaft(TreadWorld *world) {
    add_box(world, tread_vec3(0, -0.5, 0), tread_vec3(10, 1, 10));
    add_box(world, tread_vec3(-2, 25, 0), tread_vec3(1, 50, 10));
    add_box(world, tread_vec3(2, 25, 0), tread_vec3(1, 50, 10));
}

int main(void) {
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    tread_world_create(NULL, &world);
    tread_query_create(tread_world_scene(world), NULL, &query);
    add_shaft(world);

    Player player = {.tuning = tread_walker_default_tuning(), .command.right = 1};
    TreadStatus status = tread_walker_spawn(&player.walker, &player.tuning,
                                            tread_spawn_at(tread_vec3(0, 0, 0)), query);
    for (int tick = 0; tick < 180 && status.code == TREAD_OK; tick++) {
        bool has_kicked = false;
        status = play_tick(&player, query, &has_kicked);
        if (has_kicked) {
            printf("kicked off at %.1f m\n", player.walker.mover.position.y);
        }
    }
    tread_query_destroy(query);
    tread_world_destroy(world);
    return status.code != TREAD_OK && fprintf(stderr, "%s\n", status.message);
}
