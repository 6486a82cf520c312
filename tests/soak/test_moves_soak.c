/* Plays episodes of random input all over real and generated levels, with every move on, and with
 * drives and ropes. TREAD_SOAK_TICKS sets the ticks for each level, and TREAD_SEED chooses the
 * episodes. TREAD_EPISODE plays only the episode of that number, and prints its ticks. */
#include "support/random/arena.h"
#include "support/random/every_move.h"

#include <tread/tunings.h>

#define USUAL_TICKS 30000
#define EPISODE_SECONDS 10
#define GENERATED_LEVELS 4
#define MAX_OVERLAP 1e-3
#define GAIT_COUNT (TREAD_DRIVEN + 1)

typedef struct Episode {
    Arena *arena;
    Random random;
    TreadWalkerTuning tuning;
    TreadWalkerCommand command;
    TreadWalker walker;
    double dt, time_to_change;
    double idle_time;   /* Seconds with no input, on the ground or in a hang. */
    double stall_time;  /* Seconds for which the walker has fallen without moving. */
    double last_ground; /* The height at which the walker last walked with the guard on, or NaN. */
} Episode;

static long gait_ticks[GAIT_COUNT];
static long faults;

static void choose_tuning(Episode *episode) {
    static const char *const presets[] = {"default", "action", "platformer", "arena"};
    static const double radii[] = {0.15, 0.3, 0.4, 0.4, 0.7};
    static const double rates[] = {30, 60, 60, 120, 240};
    Random *random = &episode->random;
    TreadTunings tunings;
    assert_that(
        tread_tunings_preset(&tunings, presets[random_below(random, COUNT_OF(presets))], NULL));
    TreadWalkerTuning *tuning = &episode->tuning;
    *tuning = tunings.walker;
    tuning->radius = radii[random_below(random, COUNT_OF(radii))];
    tuning->height = 4.5 * tuning->radius;
    tuning->crouch_height = 2.5 * tuning->radius;
    turn_on_every_move(tuning);
    tuning->mantle_reach *= random_chance(random, 0.3);
    tuning->ledge_guard = random_chance(random, 0.3) ? 0.5 : 0;
    episode->dt = 1 / rates[random_below(random, COUNT_OF(rates))];
}

/* A start beside a random triangle is often at a wall or an edge. */
static bool try_spawn_anywhere(Episode *episode) {
    const Checker *checker = &episode->arena->checker;
    const CheckerTriangle *triangle =
        &checker->triangles[random_below(&episode->random, checker->count)];
    const TreadVec3 centre =
        tread_scale(tread_add(tread_add(triangle->a, triangle->b), triangle->c), 1.0 / 3);
    const TreadSpawn start = tread_spawn_at(tread_add(centre, random_point(&episode->random, 1.5)));
    return tread_walker_spawn(&episode->walker, &episode->tuning, start, episode->arena->query)
               .code == TREAD_OK;
}

static void choose_drive_and_rope(Episode *episode) {
    Random *random = &episode->random;
    if (random_chance(random, 0.1)) {
        const uint32_t flags =
            (uint32_t)random_below(random, TREAD_DRIVE_NO_COLLISION) & ~(uint32_t)TREAD_DRIVE_JUMP;
        episode->command.drive =
            (TreadDrive){flags, random_point(random, 6), random_between(random, -9, 9)};
    } else if (random_chance(random, 0.1)) {
        const TreadVec3 anchor = tread_add(episode->walker.mover.position,
                                           tread_add(xyz(0, 4, 0), random_point(random, 4)));
        episode->command.rope =
            (TreadRope){.length = random_between(random, 1, 7), .anchor = anchor};
    }
}

static void choose_input(Episode *episode) {
    Random *random = &episode->random;
    TreadWalkerCommand *command = &episode->command;
    episode->time_to_change -= episode->dt;
    if (episode->time_to_change < 0) {
        const bool lets_go = random_chance(random, 0.2);
        command->drive = (TreadDrive){0};
        command->rope = (TreadRope){0};
        command->forward = !lets_go;
        command->yaw = random_between(random, -TREAD_PI, TREAD_PI);
        command->pitch = random_between(random, -1, 1);
        command->sprint.held = random_chance(random, 0.6);
        command->crouch.held = !lets_go && random_chance(random, 0.15);
        episode->tuning.fly = random_chance(random, 0.03);
        episode->time_to_change = lets_go ? 2 : random_between(random, 0.1, 1.5);
        if (!lets_go) {
            choose_drive_and_rope(episode);
        }
    }
    const bool toggles = random_chance(random, episode->dt * (command->jump.held ? 4 : 1));
    tread_button_set(&command->jump, command->forward > 0 && command->jump.held != toggles);
    tread_button_set(&command->dash,
                     command->forward > 0 && random_chance(random, episode->dt / 6));
}

