/* Plays short episodes of random input all over real and generated levels, while the motion checker
 * judges every tick. Each episode has its own preset, capsule and tick rate. TREAD_SOAK_TICKS sets
 * the ticks for each level, and TREAD_SEED chooses the episodes. TREAD_EPISODE plays only the
 * episode of that number, and prints its ticks. */
#include "support/motion_checker.h"
#include "support/random/arena.h"
#include "support/scene/xr_fixture.h"

#include <tread/tunings.h>

#define EPISODE_SECONDS 8
#define GENERATED_LEVELS 4
#define MAX_OVERLAP 1e-3
#define EPISODES_PER_LEVEL 100000

/* Episodes that have shown faults, which every run plays again. */
static const long PAST_FAULTS[] = {1828800407, 1828800668, 1928800260,
                                   2152900078, 2245400333, 2628800216};

typedef struct Episode {
    Arena *arena;
    long number;
    Random random;
    bool is_xr;
    TreadTunings tunings;
    double dt;
    TreadWalker walker;
    TreadXr rig;

    /* The player's input. */
    double stick, yaw, time_to_change;
    bool sprints, crouches, jumps;
    TreadWalkerCommand command;
    TreadXrCommand xr_command;
} Episode;

static void choose_tuning(Episode *episode) {
    static const char *const presets[] = {"default", "default", "platformer", "arena"};
    static const double radii[] = {0.15, 0.2, 0.3, 0.4, 0.4, 0.7};
    static const double rates[] = {30, 60, 60, 120, 240};
    Random *random = &episode->random;
    TreadError error;
    assert_that(tread_tunings_preset(&episode->tunings,
                                     presets[random_below(random, COUNT_OF(presets))], &error));
    const double radius = radii[random_below(random, COUNT_OF(radii))];
    TreadWalkerTuning *walker = &episode->tunings.walker;
    walker->radius = radius;
    walker->height = 4.5 * radius;
    walker->crouch_height = 2.5 * radius;
    episode->tunings.xr.radius = fmin(radius, 0.4);
    episode->tunings.xr.jump_speed = random_chance(random, 0.5) ? 4.5 : 0;
    episode->tunings.xr.walk_speed = random_chance(random, 0.5) ? 2 : 5;
    episode->dt = 1 / rates[random_below(random, COUNT_OF(rates))];
}

/* Tries a point above a random triangle, so that small and awkward parts of a level get their turn.
 */
static bool try_spawn_anywhere(Episode *episode) {
    const Arena *arena = episode->arena;
    const CheckerTriangle *triangle =
        &arena->checker.triangles[random_below(&episode->random, arena->checker.count)];
    const TreadVec3 centre =
        tread_scale(tread_add(tread_add(triangle->a, triangle->b), triangle->c), 1.0 / 3);
    const TreadSpawn start =
        tread_spawn_at(tread_add(centre, xyz(0, random_between(&episode->random, 0, 2), 0)));
    const TreadStatus status =
        episode->is_xr
            ? tread_xr_spawn(&episode->rig, &episode->tunings.xr, start,
                             episode->xr_command.parts[TREAD_XR_HEAD], arena->query)
            : tread_walker_spawn(&episode->walker, &episode->tunings.walker, start, arena->query);
    assert_that(status.code == TREAD_OK || status.code == TREAD_NO_ROOM);
    return status.code == TREAD_OK;
}

static MotionLimits limits_of(const Episode *episode) {
    const TreadWalkerTuning *walker = &episode->tunings.walker;
    const TreadXrTuning *xr = &episode->tunings.xr;
    if (episode->is_xr) {
        return (MotionLimits){xr->radius,
                              xr->step_height,
                              xr->max_slope_degrees,
                              xr->gravity,
                              xr->gravity,
                              xr->walk_speed,
                              .air_acceleration = 2 * xr->walk_speed / episode->dt,
                              .stop_time = 2 * episode->dt,
                              .dt = episode->dt};
    }
    return (MotionLimits){walker->radius,
                          walker->step_height,
                          walker->max_slope_degrees,
                          walker->gravity * walker->fall_gravity,
                          walker->gravity,
                          walker->sprint_speed,
                          walker->acceleration + 40 * walker->friction,
                          walker->air_acceleration,
                          1,
                          walker->strafe_speed > 0,
                          episode->dt};
}

