#include "any_controller.h"
#include "xr_fixture.h"

#include <tread/tunings.h>

static TreadTunings tunings(void) {
    TreadTunings made = {tread_walker_default_tuning(), tread_hover_default_tuning(),
                         tread_xr_default_tuning(), tread_car_default_tuning(),
                         tread_camera_default_tuning()};
    made.walker.dash_distance = 4;
    made.walker.jump_cut = 0.5;
    made.xr.jump_speed = 4;
    made.xr.teleport_range = 9;
    return made;
}

AnyController any_open(ControllerType type) {
    AnyController any = {type, .dt = 1.0 / 60, .xr_command = standing_command()};
    assert_ok(tread_world_create(NULL, &any.world));
    assert_ok(tread_query_create(tread_world_scene(any.world), NULL, &any.query));
    return any;
}

void any_close(AnyController *any) {
    tread_query_destroy(any->query);
    tread_world_destroy(any->world);
}

static TreadBody body_at(TreadBodyId id, TreadKind kind, TreadVec3 centre, double mass) {
    TreadBody body = tread_default_body();
    body.id = id;
    body.kind = kind;
    body.pose.position = centre;
    body.rigid = (TreadRigid){.centre = centre, .inverse_mass = 1 / mass};
    return body;
}

void any_add_box(const AnyController *any, TreadBodyId id, TreadKind kind, TreadVec3 centre,
                 TreadVec3 size) {
    const TreadBody body = body_at(id, kind, centre, 10);
    const TreadConvex box = tread_box(size);
    assert_ok(tread_world_add_convex(any->world, &body, &box, NULL));
}

TreadStatus any_spawn(AnyController *any, TreadBodyId id, TreadVec3 feet) {
    const TreadTunings all = tunings();
    AnyState *state = &any->state;
    TreadSpawn spawn = tread_spawn_at(feet);
    spawn.id = id;
    if (any->type == A_WALKER) {
        return tread_walker_spawn(&state->walker, &all.walker, spawn, any->query);
    }
    if (any->type == AN_XR_RIG) {
        return tread_xr_spawn(&state->rig, &all.xr, spawn, any->xr_command.parts[TREAD_XR_HEAD],
                              any->query);
    }
    if (any->type == A_CAR) {
        return tread_car_spawn(&state->car, &all.car, spawn, any->query);
    }
    TreadPose pose = pose_at(feet);
    const TreadStatus status =
        tread_hover_spawn(&state->hover, &all.hover, spawn, any->query, &pose);
    state->hover_body = body_at(id, TREAD_KIND_LOOSE, pose.position, all.hover.mass);
    return status;
}

TreadStatus any_publish(const AnyController *any) {
    const TreadTunings all = tunings();
    const AnyState *state = &any->state;
    if (any->type == A_WALKER || any->type == AN_XR_RIG) {
        const TreadCharacter character = any->type == A_WALKER
                                             ? tread_walker_character(&state->walker, &all.walker)
                                             : tread_xr_character(&state->rig, &all.xr);
        return tread_world_publish(any->world, &character);
    }
    const TreadBody body =
        any->type == A_CAR ? tread_car_body(&state->car, &all.car) : state->hover_body;
    const TreadConvex shape = any->type == A_CAR
                                  ? tread_car_shape(&all.car)
                                  : tread_capsule(all.hover.radius, all.hover.height);
    TreadBody old;
    const bool is_added =
        tread_world_get(any->world, body.id, &old).code == TREAD_OK && old.kind == body.kind;
    return is_added ? tread_world_set(any->world, &body)
                    : tread_world_add_convex(any->world, &body, &shape, NULL);
}

static void read_state(AnyController *any, const TreadMotion *motion, const TreadContact *ground,
                       uint32_t events, uint64_t hash) {
    any->feet = motion->current.position;
    any->grounded = ground->touching;
    any->events = events;
    any->hash = hash;
}

/* As in an engine, the body moves under the last tick's forces before the character steps. */
static TreadStatus step_hover(AnyController *any, const TreadHoverTuning *tuning) {
    TreadHover *hover = &any->state.hover;
    TreadBody *body = &any->state.hover_body;
    TreadVec3 *velocity = &body->rigid.velocity;
    if (hover->forces.count > 0) {
        *velocity =
            tread_add(*velocity, tread_scale(hover->forces.items[0].force, any->dt / tuning->mass));
        velocity->y -= tuning->gravity * any->dt;
    }
    body->pose.position = body->rigid.centre =
        tread_add(body->rigid.centre, tread_scale(*velocity, any->dt));
    assert_ok(tread_hover_follow(hover, tuning, body->pose));
    const TreadStatus status =
        tread_hover_step(hover, tuning, &any->command, body, any->query, any->dt);
    read_state(any, &hover->motion, &hover->ground, hover->events, tread_hover_hash(hover));
    any->load = hover->load;
    return status;
}

TreadStatus any_step(AnyController *any) {
    const TreadTunings all = tunings();
    TreadWalker *walker = &any->state.walker;
    TreadXr *rig = &any->state.rig;
    TreadCar *car = &any->state.car;
    TreadStatus status;
    if (any->type == A_WALKER) {
        status = tread_walker_step(walker, &all.walker, &any->command, any->query, any->dt);
        read_state(any, &walker->motion, &walker->mover.ground, walker->events,
                   tread_walker_hash(walker));
        any->load = walker->load;
    } else if (any->type == AN_XR_RIG) {
        any->xr_command.forward = any->command.forward;
        any->xr_command.right = any->command.right;
        any->xr_command.jump = any->command.jump;
        status = tread_xr_step(rig, &all.xr, &any->xr_command, any->query, any->dt);
        read_state(any, &rig->motion, &rig->mover.ground, rig->events, tread_xr_hash(rig));
    } else if (any->type == A_CAR) {
        const TreadCarCommand command = {any->command.forward, 0, any->command.right,
                                         any->command.jump};
        status = tread_car_step(car, &all.car, &command, any->query, any->dt);
        read_state(any, &car->motion, &car->ground, car->events, tread_car_hash(car));
    } else {
        status = step_hover(any, &all.hover);
    }
    return status;
}

uint32_t any_run(AnyController *any, int ticks) {
    uint32_t events = 0;
    for (int i = 0; i < ticks; i++) {
        assert_ok(any_step(any));
        events |= any->events;
    }
    return events;
}
