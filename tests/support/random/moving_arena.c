#include "moving_arena.h"
#include "every_move.h"

/* Box bodies start within BODY_RANGE metres of the spawn, and a walker beyond WALKER_RANGE
 * respawns. */
#define BODY_RANGE 7.0
#define WALKER_RANGE 10.0

static BoxBodyDef random_body_def(Random *random, TreadVec3 spawn, size_t index) {
    static const TreadVec3 sizes[] = {{2, 0.1, 2}, {0.05, 1.5, 2}, {1, 1, 1}, {3, 0.15, 0.4}};
    static const TreadKind kinds[] = {TREAD_KIND_ONE_WAY, TREAD_KIND_ONE_WAY, TREAD_KIND_WATER,
                                      TREAD_KIND_LADDER,  TREAD_KIND_LADDER,  TREAD_KIND_SENSOR};
    TreadVec3 centre = xyz(0, 0, 0);
    while (xz_length(centre) < 4) {
        centre = random_point(random, BODY_RANGE);
    }
    centre = tread_add(spawn, xyz(centre.x, random_between(random, 0, 1.5), centre.z));
    const TreadKind kind = index < COUNT_OF(kinds) ? kinds[index] : TREAD_KIND_SOLID;
    const TreadVec3 half =
        kind == TREAD_KIND_WATER ? xyz(2, 2, 2) : sizes[random_below(random, COUNT_OF(sizes))];
    const TreadVec3 direction = random_chance(random, 0.5)
                                    ? random_direction(random)
                                    : xyz(index % 3 == 0, index % 3 == 1, index % 3 == 2);
    const double speed = random_chance(random, 0.2) ? 20 : random_between(random, 0.2, 4);
    const TreadVec3 angular_velocity =
        random_chance(random, 0.5) ? xyz(0, 2, 0) : random_direction(random);
    return (BoxBodyDef){tread_sub(centre, half),
                        tread_add(centre, half),
                        kind,
                        tread_scale(direction, speed),
                        3 / speed,
                        random_chance(random, 0.5),
                        .angular_velocity =
                            tread_scale(angular_velocity, random_chance(random, 0.4)),
                        .surface_velocity = tread_scale(direction, 3 * random_chance(random, 0.2))};
}

/* A walker does not respawn while a body covers the spawn, since it cannot tell that it is inside a
 * mesh. */
static void try_respawn(const MovingArena *moving, RandomWalker *member) {
    const TreadVec3 spawn = moving->arena->spawn;
    for (const BoxBody *box_body = moving->bodies; box_body < moving->bodies + MOVING_ARENA_BODIES;
         box_body++) {
        if (box_body_overlap(box_body, moving->time, spawn, member->tuning.radius,
                             member->tuning.height) > 0) {
            return;
        }
    }
    assert_ok(tread_walker_teleport(&member->walker, &member->tuning, spawn, moving->arena->query));
    member->walker.mover.velocity = xyz(0, 0, 0);
}

void moving_arena_open(MovingArena *moving, Arena *arena, uint64_t seed) {
    *moving = (MovingArena){.arena = arena, .random = {seed}, .dt = 1.0 / 60};
    moving->crowd.world = arena->world;
    moving->crowd.query = arena->query;
    for (size_t i = 0; i < MOVING_ARENA_WALKERS; i++) {
        RandomWalker *member = crowd_add(&moving->crowd, arena->spawn);
        member->random.state += seed * MOVING_ARENA_WALKERS;
        member->tuning.air_jumps = 1;
        member->tuning.dash_distance = 4;
        member->tuning.mantle_reach = 1.2;
        if (i % 3 != 1) {
            turn_on_every_move(&member->tuning);
            member->tuning.ledge_guard = i % 5 == 0 ? 0.5 : 0;
            member->tuning.mass = i % 4 == 2 ? 900 : 70;
        }
        member->tuning.flat_foot = i % 2 == 0;
        member->tuning.turn_with_ground = i % 3 == 0;
        member->tuning.lift_throw = i % 4 == 0;
    }
    for (size_t i = 0; i < MOVING_ARENA_BODIES; i++) {
        moving->bodies[i] =
            box_body_add(arena->world, random_body_def(&moving->random, arena->spawn, i),
                         pose_at(xyz(0, 0, 0)), i % 2, 0);
    }
}

void moving_arena_close(MovingArena *moving) {
    for (const BoxBody *box_body = moving->bodies; box_body < moving->bodies + MOVING_ARENA_BODIES;
         box_body++) {
        assert_ok(tread_world_remove(moving->arena->world, box_body->id));
        tread_mesh_destroy(box_body->mesh);
    }
}

void moving_arena_begin_tick(MovingArena *moving) {
    static const double rates[] = {30, 60, 60, 144, 500};
    Crowd *crowd = &moving->crowd;
    for (RandomWalker *member = crowd->members; member < crowd->members + crowd->count; member++) {
        if (tread_length(tread_sub(member->walker.mover.position, moving->arena->spawn)) >
                WALKER_RANGE ||
            (member->walker.mover.is_crushed && random_chance(&moving->random, 0.01))) {
            try_respawn(moving, member);
        }
        random_walker_choose_input(member);
        member->command.pitch = member->command.yaw / 3;
        tread_button_set(&member->command.dash, random_chance(&member->random, 0.002));
    }
    if (random_chance(&moving->random, 0.01)) {
        moving->dt = 1 / rates[random_below(&moving->random, COUNT_OF(rates))];
    }
    moving->time += moving->dt;
    for (const BoxBody *box_body = moving->bodies; box_body < moving->bodies + MOVING_ARENA_BODIES;
         box_body++) {
        box_body_move(box_body, crowd->world, moving->time);
    }
}

void moving_arena_tick(MovingArena *moving) {
    moving_arena_begin_tick(moving);
    crowd_tick(&moving->crowd, moving->dt);
}
