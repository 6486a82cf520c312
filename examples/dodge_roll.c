/* Root motion: a dodge roll that moves the walker exactly as far as its animation does. */
#include <stdio.h>
#include <tread/tread.h>

#define DT (1.0 / 60)
#define ROLL_TIME 0.6 /* The animation's length, in s. */

/* All that the roll remembers is here beside the walker, so a copy of a Player is a save. */
typedef struct Player {
    TreadWalker walker;
    TreadButton roll_button; /* The button as it was in the last tick. */
    bool is_rolling;
    double roll_time, roll_yaw;
} Player;

/* Returns how far the animation's root has moved forward by a time. A game would ask its clip. */
static double root_distance(double time) {
    const double fraction = fmin(time / ROLL_TIME, 1);
    return 3 * fraction * (2 - fraction);
}

/* Returns the drive for one tick of the roll. It takes the change in the root's position over the
 * tick, and not the root's speed, so that no distance is lost at any tick rate. */
static TreadDrive roll(Player *player, double dt) {
    const double speed =
        (root_distance(player->roll_time + dt) - root_distance(player->roll_time)) / dt;
    const TreadQuat turn = tread_look_rotation((TreadLook){player->roll_yaw, 0});
    const TreadVec3 velocity =
        tread_rotate(player->walker.mover.frame, tread_rotate(turn, tread_vec3(0, 0, -speed)));
    player->is_rolling =
        player->roll_time < ROLL_TIME; /* The last tick leaves the walker at rest. */
    player->roll_time += dt;
    return (TreadDrive){TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_FACING | TREAD_DRIVE_NO_JUMP, velocity,
                        player->roll_yaw};
}

/* The roll takes the dash button, and goes the way that the body faces. */
static TreadStatus play_tick(Player *player, const TreadWalkerTuning *tuning,
                             TreadWalkerCommand command, TreadQuery *query, double dt) {
    const bool is_pressed = tread_button_take_press(&player->roll_button, command.dash);
    if (is_pressed && !player->is_rolling && player->walker.mover.ground.touching) {
        player->is_rolling = true;
        player->roll_time = 0;
        player->roll_yaw = player->walker.yaw;
    }
    if (player->is_rolling) {
        command.drive = roll(player, dt);
        command.crouch.held = true;
    }
    return tread_walker_step(&player->walker, tuning, &command, query, dt);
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
    add_box(world, tread_vec3(0, -0.5, 0), tread_vec3(20, 1, 20));
    add_box(world, tread_vec3(0, 1.7, -1.5), tread_vec3(20, 1, 0.5)); /* A beam to roll under. */
    add_box(world, tread_vec3(0, 0.1, -4), tread_vec3(20, 0.2, 3));   /* A step to roll up. */

    TreadWalkerTuning tuning = tread_walker_default_tuning();
    tuning.face_movement = 1;
    Player player = {0};
    TreadWalkerCommand command = {0};
    TreadStatus status =
        tread_walker_spawn(&player.walker, &tuning, tread_spawn_at(tread_vec3(0, 0, 0)), query);
    for (int tick = 0; tick < 90 && status.code == TREAD_OK; tick++) {
        tread_button_set(&command.dash, tick == 10);
        status = play_tick(&player, &tuning, command, query, DT);
    }
    printf("The roll went %.3f m\n", -player.walker.mover.position.z);
    tread_query_destroy(query);
    tread_world_destroy(world);
    return status.code != TREAD_OK && fprintf(stderr, "%s\n", status.message);
}
