#include "stage.h"

#include <stdio.h>

#define MAX_OUTLINE 8
#define MOST_OVERLAP 1e-3

static const Setting SETTINGS[] = {
    {"mesh", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, NULL},
    {"shards", AS_SHARDS, {0, 0, 0}, {0, 1, 0}, 0, NULL},
    {"hulls, with Z up", AS_HULLS, {3, -2, 7}, {0, 0, 1}, 0, NULL},
    {"mesh, 100 km away", AS_MESH, {1e5, 1e5, -1e5}, {0, 1, 0}, 37, NULL},
    {"shards, tilted, 100 km away", AS_SHARDS, {-1e5, 2e3, 1e5}, {1, -2, 3}, -110, NULL},
    {"mesh, in Bullet", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, "bullet"},
    {"mesh, in Box3D", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, "box3d"},
    {"mesh, in Jolt", AS_MESH, {0, 0, 0}, {0, 1, 0}, 0, "jolt"},
};

static void close_stage(Stage *stage) {
    tread_query_destroy(stage->query);
    tread_world_destroy(stage->physics == NULL ? stage->world : NULL);
    physics_close(stage->physics);
    for (size_t i = 0; i < MAX_STAGE_MESHES; i++) {
        tread_mesh_destroy(stage->meshes[i]);
    }
    for (size_t i = 0; i < stage->prop_count; i++) {
        tread_mesh_destroy(stage->props[i].mesh);
    }
    checker_release(&stage->checker);
}

static void describe_prop(void *context, TreadBody *body) {
    const Stage *stage = context;
    for (const Prop *prop = stage->props; prop < stage->props + stage->prop_count; prop++) {
        if (prop->id == body->id) {
            prop_describe(&prop->plan, body);
        }
    }
}

static void open_scene(Stage *stage) {
    if (stage->setting->engine == NULL) {
        assert_ok(tread_world_create(NULL, &stage->world));
        assert_ok(tread_query_create(tread_world_scene(stage->world), NULL, &stage->query));
        return;
    }
    stage->physics = physics_open(stage->setting->engine, xyz(0, -9.8, 0));
    TreadEngine *engine = physics_engine(stage->physics);
    stage->world = tread_engine_world(engine);
    tread_engine_describe(engine, describe_prop, stage);
    assert_ok(tread_query_create(tread_engine_scene(engine), NULL, &stage->query));
}

static void sync_engine(const Stage *stage) {
    if (stage->physics != NULL) {
        assert_ok(tread_engine_sync(physics_engine(stage->physics)));
    }
}

void stage_reset(Stage *stage, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const Setting *setting = stage->setting;
    describe_case("%s; %s", setting->name, text);

    close_stage(stage);
    *stage = (Stage){.setting = setting,
                     .tuning = tread_walker_default_tuning(),
                     .hz = 60,
                     .random = stage->random};
    TreadMover upright = tread_default_mover();
    assert_ok(tread_mover_set_up(&upright, setting->up));
    stage->pose =
        (TreadPose){setting->position,
                    then_turn(turn_about(xyz(0, 1, 0), setting->turn_degrees), upright.frame)};
    open_scene(stage);
}

void play_in_every_setting(void (*scene)(Stage *stage)) {
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        const char *only = getenv("TREAD_SETTING");
        if ((SETTINGS[i].engine != NULL && !physics_is_built(SETTINGS[i].engine)) ||
            (only != NULL && strstr(SETTINGS[i].name, only) == NULL)) {
            continue;
        }
        Stage stage = {.setting = &SETTINGS[i],
                       .random = {(uint64_t)environment_number("TREAD_SEED", 1) * 100 + i}};
        stage_reset(&stage, "first case");
        scene(&stage);
        close_stage(&stage);
    }
}

/* ---- Building ---- */

static void store_point(float *p, TreadVec3 v) {
    p[0] = (float)v.x;
    p[1] = (float)v.y;
    p[2] = (float)v.z;
}

static TreadVec3 mixed(TreadVec3 a, TreadVec3 b, double share) {
    return tread_add(a, tread_scale(tread_sub(b, a), share));
}

