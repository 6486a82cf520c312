/* Tests a game's own Bullet world: its filters, its triggers, its callbacks and its threads. */
#include "game.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <array>
#include <btBulletDynamicsCommon.h>
#include <deque>
#include <thread>
#include <tread/bullet.h>

namespace {

constexpr int ALL = btBroadphaseProxy::AllFilter;
constexpr int STATIC = btBroadphaseProxy::StaticFilter;
constexpr int CHARACTER = btBroadphaseProxy::CharacterFilter;
constexpr int TEAM = 1 << 8;

struct World {
    World() {
        dynamics.setGravity({0, -9.8F, 0});
        broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        add(0, floor, {0, -1, 0}, STATIC, ALL ^ STATIC);
    }

    btRigidBody &add(btScalar mass, btCollisionShape &shape, const btVector3 &position, int group,
                     int mask) {
        btVector3 inertia(0, 0, 0);
        if (mass > 0) {
            shape.calculateLocalInertia(mass, inertia);
        }
        btRigidBody &body = bodies.emplace_back(mass, nullptr, &shape, inertia);
        body.translate(position);
        dynamics.addRigidBody(&body, group, mask);
        return body;
    }

    btRigidBody &add_wall(btScalar x, int mask) {
        return add(0, wall, {x, 2, WALL_Z}, STATIC, mask);
    }
    btRigidBody &add_hover(btScalar x, int group) {
        return add(70, capsule, {x, 1.1F, 0}, group, ALL);
    }

    Game wrap() {
        TreadEngine *engine = nullptr;
        CHECK_OK(tread_bullet_wrap(&dynamics, &engine));
        return {engine, [this] { dynamics.stepSimulation(btScalar(DT)); }};
    }

    btBoxShape floor{{90, 1, 90}};
    btBoxShape wall{{4, 2, 0.5F}};
    btCapsuleShape capsule{0.4F, 0.6F};
    std::deque<btRigidBody> bodies;
    btGhostObject ghost;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, nullptr, &configuration};
};

void groups_and_masks_filter_walls() {
    World world;
    world.add_wall(0, ALL ^ STATIC);
    world.add_wall(10, 0);
    world.add_wall(20, ALL ^ CHARACTER);
    world.add_wall(30, TEAM);
    Game game = world.wrap();
    CHECK(!game.walker_passes_wall(0) && game.walker_passes_wall(10));
    CHECK(game.walker_passes_wall(20));
    CHECK(game.ray_down(10, WALL_Z).point.y < 0.01);
    CHECK_OK(tread_engine_set_filter(game.engine, CHARACTER, UINT32_MAX));
    CHECK(game.walker_passes_wall(20) && game.walker_passes_wall(30));
    CHECK_OK(tread_engine_set_filter(game.engine, TEAM, STATIC));
    CHECK(!game.walker_passes_wall(20) && !game.walker_passes_wall(30) &&
          game.walker_passes_wall(10));
}

/* The deck is the ground of a game that has its own groups, and does not tell them to Tread. */
void a_level_with_any_groups_bears_a_walker_until_a_filter_is_set() {
    for (int group = 1; group <= TEAM; group *= 2) {
        for (const int mask : {1, 4, 6, TEAM, ALL ^ group, ALL ^ group ^ TEAM}) {
            World world;
            world.add(0, world.wall, {0, 2, 0}, group, mask);
            Game game = world.wrap();
            game.spawn_walker({0, 4, 0});
            game.walk(0, 20);
            CHECK(game.walker.mover.position.y > 3.9);
        }
    }
}

/* Each ball falls on the walker's head. */
void a_proxy_is_hit_as_a_character_and_as_a_kinematic_body() {
    btSphereShape shape(0.2F);
    for (const int mask : {CHARACTER, int{btBroadphaseProxy::KinematicFilter}, ALL ^ CHARACTER}) {
        World world;
        Game game = world.wrap();
        game.spawn_walker({0, 0, 0});
        game.walk(0, 1);
        const btRigidBody &ball = world.add(1, shape, {0, 2.2F, 0}, 1, mask);
        for (int tick = 0; tick < 30; tick++) {
            world.dynamics.stepSimulation(btScalar(DT));
        }
        CHECK((ball.getWorldTransform().getOrigin().y() > 1.8F) == (mask > 0));
    }
}

