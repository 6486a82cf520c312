/* A custom move: a crouch high in the air pauses, slams down, and lets a jump bounce higher. */
#include <stdio.h>
#include <tread/tread.h>

#define DT (1.0 / 60)
#define MIN_HEIGHT 0.8  /* No pound begins nearer the ground than this, in m. */
#define PAUSE_TIME 0.2  /* The wind-up, in s. */
#define SLAM_SPEED 20.0 /* In m/s. */
#define BOUNCE_TIME 0.2 /* For this many seconds after the impact, a jump is a bounce. */
#define BOUNCE_GAIN 1.5 /* The bounce's speed, as a multiple of the jump speed. */

typedef struct Player {
    TreadWalker walker;
    TreadButton pound_button; /* The button as it was in the last tick. */
    bool is_pounding;
    double pound_time, bounce_time_left;
} Player;

static TreadStatus try_to_begin(Player *player, const TreadWalkerTuning *tuning,
                                TreadQuery *query) {
    const TreadMover *mover = &player->walker.mover;
    const TreadMoverTuning capsule = tread_walker_capsule(&player->walker, tuning);
    TreadHit ground = {0};
    const TreadStatus status =
        tread_probe_ground(mover, &capsule, mover->position, MIN_HEIGHT, query, &ground);
    player->is_pounding =
        !ground.found && !mover->ground.touching && player->walker.gait == TREAD_WALKING;
    player->pound_time = 0;
    return status;
}

static TreadDrive drive_of(const Player *player, const TreadWalkerTuning *tuning,
                           const TreadWalkerCommand *command) {
    const TreadVec3 up = tread_rotate(player->walker.mover.frame, tread_vec3(0, 1, 0));
    if (player->is_pounding) {
        const double speed = player->pound_time < PAUSE_TIME ? 0 : SLAM_SPEED;
        return (TreadDrive){TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_VERTICAL, tread_scale(up, -speed),
                            0};
    }
    if (player->bounce_time_left > 0 && tread_walker_wants_jump(&player->walker, command)) {
        return (TreadDrive){TREAD_DRIVE_JUMP, tread_scale(up, BOUNCE_GAIN * tuning->jump_speed), 0};
    }
    return (TreadDrive){0};
}

static TreadStatus play_tick(Player *player, const TreadWalkerTuning *tuning,
                             TreadWalkerCommand command, TreadQuery *query) {
    TreadStatus status = {TREAD_OK, 0, ""};
    if (tread_button_take_press(&player->pound_button, command.crouch) && !player->is_pounding) {
        status = try_to_begin(player, tuning, query);
    }
    command.drive = drive_of(player, tuning, &command);
    TreadReport report = {0};
    if (status.code == TREAD_OK) {
        status =
            tread_walker_step_and_report(&player->walker, tuning, &command, query, DT, &report);
    }
    player->pound_time += DT;
    player->bounce_time_left =
        player->walker.events & TREAD_EVENT_JUMP ? 0 : player->bounce_time_left - DT;
    if (player->is_pounding &&
        (player->walker.mover.ground.touching || player->walker.gait != TREAD_DRIVEN)) {
        printf("Pounded body %d at %.0f m/s\n", (int)report.collisions[0].body, report.land_speed);
        player->is_pounding = false;
        player->bounce_time_left = player->walker.mover.ground.touching ? BOUNCE_TIME : 0;
    }
    return status;
}

int main(void) {
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    tread_world_create(NULL, &world);
    tread_query_create(tread_world_scene(world), NULL, &query);
    const TreadConvex slab = tread_box(tread_vec3(20, 1, 20));
    TreadBody floor = tread_default_body();
    floor.id = 7;
    floor.pose.position.y = -0.5;
    tread_world_add_convex(world, &floor, &slab, NULL);

    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    Player player = {0};
    TreadWalkerCommand command = {0};
    TreadStatus status =
        tread_walker_spawn(&player.walker, &tuning, tread_spawn_at(tread_vec3(0, 0, 0)), query);
    double highest = 0;
    for (int tick = 0; tick < 120 && status.code == TREAD_OK; tick++) {
        tread_button_set(&command.jump, tick == 1 || tick == 42);
        tread_button_set(&command.crouch, tick == 28);
        status = play_tick(&player, &tuning, command, query);
        highest = fmax(highest, player.walker.mover.position.y);
    }
    printf("The bounce rose %.1f m\n", highest);
    tread_query_destroy(query);
    tread_world_destroy(world);
    return status.code != TREAD_OK && fprintf(stderr, "%s\n", status.message);
}
