/* Plays short episodes of random input and pushes all over real and generated levels, while the
 * hover's checker judges every tick. Each episode has its own capsule and tick rate, and some have
 * water, a gravity volume or drives. TREAD_SOAK_TICKS sets the ticks for each level, and TREAD_SEED
 * chooses the episodes and the generated levels. TREAD_EPISODE plays only the episode of that
 * number, and prints its ticks. */
#include "support/hover_checker.h"
#include "support/random/arena.h"

#define EPISODE_SECONDS 10
#define GENERATED_LEVELS 2

/* The character gets this many seconds to turn to a gravity volume, before the checks begin. */
#define TURNING_SECONDS 1

/* Water and gravity volumes are boxes of this width, in m. */
#define VOLUME_SIZE 1000

/* One level in one engine. */
typedef struct Soak {
    Sandbox *sandbox;
    const Arena *arena;
    Checker level, walkable; /* All the triangles in the engine, and the walkable ones. */
    bool prints;
    long ticks, rests, faults;
    double distance;
} Soak;

typedef struct Episode {
    Soak *soak;
    long number;
    Random random;
    Actor *actor;
    TreadVec3 up; /* The up outside gravity volumes. Inside the episode's volume, it is +Y. */
    TreadBodyId water, gravity; /* The volumes, if there are any. */
    bool has_drives, is_idle;
    double push_chance, idle_chance; /* For each change of input. */
    double change_time;              /* When the input next changes, in s. */
    HoverChecker checker;
} Episode;

static void choose_tuning(Episode *episode) {
    static const double rates[] = {30, 60, 60, 144, 240};
    static const double scales[] = {0.5, 1, 1.4};
    Sandbox *sandbox = episode->soak->sandbox;
    Random *random = &episode->random;
    const double scale = scales[random_below(random, COUNT_OF(scales))];
    sandbox->hz = rates[random_below(random, COUNT_OF(rates))];
    sandbox->time = 0;
    sandbox->actor_count = 0;
    Actor *actor = episode->actor = sandbox_add_actor(sandbox, true);
    actor->tuning.radius *= scale;
    actor->tuning.ride_height *= scale;
    actor->tuning.height *= fmin(scale, 1); /* The levels have room for no taller one. */
    actor->wants_report = random_chance(random, 0.1);
    episode->has_drives = random_chance(random, 0.15);
    episode->push_chance = random_chance(random, 0.15) ? 0.6 : 0.05;
    episode->idle_chance = random_chance(random, 0.15) ? 0.5 : 0.15;
    episode->up = random_chance(random, 0.1) ? random_direction(random) : xyz(0, 1, 0);
}

/* Tries a point above a random walkable triangle, so that small and awkward parts of a level get
 * their turn. */
static bool try_spawn_anywhere(Episode *episode) {
    const Checker *walkable = &episode->soak->walkable;
    const CheckerTriangle *triangle =
        &walkable->triangles[random_below(&episode->random, walkable->count)];
    const TreadVec3 centre =
        tread_scale(tread_add(tread_add(triangle->a, triangle->b), triangle->c), 1.0 / 3);
    const TreadVec3 feet = tread_add(centre, xyz(0, random_between(&episode->random, 0, 1), 0));
    return sandbox_try_spawn(episode->soak->sandbox, episode->actor, feet, episode->up);
}

static TreadBodyId add_volume(const Episode *episode, TreadKind kind, double top) {
    const TreadVec3 feet = episode->actor->feet;
    TreadBody body = tread_default_body();
    body.kind = kind;
    body.pose.position = xyz(feet.x, top - VOLUME_SIZE / 2.0, feet.z);
    body.gravity = xyz(0, -1, 0);
    return sandbox_add_volume(episode->soak->sandbox, body,
                              tread_box(xyz(VOLUME_SIZE, VOLUME_SIZE, VOLUME_SIZE)));
}

static void add_volumes(Episode *episode) {
    const double height = episode->actor->feet.y;
    episode->checker.water_level = -HUGE_VAL;
    if (random_chance(&episode->random, 0.15)) {
        episode->checker.water_level = height + random_between(&episode->random, -1, 2.5);
        episode->water = add_volume(episode, TREAD_KIND_WATER, episode->checker.water_level);
    }
    if (episode->up.y != 1) {
        episode->gravity = add_volume(episode, TREAD_KIND_GRAVITY, height + VOLUME_SIZE / 2.0);
    }
}

static void remove_bodies(const Episode *episode) {
    Physics *physics = episode->soak->sandbox->physics;
    EACH(TreadBodyId, id, episode->water, episode->gravity) {
        if (*id != TREAD_NO_BODY) {
            assert_ok(tread_world_remove(tread_engine_world(physics_engine(physics)), *id));
        }
    }
    physics_remove(physics, episode->actor->body.id);
    assert_ok(tread_engine_sync(physics_engine(physics)));
}

