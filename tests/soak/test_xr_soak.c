/* Steps an XR rig with random head motion, hands and sticks on real and generated levels, while the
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

/* The hands stay within this many metres of the head, along each axis. */
#define ARM_LENGTH 0.6

/* Each level gets this many volumes of each kind, within VOLUME_RANGE metres of its spawn. */
#define VOLUMES_PER_KIND 6
#define VOLUME_RANGE 12.0

typedef struct RandomPlayer {
    Random random;
    TreadXrTuning tuning;
    TreadXrCommand command;
    TreadXr rig;
    TreadVec3 goal;    /* The point in the room that the head is moving to. */
    double head_speed; /* The head's speed toward the goal, in m/s. */
    TreadVec3 arms[2]; /* Each hand's offset from the head. */
    double hand_speed; /* The speed at which a closed hand is pulled down, in m/s. */
    bool climbs;       /* Whether the player closes their hands. */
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
    long gait_ticks[TREAD_MANTLING + 1], held_ticks, tilted_ticks;
    double distance, deepest;
} Soak;

static void add_volume(const Arena *arena, Random *random, TreadKind kind, TreadVec3 size) {
    const TreadConvex box = tread_box(size);
    const TreadVec3 offset = random_point(random, VOLUME_RANGE);
    TreadBody body = tread_default_body();
    body.kind = kind;
    body.pose = (TreadPose){tread_add(arena->spawn, xyz(offset.x, 0, offset.z)),
                            pointing(random_between(random, 0, 360), 0)};
    body.gravity = random_direction(random);
    body.pull = random_chance(random, 0.3);
    body.flow = random_point(random, 0.5);
    assert_ok(tread_world_add_convex(arena->world, &body, &box, NULL));
}

/* Makes the whole level climbable, and strews it with ladders, water and gravity volumes. */
static void furnish(const Arena *arena, uint64_t seed) {
    Random random = {seed};
    TreadBodyId ids[4096];
    uint32_t count = 0;
    const TreadConvex surroundings = tread_box(xyz(80, 80, 80));
    assert_ok(tread_overlap(arena->query, &surroundings, pose_at(arena->spawn),
                            tread_default_filter(), ids, COUNT_OF(ids), &count));
    for (uint32_t i = 0; i < count && i < COUNT_OF(ids); i++) {
        make_climbable(arena->world, ids[i]);
    }
    for (int i = 0; i < VOLUMES_PER_KIND; i++) {
        add_volume(arena, &random, TREAD_KIND_LADDER, xyz(12, 8, 0.15));
        add_volume(arena, &random, TREAD_KIND_WATER, xyz(3, random_between(&random, 1, 6), 3));
        add_volume(arena, &random, TREAD_KIND_GRAVITY, xyz(2.5, 5, 2.5));
    }
}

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
    player->hand_speed = head_speeds[random_below(random, COUNT_OF(head_speeds))];
    player->climbs = random_chance(random, 0.4);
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

/* An open hand darts about. A closed hand is drawn down and aside, until the arm is at its end. */
static void move_hand(RandomPlayer *player, int hand) {
    Random *random = &player->random;
    TreadButton *grip = &player->command.grips[hand];
    TreadVec3 *arm = &player->arms[hand];
    const bool is_held = player->rig.holds[hand].is_held;
    const double stroke = fmin(player->hand_speed * player->dt, ARM_LENGTH);
    *arm = is_held ? tread_add(*arm, tread_add(random_point(random, stroke), xyz(0, -stroke, 0)))
                   : random_point(random, ARM_LENGTH);
    const bool has_room = tread_length(*arm) < 2 * ARM_LENGTH;
    tread_button_set(grip,
                     player->climbs && has_room && random_chance(random, is_held ? 0.99 : 0.3));
    player->command.parts[TREAD_XR_LEFT_HAND + hand].pose.position =
        tread_add(player->command.parts[TREAD_XR_HEAD].pose.position, *arm);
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
    move_hand(player, 0);
    move_hand(player, 1);
    tread_button_set(&command->jump, random_chance(random, player->dt / 2));
    tread_button_set(&command->recentre, random_chance(random, 0.002));
    tread_button_set(&command->teleport,
                     random_chance(random, command->teleport.held ? 0.8 : 0.01));
    assert_ok(tread_xr_step(&player->rig, &player->tuning, command, query, player->dt));
}

