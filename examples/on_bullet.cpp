/* A hover character, whose capsule is a dynamic body in a Bullet world, runs for a second. */
#include <btBulletDynamicsCommon.h>
#include <cstdio>
#include <tread/bullet.h>
#include <tread/hover.h>

int main() {
    btStaticPlaneShape plane({0, 1, 0}, 0);
    btRigidBody floor(0, nullptr, &plane);
    const TreadHoverTuning tuning = tread_hover_default_tuning();
    btCapsuleShape capsule(btScalar(tuning.radius), btScalar(tuning.height - 2 * tuning.radius));
    btVector3 inertia;
    capsule.calculateLocalInertia(btScalar(tuning.mass), inertia);
    btRigidBody player(btScalar(tuning.mass), nullptr, &capsule, inertia);
    player.setFriction(0);

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, nullptr, &configuration);
    world.setGravity({0, btScalar(-tuning.gravity), 0});
    world.addRigidBody(&floor);

    TreadEngine *engine = nullptr;
    TreadQuery *query = nullptr;
    TreadHover hover;
    TreadBody body = tread_default_body();
    tread_bullet_wrap(&world, &engine);
    tread_query_create(tread_engine_scene(engine), nullptr, &query);
    TreadStatus status =
        tread_hover_spawn(&hover, &tuning, tread_spawn_at({0, 0, 0}), query, &body.pose);
    player.translate({0, btScalar(body.pose.position.y), 0});
    world.addRigidBody(&player);
    tread_engine_sync(engine);

    TreadHoverCommand command{};
    command.forward = 1;
    for (int tick = 0; tick < 60 && status.code == TREAD_OK; tick++) {
        tread_engine_read(engine, tread_bullet_id(&player), &body);
        status = tread_hover_step(&hover, &tuning, &command, &body, query, 1.0 / 60);
        tread_engine_apply(engine, &hover.forces);
        world.stepSimulation(1.0F / 60, 0);
        tread_engine_sync(engine);
        tread_engine_read(engine, body.id, &body);
        tread_hover_follow(&hover, &tuning, body.pose);
    }
    printf("%s; the player is at z = %.1f\n", status.message, body.pose.position.z);
    tread_query_destroy(query);
    tread_engine_destroy(engine);
    return status.code;
}