static TreadDrive random_drive(Random *random) {
    static const uint32_t flags[] = {TREAD_DRIVE_HORIZONTAL,
                                     TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_FACING,
                                     TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_VERTICAL,
                                     TREAD_DRIVE_VERTICAL,
                                     TREAD_DRIVE_JUMP,
                                     TREAD_DRIVE_NO_JUMP};
    TreadDrive drive = {.flags = flags[random_below(random, COUNT_OF(flags))]};
    drive.velocity = random_point(random, 5);
    drive.yaw = random_between(random, -TREAD_PI, TREAD_PI);
    return drive;
}

static void change_input(Episode *episode) {
    Random *random = &episode->random;
    Sandbox *sandbox = episode->soak->sandbox;
    Actor *actor = episode->actor;
    TreadHoverCommand *command = &actor->command;
    episode->is_idle = random_chance(random, episode->idle_chance);
    episode->change_time = sandbox->time + random_between(random, 0.1, 1.5);
    command->forward = episode->is_idle ? 0 : fmin(random_between(random, 0.2, 3), 1);
    command->yaw = random_between(random, -TREAD_PI, TREAD_PI);
    command->pitch = random_between(random, -1, 1);
    command->sprint.held = random_chance(random, 0.5);
    /* In water, crouch is the input that dives. */
    command->crouch.held =
        random_chance(random, 0.1) && !(episode->is_idle && episode->water != TREAD_NO_BODY);
    command->drive = episode->has_drives && !episode->is_idle && random_chance(random, 0.5)
                         ? random_drive(random)
                         : (TreadDrive){0};
    if (random_chance(random, episode->push_chance)) {
        const TreadVec3 push = random_point(random, 7);
        sandbox_push(sandbox, actor, push);
        actor->velocity = tread_add(actor->velocity, push);
        hover_checker_allow(&episode->checker, actor->velocity);
    }
}

static void choose_input(Episode *episode) {
    const Sandbox *sandbox = episode->soak->sandbox;
    TreadHoverCommand *command = &episode->actor->command;
    command->drive.flags &= ~(uint32_t)TREAD_DRIVE_JUMP;
    if (!episode->is_idle && sandbox->time >= episode->change_time) {
        change_input(episode);
    }
    tread_button_set(&command->jump,
                     !episode->is_idle && random_chance(&episode->random, 0.4 / sandbox->hz));
}

static void print_tick(const Episode *episode) {
    const Actor *actor = episode->actor;
    const TreadHoverCommand *command = &actor->command;
    print_message("%ld at %.4f,%.4f,%.4f velocity %.3f,%.3f,%.3f tilt %.1f %s %s events %u; "
                  "forward %.2f yaw %.2f crouch %d drive %u\n",
                  lround(episode->soak->sandbox->time * episode->soak->sandbox->hz), actor->feet.x,
                  actor->feet.y, actor->feet.z, actor->velocity.x, actor->velocity.y,
                  actor->velocity.z, actor->tilt, actor->grounded ? "ground" : "air",
                  tread_gait_name(actor->hover.gait), actor->hover.events, command->forward,
                  command->yaw, command->crouch.held, command->drive.flags);
}

/* The engine's gravity is along -Y, so a force on the body turns it to act against `up`. */
static void tick(const Episode *episode) {
    Soak *soak = episode->soak;
    const Actor *actor = episode->actor;
    const TreadVec3 start = actor->feet;
    const TreadVec3 force = tread_scale(tread_sub(xyz(0, 1, 0), episode->up),
                                        actor->tuning.mass * actor->tuning.gravity);
    assert_ok(tread_engine_apply(
        physics_engine(soak->sandbox->physics),
        &(TreadForces){1 / soak->sandbox->hz, 1, {{actor->body.id, .force = force}}}));
    sandbox_tick(soak->sandbox);
    soak->ticks++;
    soak->distance += xz_length(tread_sub(actor->feet, start));
    if (soak->prints) {
        print_tick(episode);
    }
}

/* Returns false if the character has had no room to stand to the volume's gravity. */
static bool turn_to_gravity(const Episode *episode) {
    const Actor *actor = episode->actor;
    while (episode->gravity != TREAD_NO_BODY && episode->soak->sandbox->time < TURNING_SECONDS) {
        tick(episode);
    }
    return tread_rotate(actor->hover.motion.frame, xyz(0, 1, 0)).y > 1 - 1e-9;
}

