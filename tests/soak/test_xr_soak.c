/* Steps an XR rig with random head motion and sticks on real and generated levels, while the
 * checker tests every tick. TREAD_SOAK_TICKS sets the ticks for each level, and TREAD_SEED chooses
 * the input and the generated levels. */
#include "support/random/arena.h"
#include "support/scene/xr_fixture.h"

#define MAX_OVERLAP 1e-3
#define GENERATED_LEVELS 4

/* The head stays within this many metres of the room's origin, along each axis. */
#define ROOM_HALF_WIDTH 2.0

/* A body that no input moves this many metres is stuck. */
#define MOVING_DISTANCE 0.2

/* A checkpoint is a state in which the rig has stood, kept to restart from after a fall. */
#define MAX_CHECKPOINTS 256

typedef struct RandomPlayer {
    Random random;
    TreadXrTuning tuning;
    TreadXrCommand command;
    TreadXr rig;
    TreadVec3 goal;    /* The point in the room that the head is moving to. */
    double head_speed; /* The head's speed toward the goal, in m/s. */
    double dt;
    int ticks_to_change;
} RandomPlayer;

typedef struct Soak {
    Arena *arena;
    RandomPlayer player;
    TreadXrView view;
    TreadXr checkpoints[MAX_CHECKPOINTS];
    size_t checkpoint_count;
    long ticks, blocked, teleports, faded_ticks, shafts;
    double distance, deepest;
} Soak;

static RandomPlayer spawn_player(const Arena *arena, uint64_t seed) {
    RandomPlayer player = {{seed}, tread_xr_default_tuning(), standing_command(), .dt = 1.0 / 60};
    player.tuning.jump_speed = 4.5;
    assert_ok(tread_xr_spawn(&player.rig, &player.tuning, tread_spawn_at(arena->spawn),
                             player.command.parts[TREAD_XR_HEAD], arena->query));
    return player;
}

static void change_input(RandomPlayer *player) {
    static const double speeds[] = {2, 2, 2, 5, 20, 50};
    /* The last speed stands for a glitch in tracking. */
    static const double head_speeds[] = {0, 0.3, 1, 1, 3, 1e4};
    static const double rates[] = {30, 50, 60, 90, 144, 500};
    Random *random = &player->random;
    TreadXrCommand *command = &player->command;
    const TreadVec3 sticks = random_point(random, 1.2);
    player->tuning.walk_speed = speeds[random_below(random, COUNT_OF(speeds))];
    player->tuning.smooth_turn_degrees = random_chance(random, 0.5) ? 120 : 0;
    player->tuning.move_by = (double)random_below(random, TREAD_XR_PARTS);
    player->tuning.follow_head = random_chance(random, 0.9);
    player->dt = 1 / rates[random_below(random, COUNT_OF(rates))];
    player->head_speed = head_speeds[random_below(random, COUNT_OF(head_speeds))];
    player->goal = random_point(random, ROOM_HALF_WIDTH);
    player->goal.y = random_chance(random, 0.7) ? EYE_HEIGHT : random_between(random, 0.1, 2.1);
    command->forward = sticks.x;
    command->right = sticks.y;
    command->turn = sticks.z;
    command->has_focus = random_chance(random, 0.97);
    for (TreadXrPose *part = command->parts; part < command->parts + TREAD_XR_PARTS; part++) {
        part->pose.rotation = random_rotation(random);
        part->tracking = random_chance(random, 0.97) ? TREAD_XR_TRACKED
                                                     : (TreadXrTracking)random_below(random, 2);
    }
    player->ticks_to_change = (int)random_between(random, 5, 90);
}

static void step_player(RandomPlayer *player, TreadQuery *query) {
    Random *random = &player->random;
    TreadXrCommand *command = &player->command;
    if (--player->ticks_to_change < 0) {
        change_input(player);
    }
    TreadVec3 *head = &command->parts[TREAD_XR_HEAD].pose.position;
    const TreadVec3 offset = tread_sub(player->goal, *head);
    const double fraction =
        fmin(player->head_speed * player->dt / fmax(tread_length(offset), 1e-9), 1);
    *head = tread_add(tread_add(*head, tread_scale(offset, fraction)), random_point(random, 3e-4));
    for (int hand = TREAD_XR_LEFT_HAND; hand <= TREAD_XR_RIGHT_HAND; hand++) {
        command->parts[hand].pose.position = tread_add(*head, random_point(random, 0.6));
    }
    tread_button_set(&command->jump, random_chance(random, player->dt / 2));
    tread_button_set(&command->recentre, random_chance(random, 0.002));
    tread_button_set(&command->teleport,
                     random_chance(random, command->teleport.held ? 0.8 : 0.01));
    assert_ok(tread_xr_step(&player->rig, &player->tuning, command, query, player->dt));
}

static TreadVec3 above(TreadVec3 feet, double height) {
    return xyz(feet.x, feet.y + height, feet.z);
}