/* A third of the time goes to letting go, for long enough to come to rest. */
static void choose_input(Episode *episode) {
    Random *random = &episode->random;
    episode->time_to_change -= episode->dt;
    if (episode->time_to_change < 0) {
        const bool lets_go = random_chance(random, 0.2);
        episode->stick = lets_go                      ? 0
                         : random_chance(random, 0.2) ? random_between(random, 0.25, 1)
                                                      : 1;
        episode->yaw = random_between(random, -TREAD_PI, TREAD_PI);
        episode->sprints = random_chance(random, 0.4);
        episode->crouches = random_chance(random, 0.1);
        episode->time_to_change = lets_go ? 2 : random_between(random, 0.1, 1.8);
    }
    const bool toggles = random_chance(random, episode->dt * (episode->jumps ? 4 : 0.7));
    episode->jumps = episode->stick > 0 && episode->jumps != toggles;
}

static MotionSample sample_of(const Episode *episode, bool is_launched) {
    const TreadMover *mover = episode->is_xr ? &episode->rig.mover : &episode->walker.mover;
    const double height = episode->is_xr ? episode->rig.motion.height : episode->walker.height;
    return (MotionSample){mover->position,        mover->velocity,    height,
                          mover->ground.touching, episode->stick > 0, is_launched};
}

static MotionSample step_walker(Episode *episode) {
    TreadWalker *walker = &episode->walker;
    TreadWalkerCommand *command = &episode->command;
    const TreadGait last_gait = walker->gait;
    const bool is_pushed = random_chance(&episode->random, episode->dt / 20);
    if (is_pushed) {
        assert_ok(tread_walker_push(walker, random_point(&episode->random, 10)));
    }
    command->forward = episode->stick;
    command->yaw = episode->yaw;
    tread_button_set(&command->jump, episode->jumps);
    tread_button_set(&command->sprint, episode->sprints);
    tread_button_set(&command->crouch, episode->crouches);
    tread_button_set(&command->dash,
                     episode->stick > 0 && random_chance(&episode->random, episode->dt / 4));
    assert_ok(tread_walker_step(walker, &episode->tunings.walker, command, episode->arena->query,
                                episode->dt));
    const bool is_special = walker->gait != TREAD_WALKING || last_gait != TREAD_WALKING;
    return sample_of(episode, is_pushed || is_special || (walker->events & TREAD_EVENT_JUMP));
}

static MotionSample step_rig(Episode *episode) {
    TreadXrCommand *command = &episode->xr_command;
    command->forward = episode->stick * cos(episode->yaw);
    command->right = episode->stick * sin(episode->yaw);
    tread_button_set(&command->jump, episode->jumps);
    assert_ok(tread_xr_step(&episode->rig, &episode->tunings.xr, command, episode->arena->query,
                            episode->dt));
    return sample_of(episode, (episode->rig.events & TREAD_EVENT_JUMP) != 0);
}

/* The rig changes its velocity at once when the stick moves and after it lands, which the checker
 * must not take for a stop. */
static MotionSample step(Episode *episode) {
    const double stick = episode->stick;
    const double yaw = episode->yaw;
    const bool has_landed = (episode->rig.events & TREAD_EVENT_LAND) != 0;
    choose_input(episode);
    MotionSample sample = episode->is_xr ? step_rig(episode) : step_walker(episode);
    sample.is_launched |=
        episode->is_xr && (has_landed || stick != episode->stick || yaw != episode->yaw);
    return sample;
}

static void print_tick(long tick, const Episode *episode, const MotionSample *s) {
    const TreadMover *mover = episode->is_xr ? &episode->rig.mover : &episode->walker.mover;
    const TreadVec3 n = mover->ground.normal;
    const TreadVec3 o = mover->obstacle.normal;
    print_message("%ld at %.5f,%.5f,%.5f v %.2f,%.2f,%.2f stick %.1f/%.0f%s ground "
                  "%.2f,%.2f,%.2f%s wall %.2f,%.2f,%.2f\n",
                  tick, s->feet.x, s->feet.y, s->feet.z, s->velocity.x, s->velocity.y,
                  s->velocity.z, episode->stick, episode->yaw / TREAD_DEGREES,
                  s->is_launched ? " launched" : "", n.x, n.y, n.z,
                  mover->is_wedged ? " wedged" : "", o.x, o.y, o.z);
}