static TreadVec3 up_of(const TreadXr *rig) { return tread_rotate(rig->mover.frame, xyz(0, 1, 0)); }

static TreadVec3 above(const TreadXr *rig, double height) {
    return tread_add(rig->mover.position, tread_scale(up_of(rig), height));
}

/* Returns how far a point is from the capsule's axis. */
static double distance_aside(const TreadXr *rig, TreadVec3 point) {
    return tread_length(tread_cross(tread_sub(point, rig->mover.position), up_of(rig)));
}

/* Returns the vector from a hand in the last command to its hold in a state, beyond the hand's
 * slack, or zero if it is free. */
static TreadVec3 slip_of(const RandomPlayer *player, const TreadXr *rig, int hand) {
    const TreadXrPose *part = &player->command.parts[TREAD_XR_LEFT_HAND + hand];
    const TreadVec3 in_world = tread_pose_mul(rig->origin, part->pose).position;
    return rig->holds[hand].is_held && part->tracking != TREAD_XR_LOST
               ? tread_sub(tread_add(rig->holds[hand].point, rig->memory.hands[hand].slack),
                           in_world)
               : xyz(0, 0, 0);
}

/* Returns whether a surface lies between the feet of two ticks. A tick follows the head and then
 * the stick or a hand, so each of those two moves is checked by itself. */
static bool has_crossed(Soak *soak, const TreadXr *before, const TreadXr *followed) {
    Checker *checker = &soak->arena->checker;
    const RandomPlayer *player = &soak->player;
    const double radius = player->tuning.radius;
    const TreadVec3 path[] = {above(before, radius), above(followed, radius),
                              above(&player->rig, radius)};
    const double gap =
        distance_aside(before, followed->eyes) + tread_length(followed->memory.tick_displacement);
    const double speed = tread_length(before->mover.velocity) + player->tuning.walk_speed;
    const double pull = fmax(tread_length(slip_of(player, followed, 0)),
                             tread_length(slip_of(player, followed, 1)));
    return checker_is_crossed(checker, path[0], path[1], radius,
                              1.5 * gap + player->tuning.step_height) ||
           checker_is_crossed(checker, path[1], path[2], radius,
                              1.5 * (speed * player->dt + pull) + player->tuning.step_height);
}

/* Returns the rig after following the head alone, by running the same tick without focus. A rig
 * that has turned to a new gravity needs the focus for that, so its moves are taken away instead.
 */
static TreadXr after_following(const Soak *soak, TreadXr rig, bool has_turned) {
    TreadXrCommand command = soak->player.command;
    TreadXrTuning tuning = soak->player.tuning;
    const TreadXrHold holds[2] = {rig.holds[0], rig.holds[1]};
    command.has_focus = has_turned;
    if (has_turned) {
        command.forward = command.right = command.turn = tuning.gravity = tuning.jump_speed = 0;
        rig.mover.velocity = rig.memory.momentum = xyz(0, 0, 0);
        rig.holds[0] = rig.holds[1] = (TreadXrHold){0};
    }
    assert_ok(tread_xr_step(&rig, &tuning, &command, soak->arena->query, soak->player.dt));
    memcpy(rig.holds, holds, sizeof holds);
    return rig;
}

/* Following the head takes the capsule off the ground only if the head is past the lean limit. */
static void check_lean(const Soak *soak, const TreadXr *before, const TreadXr *followed) {
    const double lean = distance_aside(before, followed->eyes);
    const bool has_moved = !same_bits(followed->mover.position, before->mover.position);
    assert_that(!has_moved || !before->mover.ground.touching || followed->mover.ground.touching ||
                lean > soak->player.tuning.lean_limit);
}

/* Returns the distance from the capsule's axis to the nearest surface, after a displacement. */
static double clearance_at(Soak *soak, TreadVec3 displacement) {
    const TreadXr *rig = &soak->player.rig;
    const double radius = soak->player.tuning.radius;
    return checker_distance(&soak->arena->checker, tread_add(above(rig, radius), displacement),
                            tread_add(above(rig, rig->motion.height - radius), displacement),
                            2 * radius);
}

/* A hand is off its hold only if something is in the way of the capsule or of a head outside it,
 * or while the rig makes up for that. */