/* Returns whether a surface lies between the feet of two ticks. A tick follows the head and then
 * the stick, so each of those two moves is checked by itself. */
static bool has_crossed(Soak *soak, const TreadXr *before, TreadVec3 followed) {
    Checker *checker = &soak->arena->checker;
    const RandomPlayer *player = &soak->player;
    const double radius = player->tuning.radius;
    const TreadVec3 path[] = {above(before->mover.position, radius), above(followed, radius),
                              above(player->rig.mover.position, radius)};
    const double gap = xz_length(tread_sub(player->rig.eyes, before->mover.position)) +
                       xz_length(player->rig.memory.tick_displacement);
    const double speed = tread_length(before->mover.velocity) + player->tuning.walk_speed;
    return checker_is_crossed(checker, path[0], path[1], radius,
                              1.5 * gap + player->tuning.step_height) ||
           checker_is_crossed(checker, path[1], path[2], radius,
                              1.5 * speed * player->dt + player->tuning.step_height);
}

/* Returns the rig after following the head alone, by running the same tick without focus. */
static TreadXr after_following(const Soak *soak, TreadXr rig) {
    TreadXrCommand command = soak->player.command;
    command.has_focus = false;
    assert_ok(
        tread_xr_step(&rig, &soak->player.tuning, &command, soak->arena->query, soak->player.dt));
    return rig;
}

/* Following the head takes the capsule off the ground only if the head is past the lean limit. */
static void check_lean(const Soak *soak, const TreadXr *before, const TreadXr *followed) {
    const double lean = xz_length(tread_sub(followed->eyes, before->mover.position));
    const bool has_moved = !same_bits(followed->mover.position, before->mover.position);
    assert_that(!has_moved || !before->mover.ground.touching || followed->mover.ground.touching ||
                lean > soak->player.tuning.lean_limit);
}

static void check_body(Soak *soak, const TreadXr *before) {
    const TreadXr *rig = &soak->player.rig;
    const double overlap = checker_overlap(&soak->arena->checker, rig->mover.position,
                                           soak->player.tuning.radius, rig->motion.height);
    assert_between(overlap, 0, MAX_OVERLAP);
    assert_that(!rig->mover.is_crushed);
    assert_near(rig->origin.position.y, rig->mover.position.y, 1e-4);
    soak->deepest = fmax(soak->deepest, overlap);
    if (!(rig->events & TREAD_EVENT_TELEPORT)) {
        const TreadXr followed = after_following(soak, *before);
        assert_that(!has_crossed(soak, before, followed.mover.position));
        check_lean(soak, before, &followed);
    }
}

/* The player must never see from inside a surface, or from behind one. */
static void check_view(Soak *soak) {
    const RandomPlayer *player = &soak->player;
    const TreadXrPose *head = &player->command.parts[TREAD_XR_HEAD];
    const TreadClock clock = {player->dt, 1, player->dt, .blend = 1};
    assert_ok(tread_xr_view(&player->rig, &player->tuning, &player->command, &clock,
                            soak->arena->query, &soak->view));
    soak->faded_ticks += soak->view.fade == 1;
    if (soak->view.fade < 1 && head->tracking != TREAD_XR_LOST) {
        Checker *checker = &soak->arena->checker;
        const TreadPose origin = soak->view.origin;
        const TreadVec3 eyes =
            tread_add(origin.position, tread_rotate(origin.rotation, head->pose.position));
        const TreadVec3 feet = player->rig.mover.position;
        const TreadVec3 neck = xyz(feet.x, eyes.y, feet.z);
        assert_between(checker_distance(checker, eyes, eyes, 0.1), 0.05 - MAX_OVERLAP, 0.1);
        assert_that(checker_distance(checker, above(feet, player->tuning.radius), neck, 0.1) > 0);
        assert_that(checker_distance(checker, neck, eyes, 0.1) > 0);
    }
}

/* Returns whether one second of the stick moves a copy of the rig by MOVING_DISTANCE, with the head
 * near the floor and perhaps with jumps. */
static bool can_escape(const Soak *soak, double yaw, bool jumps) {
    TreadXr rig = soak->player.rig;
    TreadXrTuning tuning = tread_xr_default_tuning();
    TreadXrCommand command = standing_command();
    tuning.jump_speed = 4.5;
    command.parts[TREAD_XR_HEAD].pose = (TreadPose){xyz(0, 0.39, 0), pointing(yaw, 0)};
    command.recentre.held = true;
    rig.memory.controls.recentre.held = false;
    for (int i = 0; i < 60; i++) {
        command.forward = i > 0;
        tread_button_set(&command.jump, jumps && i % 8 == 1);
        assert_ok(tread_xr_step(&rig, &tuning, &command, soak->arena->query, 1.0 / 60));
        if (xz_length(tread_sub(rig.mover.position, soak->player.rig.mover.position)) >=
            MOVING_DISTANCE) {
            return true;
        }
    }
    return false;
}

