#include "studio.h"

#define CRATE_MASS 15.0 /* kg */
#define STAY_TICKS 200  /* that an actor lasts on average, before it starts somewhere else */

void studio_open(Studio *studio, const char *path, TreadVec3 centre, double reach) {
    *studio =
        (Studio){.tape = tape_open(path, true), .random = {1}, .centre = centre, .reach = reach};
    theatre_open(&studio->theatre);
    const TreadHoverTuning *hover = &studio->theatre.hover_tuning;
    studio->physics = physics_open("bullet", xyz(0, -hover->gravity, 0));
    assert_that(studio->physics != NULL);
    studio->frame.dt = 1.0 / 60;
    studio->frame.hover_body.id = physics_add(
        studio->physics, &(Solid){FORM_CAPSULE, .radius = hover->radius, .height = hover->height,
                                  .pose = pose_at(centre), .mass = hover->mass});
}

void studio_close(Studio *studio) {
    tape_end_list(&studio->tape);
    physics_close(studio->physics);
    theatre_close(&studio->theatre);
    tape_close(&studio->tape);
}

static TreadBodyId add_to_physics(Studio *studio, const Shape *shape, bool moves) {
    const bool is_loose = shape->body.kind == TREAD_KIND_LOOSE;
    const Solid solid = {shape->form == SHAPE_MESH ? FORM_MESH : FORM_HULL,
                         shape->numbers,
                         shape->count / 3,
                         .pose = shape->body.pose,
                         .mass = is_loose ? CRATE_MASS : 0,
                         .is_driven = moves && !is_loose};
    const TreadBodyId id = physics_add(studio->physics, &solid);
    assert_that(id != TREAD_NO_BODY);
    return id;
}

static void read_from_physics(const Studio *studio, TreadBody *body) {
    assert_ok(tread_engine_read(physics_engine(studio->physics), body->id, body));
}

/* Bullet has only the solids that it can take as they are. Their ids serve in both worlds. */
static TreadBody add_shape(Studio *studio, Shape shape, bool moves) {
    TreadBody *body = &shape.body;
    body->pose.position = tread_add(body->pose.position, studio->centre);
    const bool is_solid = (body->kind & (TREAD_KIND_SOLID | TREAD_KIND_LOOSE)) != 0;
    const bool is_simple = shape.form != SHAPE_HEIGHTS && shape.radius == 0;
    body->id = is_solid && is_simple ? add_to_physics(studio, &shape, moves) : ++studio->last_id;
    if (body->kind == TREAD_KIND_LOOSE) {
        assert_ok(tread_engine_sync(physics_engine(studio->physics)));
        read_from_physics(studio, body);
    }
    tape_shape(&studio->tape, &shape);
    theatre_add(&studio->theatre, &shape);
    return *body;
}

void studio_add(Studio *studio, Shape shape) { add_shape(studio, shape, false); }

void studio_add_box(Studio *studio, PropPlan plan, ShapeForm form) {
    const Prop prop = {.plan = plan};
    const TreadConvex box = tread_box(tread_sub(plan.max, plan.min));
    float corners[36][3];
    const uint32_t count = form == SHAPE_MESH ? COUNT_OF(corners) : box.point_count;
    for (size_t i = 0; i < count; i++) {
        const float *point = box.points + 3 * (form == SHAPE_MESH ? box.faces[i] : i);
        corners[i][0] = point[0] * (float)box.scale.x;
        corners[i][1] = point[1] * (float)box.scale.y;
        corners[i][2] = point[2] * (float)box.scale.z;
    }
    Shape shape = {form, tread_default_body(), .count = 3 * count, .numbers = *corners};
    shape.body.pose = prop_pose(&prop, 0);
    shape.body.kind = plan.kind != 0 ? plan.kind : TREAD_KIND_SOLID;
    prop_describe(&plan, &shape.body);
    const bool moves =
        plan.kind == TREAD_KIND_LOOSE || tread_length(plan.velocity) + tread_length(plan.spin) > 0;
    const TreadBody body = add_shape(studio, shape, moves);
    if (moves) {
        assert_that(studio->frame.moving_count < MAX_MOVING);
        studio->props[studio->frame.moving_count] = prop;
        studio->frame.moving[studio->frame.moving_count++] = body;
    }
}

static void move_platform(Studio *studio, TreadBody *body, const Prop *prop) {
    body->has_moved = true;
    body->last_pose = body->pose;
    body->pose = prop_pose(prop, studio->time);
    body->pose.position = tread_add(body->pose.position, studio->centre);
    if (body->kind == TREAD_KIND_SOLID) {
        physics_drive(studio->physics, body->id, body->pose, studio->frame.dt);
    }
}

