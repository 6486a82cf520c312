#include "sandbox.h"

#include <stdio.h>

static TreadEngine *engine_of(const Sandbox *sandbox) { return physics_engine(sandbox->physics); }

static void close_sandbox(Sandbox *sandbox) {
    tread_query_destroy(sandbox->query);
    physics_close(sandbox->physics);
}

static TreadPose world_pose(const Sandbox *sandbox, TreadPose pose) {
    return (TreadPose){tread_rotate(sandbox->frame, pose.position),
                       then_rotate(pose.rotation, sandbox->frame)};
}

TreadBodyId sandbox_add(Sandbox *sandbox, Solid solid) {
    solid.pose = world_pose(sandbox, solid.pose);
    const TreadBodyId id = physics_add(sandbox->physics, &solid);
    assert_that(id != TREAD_NO_BODY);
    assert_ok(tread_engine_sync(engine_of(sandbox)));
    return id;
}

/* The floor has tiles of 4 m, so that there are seams to cross. */
static void add_floor(Sandbox *sandbox) {
    enum { TILES = 30 };
    static const int offsets[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    static float corners[6 * TILES * TILES][3];
    for (int i = 0; i < 6 * TILES * TILES; i++) {
        const int row = i / 6 / TILES;
        corners[i][0] = (float)(4 * (i / 6 % TILES + offsets[i % 6][0]) - 2 * TILES);
        corners[i][2] = (float)(4 * (row + offsets[i % 6][1]) - 2 * TILES);
    }
    sandbox_add(sandbox, (Solid){FORM_MESH, *corners, COUNT_OF(corners),
                                 .pose = pose_at(xyz(0, 0, 0)), .is_one_sided = true});
}

static void reopen(Sandbox *sandbox, TreadQuat frame) {
    close_sandbox(sandbox);
    *sandbox = (Sandbox){sandbox->engine,
                         physics_open(sandbox->engine, tread_rotate(frame, xyz(0, -9.8, 0))),
                         .hz = 60, .frame = frame};
    assert_ok(tread_query_create(tread_engine_scene(engine_of(sandbox)), NULL, &sandbox->query));
}

void sandbox_clear(Sandbox *sandbox) { reopen(sandbox, (TreadQuat){0, 0, 0, 1}); }

void sandbox_reset_turned(Sandbox *sandbox, TreadQuat frame) {
    reopen(sandbox, frame);
    add_floor(sandbox);
}

void sandbox_reset(Sandbox *sandbox, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    describe_case("%s; %s", sandbox->engine, text);
    sandbox_clear(sandbox);
    add_floor(sandbox);
}

void run_in_every_engine(void (*scene)(Sandbox *sandbox)) {
    assert_that(physics_is_built("bullet"));
    bool has_run = false;
    for (int i = 0; i < PHYSICS_COUNT; i++) {
        if (physics_is_built(physics_name(i)) && is_setting_wanted(physics_name(i))) {
            Sandbox sandbox = {.engine = physics_name(i)};
            sandbox_reset(&sandbox, "first case");
            scene(&sandbox);
            close_sandbox(&sandbox);
            has_run = true;
        }
    }
    if (!has_run) {
        skip_test("TREAD_SETTING names no engine that is built in");
    }
}

TreadBodyId sandbox_add_box(Sandbox *sandbox, TreadPose pose, TreadVec3 size, double mass) {
    const TreadConvex box = tread_box(size);
    const double sizes[3] = {size.x, size.y, size.z};
    float points[24];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        points[i] = (float)(box.points[i] * sizes[i % 3]);
    }
    return sandbox_add(sandbox, (Solid){FORM_HULL, points, 8, .pose = pose, .mass = fmax(mass, 0),
                                        .is_driven = mass < 0});
}

