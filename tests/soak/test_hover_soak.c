/* Drives a hover character with random input and pushes on real and generated levels, and checks
 * the quality of its motion with the checker's own geometry. TREAD_SOAK_TICKS sets the ticks for
 * each level and capsule, and TREAD_SEED chooses the input and the generated levels. */
#include "support/random/arena.h"
#include "support/scene/sandbox.h"

#include <stdio.h>

#define GENERATED_LEVELS 2
#define GRAVITY 9.8
#define MAX_CHECKPOINTS 64

/* A character that has had no input on the ground for SETTLING_TIME seconds must then stay within
 * REST_DISTANCE metres for REST_TIME seconds. */
#define SETTLING_TIME 1.5
#define REST_TIME 0.5
#define REST_DISTANCE 1e-3

/* The character gets this many seconds without input to reach such a rest. */
#define MAX_IDLE_TIME 20.0

#define MAX_TILT_DEGREES 60

/* What the checks remember. A restart begins it afresh. */
typedef struct Watch {
    double idle_time, settled_time; /* Seconds without input, and on the ground among those. */
    TreadVec3 rest_position;
    double rest_overlap;     /* How deep the capsule was in the level at that position, in m. */
    TreadVec3 hang_position; /* Where the character has been in the air since `hang_time`. */
    double hang_time;
    double max_height; /* The height that the last ground, jump or push lets the feet reach. */
    double
        max_energy; /* The horizontal kinetic energy and the potential energy allowed, in J/kg. */
    double walkable_height; /* The height that the feet may reach until walkable ground is near. */
    TreadVec3 step_start;   /* Where the feet were on the ground a short distance ago. */
} Watch;

typedef struct Soak {
    Sandbox *sandbox;
    Actor *actor;
    const Arena *arena;
    Checker level, walkable; /* All the triangles in the engine, and the walkable ones. */
    Random random;
    TreadVec3 checkpoints[MAX_CHECKPOINTS];
    size_t checkpoint_count;
    double change_time; /* When the input next changes, in s. */
    bool is_idle;
    Watch watch;
    long ticks, rests, faults;
    double distance, max_tilt;
} Soak;

static void report(Soak *soak, const char *fault, double amount) {
    const TreadVec3 p = soak->actor->feet;
    print_message("%s in %s, radius %g, tick %ld at %g Hz: %s (%g) at %.4f,%.4f,%.4f\n",
                  soak->arena->name, soak->sandbox->engine, soak->actor->tuning.radius, soak->ticks,
                  soak->sandbox->hz, fault, amount, p.x, p.y, p.z);
    soak->faults++;
}

static TreadVec3 above(TreadVec3 point, double height) {
    return xyz(point.x, point.y + height, point.z);
}

static double standing_height(const Actor *actor) {
    return actor->body.pose.position.y - actor->tuning.height / 2 - actor->tuning.ride_height;
}

static double energy_of(const Actor *actor) {
    const double speed = fmax(xz_length(actor->velocity), actor->tuning.sprint_speed);
    return speed * speed / 2 + GRAVITY * standing_height(actor);
}

static double apex_of(const Actor *actor, double rise) {
    return standing_height(actor) + fmax(rise, 0) * rise / (2 * GRAVITY);
}

/* Moves the character to a place where it has stood, at a new tick rate. */
static void restart(Soak *soak) {
    static const double rates[] = {30, 60, 60, 144, 240};
    Actor *actor = soak->actor;
    TreadPose pose;
    TreadStatus status;
    do {
        TreadSpawn spawn =
            tread_spawn_at(soak->checkpoints[random_below(&soak->random, soak->checkpoint_count)]);
        spawn.id = actor->body.id;
        status =
            tread_hover_spawn(&actor->hover, &actor->tuning, spawn, soak->sandbox->query, &pose);
    } while (status.code == TREAD_NO_ROOM);
    assert_ok(status);
    physics_put(soak->sandbox->physics, actor->body.id, pose, xyz(0, 0, 0));
    soak->sandbox->hz = rates[random_below(&soak->random, COUNT_OF(rates))];
    actor->command = (TreadHoverCommand){0};
    sandbox_tick(soak->sandbox);
    soak->is_idle = false;
    soak->watch = (Watch){.hang_time = soak->sandbox->time,
                          .max_height = actor->feet.y + 1,
                          .max_energy = energy_of(actor),
                          .walkable_height = actor->feet.y + 2,
                          .step_start = actor->feet};
}

static void push(Soak *soak) {
    Actor *actor = soak->actor;
    actor->velocity = tread_add(actor->velocity, random_point(&soak->random, 7));
    physics_put(soak->sandbox->physics, actor->body.id, actor->body.pose, actor->velocity);
    const double apex = apex_of(actor, actor->velocity.y) + actor->tuning.ride_height;
    soak->watch.max_height = fmax(soak->watch.max_height, apex);
    soak->watch.walkable_height = fmax(soak->watch.walkable_height, apex + 1);
    soak->watch.max_energy =
        fmax(soak->watch.max_energy, energy_of(actor)) + actor->velocity.y * actor->velocity.y / 2;
}

