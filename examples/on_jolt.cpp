/* A walker runs for a second in a Jolt world. Publishing the walker gives it a proxy: a kinematic
 * capsule that Jolt's dynamic bodies can hit. */
#include "../fixtures/physics/jolt_system.h" /* Your game has its own Jolt set-up. */

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <cstdio>
#include <tread/jolt.h>
#include <tread/walker.h>

int main() {
    JoltSystem jolt(1024);
    const JPH::BodyCreationSettings floor(new JPH::BoxShape({20, 1, 20}), JPH::RVec3(0, -1, 0),
                                          JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
    jolt.bodies().CreateAndAddBody(floor, JPH::EActivation::DontActivate);

    TreadEngine *engine = nullptr;
    TreadQuery *query = nullptr;
    tread_jolt_wrap(jolt.get(), 0, &engine);
    tread_query_create(tread_engine_scene(engine), nullptr, &query);
    tread_engine_sync(engine);

    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWalkerCommand command{};
    command.forward = 1;
    TreadSpawn spawn = tread_spawn_at({0, 0, 0});
    spawn.id = 1;
    TreadWalker player{};
    TreadStatus status = tread_walker_spawn(&player, &tuning, spawn, query);
    for (int tick = 0; tick < 60 && status.code == TREAD_OK; tick++) {
        jolt.step(1.0F / 60);
        tread_engine_sync(engine);
        status = tread_walker_step(&player, &tuning, &command, query, 1.0 / 60);
        const TreadCharacter character = tread_walker_character(&player, &tuning);
        tread_engine_publish(engine, &character);
        tread_engine_apply(engine, &player.forces);
    }
    printf("%s; the player is at z = %.1f\n", status.message, player.mover.position.z);
    tread_query_destroy(query);
    tread_engine_destroy(engine);
    return status.code;
}