void sandbox_add_mesh(Sandbox *sandbox, const TreadVec3 *corners, size_t count) {
    float *points = calloc(3 * count, sizeof *points);
    assert_that(points != NULL);
    for (size_t i = 0; i < count; i++) {
        points[3 * i] = (float)corners[i].x;
        points[3 * i + 1] = (float)corners[i].y;
        points[3 * i + 2] = (float)corners[i].z;
    }
    sandbox_add(sandbox, (Solid){FORM_MESH, points, (uint32_t)count, .pose = pose_at(xyz(0, 0, 0)),
                                 .is_one_sided = true});
    free(points);
}

TreadBodyId sandbox_add_volume(Sandbox *sandbox, TreadBody body, TreadConvex shape) {
    TreadBodyId id = TREAD_NO_BODY;
    body.pose = world_pose(sandbox, body.pose);
    assert_ok(tread_world_add_convex(tread_engine_world(engine_of(sandbox)), &body, &shape, &id));
    return id;
}

TreadBodyId sandbox_add_crate(Sandbox *sandbox, TreadVec3 foot, double size, double mass) {
    return sandbox_add_box(sandbox, pose_at(tread_add(foot, xyz(0, size / 2, 0))),
                           xyz(size, size, size), mass);
}

TreadBody sandbox_read(const Sandbox *sandbox, TreadBodyId id) {
    TreadBody body;
    assert_ok(tread_engine_read(engine_of(sandbox), id, &body));
    return body;
}

Actor *sandbox_add_actor(Sandbox *sandbox, bool is_hover) {
    assert_that(sandbox->actor_count < COUNT_OF(sandbox->actors));
    Actor *actor = &sandbox->actors[sandbox->actor_count++];
    *actor = (Actor){is_hover, tread_hover_default_tuning(), tread_walker_default_tuning(),
                     .highest = -HUGE_VAL};
    return actor;
}

static void observe(const Sandbox *sandbox, Actor *actor) {
    const TreadQuat to_local = inverse_rotation(sandbox->frame);
    const TreadMover *mover = &actor->walker.mover;
    const TreadVec3 up =
        tread_rotate(to_local, tread_rotate(actor->body.pose.rotation, xyz(0, 1, 0)));
    const uint32_t events = actor->is_hover ? actor->hover.events : actor->walker.events;
    actor->feet = tread_rotate(to_local, actor->is_hover ? actor->hover.motion.current.position
                                                         : mover->position);
    actor->velocity =
        tread_rotate(to_local, actor->is_hover ? actor->body.rigid.velocity
                                               : tread_add(mover->velocity, mover->ride.drift));
    actor->grounded = actor->is_hover ? actor->hover.ground.touching : mover->ground.touching;
    actor->tilt = atan2(xz_length(up), up.y) / TREAD_DEGREES;
    actor->max_tilt = fmax(actor->max_tilt, actor->tilt);
    actor->highest = fmax(actor->highest, actor->feet.y);
    actor->jumps += (events & TREAD_EVENT_JUMP) != 0;
    actor->grabs += (events & TREAD_EVENT_GRAB) != 0;
    actor->drops += (events & TREAD_EVENT_DROP) != 0;
}

static TreadSpawn spawn_of(const Sandbox *sandbox, const Actor *actor, TreadVec3 feet,
                           TreadVec3 up) {
    TreadSpawn spawn = tread_spawn_at(tread_rotate(sandbox->frame, feet));
    spawn.id = (TreadBodyId)(actor - sandbox->actors) + 1;
    spawn.yaw = actor->command.yaw;
    spawn.up = up;
    return spawn;
}

bool sandbox_try_spawn(Sandbox *sandbox, Actor *actor, TreadVec3 feet, TreadVec3 up) {
    Solid capsule = {FORM_CAPSULE, .radius = actor->tuning.radius, .height = actor->tuning.height,
                     .mass = actor->tuning.mass};
    const TreadStatus status =
        tread_hover_spawn(&actor->hover, &actor->tuning, spawn_of(sandbox, actor, feet, up),
                          sandbox->query, &capsule.pose);
    if (status.code == TREAD_NO_ROOM) {
        return false;
    }
    assert_ok(status);
    const TreadBodyId id = physics_add(sandbox->physics, &capsule);
    assert_ok(tread_engine_sync(engine_of(sandbox)));
    actor->body = sandbox_read(sandbox, id);
    observe(sandbox, actor);
    return true;
}