static void add_shard(Stage *stage, TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    checker_add(&stage->checker,
                random_chance(&stage->random, 0.5) ? (Facet){a, b, c, 0} : (Facet){a, c, b, 0});
}

static void add_triangle(Stage *stage, TreadVec3 a, TreadVec3 b, TreadVec3 c) {
    if (stage->setting->build != AS_SHARDS) {
        checker_add(&stage->checker, (Facet){a, b, c, 0});
        return;
    }
    /* Strips parallel to one side, cut at random, so that neighbours meet at T-junctions. */
    TreadVec3 left = a;
    TreadVec3 right = a;
    for (int strip = 1; strip <= 4; strip++) {
        const double share =
            strip < 4 ? (strip + random_between(&stage->random, -0.4, 0.4)) / 4 : 1;
        const TreadVec3 next_left = mixed(a, b, share);
        const TreadVec3 next_right = mixed(a, c, share);
        const TreadVec3 middle = mixed(next_left, next_right, random_between(&stage->random, 0, 1));
        add_shard(stage, left, next_left, middle);
        add_shard(stage, left, middle, right); /* degenerate in the first strip */
        add_shard(stage, right, middle, next_right);
        left = next_left;
        right = next_right;
    }
}

static TreadBody level_body(const Stage *stage) {
    TreadBody body = tread_default_body();
    body.pose = stage->pose;
    return body;
}

void add_prism(Stage *stage, const TreadVec3 *outline, int count, TreadVec3 along) {
    TreadVec3 far[MAX_OUTLINE];
    float points[6 * MAX_OUTLINE];
    assert_that(count >= 3 && count <= MAX_OUTLINE);
    for (size_t i = 0; i < (size_t)count; i++) {
        far[i] = tread_add(outline[i], along);
        store_point(points + 6 * i, outline[i]);
        store_point(points + 6 * i + 3, far[i]);
    }
    for (int i = 0; i < count; i++) {
        const int next = (i + 1) % count;
        add_triangle(stage, outline[i], outline[next], far[next]);
        add_triangle(stage, outline[i], far[next], far[i]);
        if (i > 0 && next > 0) {
            add_triangle(stage, far[0], far[i], far[next]);
            add_triangle(stage, outline[0], outline[next], outline[i]);
        }
    }
    if (stage->setting->build == AS_HULLS) {
        const TreadBody body = level_body(stage);
        const TreadConvex hull = tread_hull(points, 2 * (uint32_t)count);
        assert_ok(tread_world_add_convex(stage->world, &body, &hull, NULL));
        stage->facets_in_world = stage->checker.count;
    }
}

void add_box(Stage *stage, TreadVec3 min, TreadVec3 max) {
    const TreadVec3 outline[] = {
        min, {min.x, min.y, max.z}, {max.x, min.y, max.z}, {max.x, min.y, min.z}};
    add_prism(stage, outline, 4, xyz(0, max.y - min.y, 0));
}

void add_floor(Stage *stage) { add_box(stage, xyz(-100, -1, -100), xyz(100, 0, 100)); }

void add_wall(Stage *stage, double x0, double z0, double x1, double z1) {
    const TreadVec3 back = tread_scale(xyz(z0 - z1, 0, x1 - x0), 0.5 / hypot(x1 - x0, z1 - z0));
    const TreadVec3 outline[] = {
        {x0, 0, z0}, tread_add(xyz(x0, 0, z0), back), tread_add(xyz(x1, 0, z1), back), {x1, 0, z1}};
    add_prism(stage, outline, 4, xyz(0, 3, 0));
}

void add_slope(Stage *stage, double start, double degrees, double height, double deck) {
    const double crest = start - height / tan(degrees * TREAD_DEGREES);
    const TreadVec3 outline[] = {
        {-60, 0, start}, {-60, 0, crest - deck}, {-60, height, crest - deck}, {-60, height, crest}};
    add_prism(stage, outline, 4, xyz(120, 0, 0));
}

