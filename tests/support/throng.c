#include "throng.h"

#define FIRST_ID 1000000

static void publish(const Throng *throng, const Wanderer *member) {
    const TreadCharacter character = tread_walker_character(&member->walker, &member->tuning);
    assert_ok(tread_world_publish(throng->world, &character));
}

Wanderer *throng_add(Throng *throng, TreadVec3 feet) {
    assert_that(throng->count < MAX_THRONG);
    Wanderer *member = &throng->members[throng->count++];
    *member = (Wanderer){
        .random = {throng->count}, .tuning = tread_walker_default_tuning(), .dt = 1.0 / 60};
    TreadSpawn spawn = tread_spawn_at(feet);
    spawn.id = FIRST_ID + throng->count;
    assert_ok(tread_walker_spawn(&member->walker, &member->tuning, spawn, throng->query));
    publish(throng, member);
    return member;
}

void throng_publish(const Throng *throng) {
    for (size_t i = 0; i < throng->count; i++) {
        publish(throng, &throng->members[i]);
    }
}

void throng_tick(Throng *throng, double dt) {
    for (Wanderer *member = throng->members; member < throng->members + throng->count; member++) {
        assert_ok(tread_walker_step(&member->walker, &member->tuning, &member->command,
                                    throng->query, dt));
    }
    throng_publish(throng);
}

double overlap_between(const Wanderer *a, const Wanderer *b) {
    const TreadVec3 apart = tread_sub(a->walker.mover.position, b->walker.mover.position);
    const double radii = a->tuning.radius + b->tuning.radius;
    const double above =
        fmax(apart.y + radii - b->walker.height, -apart.y + radii - a->walker.height);
    const double upright = fmax(above, 0);
    return radii - sqrt(apart.x * apart.x + apart.z * apart.z + upright * upright);
}

double deepest_pair(const Throng *throng) {
    double deepest = 0;
    for (size_t i = 0; i < throng->count; i++) {
        for (size_t k = 0; k < i; k++) {
            deepest = fmax(deepest, overlap_between(&throng->members[i], &throng->members[k]));
        }
    }
    return deepest;
}