static void choose_input(Soak *soak) {
    Random *random = &soak->random;
    TreadHoverCommand *command = &soak->actor->command;
    if (!soak->is_idle && soak->sandbox->time >= soak->change_time) {
        soak->is_idle = random_chance(random, 0.15);
        soak->watch.idle_time = soak->watch.settled_time = 0;
        soak->change_time = soak->sandbox->time + random_between(random, 0.1, 1.5);
        command->forward = soak->is_idle ? 0 : fmin(random_between(random, 0.2, 3), 1);
        command->yaw = random_between(random, -TREAD_PI, TREAD_PI);
        command->sprint.held = random_chance(random, 0.5);
        command->crouch.held = random_chance(random, 0.1);
        if (random_chance(random, 0.05)) {
            push(soak);
        }
    }
    tread_button_set(&command->jump,
                     !soak->is_idle && random_chance(random, 0.4 / soak->sandbox->hz));
}

static double overlap_of(Soak *soak) {
    const TreadHoverTuning *tuning = &soak->actor->tuning;
    return checker_overlap(&soak->level,
                           above(soak->actor->body.pose.position, -tuning->height / 2),
                           tuning->radius, tuning->height);
}

/* An engine takes seconds to undo the last millimetres of an overlap, and moves the body as it
 * does. */
static void check_rest(Soak *soak) {
    const Actor *actor = soak->actor;
    Watch *watch = &soak->watch;
    const double dt = 1 / soak->sandbox->hz;
    watch->idle_time = soak->is_idle ? watch->idle_time + dt : 0;
    watch->settled_time = soak->is_idle && actor->grounded ? watch->settled_time + dt : 0;
    const double moved = tread_length(tread_sub(actor->feet, watch->rest_position));
    if (watch->settled_time <= SETTLING_TIME) {
        watch->rest_position = actor->feet;
        watch->rest_overlap = watch->settled_time + dt > SETTLING_TIME ? overlap_of(soak) : 0;
    } else if (moved > REST_DISTANCE + 2 * watch->rest_overlap) {
        report(soak, "moves without input", moved);
        soak->is_idle = false;
    } else if (watch->settled_time > SETTLING_TIME + REST_TIME) {
        const size_t slot = soak->checkpoint_count < MAX_CHECKPOINTS
                                ? soak->checkpoint_count++
                                : 1 + random_below(&soak->random, MAX_CHECKPOINTS - 1);
        soak->checkpoints[slot] = actor->feet;
        soak->rests++;
        soak->is_idle = false;
    }
    if (watch->idle_time > MAX_IDLE_TIME) {
        report(soak, "never settles", watch->idle_time);
    }
}

static void check_falls(Soak *soak) {
    Watch *watch = &soak->watch;
    if (soak->actor->grounded ||
        tread_length(tread_sub(soak->actor->feet, watch->hang_position)) > 0.02) {
        watch->hang_position = soak->actor->feet;
        watch->hang_time = soak->sandbox->time;
    } else if (soak->sandbox->time - watch->hang_time > 1) {
        report(soak, "stays put while falling", 1);
    }
}

/* A jump may add the speed of a climb at the slope limit. Without a jump or a push, the character
 * rises no more than a step above where the ground left it. */
static void check_energy(Soak *soak, const Actor *before) {
    const Actor *actor = soak->actor;
    const TreadHoverTuning *tuning = &actor->tuning;
    Watch *watch = &soak->watch;
    const double step = 1.25 * tuning->ride_height;
    if (actor->hover.events & TREAD_EVENT_JUMP) {
        const double max_rise = tuning->jump_speed + 1 + 1.2 * xz_length(before->velocity);
        const double apex = apex_of(actor, fmin(actor->velocity.y, max_rise)) + step;
        watch->max_height = fmax(watch->max_height, apex);
        watch->walkable_height = fmax(watch->walkable_height, apex + step);
    } else if (actor->grounded) {
        watch->max_height =
            standing_height(actor) + step + 2 * fmax(actor->velocity.y, 0) / soak->sandbox->hz;
    } else if (standing_height(actor) > watch->max_height) {
        report(soak, "is launched upward", actor->velocity.y);
    }
    const double speed = xz_length(actor->velocity);
    const double energy = speed * speed / 2 + GRAVITY * standing_height(actor);
    if (speed > xz_length(before->velocity) && energy > watch->max_energy + 10) {
        report(soak, "is launched sideways", speed);
    }
    watch->max_energy =
        fmax(actor->grounded && speed <= tuning->sprint_speed ? -HUGE_VAL : watch->max_energy,
             energy_of(actor));
}