const Prop *add_prop(Stage *stage, PropPlan plan) {
    assert_that(stage->prop_count < MAX_STAGE_PROPS);
    const bool is_in_engine =
        stage->physics != NULL && (plan.kind == 0 || plan.kind == TREAD_KIND_SOLID);
    stage->props[stage->prop_count] =
        is_in_engine ? prop_add_to_engine(stage->physics, plan, stage->pose, stage->time)
                     : prop_add(stage->world, plan, stage->pose, stage->setting->build != AS_HULLS,
                                stage->time);
    sync_engine(stage);
    return &stage->props[stage->prop_count++];
}

void remove_last_prop(Stage *stage) {
    const Prop *prop = &stage->props[--stage->prop_count];
    if (prop->physics != NULL) {
        physics_put(prop->physics, prop->id, pose_at(xyz(0, -900, 0)), xyz(0, 0, 0));
        sync_engine(stage);
    } else {
        assert_ok(tread_world_remove(stage->world, prop->id));
    }
    tread_mesh_destroy(prop->mesh);
}

static void add_mesh(Stage *stage, const float *corners, uint32_t count) {
    if (stage->physics != NULL) {
        assert_that(physics_add(stage->physics, &(Solid){FORM_MESH, corners, count,
                                                         .pose = stage->pose}) != TREAD_NO_BODY);
        return;
    }
    TreadMesh **mesh = stage->meshes;
    while (*mesh != NULL) {
        assert_that(++mesh < stage->meshes + MAX_STAGE_MESHES);
    }
    const TreadBody body = level_body(stage);
    assert_ok(tread_mesh_create(&(TreadTriangles){.vertices = corners, .vertex_count = count}, NULL,
                                mesh));
    assert_ok(tread_world_add_mesh(stage->world, &body, *mesh, xyz(1, 1, 1), NULL));
}

/* Puts the triangles that were added since the last time into the world, as one mesh. */
static void publish(Stage *stage) {
    const size_t count = stage->checker.count - stage->facets_in_world;
    if (count == 0) {
        return;
    }
    float *corners = malloc(9 * count * sizeof *corners);
    assert_that(corners != NULL);
    for (size_t i = 0; i < count; i++) {
        const Facet *facet = &stage->checker.facets[stage->facets_in_world + i];
        store_point(corners + 9 * i, facet->a);
        store_point(corners + 9 * i + 3, facet->b);
        store_point(corners + 9 * i + 6, facet->c);
    }
    add_mesh(stage, corners, 3 * (uint32_t)count);
    stage->facets_in_world = stage->checker.count;
    free(corners);
}

/* ---- Playing ---- */

TreadVec3 stage_to_world(const Stage *stage, TreadVec3 point) {
    return tread_add(stage->pose.position, tread_rotate(stage->pose.rotation, point));
}

static TreadVec3 turned_to_scene(const Stage *stage, TreadVec3 vector) {
    return tread_rotate(turned_back(stage->pose.rotation), vector);
}

TreadVec3 stage_from_world(const Stage *stage, TreadVec3 point) {
    return turned_to_scene(stage, tread_sub(point, stage->pose.position));
}

TreadVec3 feet_on(const Stage *stage, const Prop *prop) {
    return prop_local(prop, stage->time, stage->feet);
}

static void check_overlaps(Stage *stage) {
    const double radius = stage->tuning.radius;
    const double height = stage->walker.height;
    const TreadVec3 up =
        turned_to_scene(stage, tread_rotate(stage->walker.mover.frame, xyz(0, 1, 0)));
    const double distance =
        checker_distance(&stage->checker, tread_add(stage->feet, tread_scale(up, radius)),
                         tread_add(stage->feet, tread_scale(up, height - radius)), radius);
    assert_between(radius - distance, 0, MOST_OVERLAP);
    assert_that(stage->may_be_crushed || !stage->walker.mover.crush.is_crushed);
    for (size_t i = 0; i < stage->prop_count && !stage->walker.mover.crush.is_crushed; i++) {
        assert_between(prop_overlap(&stage->props[i], stage->time, stage->feet, radius, height), 0,
                       MOST_OVERLAP);
    }
}

