#include "yard.h"

#include <stdio.h>

static TreadEngine *engine_of(const Yard *yard) { return physics_engine(yard->physics); }

static void close_yard(Yard *yard) {
    tread_query_destroy(yard->query);
    physics_close(yard->physics);
}

/* In tiles of 4 m, so that there are seams to cross. */
static void add_floor(Yard *yard) {
    enum { TILES = 30 };
    static const int ways[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    static float corners[6 * TILES * TILES][3];
    for (int i = 0; i < 6 * TILES * TILES; i++) {
        const int row = i / 6 / TILES;
        corners[i][0] = (float)(4 * (i / 6 % TILES + ways[i % 6][0]) - 2 * TILES);
        corners[i][2] = (float)(4 * (row + ways[i % 6][1]) - 2 * TILES);
    }
    physics_add(yard->physics,
                &(Solid){FORM_MESH, *corners, COUNT_OF(corners), .pose = pose_at(xyz(0, 0, 0))});
}

void yard_reset(Yard *yard, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    describe_case("%s; %s", yard->engine, text);
    close_yard(yard);
    *yard = (Yard){yard->engine, physics_open(yard->engine, xyz(0, -9.8, 0)), .hz = 60};
    assert_ok(tread_query_create(tread_engine_scene(engine_of(yard)), NULL, &yard->query));
    add_floor(yard);
}

void play_in_every_engine(void (*scene)(Yard *yard)) {
    assert_that(physics_is_built("bullet"));
    for (int i = 0; i < PHYSICS_COUNT; i++) {
        if (physics_is_built(physics_name(i)) && is_setting_wanted(physics_name(i))) {
            Yard yard = {.engine = physics_name(i)};
            yard_reset(&yard, "first case");
            scene(&yard);
            close_yard(&yard);
        }
    }
}

TreadBodyId yard_add_box(Yard *yard, TreadPose pose, TreadVec3 size, double mass) {
    const TreadConvex box = tread_box(size);
    const double sizes[3] = {size.x, size.y, size.z};
    float points[24];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        points[i] = (float)(box.points[i] * sizes[i % 3]);
    }
    const TreadBodyId id =
        physics_add(yard->physics, &(Solid){FORM_HULL, points, 8, .pose = pose,
                                            .mass = fmax(mass, 0), .is_driven = mass < 0});
    assert_that(id != TREAD_NO_BODY);
    assert_ok(tread_engine_sync(engine_of(yard)));
    return id;
}

TreadBodyId yard_add_crate(Yard *yard, TreadVec3 foot, double size, double mass) {
    return yard_add_box(yard, pose_at(tread_add(foot, xyz(0, size / 2, 0))), xyz(size, size, size),
                        mass);
}

TreadBody yard_read(const Yard *yard, TreadBodyId id) {
    TreadBody body;
    assert_ok(tread_engine_read(engine_of(yard), id, &body));
    return body;
}

Actor *yard_add_actor(Yard *yard, bool is_hover) {
    assert_that(yard->actor_count < COUNT_OF(yard->actors));
    Actor *actor = &yard->actors[yard->actor_count++];
    *actor = (Actor){is_hover, tread_hover_default_tuning(), tread_walker_default_tuning(),
                     .highest = -HUGE_VAL};
    return actor;
}

static void observe(Actor *actor) {
    const TreadMover *mover = &actor->walker.mover;
    const TreadVec3 up = tread_rotate(actor->body.pose.rotation, xyz(0, 1, 0));
    const uint32_t events = actor->is_hover ? actor->hover.events : actor->walker.events;
    actor->feet = actor->is_hover ? actor->hover.motion.current.position : mover->position;
    actor->velocity = actor->is_hover ? actor->body.rigid.velocity
                                      : tread_add(mover->velocity, mover->ride.drift);
    actor->grounded = actor->is_hover ? actor->hover.ground.touching : mover->ground.touching;
    actor->tilt = atan2(level_length(up), up.y) / TREAD_DEGREES;
    actor->highest = fmax(actor->highest, actor->feet.y);
    actor->jumps += (events & TREAD_EVENT_JUMP) != 0;
    actor->grabs += (events & TREAD_EVENT_GRAB) != 0;
    actor->drops += (events & TREAD_EVENT_DROP) != 0;
}

void yard_spawn(Yard *yard, Actor *actor, TreadVec3 feet) {
    TreadSpawn spawn = tread_spawn_at(feet);
    spawn.id = (TreadBodyId)(actor - yard->actors) + 1;
    spawn.yaw = actor->command.yaw;
    if (actor->is_hover) {
        Solid capsule = {FORM_CAPSULE, .radius = actor->tuning.radius,
                         .height = actor->tuning.height, .mass = actor->tuning.mass};
        assert_ok(
            tread_hover_spawn(&actor->hover, &actor->tuning, spawn, yard->query, &capsule.pose));
        const TreadBodyId id = physics_add(yard->physics, &capsule);
        assert_ok(tread_engine_sync(engine_of(yard)));
        actor->body = yard_read(yard, id);
    } else {
        assert_ok(tread_walker_spawn(&actor->walker, &actor->walker_tuning, spawn, yard->query));
    }
    observe(actor);
}

Actor *yard_spawn_new(Yard *yard, bool is_hover, TreadVec3 feet) {
    Actor *actor = yard_add_actor(yard, is_hover);
    yard_spawn(yard, actor, feet);
    return actor;
}

static void follow(Yard *yard, Actor *actor) {
    if (actor->is_hover) {
        actor->body = yard_read(yard, actor->body.id);
        assert_ok(tread_hover_follow(&actor->hover, &actor->tuning, actor->body.pose));
    } else {
        assert_ok(tread_walker_step(&actor->walker, &actor->walker_tuning, &actor->command,
                                    yard->query, 1 / yard->hz));
        const TreadCharacter character =
            tread_walker_character(&actor->walker, &actor->walker_tuning);
        assert_ok(tread_engine_publish(engine_of(yard), &character));
        assert_ok(tread_engine_apply(engine_of(yard), &actor->walker.forces));
    }
    observe(actor);
}

void yard_tick(Yard *yard) {
    const double dt = 1 / yard->hz;
    for (Actor *actor = yard->actors; actor < yard->actors + yard->actor_count; actor++) {
        if (actor->is_hover) {
            actor->body = yard_read(yard, actor->body.id);
            assert_ok(tread_hover_step(&actor->hover, &actor->tuning, &actor->command, &actor->body,
                                       yard->query, dt));
            assert_ok(tread_engine_apply(engine_of(yard), &actor->hover.forces));
        }
    }
    yard->time += dt;
    if (yard->deck != TREAD_NO_BODY) {
        physics_drive(yard->physics, yard->deck,
                      pose_at(tread_scale(yard->deck_velocity, yard->time)), dt);
    }
    assert_ok(physics_step(yard->physics, dt));
    for (Actor *actor = yard->actors; actor < yard->actors + yard->actor_count; actor++) {
        follow(yard, actor);
    }
}

void yard_run(Yard *yard, double seconds) {
    for (long left = lround(seconds * yard->hz); left > 0; left--) {
        yard_tick(yard);
    }
}

void yard_tap(Yard *yard, TreadButton *button) {
    tread_button_set(button, true);
    yard_tick(yard);
    tread_button_set(button, false);
}
