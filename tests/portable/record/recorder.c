#include "recorder.h"

#define CRATE_MASS 15.0 /* Mass of each dynamic body, in kg. */

/* An actor respawns somewhere else after this many ticks, on average. */
#define MEAN_TICKS_PER_SPAWN 200

void recorder_open(Recorder *recorder, const char *path, TreadVec3 centre, double half_extent) {
    *recorder = (Recorder){
        .tape = tape_open(path, true), .random = {1}, .centre = centre, .half_extent = half_extent};
    replayer_open(&recorder->replayer);
    const TreadHoverTuning *hover = &recorder->replayer.hover_tuning;
    recorder->physics = physics_open("bullet", xyz(0, -hover->gravity, 0));
    assert_that(recorder->physics != NULL);
    recorder->frame.dt = 1.0 / 60;
    recorder->frame.hover_body.id = physics_add(
        recorder->physics, &(Solid){FORM_CAPSULE, .radius = hover->radius, .height = hover->height,
                                    .pose = pose_at(centre), .mass = hover->mass});
}

void recorder_close(Recorder *recorder) {
    tape_end_list(&recorder->tape);
    physics_close(recorder->physics);
    replayer_close(&recorder->replayer);
    tape_close(&recorder->tape);
}

static TreadBodyId add_to_physics(Recorder *recorder, const Shape *shape, bool moves) {
    const bool is_dynamic = shape->body.kind == TREAD_KIND_LOOSE;
    const Solid solid = {shape->form == SHAPE_MESH ? FORM_MESH : FORM_HULL,
                         shape->numbers,
                         shape->count / 3,
                         .pose = shape->body.pose,
                         .mass = is_dynamic ? CRATE_MASS : 0,
                         .is_driven = moves && !is_dynamic};
    const TreadBodyId id = physics_add(recorder->physics, &solid);
    assert_that(id != TREAD_NO_BODY);
    return id;
}

static void read_from_physics(const Recorder *recorder, TreadBody *body) {
    assert_ok(tread_engine_read(physics_engine(recorder->physics), body->id, body));
}

/* Bullet gets only the solids that it can take unchanged. Their Bullet ids serve in both worlds. */
static TreadBody add_shape(Recorder *recorder, Shape shape, bool moves) {
    TreadBody *body = &shape.body;
    body->pose.position = tread_add(body->pose.position, recorder->centre);
    const bool is_solid = (body->kind & (TREAD_KIND_SOLID | TREAD_KIND_LOOSE)) != 0;
    const bool is_simple = shape.form != SHAPE_HEIGHTS && shape.radius == 0;
    body->id =
        is_solid && is_simple ? add_to_physics(recorder, &shape, moves) : ++recorder->last_id;
    if (body->kind == TREAD_KIND_LOOSE) {
        assert_ok(tread_engine_sync(physics_engine(recorder->physics)));
        read_from_physics(recorder, body);
    }
    tape_shape(&recorder->tape, &shape);
    replayer_add(&recorder->replayer, &shape);
    return *body;
}

void recorder_add(Recorder *recorder, Shape shape) { add_shape(recorder, shape, false); }

void recorder_add_box(Recorder *recorder, BoxBodyDef def, ShapeForm form) {
    const BoxBody box_body = {.def = def};
    const TreadConvex box = tread_box(tread_sub(def.max, def.min));
    float corners[36][3];
    const uint32_t count = form == SHAPE_MESH ? COUNT_OF(corners) : box.point_count;
    for (size_t i = 0; i < count; i++) {
        const float *point = box.points + 3 * (form == SHAPE_MESH ? box.faces[i] : i);
        corners[i][0] = point[0] * (float)box.scale.x;
        corners[i][1] = point[1] * (float)box.scale.y;
        corners[i][2] = point[2] * (float)box.scale.z;
    }
    Shape shape = {form, tread_default_body(), .count = 3 * count, .numbers = *corners};
    shape.body.pose = box_body_pose(&box_body, 0);
    shape.body.kind = def.kind != 0 ? def.kind : TREAD_KIND_SOLID;
    box_body_describe(&def, &shape.body);
    const bool moves = def.kind == TREAD_KIND_LOOSE ||
                       tread_length(def.velocity) + tread_length(def.angular_velocity) > 0;
    const TreadBody body = add_shape(recorder, shape, moves);
    if (moves) {
        assert_that(recorder->frame.moving_count < MAX_MOVING);
        recorder->bodies[recorder->frame.moving_count] = box_body;
        recorder->frame.moving[recorder->frame.moving_count++] = body;
    }
}

static void move_platform(Recorder *recorder, TreadBody *body, const BoxBody *box_body) {
    body->has_moved = true;
    body->last_pose = body->pose;
    body->pose = box_body_pose(box_body, recorder->time);
    body->pose.position = tread_add(body->pose.position, recorder->centre);
    if (body->kind == TREAD_KIND_SOLID) {
        physics_drive(recorder->physics, body->id, body->pose, recorder->frame.dt);
    }
}

