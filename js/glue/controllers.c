/* Exports the four controllers. Publishing leaves the pose of the controller's body in `io.pose`.
 */
#include "glue.h"

static TreadCode publish(WorldBlock *world, TreadCharacter character, const TreadMotion *motion) {
    io.pose = motion->current;
    return js_report(tread_world_publish(world->bodies, &character));
}

EXPORT(TreadCode, walker_spawn, (WalkerBlock * walker)) {
    return js_report(
        tread_walker_spawn(&walker->state, &walker->tuning, io.spawn, walker->common.world->query));
}

EXPORT(TreadCode, walker_step, (WalkerBlock * walker)) {
    Common *common = &walker->common;
    return js_report(common->wants_report
                         ? tread_walker_step_and_report(&walker->state, &walker->tuning,
                                                        &walker->command, common->world->query,
                                                        io.seconds, &common->report)
                         : tread_walker_step(&walker->state, &walker->tuning, &walker->command,
                                             common->world->query, io.seconds));
}

EXPORT(bool, walker_wants_jump, (const WalkerBlock *walker)) {
    return tread_walker_wants_jump(&walker->state, &walker->command);
}

EXPORT(TreadCode, walker_probe_wall, (const WalkerBlock *walker)) {
    const TreadMoverTuning capsule = tread_walker_capsule(&walker->state, &walker->tuning);
    return js_report(tread_probe_wall(&walker->state.mover, &capsule, io.vector, io.reach,
                                      walker->common.world->query, &io.hit));
}

EXPORT(TreadCode, walker_probe_ground, (const WalkerBlock *walker)) {
    const TreadMoverTuning capsule = tread_walker_capsule(&walker->state, &walker->tuning);
    return js_report(tread_probe_ground(&walker->state.mover, &capsule, io.vector, io.reach,
                                        walker->common.world->query, &io.hit));
}

EXPORT(TreadCode, walker_probe_ledge, (const WalkerBlock *walker)) {
    const TreadMoverTuning capsule = tread_walker_capsule(&walker->state, &walker->tuning);
    return js_report(tread_probe_ledge(&walker->state.mover, &capsule, io.search,
                                       walker->common.world->query, &io.ledge));
}

EXPORT(TreadCode, walker_teleport, (WalkerBlock * walker)) {
    return js_report(tread_walker_teleport(&walker->state, &walker->tuning, io.vector,
                                           walker->common.world->query));
}

EXPORT(TreadCode, walker_push, (WalkerBlock * walker)) {
    return js_report(tread_walker_push(&walker->state, io.vector));
}

EXPORT(TreadCode, walker_resume, (WalkerBlock * walker)) {
    return js_report(tread_walker_resume(&walker->state));
}

EXPORT(TreadCode, walker_publish, (WalkerBlock * walker)) {
    return publish(walker->common.world, tread_walker_character(&walker->state, &walker->tuning),
                   &walker->state.motion);
}

/* Spawning also adds the character's capsule to the world, as a dynamic body that the game keeps up
 * to date. */
EXPORT(TreadCode, hover_spawn, (HoverBlock * hover)) {
    const TreadHoverTuning *tuning = &hover->tuning;
    if (js_report(tread_hover_spawn(&hover->state, tuning, io.spawn, hover->common.world->query,
                                    &io.pose)) != TREAD_OK) {
        return io.status.code;
    }
    const TreadConvex capsule = tread_capsule(tuning->radius, tuning->height);
    TreadBody body = tread_default_body();
    body.id = hover->body = io.spawn.id;
    body.kind = TREAD_KIND_LOOSE;
    body.pose = io.pose;
    body.rigid.centre = io.pose.position;
    body.rigid.inverse_mass = 1 / tuning->mass;
    return js_report(tread_world_add_convex(hover->common.world->bodies, &body, &capsule, NULL));
}

bool js_read_capsule(const HoverBlock *hover) {
    return js_report(tread_world_get(hover->common.world->bodies, hover->body, &io.body)) ==
           TREAD_OK;
}

EXPORT(TreadCode, hover_step, (HoverBlock * hover)) {
    Common *common = &hover->common;
    if (!js_read_capsule(hover)) {
        return io.status.code;
    }
    return js_report(
        common->wants_report
            ? tread_hover_step_and_report(&hover->state, &hover->tuning, &hover->command, &io.body,
                                          common->world->query, io.seconds, &common->report)
            : tread_hover_step(&hover->state, &hover->tuning, &hover->command, &io.body,
                               common->world->query, io.seconds));
}