/* The stick alone can slow the character by 50 m/s² at most. */
static void check_not_stopped(Soak *soak, const Actor *before) {
    const TreadHoverTuning *tuning = &before->tuning;
    const double dt = 1 / soak->sandbox->hz;
    const double speed = xz_length(before->velocity);
    if (speed < 1 || xz_length(soak->actor->velocity) > speed / 2 - 50 * dt) {
        return;
    }
    const double half_axis = tuning->height / 2 - tuning->radius;
    const double margin = 0.03 + half_axis * sin(before->tilt * TREAD_DEGREES);
    double distance = HUGE_VAL;
    for (int i = 1; i <= 8; i++) {
        const TreadVec3 ahead =
            tread_scale(xyz(before->velocity.x, 0, before->velocity.z), i * dt / 4);
        EACH(double, rise, 0, before->velocity.y * i * dt / 4) {
            const TreadVec3 centre = above(tread_add(before->body.pose.position, ahead), *rise);
            distance =
                fmin(distance, checker_distance(&soak->level, above(centre, -half_axis),
                                                above(centre, half_axis), 2 * tuning->radius));
        }
    }
    if (distance > tuning->radius + margin) {
        report(soak, "is stopped by nothing", speed);
    }
}

/* Steep faces may support the character in a crease, but only walkable ground leads far up. A rise
 * within 5 cm of horizontal distance is one step. */
static void check_climb(Soak *soak) {
    const Actor *actor = soak->actor;
    const TreadHoverTuning *tuning = &actor->tuning;
    Watch *watch = &soak->watch;
    const double step = tuning->ride_height + 0.3 * tuning->radius;
    const TreadVec3 feet = actor->feet;
    if (checker_distance(&soak->walkable, above(feet, -step), above(feet, step),
                         2 * tuning->radius) < 2 * tuning->radius) {
        watch->walkable_height = fmax(watch->max_height, feet.y) + 2 * step;
    } else if (actor->grounded && feet.y > watch->walkable_height) {
        report(soak, "climbs steep ground", feet.y - watch->walkable_height);
    }
    if (!actor->grounded || xz_length(tread_sub(feet, watch->step_start)) > 0.05) {
        watch->step_start = feet;
    } else if (feet.y - watch->step_start.y > step + tuning->ride_height) {
        report(soak, "climbs a wall", feet.y - watch->step_start.y);
    }
}

static void soak_tick(Soak *soak) {
    const Actor *actor = soak->actor;
    const long faults = soak->faults;
    choose_input(soak);
    const Actor before = *actor;
    sandbox_tick(soak->sandbox);
    soak->ticks++;
    soak->distance += xz_length(tread_sub(actor->feet, before.feet));
    soak->max_tilt = fmax(soak->max_tilt, actor->tilt);
    check_rest(soak);
    check_falls(soak);
    check_energy(soak, &before);
    check_not_stopped(soak, &before);
    check_climb(soak);
    if (actor->tilt > MAX_TILT_DEGREES) {
        report(soak, "tips over", actor->tilt);
    }
    if (soak->faults > faults || actor->feet.y < soak->arena->bottom - 2 ||
        (!soak->is_idle && random_chance(&soak->random, 0.1 / soak->sandbox->hz))) {
        restart(soak);
    }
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
}

/* The arena's callback takes no context, so the engine's sandbox waits here. */
static Sandbox *current_sandbox;
static long total_faults;
static uint64_t runs; /* The number of runs so far, which gives each run its own input. */

static void soak_in(Arena *arena) {
    EACH(double, scale, 0.5, 1, 1.4) {
        static Soak soak;
        soak = (Soak){current_sandbox, .arena = arena,
                      .random = {((uint64_t)environment_number("TREAD_SEED", 1) << 32U) + runs++},
                      .checkpoints = {arena->spawn}, .checkpoint_count = 1};
        describe_case("%s in %s, scale %g", arena->name, current_sandbox->engine, *scale);
        add_level(&soak);
        soak.actor = sandbox_add_actor(soak.sandbox, true);
        soak.actor->tuning.radius *= *scale;
        soak.actor->tuning.ride_height *= *scale;
        soak.actor->tuning.height *= fmin(*scale, 1); /* The levels have room for no taller one. */
        sandbox_spawn(soak.sandbox, soak.actor, arena->spawn);
        restart(&soak);
        for (const long ticks = environment_number("TREAD_SOAK_TICKS", 4000); soak.ticks < ticks;) {
            soak_tick(&soak);
        }
        print_message("%-32s %s, scale %.1f: %ld ticks, %.0f m, %ld rests, tilt %.0f degrees\n",
                      arena->name, soak.sandbox->engine, *scale, soak.ticks, soak.distance,
                      soak.rests, soak.max_tilt);
        assert_between(soak.distance / (double)soak.ticks, 0.002, 1);
        total_faults += soak.faults;
        checker_release(&soak.level);
        checker_release(&soak.walkable);
    }
}

LONG_ENGINE_TEST(moves_well_on_real_levels) {
    current_sandbox = sandbox;
    total_faults = 0;
    runs = 0;
    on_real_levels(soak_in);
    assert_int_equal(total_faults, 0);
}

LONG_ENGINE_TEST(moves_well_on_generated_levels) {
    current_sandbox = sandbox;
    total_faults = 0;
    runs = 0;
    on_generated_levels(GENERATED_LEVELS, soak_in);
    assert_int_equal(total_faults, 0);
}