static void move_bodies(Recorder *recorder) {
    Frame *frame = &recorder->frame;
    for (uint32_t i = 0; i < frame->moving_count; i++) {
        if (frame->moving[i].kind != TREAD_KIND_LOOSE) {
            move_platform(recorder, &frame->moving[i], &recorder->bodies[i]);
        }
    }
    assert_ok(physics_step(recorder->physics, frame->dt));
    for (uint32_t i = 0; i < frame->moving_count; i++) {
        if (frame->moving[i].kind == TREAD_KIND_LOOSE) {
            read_from_physics(recorder, &frame->moving[i]);
        }
    }
    read_from_physics(recorder, &frame->hover_body);
}

/* The results that the states of all four controllers have in common. */
typedef struct Outcome {
    const TreadMotion *motion;
    uint32_t events;
    TreadBodyId ground;
    const TreadForces *forces;
} Outcome;

static Outcome outcome_of(const Replayer *replayer, int actor) {
    if (actor < WALKERS) {
        const TreadWalker *walker = &replayer->walkers[actor];
        return (Outcome){&walker->motion, walker->events, walker->mover.ground.body,
                         &walker->forces};
    }
    if (actor == HOVER) {
        const TreadHover *hover = &replayer->hover;
        return (Outcome){&hover->motion, hover->events, hover->ground.body, &hover->forces};
    }
    if (actor == RIG) {
        const TreadXr *rig = &replayer->rig;
        return (Outcome){&rig->motion, rig->events, rig->mover.ground.body, &rig->forces};
    }
    const TreadCar *car = &replayer->cars[actor - FIRST_CAR];
    return (Outcome){&car->motion, car->events, car->ground.body, &car->forces};
}

static SpawnRequest choose_spawn(Recorder *recorder, int actor) {
    const TreadVec3 feet = outcome_of(&recorder->replayer, actor).motion->current.position;
    const bool is_near =
        tread_length(tread_sub(feet, recorder->centre)) < 2 * recorder->half_extent;
    if (recorder->replayer.is_present[actor] && is_near &&
        !random_chance(&recorder->random, 1.0 / MEAN_TICKS_PER_SPAWN)) {
        return (SpawnRequest){0};
    }
    const TreadVec3 offset = random_point(&recorder->random, recorder->half_extent);
    const TreadVec3 above = tread_add(recorder->centre, xyz(offset.x, 2, offset.z));
    TreadHit hit;
    assert_ok(tread_cast_ray(recorder->replayer.query, above, xyz(0, -5, 0), tread_default_filter(),
                             &hit));
    return (SpawnRequest){hit.found, tread_add(hit.point, xyz(0, 0.1, 0))};
}

static void add_coverage(Recorder *recorder, int actor, Outcome outcome) {
    Coverage *coverage = &recorder->coverage[actor];
    coverage->events |= outcome.events;
    coverage->gaits |= actor < WALKERS ? 1U << recorder->replayer.walkers[actor].gait : 0;
    coverage->distance += tread_length(
        tread_sub(outcome.motion->current.position, outcome.motion->previous.position));
    for (uint32_t i = 0; i < recorder->frame.moving_count; i++) {
        const TreadBody *body = &recorder->frame.moving[i];
        coverage->ticks_carried += body->id == outcome.ground && body->kind != TREAD_KIND_LOOSE;
    }
}

static void follow_actor(Recorder *recorder, int actor) {
    const Outcome outcome = outcome_of(&recorder->replayer, actor);
    if (!recorder->frame.spawns[actor].is_due) {
        add_coverage(recorder, actor, outcome);
        if (outcome.forces->count > 0) {
            assert_ok(tread_engine_apply(physics_engine(recorder->physics), outcome.forces));
        }
    } else if (actor == HOVER) {
        physics_put(recorder->physics, recorder->frame.hover_body.id,
                    recorder->replayer.hover_start, xyz(0, 0, 0));
    }
}

static void record_frame(Recorder *recorder) {
    static const double rates[] = {30, 60, 60, 90, 144};
    Frame *frame = &recorder->frame;
    recorder->time += frame->dt;
    frame->is_drawn = random_chance(&recorder->random, 0.25);
    frame->blend = random_between(&recorder->random, 0, 1);
    move_bodies(recorder);
    if (random_chance(&recorder->random, 0.005)) {
        frame->dt = 1 / rates[random_below(&recorder->random, COUNT_OF(rates))];
    }
    randomise_commands(&recorder->random, recorder->time, frame);
    for (int actor = 0; actor < ACTORS; actor++) {
        frame->spawns[actor] = choose_spawn(recorder, actor);
    }
    tape_frame(&recorder->tape, frame);
    replayer_play(&recorder->replayer, frame);
    for (int actor = 0; actor < ACTORS; actor++) {
        if (recorder->replayer.is_present[actor]) {
            follow_actor(recorder, actor);
        }
    }
}

void recorder_record_frame(Recorder *recorder) {
    if (recorder->ticks++ == 0) {
        /* The first frame ends the list of shapes. */
        tape_end_list(&recorder->tape);
    }
    record_frame(recorder);
}