/* Returns whether the checker finds a straight, horizontal path for the shortest capsule. If there
 * is none, the body has dropped into a shaft, which is the level's fault. */
static bool has_escape_path(const Soak *soak) {
    const double radius = soak->player.tuning.radius;
    const TreadVec3 base = above(soak->player.rig.mover.position, radius);
    bool is_open = false;
    for (int heading = 0; heading < 32 && !is_open; heading++) {
        const TreadVec3 offset =
            tread_rotate(pointing(heading * 11.25, 0), xyz(0, 0, MOVING_DISTANCE));
        is_open = checker_distance(&soak->arena->checker, base, tread_add(base, offset), radius) ==
                  radius;
    }
    return is_open;
}

static void check_not_stuck(Soak *soak) {
    bool has_escaped = false;
    for (int heading = 0; heading < 64 && !has_escaped; heading++) {
        has_escaped = can_escape(soak, heading * 11.25, heading >= 32);
    }
    assert_that(has_escaped || !has_escape_path(soak));
    soak->shafts += !has_escaped;
}

static void restart_at_checkpoint(Soak *soak) {
    RandomPlayer *player = &soak->player;
    player->rig = soak->checkpoints[random_below(&player->random, soak->checkpoint_count)];
    player->command.parts[TREAD_XR_HEAD].pose = player->rig.head;
}

static void soak_tick(Soak *soak) {
    RandomPlayer *player = &soak->player;
    const TreadXr before = player->rig;
    const TreadXr *rig = &player->rig;
    describe_case("%s, tick %ld, from %.9f,%.9f,%.9f", soak->arena->name, soak->ticks,
                  before.mover.position.x, before.mover.position.y, before.mover.position.z);
    step_player(player, soak->arena->query);
    check_body(soak, &before);
    check_view(soak);
    soak->ticks++;
    soak->blocked += (rig->halts & TREAD_XR_BLOCKED) != 0;
    soak->teleports += (rig->events & TREAD_EVENT_TELEPORT) != 0;
    soak->distance += rig->motion.tick_ground_distance;
    if (rig->mover.ground.touching && rig->halts == 0 && random_chance(&player->random, 0.01)) {
        soak->checkpoints[soak->checkpoint_count < MAX_CHECKPOINTS
                              ? soak->checkpoint_count++
                              : 1 + random_below(&player->random, MAX_CHECKPOINTS - 1)] = *rig;
    }
    if (soak->ticks % 100 == 0) {
        check_not_stuck(soak);
    }
    if (rig->mover.position.y < soak->arena->bottom - 2 || random_chance(&player->random, 1e-3)) {
        restart_at_checkpoint(soak);
    }
}

static long blocked_ticks;

static void soak_in(Arena *arena) {
    static Soak soak;
    soak = (Soak){arena, spawn_player(arena, (uint64_t)environment_number("TREAD_SEED", 1)),
                  .checkpoint_count = 1};
    soak.checkpoints[0] = soak.player.rig;
    for (const long ticks = environment_number("TREAD_SOAK_TICKS", 20000); soak.ticks < ticks;) {
        soak_tick(&soak);
    }
    print_message("%-32s %8ld ticks %7.0f m %6ld teleports; blocked %ld, dark %ld, in shafts %ld; "
                  "deepest %.3f mm\n",
                  arena->name, soak.ticks, soak.distance, soak.teleports, soak.blocked,
                  soak.faded_ticks, soak.shafts, soak.deepest * 1000);
    assert_between(soak.distance / (double)soak.ticks, 0.005, 1);
    assert_between((double)soak.faded_ticks / (double)soak.ticks, 0, 0.6);
    assert_that(soak.teleports > 0);
    blocked_ticks += soak.blocked;
}

LONG_TEST(never_overlaps_crosses_or_sees_through_walls_on_real_levels) {
    blocked_ticks = 0;
    on_real_levels(soak_in);
    assert_that(blocked_ticks > 0);
}

LONG_TEST(never_overlaps_crosses_or_sees_through_walls_on_generated_levels) {
    blocked_ticks = 0;
    on_generated_levels(GENERATED_LEVELS, soak_in);
    assert_that(blocked_ticks > 0);
}

TEST(a_copied_rig_replays_to_the_same_bits_on_any_instruction_set) {
    Arena arena;
    arena_generate(&arena, 1);
    RandomPlayer first = spawn_player(&arena, 1);
    for (int round = 0; round < 100; round++) {
        RandomPlayer saved = first;
        for (int i = 0; i < 200; i++) {
            tread_query_limit_simd(arena.query, i < 100 ? TREAD_SIMD_AVX2 : (TreadSimd)(round % 2));
            step_player(i < 100 ? &first : &saved, arena.query);
        }
        assert_that(same_bits(saved.rig.eyes, first.rig.eyes));
        assert_that(same_bits(saved.rig.mover.position, first.rig.mover.position));
    }
    assert_that(first.rig.motion.ground_distance > 100);
    arena_close(&arena);
}
