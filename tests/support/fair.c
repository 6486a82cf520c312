#include "fair.h"

/* Props stand within this many metres of the spawn, and walkers are brought back from beyond the
 * next.
 */
#define GROUNDS 7.0
#define BOUNDS 10.0

static PropPlan random_plan(Random *random, TreadVec3 spawn, size_t index) {
    static const TreadVec3 sizes[] = {{2, 0.1, 2}, {0.05, 1.5, 2}, {1, 1, 1}, {3, 0.15, 0.4}};
    static const TreadKind kinds[] = {TREAD_KIND_ONE_WAY, TREAD_KIND_ONE_WAY, TREAD_KIND_WATER,
                                      TREAD_KIND_LADDER,  TREAD_KIND_LADDER,  TREAD_KIND_SENSOR};
    TreadVec3 centre = xyz(0, 0, 0);
    while (level_length(centre) < 4) {
        centre = random_point(random, GROUNDS);
    }
    centre = tread_add(spawn, xyz(centre.x, random_between(random, 0, 1.5), centre.z));
    const TreadKind kind = index < COUNT_OF(kinds) ? kinds[index] : TREAD_KIND_SOLID;
    const TreadVec3 half =
        kind == TREAD_KIND_WATER ? xyz(2, 2, 2) : sizes[random_below(random, COUNT_OF(sizes))];
    const TreadVec3 way = random_chance(random, 0.5)
                              ? random_direction(random)
                              : xyz(index % 3 == 0, index % 3 == 1, index % 3 == 2);
    const double speed = random_chance(random, 0.2) ? 20 : random_between(random, 0.2, 4);
    const TreadVec3 spin = random_chance(random, 0.5) ? xyz(0, 2, 0) : random_direction(random);
    return (PropPlan){tread_sub(centre, half),
                      tread_add(centre, half),
                      kind,
                      tread_scale(way, speed),
                      3 / speed,
                      random_chance(random, 0.5),
                      .spin = tread_scale(spin, random_chance(random, 0.4)),
                      .flow = tread_scale(way, 3 * random_chance(random, 0.2))};
}

/* Not while a prop is passing, since a walker that is put inside a mesh cannot know it. */
static void try_return(const Fair *fair, Wanderer *member) {
    const TreadVec3 spawn = fair->arena->spawn;
    for (const Prop *prop = fair->props; prop < fair->props + FAIR_PROPS; prop++) {
        if (prop_overlap(prop, fair->time, spawn, member->tuning.radius, member->tuning.height) >
            0) {
            return;
        }
    }
    assert_ok(tread_walker_teleport(&member->walker, &member->tuning, spawn, fair->arena->query));
    member->walker.mover.velocity = xyz(0, 0, 0);
}

void fair_open(Fair *fair, Arena *arena, uint64_t seed) {
    *fair = (Fair){.arena = arena, .random = {seed}, .dt = 1.0 / 60};
    fair->throng.world = arena->world;
    fair->throng.query = arena->query;
    for (size_t i = 0; i < FAIR_WALKERS; i++) {
        Wanderer *member = throng_add(&fair->throng, arena->spawn);
        member->random.state += seed * FAIR_WALKERS;
        member->tuning.air_jumps = 1;
        member->tuning.dash_distance = 4;
        member->tuning.mantle_reach = 1.2;
        member->tuning.flat_foot = i % 2 == 0;
        member->tuning.turn_with_ground = i % 3 == 0;
        member->tuning.lift_throw = i % 4 == 0;
    }
    for (size_t i = 0; i < FAIR_PROPS; i++) {
        fair->props[i] = prop_add(arena->world, random_plan(&fair->random, arena->spawn, i),
                                  pose_at(xyz(0, 0, 0)), i % 2, 0);
    }
}

void fair_close(Fair *fair) {
    for (const Prop *prop = fair->props; prop < fair->props + FAIR_PROPS; prop++) {
        assert_ok(tread_world_remove(fair->arena->world, prop->id));
        tread_mesh_destroy(prop->mesh);
    }
}

void fair_tick(Fair *fair) {
    static const double rates[] = {30, 60, 60, 144, 500};
    Throng *throng = &fair->throng;
    for (Wanderer *member = throng->members; member < throng->members + throng->count; member++) {
        if (tread_length(tread_sub(member->walker.mover.position, fair->arena->spawn)) > BOUNDS ||
            (member->walker.mover.is_crushed && random_chance(&fair->random, 0.01))) {
            try_return(fair, member);
        }
        wander_input(member);
        member->command.pitch = member->command.yaw / 3;
        tread_button_set(&member->command.dash, random_chance(&member->random, 0.002));
    }
    if (random_chance(&fair->random, 0.01)) {
        fair->dt = 1 / rates[random_below(&fair->random, COUNT_OF(rates))];
    }
    fair->time += fair->dt;
    for (const Prop *prop = fair->props; prop < fair->props + FAIR_PROPS; prop++) {
        prop_move(prop, throng->world, fair->time);
    }
    throng_tick(throng, fair->dt);
}
