#include "hover/report.h"
#include "hover/walls.h"
#include "mover/report.h"

/* Returns the speed at which a fall would reach the ride height, which the spring meets up to a
 * tick early. An engine that moves a body at its new velocity for a whole step takes it along the
 * arc of a body that is half a tick of gravity faster, which the last move shows. */
static double landing_speed(const HoverTick *tick, Vec3 last_move) {
    const GroundCast *cast = &tick->ground_cast;
    const double gravity = tick->propulsion.is_vertical ? 0 : tick->gravity;
    const double half_tick = gravity * tick->dt / 2;
    const double now = vertical_part(tick, vec_sub(cast->velocity, tick->body->rigid.velocity));
    const double mean = vertical_part(tick, vec_sub(cast->velocity, last_move));
    const double speed = max_d(clamp(mean + half_tick, now, now + half_tick), 0);
    return sqrt(speed * speed + 2 * gravity * max_d(cast->gap - tick->hover->ride_height, 0));
}

/* The mover's own report lists the characters and the surfaces. Its capsule is larger by the gap at
 * which the body touches, and its hits are where the body would meet what stops it. */
static TreadStatus find_collisions(const HoverTick *tick, TreadReport *report) {
    const TreadHoverTuning *tuning = tick->tuning;
    TreadMover mover = stand_in(tick, tuning->height / 2 + TOUCHING_GAP);
    MoverContext context = stand_in_context(tick, &mover, tuning->height + 2 * TOUCHING_GAP);
    HitLog log = {.count = 0};
    context.capsule.radius += TOUCHING_GAP;
    mover.ground = (TreadContact){0};
    /* A mover needs an id to meet characters, and would meet a solid body that had the same. */
    mover.id = ~tick->body->id;
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        const Vec3 normal = axes_to_local(&tick->axes, contact->normal);
        if (tr_hover_runs_into(tick, contact)) {
            log_hit(&log, (LoggedHit){vec_scale(normal, min_d(TOUCHING_GAP - contact->gap, 0)),
                                      axes_to_local(&tick->axes, mover.velocity), normal});
        }
    }
    return tr_write_report(&context, &mover, vec_all(0), &log, report);
}

static void add_ground(const HoverTick *tick, bool lands, TreadReport *report) {
    const GroundCast *cast = &tick->ground_cast;
    const Vec3 run = horizontal_part(tick, vec_sub(cast->velocity, tick->body->rigid.velocity));
    const Vec3 closing = vec_add_scaled(run, tick->axes.y, report->land_speed);
    report->collisions[report->count++] = (TreadCollision){
        cast->hit.point, cast->face,        lands ? max_d(vec_dot(closing, cast->face), 0) : 0,
        cast->hit.body,  cast->hit.surface, .is_ground = true};
}

TreadStatus tr_hover_report(const HoverTick *tick, const TreadHover *before, TreadReport *report) {
    const TreadHover *hover = tick->hover;
    const TreadContact *ground = &hover->ground;
    const bool lands = (hover->events & TREAD_EVENT_LAND) != 0;
    const Vec3 moved = vec_sub(hover->motion.current.position, hover->motion.previous.position);
    TreadReport others;
    TRY(find_collisions(tick, &others));
    *report = (TreadReport){
        .velocity = before->forces.dt > 0 ? vec_scale(moved, 1 / before->forces.dt) : vec_all(0),
        .has_left_ground = before->ground.touching && !ground->touching};
    report->land_speed = lands ? landing_speed(tick, report->velocity) : 0;
    if (ground->touching) {
        add_ground(tick, lands, report);
    }
    for (uint32_t i = 0; i < others.count && report->count < TREAD_MAX_COLLISIONS; i++) {
        const TreadCollision *other = &others.collisions[i];
        if (other->body != ground->body || other->surface != ground->surface ||
            vec_dot(other->normal, ground->normal) < ONE_SURFACE_COSINE) {
            report->collisions[report->count++] = *other;
        }
    }
    return success();
}