static void move_bodies(Studio *studio) {
    Frame *frame = &studio->frame;
    for (uint32_t i = 0; i < frame->moving_count; i++) {
        if (frame->moving[i].kind != TREAD_KIND_LOOSE) {
            move_platform(studio, &frame->moving[i], &studio->props[i]);
        }
    }
    assert_ok(physics_step(studio->physics, frame->dt));
    for (uint32_t i = 0; i < frame->moving_count; i++) {
        if (frame->moving[i].kind == TREAD_KIND_LOOSE) {
            read_from_physics(studio, &frame->moving[i]);
        }
    }
    read_from_physics(studio, &frame->hover_body);
}

/* The parts that all four states have. */
typedef struct Outcome {
    const TreadMotion *motion;
    uint32_t events;
    TreadBodyId ground;
    const TreadForces *forces; /* NULL if it makes none */
} Outcome;

static Outcome outcome_of(const Theatre *theatre, int actor) {
    if (actor < WALKERS) {
        const TreadWalker *walker = &theatre->walkers[actor];
        return (Outcome){&walker->motion, walker->events, walker->mover.ground.body,
                         &walker->forces};
    }
    if (actor == HOVER) {
        const TreadHover *hover = &theatre->hover;
        return (Outcome){&hover->motion, hover->events, hover->ground.body, &hover->forces};
    }
    if (actor == RIG) {
        const TreadXr *rig = &theatre->rig;
        return (Outcome){&rig->motion, rig->events, rig->mover.ground.body, NULL};
    }
    const TreadCar *car = &theatre->cars[actor - FIRST_CAR];
    return (Outcome){&car->motion, car->events, car->ground.body, &car->forces};
}

static Entry choose_entry(Studio *studio, int actor) {
    const TreadVec3 feet = outcome_of(&studio->theatre, actor).motion->current.position;
    const bool is_near = tread_length(tread_sub(feet, studio->centre)) < 2 * studio->reach;
    if (studio->theatre.is_present[actor] && is_near &&
        !random_chance(&studio->random, 1.0 / STAY_TICKS)) {
        return (Entry){0};
    }
    const TreadVec3 offset = random_point(&studio->random, studio->reach);
    const TreadVec3 above = tread_add(studio->centre, xyz(offset.x, 2, offset.z));
    TreadHit hit;
    assert_ok(
        tread_cast_ray(studio->theatre.query, above, xyz(0, -5, 0), tread_default_filter(), &hit));
    return (Entry){hit.found, tread_add(hit.point, xyz(0, 0.1, 0))};
}

static void tally_step(Studio *studio, int actor, Outcome outcome) {
    Tally *tally = &studio->tallies[actor];
    tally->events |= outcome.events;
    tally->gaits |= actor < WALKERS ? 1U << studio->theatre.walkers[actor].gait : 0;
    tally->distance += tread_length(
        tread_sub(outcome.motion->current.position, outcome.motion->previous.position));
    for (uint32_t i = 0; i < studio->frame.moving_count; i++) {
        const TreadBody *body = &studio->frame.moving[i];
        tally->ticks_carried += body->id == outcome.ground && body->kind != TREAD_KIND_LOOSE;
    }
}

static void follow_actor(Studio *studio, int actor) {
    const Outcome outcome = outcome_of(&studio->theatre, actor);
    if (!studio->frame.entries[actor].is_due) {
        tally_step(studio, actor, outcome);
        if (outcome.forces != NULL && outcome.forces->count > 0) {
            assert_ok(tread_engine_apply(physics_engine(studio->physics), outcome.forces));
        }
    } else if (actor == HOVER) {
        physics_put(studio->physics, studio->frame.hover_body.id, studio->theatre.hover_start,
                    xyz(0, 0, 0));
    }
}

static void record_frame(Studio *studio) {
    static const double rates[] = {30, 60, 60, 90, 144};
    Frame *frame = &studio->frame;
    studio->time += frame->dt;
    frame->is_drawn = random_chance(&studio->random, 0.25);
    frame->blend = random_between(&studio->random, 0, 1);
    move_bodies(studio);
    if (random_chance(&studio->random, 0.005)) {
        frame->dt = 1 / rates[random_below(&studio->random, COUNT_OF(rates))];
    }
    players_play(&studio->random, studio->time, frame);
    for (int actor = 0; actor < ACTORS; actor++) {
        frame->entries[actor] = choose_entry(studio, actor);
    }
    tape_frame(&studio->tape, frame);
    theatre_play(&studio->theatre, frame);
    for (int actor = 0; actor < ACTORS; actor++) {
        if (studio->theatre.is_present[actor]) {
            follow_actor(studio, actor);
        }
    }
}

void studio_record(Studio *studio) {
    if (studio->ticks++ == 0) {
        tape_end_list(&studio->tape); /* of shapes */
    }
    record_frame(studio);
}