EXPORT(TreadCode, hover_follow, (HoverBlock * hover)) {
    return js_read_capsule(hover)
               ? js_report(tread_hover_follow(&hover->state, &hover->tuning, io.body.pose))
               : io.status.code;
}

EXPORT(TreadCode, hover_resume, (HoverBlock * hover)) {
    return js_report(tread_hover_resume(&hover->state));
}

EXPORT(TreadCode, hover_teleported, (HoverBlock * hover)) {
    return js_read_capsule(hover)
               ? js_report(tread_hover_teleported(&hover->state, &hover->tuning, io.body.pose))
               : io.status.code;
}

/* A car that is spawned with an id also gets a body in the world. */
EXPORT(TreadCode, car_spawn, (CarBlock * car)) {
    const TreadStatus status =
        tread_car_spawn(&car->state, &car->tuning, io.spawn, car->common.world->query);
    if (status.code != TREAD_OK || io.spawn.id == TREAD_NO_BODY) {
        return js_report(status);
    }
    const TreadBody body = tread_car_body(&car->state, &car->tuning);
    const TreadConvex shape = tread_car_shape(&car->tuning);
    return js_report(tread_world_add_convex(car->common.world->bodies, &body, &shape, NULL));
}

EXPORT(TreadCode, car_step, (CarBlock * car)) {
    return js_report(tread_car_step(&car->state, &car->tuning, &car->command,
                                    car->common.world->query, io.seconds));
}

EXPORT(TreadCode, car_teleport, (CarBlock * car)) {
    return js_report(tread_car_teleport(&car->state, &car->tuning, io.vector, io.angle,
                                        car->common.world->query));
}

EXPORT(TreadCode, car_push, (CarBlock * car)) {
    return js_report(tread_car_push(&car->state, io.vector));
}

EXPORT(TreadCode, car_turn, (CarBlock * car)) {
    return js_report(tread_car_turn(&car->state, io.vector));
}

EXPORT(TreadCode, car_set_up, (CarBlock * car)) {
    return js_report(tread_car_set_up(&car->state, io.vector));
}

EXPORT(TreadCode, car_publish, (CarBlock * car)) {
    const TreadBody body = tread_car_body(&car->state, &car->tuning);
    io.pose = body.pose;
    return js_report(tread_world_set(car->common.world->bodies, &body));
}

EXPORT(TreadCode, car_view, (CarBlock * car, const TreadMotion *motion, const TreadClock *clock)) {
    TreadCar shown = car->state;
    shown.motion = *motion;
    return js_report(
        tread_car_view(&shown, &car->tuning, clock, car->common.world->query, &car->view));
}

/* The rig is spawned with no head pose, so the first head in a command is placed over the spawn. */
EXPORT(TreadCode, xr_spawn, (XrBlock * rig)) {
    return js_report(tread_xr_spawn(&rig->state, &rig->tuning, io.spawn, (TreadXrPose){0},
                                    rig->common.world->query));
}

EXPORT(TreadCode, xr_step, (XrBlock * rig)) {
    return js_report(tread_xr_step(&rig->state, &rig->tuning, &rig->command,
                                   rig->common.world->query, io.seconds));
}

EXPORT(TreadCode, xr_teleport, (XrBlock * rig)) {
    return js_report(tread_xr_teleport(&rig->state, &rig->tuning, io.vector, io.angle,
                                       rig->common.world->query));
}

EXPORT(TreadCode, xr_resume, (XrBlock * rig)) { return js_report(tread_xr_resume(&rig->state)); }

EXPORT(TreadCode, xr_publish, (XrBlock * rig)) {
    return publish(rig->common.world, tread_xr_character(&rig->state, &rig->tuning),
                   &rig->state.motion);
}

EXPORT(TreadCode, xr_aim, (XrBlock * rig)) {
    return js_report(tread_xr_aim(&rig->state, &rig->tuning, &rig->command,
                                  rig->common.world->query, &rig->arc));
}

EXPORT(TreadCode, xr_view, (XrBlock * rig, const TreadClock *clock)) {
    return js_report(tread_xr_view(&rig->state, &rig->tuning, &rig->command, clock,
                                   rig->common.world->query, &rig->view));
}
