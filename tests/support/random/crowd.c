#include "crowd.h"

#define FIRST_ID 1000000

static void publish(const Crowd *crowd, const RandomWalker *member) {
    const TreadCharacter character = tread_walker_character(&member->walker, &member->tuning);
    assert_ok(tread_world_publish(crowd->world, &character));
}

RandomWalker *crowd_add(Crowd *crowd, TreadVec3 feet) {
    assert_that(crowd->count < MAX_CROWD);
    RandomWalker *member = &crowd->members[crowd->count++];
    *member = (RandomWalker){
        .random = {crowd->count}, .tuning = tread_walker_default_tuning(), .dt = 1.0 / 60};
    TreadSpawn spawn = tread_spawn_at(feet);
    spawn.id = FIRST_ID + crowd->count;
    assert_ok(tread_walker_spawn(&member->walker, &member->tuning, spawn, crowd->query));
    publish(crowd, member);
    return member;
}

void crowd_publish(const Crowd *crowd) {
    for (size_t i = 0; i < crowd->count; i++) {
        publish(crowd, &crowd->members[i]);
    }
}

void crowd_tick(Crowd *crowd, double dt) {
    for (RandomWalker *member = crowd->members; member < crowd->members + crowd->count; member++) {
        assert_ok(tread_walker_step(&member->walker, &member->tuning, &member->command,
                                    crowd->query, dt));
    }
    crowd_publish(crowd);
}

double overlap_between(const RandomWalker *a, const RandomWalker *b) {
    const TreadVec3 apart = tread_sub(a->walker.mover.position, b->walker.mover.position);
    const double radii = a->tuning.radius + b->tuning.radius;
    const double above =
        fmax(apart.y + radii - b->walker.height, -apart.y + radii - a->walker.height);
    const double vertical = fmax(above, 0);
    return radii - sqrt(apart.x * apart.x + apart.z * apart.z + vertical * vertical);
}

double deepest_overlap(const Crowd *crowd) {
    double deepest = 0;
    for (size_t i = 0; i < crowd->count; i++) {
        for (size_t k = 0; k < i; k++) {
            deepest = fmax(deepest, overlap_between(&crowd->members[i], &crowd->members[k]));
        }
    }
    return deepest;
}