void a_hover_has_its_own_bodys_filter() {
    World world;
    world.add_wall(0, TEAM);
    world.add_wall(10, ALL ^ TEAM);
    btRigidBody &ignoring = world.add_hover(20, TEAM);
    ignoring.setIgnoreCollisionCheck(&world.add_wall(20, ALL), true);
    Game game = world.wrap();
    CHECK(game.run_hover(tread_bullet_id(&ignoring), 1).z < WALL_Z);
    CHECK(game.run_hover(tread_bullet_id(&world.add_hover(10, TEAM)), 1).z < WALL_Z);
    CHECK(game.run_hover(tread_bullet_id(&world.add_hover(0, TEAM)), 1).z > WALL_Z);
}

struct UserIndexFilter final : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
        return static_cast<btCollisionObject *>(a->m_clientObject)->getUserIndex() != 1 &&
               static_cast<btCollisionObject *>(b->m_clientObject)->getUserIndex() != 1;
    }
};

void a_filter_callback_replaces_the_masks_once_a_filter_is_set() {
    UserIndexFilter filter;
    World world;
    world.dynamics.getPairCache()->setOverlapFilterCallback(&filter);
    world.add_wall(0, ALL).setUserIndex(1);
    world.add_wall(10, 0);
    Game game = world.wrap();
    CHECK(!game.walker_passes_wall(0) && !game.walker_passes_wall(10));
    CHECK_OK(tread_engine_set_filter(game.engine, CHARACTER, UINT32_MAX));
    CHECK(game.walker_passes_wall(0) && !game.walker_passes_wall(10));
}

void a_ghost_detects_a_published_walker() {
    World world;
    world.ghost.setCollisionShape(&world.wall);
    world.ghost.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                                  btCollisionObject::CF_NO_CONTACT_RESPONSE);
    world.ghost.getWorldTransform().setOrigin({0, 2, WALL_Z});
    world.dynamics.addCollisionObject(&world.ghost);
    Game game = world.wrap();
    const auto sensed = [&] {
        return world.ghost.getNumOverlappingObjects() > 0
                   ? tread_bullet_id(world.ghost.getOverlappingObject(0))
                   : TREAD_NO_BODY;
    };
    check_trigger(game, sensed);
    CHECK(world.dispatcher.getNumManifolds() == 1); /* The proxy has none with the floor. */
    CHECK_OK(tread_engine_set_filter(game.engine, STATIC, UINT32_MAX));
    CHECK(sensed() == TREAD_NO_BODY);
    CHECK_OK(tread_engine_set_filter(game.engine, TEAM, UINT32_MAX));
    CHECK(tread_engine_character_of(game.engine, sensed()) == WALKER_ID);
}

/* A hover character that jumps once. */
struct Jumper {
    Jumper(World &world, Game &wrapped, int tick) : game(wrapped), jump_tick(tick) {
        TreadPose pose;
        CHECK_OK(tread_hover_spawn(&hover, &tuning, tread_spawn_at({0, 0, 0}), game.query, &pose));
        id = tread_bullet_id(&world.add_hover(0, TEAM));
    }

    /* Does all of a tick but the physics step. */
    void tick(double dt) {
        TreadHoverCommand command{};
        TreadBody body;
        command.jump = ticks++ >= jump_tick ? TreadButton{true, 1} : TreadButton{};
        CHECK_OK(tread_engine_sync(game.engine));
        CHECK_OK(tread_engine_read(game.engine, id, &body));
        CHECK_OK(tread_hover_follow(&hover, &tuning, body.pose));
        CHECK_OK(tread_hover_step(&hover, &tuning, &command, &body, game.query, dt));
        CHECK_OK(tread_engine_apply(game.engine, &hover.forces));
        highest = fmax(highest, hover.motion.current.position.y);
    }

    void check_jump(double tolerance) const {
        printf("The jump is %.3f m high\n", highest);
        CHECK(fabs(highest - 4.5 * 4.5 / (2 * 9.8)) < tolerance);
        CHECK(fabs(hover.motion.current.position.y) < 0.005);
    }

    Game &game;
    int jump_tick, ticks = 0;
    TreadBodyId id = TREAD_NO_BODY;
    TreadHoverTuning tuning = tread_hover_default_tuning();
    TreadHover hover{};
    double highest = 0;
};

void a_game_may_tick_in_bullets_callback_at_any_frame_rate() {
    World world;
    Game game = world.wrap();
    Jumper jumper(world, game, 30);
    const auto tick = [](btDynamicsWorld *caller, btScalar dt) {
        static_cast<Jumper *>(caller->getWorldUserInfo())->tick(dt);
    };
    world.dynamics.setInternalTickCallback(tick, &jumper, true);
    for (int frame = 0; jumper.ticks < 150; frame++) {
        world.dynamics.stepSimulation(0.003F + 0.011F * btScalar(frame % 6), 10);
    }
    jumper.check_jump(0.01);
}