/* Returns how many ticks were played, and counts a fault. */
static long play_episode(Episode *episode, bool prints, long *faults) {
    Arena *arena = episode->arena;
    const MotionLimits limits = limits_of(episode);
    MotionChecker motion = motion_checker_start(&arena->checker, limits, sample_of(episode, false));
    long tick = 0;
    while ((double)tick * episode->dt < EPISODE_SECONDS && motion.last.feet.y > arena->bottom - 2) {
        const MotionSample sample = step(episode);
        const MotionFault fault = motion_check(&motion, sample);
        const bool overlaps = checker_overlap(&arena->checker, sample.feet, limits.radius,
                                              sample.height) > MAX_OVERLAP;
        tick++;
        if (prints) {
            print_tick(tick, episode, &sample);
        }
        if (fault != NO_FAULT || overlaps) {
            print_message("%s: %s, episode %ld, tick %ld, radius %g, %g Hz, gravity %g\n",
                          overlaps ? "overlaps" : motion_fault_name(fault), arena->name,
                          episode->number, tick, limits.radius, 1 / episode->dt, limits.gravity);
            ++*faults;
            break;
        }
    }
    return tick;
}

static long level_number(const Arena *arena) {
    long number = 0;
    for (const char *letter = arena->name; *letter != '\0'; letter++) {
        number = (31 * number + *letter) % 1000;
    }
    return number;
}

/* Episodes are numbered by seed, controller and level, so that no two are alike. */
static long first_episode(const Arena *arena, long seed, bool is_xr) {
    return ((seed * 2 + is_xr) * 1000 + level_number(arena)) * EPISODES_PER_LEVEL;
}

/* Returns how many ticks were played, and counts a fault. */
static long play_number(Arena *arena, long number, bool prints, long *faults) {
    static Episode episode;
    const bool is_xr = number / EPISODES_PER_LEVEL / 1000 % 2 == 1;
    episode = (Episode){arena, number, {(uint64_t)number}, is_xr, .xr_command = standing_command()};
    choose_tuning(&episode);
    return try_spawn_anywhere(&episode) ? play_episode(&episode, prints, faults) : 1;
}

/* Plays an episode only if it belongs to this level and this controller. */
static long replay(Arena *arena, bool is_xr, long number, bool prints, long *faults) {
    const long first = first_episode(arena, number / EPISODES_PER_LEVEL / 2000, is_xr);
    return number / EPISODES_PER_LEVEL == first / EPISODES_PER_LEVEL
               ? play_number(arena, number, prints, faults)
               : 0;
}

static long soak(Arena *arena, bool is_xr) {
    const long only = environment_number("TREAD_EPISODE", 0);
    const long wanted = environment_number("TREAD_SOAK_TICKS", 30000);
    long ticks = 0;
    long faults = 0;
    checker_overlap(&arena->checker, arena->spawn, 1, 2); /* The first query sorts the triangles. */
    if (only != 0) {
        replay(arena, is_xr, only, true, &faults);
        return faults;
    }
    for (size_t i = 0; i < COUNT_OF(PAST_FAULTS); i++) {
        replay(arena, is_xr, PAST_FAULTS[i], false, &faults);
    }
    for (long number = first_episode(arena, environment_number("TREAD_SEED", 1), is_xr);
         ticks < wanted; number++) {
        ticks += play_number(arena, number, false, &faults);
    }
    print_message("%-32s %8ld ticks, %ld faults\n", arena->name, ticks, faults);
    return faults;
}

static long total_faults;

static void soak_walker(Arena *arena) { total_faults += soak(arena, false); }
static void soak_rig(Arena *arena) { total_faults += soak(arena, true); }

static void assert_no_faults(void) {
    const long faults = total_faults;
    total_faults = 0;
    assert_int_equal(faults, 0);
}

LONG_TEST(the_walker_moves_well_on_real_levels) {
    on_real_levels(soak_walker);
    assert_no_faults();
}

LONG_TEST(the_walker_moves_well_on_generated_levels) {
    on_generated_levels(GENERATED_LEVELS, soak_walker);
    assert_no_faults();
}

LONG_TEST(the_rig_moves_well_on_real_levels) {
    on_real_levels(soak_rig);
    assert_no_faults();
}

LONG_TEST(the_rig_moves_well_on_generated_levels) {
    on_generated_levels(GENERATED_LEVELS, soak_rig);
    assert_no_faults();
}
