/* What each engine's test of a game's own world shares. Such a world has a floor at y = 0, and the
 * engine's default settings. */
#ifndef TREAD_TESTS_GAME_H
#define TREAD_TESTS_GAME_H

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <tread/engine.h>
#include <tread/tread.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define CHECK_OK(call) CHECK((call).code == TREAD_OK)

inline void check(bool holds, const char *condition, int line) {
    if (!holds) {
        printf("FAILED at line %d: %s\n", line, condition);
        exit(1);
    }
}

constexpr double DT = 1.0 / 60;
constexpr TreadBodyId WALKER_ID = 7;
constexpr TreadBodyId CAR_ID = 8;

/* A wall across the path has its centre at this z, and is 1 m thick. */
constexpr float WALL_Z = -3;

/* Owns a wrapper and its query. `step` advances the physics engine by DT. */
class Game {
public:
    Game(TreadEngine *wrapped, std::function<void()> step_engine)
        : engine(wrapped), step(std::move(step_engine)) {
        CHECK_OK(tread_query_create(tread_engine_scene(engine), nullptr, &query));
        CHECK_OK(tread_engine_sync(engine));
    }

    Game(const Game &) = delete;
    Game &operator=(const Game &) = delete;

    ~Game() {
        tread_query_destroy(query);
        tread_engine_destroy(engine);
    }

    void spawn_walker(TreadVec3 feet) {
        TreadSpawn spawn = tread_spawn_at(feet);
        spawn.id = WALKER_ID;
        CHECK_OK(tread_walker_spawn(&walker, &walker_tuning, spawn, query));
        events = 0;
    }

    /* Steps and publishes the walker. */
    void walk(double forward, int ticks) {
        TreadWalkerCommand command{};
        command.forward = forward;
        for (int tick = 0; tick < ticks; tick++) {
            step();
            CHECK_OK(tread_engine_sync(engine));
            CHECK_OK(tread_walker_step(&walker, &walker_tuning, &command, query, DT));
            const TreadCharacter character = tread_walker_character(&walker, &walker_tuning);
            CHECK_OK(tread_engine_publish(engine, &character));
            CHECK_OK(tread_engine_apply(engine, &walker.forces));
            events |= walker.events;
        }
    }

    /* Publishes a car, which is 1.2 m long, for a few steps of the engine. */
    void park_car(TreadVec3 position) {
        const TreadCarTuning tuning = tread_car_default_tuning();
        TreadSpawn spawn = tread_spawn_at(position);
        spawn.id = CAR_ID;
        TreadCar car;
        CHECK_OK(tread_car_spawn(&car, &tuning, spawn, query));
        const TreadBody body = tread_car_body(&car, &tuning);
        const TreadConvex shape = tread_car_shape(&tuning);
        for (int tick = 0; tick < 5; tick++) {
            CHECK_OK(tread_engine_publish_car(engine, &body, &shape));
            step();
            CHECK_OK(tread_engine_sync(engine));
        }
    }

    bool walker_passes_wall(double x) {
        spawn_walker({x, 0, 0});
        walk(1, 90);
        CHECK(walker.mover.ground.touching);
        return walker.mover.position.z < WALL_Z;
    }

    /* The body is a capsule of the default tuning, 1.1 m above the floor. Returns where it ends. */
    TreadVec3 run_hover(TreadBodyId id, double forward) {
        const TreadHoverTuning tuning = tread_hover_default_tuning();
        TreadHoverCommand command{};
        command.forward = forward;
        TreadHover hover;
        TreadBody body;
        TreadPose pose;
        CHECK_OK(tread_engine_sync(engine));
        CHECK_OK(tread_engine_read(engine, id, &body));
        TreadSpawn spawn = tread_spawn_at(tread_sub(body.pose.position, {0, 1.1, 0}));
        spawn.filter.ignore = id;
        CHECK_OK(tread_hover_spawn(&hover, &tuning, spawn, query, &pose));
        events = 0;
        for (int tick = 0; tick < 90; tick++) {
            CHECK_OK(tread_hover_step(&hover, &tuning, &command, &body, query, DT));
            CHECK_OK(tread_engine_apply(engine, &hover.forces));
            step();
            CHECK_OK(tread_engine_sync(engine));
            CHECK_OK(tread_engine_read(engine, id, &body));
            CHECK_OK(tread_hover_follow(&hover, &tuning, body.pose));
            events |= hover.events;
        }
        CHECK(hover.ground.touching);
        return body.pose.position;
    }

    TreadHit ray_down(double x, double z) const {
        TreadHit hit;
        CHECK_OK(tread_cast_ray(query, {x, 9, z}, {0, -18, 0}, tread_default_filter(), &hit));
        return hit;
    }

    TreadEngine *engine;
    TreadQuery *query = nullptr;
    TreadWalker walker{};
    uint32_t events = 0; /* Every event since the last spawn. */

private:
    std::function<void()> step;
    TreadWalkerTuning walker_tuning = tread_walker_default_tuning();
};

/* The trigger is 1 m thick, at WALL_Z. `sensed` returns the body in it, or TREAD_NO_BODY. A car's
 * nose in it is detected. A walker that stands still for longer than an engine takes to put a body
 * to sleep must stay detected. */
inline void check_trigger(Game &game, const std::function<TreadBodyId()> &sensed) {
    game.park_car({0, 0, WALL_Z + 1});
    CHECK(tread_engine_character_of(game.engine, sensed()) == CAR_ID);
    CHECK_OK(tread_engine_unpublish(game.engine, CAR_ID));
    game.spawn_walker({0, 0, 0});
    game.walk(0, 5);
    CHECK(sensed() == TREAD_NO_BODY);
    while (game.walker.mover.position.z > WALL_Z + 0.3) {
        game.walk(1, 1);
    }
    game.walk(0, 180);
    CHECK((game.events & TREAD_EVENT_ENTER) != 0);
    CHECK(tread_engine_character_of(game.engine, sensed()) == WALKER_ID);
    CHECK(tread_engine_character_of(game.engine, game.walker.mover.ground.body) == TREAD_NO_BODY);
}

#endif