static TreadVec3 base_centre(const Stage *stage) {
    const TreadMover *mover = &stage->walker.mover;
    return stage_from_world(
        stage,
        tread_add(mover->position, tread_rotate(mover->frame, xyz(0, stage->tuning.radius, 0))));
}

static void observe(Stage *stage) {
    const TreadMover *mover = &stage->walker.mover;
    const TreadVec3 feet = stage_from_world(stage, mover->position);
    stage->moved = tread_sub(feet, stage->feet);
    stage->feet = feet;
    stage->velocity = turned_to_scene(stage, mover->velocity);
    stage->grounded = mover->ground.touching;
    stage->highest = fmax(stage->highest, feet.y);
    stage->lowest = fmin(stage->lowest, feet.y);
    assert_that(isfinite(tread_length(feet) + tread_length(stage->velocity)));
    check_overlaps(stage);
}

TreadStatus try_spawn(Stage *stage, TreadVec3 feet) {
    publish(stage);
    TreadSpawn start = tread_spawn_at(stage_to_world(stage, feet));
    start.up = stage->setting->up;
    const TreadStatus status =
        tread_walker_spawn(&stage->walker, &stage->tuning, start, stage->query);
    if (status.code == TREAD_OK) {
        stage->ticks = stage->air_ticks = stage->jumps = stage->landings = 0;
        stage->events = 0;
        stage->highest = -HUGE_VAL;
        stage->lowest = HUGE_VAL;
        observe(stage);
    }
    return status;
}

void spawn(Stage *stage, TreadVec3 feet) { assert_ok(try_spawn(stage, feet)); }

void tick(Stage *stage) {
    publish(stage);
    stage->time += 1 / stage->hz;
    assert_ok(tread_world_begin_tick(stage->world));
    for (size_t i = 0; i < stage->prop_count; i++) {
        prop_move(&stage->props[i], stage->world, stage->time);
    }
    sync_engine(stage);
    const TreadVec3 from = base_centre(stage);
    const double speed = fmax(tread_length(stage->velocity), stage->tuning.walk_speed);
    stage->command.yaw = (stage->yaw_degrees + stage->setting->turn_degrees) * TREAD_DEGREES;
    assert_ok(tread_walker_step(&stage->walker, &stage->tuning, &stage->command, stage->query,
                                1 / stage->hz));
    observe(stage);
    assert_that(!checker_is_crossed(&stage->checker, from, base_centre(stage), stage->tuning.radius,
                                    1.5 * speed / stage->hz + stage->tuning.step_height));
    stage->ticks++;
    stage->events |= stage->walker.events;
    stage->air_ticks += !stage->grounded;
    stage->jumps += (stage->walker.events & TREAD_EVENT_JUMP) != 0;
    stage->landings += (stage->walker.events & TREAD_EVENT_LAND) != 0;
}

void run_for(Stage *stage, double seconds) {
    for (long left = lround(seconds * stage->hz); left > 0; left--) {
        tick(stage);
    }
}

void run_until_grounded(Stage *stage, bool grounded) {
    for (int ticks = 0; stage->grounded != grounded; ticks++) {
        assert_that(ticks < 60 * stage->hz);
        tick(stage);
    }
}

void run_until_past(Stage *stage, double z) {
    const double side = stage->feet.z - z;
    for (int ticks = 0; (stage->feet.z - z) * side > 0; ticks++) {
        assert_that(ticks < 60 * stage->hz);
        tick(stage);
    }
}

void push(Stage *stage, TreadVec3 velocity) {
    assert_ok(tread_walker_push(&stage->walker, tread_rotate(stage->pose.rotation, velocity)));
    observe(stage);
}

void tap_jump(Stage *stage) {
    tread_button_set(&stage->command.jump, true);
    tick(stage);
    tread_button_set(&stage->command.jump, false);
}

void walk_at(Stage *stage, double speed) {
    stage->tuning.walk_speed = speed;
    stage->tuning.acceleration = 1e9;
    stage->command.forward = 1;
}

double speed_of_last_tick(const Stage *stage) { return level_length(stage->moved) * stage->hz; }