void sandbox_spawn(Sandbox *sandbox, Actor *actor, TreadVec3 feet) {
    const TreadVec3 up = tread_rotate(sandbox->frame, xyz(0, 1, 0));
    if (actor->is_hover) {
        assert_that(sandbox_try_spawn(sandbox, actor, feet, up));
    } else {
        assert_ok(tread_walker_spawn(&actor->walker, &actor->walker_tuning,
                                     spawn_of(sandbox, actor, feet, up), sandbox->query));
        observe(sandbox, actor);
    }
}

void sandbox_push(Sandbox *sandbox, const Actor *actor, TreadVec3 velocity) {
    physics_put(sandbox->physics, actor->body.id, actor->body.pose,
                tread_add(actor->body.rigid.velocity, tread_rotate(sandbox->frame, velocity)));
}

Actor *sandbox_spawn_new(Sandbox *sandbox, bool is_hover, TreadVec3 feet) {
    Actor *actor = sandbox_add_actor(sandbox, is_hover);
    sandbox_spawn(sandbox, actor, feet);
    return actor;
}

static void follow(Sandbox *sandbox, Actor *actor) {
    if (actor->is_hover) {
        actor->body = sandbox_read(sandbox, actor->body.id);
        assert_ok(tread_hover_follow(&actor->hover, &actor->tuning, actor->body.pose));
    } else {
        assert_ok(tread_walker_step(&actor->walker, &actor->walker_tuning, &actor->command,
                                    sandbox->query, 1 / sandbox->hz));
        const TreadCharacter character =
            tread_walker_character(&actor->walker, &actor->walker_tuning);
        assert_ok(tread_engine_publish(engine_of(sandbox), &character));
        assert_ok(tread_engine_apply(engine_of(sandbox), &actor->walker.forces));
    }
    observe(sandbox, actor);
}

static TreadStatus step_hover(const Sandbox *sandbox, Actor *actor, double dt) {
    return actor->wants_report
               ? tread_hover_step_and_report(&actor->hover, &actor->tuning, &actor->command,
                                             &actor->body, sandbox->query, dt, &actor->report)
               : tread_hover_step(&actor->hover, &actor->tuning, &actor->command, &actor->body,
                                  sandbox->query, dt);
}

void sandbox_tick(Sandbox *sandbox) {
    const double dt = 1 / sandbox->hz;
    for (Actor *actor = sandbox->actors; actor < sandbox->actors + sandbox->actor_count; actor++) {
        if (actor->is_hover) {
            actor->body = sandbox_read(sandbox, actor->body.id);
            assert_ok(step_hover(sandbox, actor, dt));
            assert_ok(tread_engine_apply(engine_of(sandbox), &actor->hover.forces));
        }
    }
    sandbox->time += dt;
    if (sandbox->platform != TREAD_NO_BODY) {
        const TreadVec3 position = tread_add(
            sandbox->platform_start, tread_scale(sandbox->platform_velocity, sandbox->time));
        physics_drive(sandbox->physics, sandbox->platform, world_pose(sandbox, pose_at(position)),
                      dt);
    }
    assert_ok(physics_step(sandbox->physics, dt));
    for (Actor *actor = sandbox->actors; actor < sandbox->actors + sandbox->actor_count; actor++) {
        follow(sandbox, actor);
    }
}

void sandbox_run(Sandbox *sandbox, double seconds) {
    for (long left = lround(seconds * sandbox->hz); left > 0; left--) {
        sandbox_tick(sandbox);
    }
}

void sandbox_tap(Sandbox *sandbox, TreadButton *button) {
    tread_button_set(button, true);
    sandbox_tick(sandbox);
    tread_button_set(button, false);
}