static void check_hold(Soak *soak, const TreadXr *before, int hand) {
    const RandomPlayer *player = &soak->player;
    const TreadXr *rig = &player->rig;
    const TreadVec3 slip = slip_of(player, rig, hand);
    const double radius = player->tuning.radius;
    const double head_height = tread_dot(tread_sub(rig->eyes, rig->mover.position), up_of(rig));
    const TreadVec3 neck = above(rig, fmax(fmin(head_height, rig->motion.height - radius), radius));
    const bool is_head_out = tread_length(tread_sub(rig->eyes, neck)) > radius + 1e-5;
    bool is_excused = tread_length(slip) <= 1e-3 || rig->halts != 0 || is_head_out ||
                      tread_length(slip) < tread_length(before->memory.strain) - 1e-4;
    for (int i = 0; i <= 100 && !is_excused; i++) {
        is_excused = clearance_at(soak, tread_scale(slip, i / 100.0)) < radius + 5e-3;
    }
    assert_that(is_excused);
}

static void check_body(Soak *soak, const TreadXr *before) {
    const TreadXr *rig = &soak->player.rig;
    const double radius = soak->player.tuning.radius;
    const double distance = clearance_at(soak, xyz(0, 0, 0));
    assert_between(distance, radius - MAX_OVERLAP, 2 * radius);
    assert_that(!rig->mover.is_crushed);
    assert_near(tread_dot(tread_sub(rig->origin.position, rig->mover.position), up_of(rig)), 0,
                1e-4);
    soak->deepest = fmax(soak->deepest, radius - distance);
    check_hold(soak, before, 0);
    check_hold(soak, before, 1);
    if (!(rig->events & TREAD_EVENT_TELEPORT)) {
        const bool has_turned = !same_bits(up_of(rig), up_of(before));
        const TreadXr followed = after_following(soak, *before, has_turned);
        assert_that(!has_crossed(soak, before, &followed));
        if (!has_turned) {
            check_lean(soak, before, &followed);
        }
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
        const TreadXr *rig = &player->rig;
        const TreadVec3 neck =
            above(rig, tread_dot(tread_sub(eyes, rig->mover.position), up_of(rig)));
        assert_between(checker_distance(checker, eyes, eyes, 0.1), 0.05 - MAX_OVERLAP, 0.1);
        assert_that(checker_distance(checker, above(rig, player->tuning.radius), neck, 0.1) > 0);
        assert_that(checker_distance(checker, neck, eyes, 0.1) > 0);
    }
}

/* Returns whether one second of the stick moves a copy of the rig by MOVING_DISTANCE, with the head
 * near the floor and perhaps with jumps. A mantle ignores the stick, so it gets two seconds more.
 */
static bool can_escape(const Soak *soak, double yaw, bool jumps) {
    TreadXr rig = soak->player.rig;
    TreadXrTuning tuning = tread_xr_default_tuning();
    TreadXrCommand command = standing_command();
    tuning.jump_speed = 4.5;
    command.parts[TREAD_XR_HEAD].pose = (TreadPose){xyz(0, 0.39, 0), pointing(yaw, 0)};
    command.recentre.held = true;
    rig.memory.controls.recentre.held = false;
    for (int i = 0, ticks = rig.gait == TREAD_MANTLING ? 180 : 60; i < ticks; i++) {
        command.forward = i > 0;
        tread_button_set(&command.jump, jumps && i % 8 == 1);
        assert_ok(tread_xr_step(&rig, &tuning, &command, soak->arena->query, 1.0 / 60));
        if (distance_aside(&soak->player.rig, rig.mover.position) >= MOVING_DISTANCE) {
            return true;
        }
    }
    return false;
}

/* Returns whether the checker finds a straight, horizontal path for the shortest capsule. If there
 * is none, the body has dropped into a shaft, which is the level's fault. */
