/* Exports the four controllers. Publishing leaves the pose of the controller's body in `io.pose`.
 */
#include "glue.h"

static TreadCode publish(World *world, TreadCharacter character, const TreadMotion *motion) {
    io.pose = motion->current;
    return js_report(tread_world_publish(world->bodies, &character));
}

EXPORT(TreadCode, walker_spawn, (Walker * walker)) {
    return js_report(
        tread_walker_spawn(&walker->state, &walker->tuning, io.spawn, walker->world->query));
}

EXPORT(TreadCode, walker_step, (Walker * walker)) {
    return js_report(tread_walker_step(&walker->state, &walker->tuning, &walker->command,
                                       walker->world->query, io.seconds));
}

EXPORT(TreadCode, walker_teleport, (Walker * walker)) {
    return js_report(
        tread_walker_teleport(&walker->state, &walker->tuning, io.vector, walker->world->query));
}

EXPORT(TreadCode, walker_push, (Walker * walker)) {
    return js_report(tread_walker_push(&walker->state, io.vector));
}

EXPORT(TreadCode, walker_resume, (Walker * walker)) {
    return js_report(tread_walker_resume(&walker->state));
}

EXPORT(TreadCode, walker_publish, (Walker * walker)) {
    return publish(walker->world, tread_walker_character(&walker->state, &walker->tuning),
                   &walker->state.motion);
}

/* Spawning also adds the character's capsule to the world, as a dynamic body that the game keeps up
 * to date. */
EXPORT(TreadCode, hover_spawn, (Hover * hover)) {
    const TreadHoverTuning *tuning = &hover->tuning;
    if (js_report(tread_hover_spawn(&hover->state, tuning, io.spawn, hover->world->query,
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
    return js_report(tread_world_add_convex(hover->world->bodies, &body, &capsule, NULL));
}

static bool has_read_body(const Hover *hover) {
    return js_report(tread_world_get(hover->world->bodies, hover->body, &io.body)) == TREAD_OK;
}

EXPORT(TreadCode, hover_step, (Hover * hover)) {
    return has_read_body(hover)
               ? js_report(tread_hover_step(&hover->state, &hover->tuning, &hover->command,
                                            &io.body, hover->world->query, io.seconds))
               : io.status.code;
}

EXPORT(TreadCode, hover_follow, (Hover * hover)) {
    return has_read_body(hover)
               ? js_report(tread_hover_follow(&hover->state, &hover->tuning, io.body.pose))
               : io.status.code;
}

EXPORT(TreadCode, hover_resume, (Hover * hover)) {
    return js_report(tread_hover_resume(&hover->state));
}

EXPORT(TreadCode, hover_teleported, (Hover * hover)) {
    return has_read_body(hover)
               ? js_report(tread_hover_teleported(&hover->state, &hover->tuning, io.body.pose))
               : io.status.code;
}

/* A car that is spawned with an id also gets a body in the world. */
EXPORT(TreadCode, car_spawn, (Car * car)) {
    const TreadStatus status =
        tread_car_spawn(&car->state, &car->tuning, io.spawn, car->world->query);
    if (status.code != TREAD_OK || io.spawn.id == TREAD_NO_BODY) {
        return js_report(status);
    }
    const TreadBody body = tread_car_body(&car->state, &car->tuning);
    const TreadConvex shape = tread_car_shape(&car->tuning);
    return js_report(tread_world_add_convex(car->world->bodies, &body, &shape, NULL));
}

EXPORT(TreadCode, car_step, (Car * car)) {
    return js_report(
        tread_car_step(&car->state, &car->tuning, &car->command, car->world->query, io.seconds));
}

EXPORT(TreadCode, car_teleport, (Car * car)) {
    return js_report(
        tread_car_teleport(&car->state, &car->tuning, io.vector, io.angle, car->world->query));
}

EXPORT(TreadCode, car_push, (Car * car)) {
    return js_report(tread_car_push(&car->state, io.vector));
}

EXPORT(TreadCode, car_publish, (Car * car)) {
    const TreadBody body = tread_car_body(&car->state, &car->tuning);
    io.pose = body.pose;
    return js_report(tread_world_set(car->world->bodies, &body));
}

EXPORT(TreadCode, car_view, (Car * car, const TreadClock *clock)) {
    return js_report(
        tread_car_view(&car->state, &car->tuning, clock, car->world->query, &car->view));
}

/* The rig is spawned with no head pose, so the first head in a command is placed over the spawn. */
EXPORT(TreadCode, xr_spawn, (Rig * rig)) {
    return js_report(
        tread_xr_spawn(&rig->state, &rig->tuning, io.spawn, (TreadXrPose){0}, rig->world->query));
}

EXPORT(TreadCode, xr_step, (Rig * rig)) {
    return js_report(
        tread_xr_step(&rig->state, &rig->tuning, &rig->command, rig->world->query, io.seconds));
}

EXPORT(TreadCode, xr_teleport, (Rig * rig)) {
    return js_report(
        tread_xr_teleport(&rig->state, &rig->tuning, io.vector, io.angle, rig->world->query));
}

EXPORT(TreadCode, xr_resume, (Rig * rig)) { return js_report(tread_xr_resume(&rig->state)); }

EXPORT(TreadCode, xr_publish, (Rig * rig)) {
    return publish(rig->world, tread_xr_character(&rig->state, &rig->tuning), &rig->state.motion);
}

EXPORT(TreadCode, xr_aim, (Rig * rig)) {
    return js_report(
        tread_xr_aim(&rig->state, &rig->tuning, &rig->command, rig->world->query, &rig->arc));
}

EXPORT(TreadCode, xr_view, (Rig * rig, const TreadClock *clock)) {
    return js_report(tread_xr_view(&rig->state, &rig->tuning, &rig->command, clock,
                                   rig->world->query, &rig->view));
}