/* The tick is played again from the encoded state and command, with a report. */
static bool replays_alike(const Episode *episode, const TreadWalker *before) {
    uint8_t bytes[TREAD_MAX_ENCODED];
    size_t size = 0;
    TreadWalker walker;
    TreadWalkerCommand command;
    TreadReport report;
    assert_ok(tread_walker_encode(before, bytes, sizeof bytes, &size));
    assert_ok(tread_walker_decode(&walker, bytes, size, NULL));
    assert_ok(tread_walker_command_encode(&episode->command, bytes, sizeof bytes, &size));
    assert_ok(tread_walker_command_decode(&command, bytes, size, NULL));
    assert_ok(tread_walker_step_and_report(&walker, &episode->tuning, &command,
                                           episode->arena->query, episode->dt, &report));
    return tread_walker_hash(&walker) == tread_walker_hash(&episode->walker);
}

static bool has_crossed(const Episode *episode, const TreadWalker *before) {
    const double radius = episode->tuning.radius;
    const TreadMotion *motion = &episode->walker.motion;
    const double speed = fmax(tread_length(before->mover.velocity), 20);
    return checker_is_crossed(&episode->arena->checker,
                              tread_add(motion->previous.position, xyz(0, radius, 0)),
                              tread_add(motion->current.position, xyz(0, radius, 0)), radius,
                              1.5 * speed * episode->dt + episode->tuning.step_height);
}

static bool is_restless(Episode *episode, const TreadWalker *before) {
    const TreadWalker *walker = &episode->walker;
    const bool is_idle = episode->command.forward == 0 &&
                         (walker->mover.ground.touching || walker->gait == TREAD_HANGING) &&
                         walker->gait != TREAD_SLIDING && walker->gait != TREAD_MANTLING;
    episode->idle_time = is_idle ? episode->idle_time + episode->dt : 0;
    return episode->idle_time > 1 && !same_bits(walker->mover.position, before->mover.position);
}

static bool hangs_in_air(Episode *episode, const TreadWalker *before) {
    const TreadWalker *walker = &episode->walker;
    const bool is_falling = !walker->mover.ground.touching && episode->command.rope.length == 0 &&
                            (walker->gait == TREAD_WALKING || walker->gait == TREAD_GLIDING ||
                             walker->gait == TREAD_WALL_SLIDING);
    const double moved = tread_length(tread_sub(walker->mover.position, before->mover.position));
    episode->stall_time =
        is_falling && moved < 0.01 * episode->dt ? episode->stall_time + episode->dt : 0;
    return episode->stall_time > 0.5;
}

/* The feet go below an edge by up to a radius before the capsule leaves it. */
static bool has_passed_guard(Episode *episode) {
    const TreadWalker *walker = &episode->walker;
    const bool is_guarded = episode->tuning.ledge_guard > 0 && episode->command.drive.flags == 0 &&
                            (walker->gait == TREAD_WALKING || walker->gait == TREAD_SLIDING) &&
                            !(walker->events & TREAD_EVENT_JUMP);
    const bool is_on_flat =
        walker->mover.ground.normal.y > 0.999 && !(walker->events & TREAD_EVENT_LAND);
    if (!is_guarded) {
        episode->last_ground = NAN;
    } else if (is_on_flat || (walker->mover.ground.touching && !isnan(episode->last_ground))) {
        episode->last_ground = walker->mover.position.y;
    }
    return walker->mover.position.y <
           episode->last_ground - episode->tuning.ledge_guard - episode->tuning.radius;
}