static void play(Episode *episode) {
    Soak *soak = episode->soak;
    const Actor *actor = episode->actor;
    HoverChecker *checker = &episode->checker;
    hover_checker_start(checker);
    while (checker->fault == NULL && actor->feet.y > soak->arena->bottom - 2 &&
           (episode->is_idle || soak->sandbox->time < EPISODE_SECONDS)) {
        choose_input(episode);
        const Actor before = *actor;
        tick(episode);
        hover_check(checker, &before, episode->is_idle);
        soak->rests += checker->has_rested;
        episode->is_idle &= !checker->has_rested;
    }
    if (checker->fault != NULL) {
        print_message("%s in %s: %s (%g), episode %ld, radius %g, %g Hz, at %.4f,%.4f,%.4f\n",
                      soak->arena->name, soak->sandbox->engine, checker->fault, checker->amount,
                      episode->number, actor->tuning.radius, soak->sandbox->hz, actor->feet.x,
                      actor->feet.y, actor->feet.z);
        soak->faults++;
    }
}

/* An episode has a new body, and the engine first takes a step of the new length, so that nothing
 * is left of the episode before. */
static void run_episode(Soak *soak, long number) {
    Episode episode = {soak, number, .random = {(uint64_t)number}};
    choose_tuning(&episode);
    assert_ok(physics_step(soak->sandbox->physics, 1 / soak->sandbox->hz));
    if (!try_spawn_anywhere(&episode)) {
        return;
    }
    episode.checker =
        (HoverChecker){&soak->level, &soak->walkable, episode.actor, .dt = 1 / soak->sandbox->hz};
    add_volumes(&episode);
    if (turn_to_gravity(&episode)) {
        play(&episode);
    }
    remove_bodies(&episode);
}

/* Puts the arena's triangles in the engine as one mesh. A mesh cannot hold rounded shapes, and an
 * engine's floats cannot hold a triangle that is kilometres long. */
static void add_level(Soak *soak) {
    const Checker *source = &soak->arena->checker;
    TreadVec3 *corners = calloc(3 * source->count, sizeof *corners);
    assert_that(corners != NULL);
    size_t count = 0;
    for (const CheckerTriangle *t = source->triangles; t < source->triangles + source->count; t++) {
        const TreadVec3 normal = tread_cross(tread_sub(t->b, t->a), tread_sub(t->c, t->a));
        if (t->radius > 0 || tread_length(normal) > 1e6) {
            continue;
        }
        corners[count++] = t->a;
        corners[count++] = t->b;
        corners[count++] = t->c;
        checker_add(&soak->level, *t);
        if (fabs(normal.y) > 0.7 * tread_length(normal)) {
            checker_add(&soak->walkable, *t);
        }
    }
    sandbox_clear(soak->sandbox);
    sandbox_add_mesh(soak->sandbox, corners, count);
    free(corners);
    /* The first query sorts the triangles, from which each episode picks its start. */
    checker_overlap(&soak->walkable, soak->arena->spawn, 1, 2);
}

/* The arena's callback takes no context, so the engine's sandbox waits here. */
static Sandbox *current_sandbox;
static long total_faults;

/* Episodes are numbered by seed and level, so that no two are alike. */
static void soak_in(Arena *arena) {
    const long only = environment_number("TREAD_EPISODE", 0);
    const long wanted = environment_number("TREAD_SOAK_TICKS", 12000);
    const long first = (environment_number("TREAD_SEED", 1) * 1000 + arena_number(arena)) * 100000;
    if (only != 0 && only / 100000 != first / 100000) {
        return;
    }
    Soak soak = {current_sandbox, arena, .prints = only != 0};
    describe_case("%s in %s", arena->name, current_sandbox->engine);
    add_level(&soak);
    if (only != 0) {
        run_episode(&soak, only);
    } else {
        for (long number = first; soak.ticks < wanted && number < first + 100000; number++) {
            run_episode(&soak, number);
        }
        print_message("%-32s %s: %ld ticks, %.0f m, %ld rests, %ld faults\n", arena->name,
                      soak.sandbox->engine, soak.ticks, soak.distance, soak.rests, soak.faults);
        assert_between(soak.distance / (double)soak.ticks, 0.002, 1);
    }
    total_faults += soak.faults;
    checker_release(&soak.level);
    checker_release(&soak.walkable);
}

LONG_ENGINE_TEST(moves_well_on_real_levels) {
    current_sandbox = sandbox;
    total_faults = 0;
    on_real_levels(soak_in);
    assert_int_equal(total_faults, 0);
}

LONG_ENGINE_TEST(moves_well_on_generated_levels) {
    current_sandbox = sandbox;
    total_faults = 0;
    on_generated_levels(GENERATED_LEVELS, soak_in);
    assert_int_equal(total_faults, 0);
}