/* Below 60 Hz, the default of one substep drops time, and the world runs slow. */
void the_default_step_gives_the_same_jump_at_any_tick_rate() {
    for (const double hz : {30, 40, 50, 60, 120}) {
        for (int jump_tick = 30; jump_tick < 35; jump_tick++) {
            World world;
            Game game = world.wrap();
            Jumper jumper(world, game, jump_tick);
            while (jumper.ticks < 300) {
                jumper.tick(1 / hz);
                world.dynamics.stepSimulation(btScalar(1 / hz));
            }
            /* Dropped time may cost half a tick and half a substep of the rise. */
            jumper.check_jump(hz < 60 ? 4.5 * (1 / hz + DT) / 2 : 0.02);
        }
    }
}

/* Bullet reads the deck's motion state only in some ticks. The deck starts and stops, and is then
 * teleported far, or a short way with notice. */
void a_rider_keeps_its_place_on_a_motion_state(double substep_hz, int teleport_tick, bool is_far) {
    btDefaultMotionState state;
    World world;
    btRigidBody &deck = world.add(0, world.floor, {0, 3, 0}, STATIC, ALL);
    deck.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    deck.forceActivationState(DISABLE_DEACTIVATION);
    state.setWorldTransform(deck.getWorldTransform());
    deck.setMotionState(&state);
    TreadEngine *engine = nullptr;
    CHECK_OK(tread_bullet_wrap(&world.dynamics, &engine));
    Game game(engine,
              [&] { world.dynamics.stepSimulation(btScalar(DT), 4, btScalar(1 / substep_hz)); });
    game.spawn_walker({0, 4, 0});
    double x = 0;
    for (int tick = 0; tick < 40; tick++) {
        if (tick == teleport_tick) {
            state.m_graphicsWorldTrans.getOrigin() += {is_far ? 20.0F : 2.0F, 0, 0};
            if (!is_far) {
                deck.setWorldTransform(state.m_graphicsWorldTrans);
                CHECK_OK(tread_engine_teleported(engine, tread_bullet_id(&deck)));
            }
        } else if (tick % 10 > 2) {
            state.m_graphicsWorldTrans.getOrigin() += {0.05F, 0, 0};
            x += 0.05;
        }
        game.walk(0, 1);
        CHECK(fabs(game.walker.mover.position.x - x) < 1e-3);
    }
}

void a_motion_state_carries_exactly_between_substeps() {
    for (const double substep_hz : {25, 30, 100}) {
        for (int tick = 20; tick < 25; tick++) {
            a_rider_keeps_its_place_on_a_motion_state(substep_hz, tick, true);
            a_rider_keeps_its_place_on_a_motion_state(substep_hz, tick, false);
        }
    }
}

void threads_may_share_a_gimpact_mesh() {
    btTriangleMesh triangles;
    for (int i = 0; i < 200; i++) {
        triangles.addTriangle({-9, 1, -9}, {9, 1, -9}, {0, 1, btScalar(9 + i)});
    }
    btGImpactMeshShape mesh(&triangles);
    mesh.updateBound();
    World world;
    world.add(0, mesh, {0, 0, 0}, STATIC, ALL);
    const Game game = world.wrap();
    const auto cast_rays = [&] {
        TreadQuery *query = nullptr;
        CHECK_OK(tread_query_create(tread_engine_scene(game.engine), nullptr, &query));
        for (int i = 0; i < 5000; i++) {
            TreadHit hit;
            CHECK_OK(tread_cast_ray(query, {0, 2, 0}, {0, -4, 0}, tread_default_filter(), &hit));
            CHECK(fabs(hit.point.y - 1) < 1e-5);
        }
        tread_query_destroy(query);
    };
    std::array<std::thread, 3> threads{std::thread(cast_rays), std::thread(cast_rays),
                                       std::thread(cast_rays)};
    for (std::thread &thread : threads) {
        thread.join();
    }
}

} // namespace

int main() {
    groups_and_masks_filter_walls();
    a_hover_has_its_own_bodys_filter();
    a_level_with_any_groups_bears_a_walker_until_a_filter_is_set();
    a_proxy_is_hit_as_a_character_and_as_a_kinematic_body();
    a_filter_callback_replaces_the_masks_once_a_filter_is_set();
    a_ghost_detects_a_published_walker();
    a_game_may_tick_in_bullets_callback_at_any_frame_rate();
    the_default_step_gives_the_same_jump_at_any_tick_rate();
    a_motion_state_carries_exactly_between_substeps();
    threads_may_share_a_gimpact_mesh();
}