static const char *find_fault(Episode *episode, const TreadWalker *before, long tick) {
    const TreadWalker *walker = &episode->walker;
    if (checker_overlap(&episode->arena->checker, walker->mover.position, episode->tuning.radius,
                        walker->height) > MAX_OVERLAP) {
        return "overlaps";
    }
    if (has_crossed(episode, before)) {
        return "crosses a surface";
    }
    if (is_restless(episode, before)) {
        return "not at rest";
    }
    if (hangs_in_air(episode, before)) {
        return "hangs in the air";
    }
    if (has_passed_guard(episode)) {
        return "falls past the guard";
    }
    const bool is_checked = tick % 16 == 0 || walker->gait != before->gait;
    return is_checked && !replays_alike(episode, before) ? "replays otherwise" : NULL;
}

static void print_tick(const Episode *episode, long tick) {
    const TreadMover *mover = &episode->walker.mover;
    print_message(
        "%ld at %.5f,%.5f,%.5f v %.2f,%.2f,%.2f stick %.0f %s ground %.2f,%.2f,%.2f wedged %d\n",
        tick, mover->position.x, mover->position.y, mover->position.z, mover->velocity.x,
        mover->velocity.y, mover->velocity.z, episode->command.forward,
        tread_gait_name(episode->walker.gait), mover->ground.normal.x, mover->ground.normal.y,
        mover->ground.normal.z, mover->is_wedged);
}

/* Returns how many ticks were played. */
static long play_episode(Episode *episode, long number, bool prints) {
    long tick = 0;
    const char *fault = NULL;
    while (fault == NULL && (double)tick * episode->dt < EPISODE_SECONDS &&
           episode->walker.mover.position.y > episode->arena->bottom - 2) {
        const TreadWalker before = episode->walker;
        choose_input(episode);
        assert_ok(tread_walker_step(&episode->walker, &episode->tuning, &episode->command,
                                    episode->arena->query, episode->dt));
        gait_ticks[episode->walker.gait]++;
        fault = find_fault(episode, &before, ++tick);
        if (prints) {
            print_tick(episode, tick);
        }
    }
    if (fault != NULL) {
        print_message("%s while %s: %s, episode %ld, tick %ld, radius %g, %g Hz, gravity %g\n",
                      fault, tread_gait_name(episode->walker.gait), episode->arena->name, number,
                      tick, episode->tuning.radius, 1 / episode->dt, episode->tuning.gravity);
        faults++;
    }
    return tick;
}

/* The levels have neither ladders nor water. */
static bool has_seen_every_gait(void) {
    for (int gait = 0; gait < GAIT_COUNT; gait++) {
        if (gait_ticks[gait] == 0 && gait != TREAD_CLIMBING && gait != TREAD_SWIMMING) {
            return false;
        }
    }
    return true;
}

/* A slide is rare, so a short soak goes on, up to the usual length, until it has seen every gait.
 */
static bool goes_on(long ticks) {
    return ticks < environment_number("TREAD_SOAK_TICKS", USUAL_TICKS) ||
           (ticks < USUAL_TICKS && !has_seen_every_gait());
}

/* Episodes are numbered by seed and by the size of the level. */
static void soak(Arena *arena) {
    const long only = environment_number("TREAD_EPISODE", 0);
    const long first =
        (environment_number("TREAD_SEED", 1) * 10000 + (long)(arena->checker.count % 10000)) *
        100000;
    checker_overlap(&arena->checker, arena->spawn, 1, 2); /* The first query sorts the triangles. */
    for (long number = first, ticks = 0; goes_on(ticks); number++) {
        static Episode episode;
        episode = (Episode){arena, {(uint64_t)number}, .last_ground = NAN};
        choose_tuning(&episode);
        ticks += (only == 0 || only == number) && try_spawn_anywhere(&episode)
                     ? play_episode(&episode, number, only != 0)
                     : 1;
    }
}

static void assert_clean_with_every_gait(void) {
    for (int gait = 0; gait < GAIT_COUNT; gait++) {
        print_message("%s %ld%s", tread_gait_name((TreadGait)gait), gait_ticks[gait],
                      gait + 1 < GAIT_COUNT ? ", " : " ticks\n");
    }
    assert_int_equal(faults, 0);
    assert_that(has_seen_every_gait());
    memset(gait_ticks, 0, sizeof gait_ticks);
}

LONG_TEST(every_move_is_sound_on_real_levels) {
    on_real_levels(soak);
    assert_clean_with_every_gait();
}

LONG_TEST(every_move_is_sound_on_generated_levels) {
    faults = 0;
    on_generated_levels(GENERATED_LEVELS, soak);
    assert_clean_with_every_gait();
}