static bool has_escape_path(const Soak *soak) {
    const double radius = soak->player.tuning.radius;
    const TreadVec3 base = above(&soak->player.rig, radius);
    bool is_open = false;
    for (int heading = 0; heading < 32 && !is_open; heading++) {
        const TreadVec3 offset =
            tread_rotate(then_rotate(pointing(heading * 11.25, 0), soak->player.rig.mover.frame),
                         xyz(0, 0, MOVING_DISTANCE));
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
    soak->gait_ticks[rig->gait]++;
    soak->held_ticks += rig->holds[0].is_held || rig->holds[1].is_held;
    soak->tilted_ticks += up_of(rig).y < 0.99;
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

/* The ticks in which each thing happened, over all the levels of a test. */
static struct { long blocked, held, on_ladders, swimming, mantling, tilted; } totals;

static void check_totals(void) {
    print_message("%ld ticks by hand, %ld on ladders, %ld swimming, %ld mantling, %ld tilted\n",
                  totals.held, totals.on_ladders, totals.swimming, totals.mantling, totals.tilted);
    assert_that(totals.blocked > 0 && totals.held > 0 && totals.on_ladders > 0);
    assert_that(totals.swimming > 0 && totals.mantling > 0 && totals.tilted > 0);
}

static void soak_in(Arena *arena) {
    static Soak soak;
    const uint64_t seed = (uint64_t)environment_number("TREAD_SEED", 1);
    furnish(arena, seed);
    soak = (Soak){arena, spawn_player(arena, seed), .checkpoint_count = 1};
    soak.checkpoints[0] = soak.player.rig;
    for (const long ticks = environment_number("TREAD_SOAK_TICKS", 20000); soak.ticks < ticks;) {
        soak_tick(&soak);
    }
    print_message("%-32s %8ld ticks %7.0f m %6ld teleports; blocked %ld, dark %ld, in shafts %ld; "
                  "deepest %.3f mm\n",
                  arena->name, soak.ticks, soak.distance, soak.teleports, soak.blocked,
                  soak.faded_ticks, soak.shafts, soak.deepest * 1000);
    assert_between(soak.distance / (double)soak.gait_ticks[TREAD_WALKING], 0.005, 1);
    assert_between((double)soak.faded_ticks / (double)soak.ticks, 0, 0.6);
    assert_that(soak.teleports > 0);
    totals.blocked += soak.blocked;
    totals.held += soak.held_ticks;
    totals.on_ladders += soak.gait_ticks[TREAD_CLIMBING] - soak.held_ticks;
    totals.swimming += soak.gait_ticks[TREAD_SWIMMING];
    totals.mantling += soak.gait_ticks[TREAD_MANTLING];
    totals.tilted += soak.tilted_ticks;
}

LONG_TEST(never_overlaps_crosses_or_sees_through_walls_on_real_levels) {
    memset(&totals, 0, sizeof totals);
    on_real_levels(soak_in);
    check_totals();
}

LONG_TEST(never_overlaps_crosses_or_sees_through_walls_on_generated_levels) {
    memset(&totals, 0, sizeof totals);
    on_generated_levels(GENERATED_LEVELS, soak_in);
    check_totals();
}

/* Encodes a rig, and decodes it in its own place. */
static void pass_through_bytes(RandomPlayer *player) {
    uint8_t bytes[TREAD_MAX_ENCODED];
    size_t size = 0;
    assert_ok(tread_xr_encode(&player->rig, bytes, sizeof bytes, &size));
    player->rig = (TreadXr){0};
    assert_ok(tread_xr_decode(&player->rig, bytes, size, NULL));
}

TEST(a_rolled_back_rig_replays_to_the_same_bits_on_any_instruction_set) {
    Arena arena;
    arena_generate(&arena, 1);
    furnish(&arena, 1);
    RandomPlayer first = spawn_player(&arena, 1);
    uint32_t gaits = 0;
    for (int round = 0; round < 400; round++) {
        RandomPlayer saved = first;
        pass_through_bytes(&saved);
        for (int i = 0; i < 100; i++) {
            tread_query_limit_simd(arena.query, i < 50 ? TREAD_SIMD_AVX2 : (TreadSimd)(round % 2));
            step_player(i < 50 ? &first : &saved, arena.query);
        }
        assert_int_equal(tread_xr_hash(&saved.rig), tread_xr_hash(&first.rig));
        gaits |= 1U << first.rig.gait;
    }
    assert_that(first.rig.motion.ground_distance > 100);
    assert_that((gaits & 1U << TREAD_CLIMBING) && (gaits & 1U << TREAD_SWIMMING));
    arena_close(&arena);
}
