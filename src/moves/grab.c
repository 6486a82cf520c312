#include "moves/grab.h"
#include "base/spring.h"
#include "base/status.h"
#include "collide/query.h"
#include "moves/button.h"
#include "moves/loose.h"

/* A press longer than this, in seconds, carries only while it lasts. */
#define LONGEST_TAP 0.3

/* A load this many metres from its hold has snagged. */
#define SNAG_DISTANCE 1.0

/* The radius of the hand that feels for a body, and the room between the two bodies. In metres. */
#define HAND_RADIUS 0.2
#define ELBOW_ROOM 0.3

/* A body lower down is taken in place of one already found, if it is within this share as far. */
#define STOOPING_GAIN 0.8

/* The hold keeps within this of level, so that a load is never underfoot or overhead. */
#define STEEPEST_HOLD (35 * TREAD_DEGREES)

/* Metres from the hand to a body's centre of mass. One that is farther cannot be taken. */
#define LARGEST_LOAD 1000.0

#define HOLD_HERTZ 2.5
#define SPIN_DAMPING 8.0 /* 1/s */

/* A throw is the whole strength for at most this many seconds. */
#define THROW_TIME 0.3

static Vec3 aimed(const Grabber *grabber, double pitch) {
    const SinCos angle = tr_sin_cos(pitch);
    return vec_add_scaled(vec_scale(grabber->forward, angle.cos), grabber->up, angle.sin);
}

static Vec3 hold_point(const TreadGrab *grab, const Grabber *grabber) {
    const SinCos angle = tr_sin_cos(clamp(grabber->pitch, -STEEPEST_HOLD, STEEPEST_HOLD));
    const Vec3 way = vec_add_scaled(grabber->forward, grabber->up, angle.sin / angle.cos);
    return vec_add_scaled(grabber->shoulder, way, grab->distance);
}

static TreadStatus try_taking(TreadGrab *grab, const Grabber *grabber, double pitch,
                              double *reach) {
    const TreadConvex hand = tread_sphere(min_d(HAND_RADIUS, grabber->radius));
    TreadHit hit;
    TreadBody body;
    TRY(tread_cast_convex(grabber->query, &hand, (TreadPose){grabber->shoulder, quat_identity()},
                          vec_scale(aimed(grabber, pitch), *reach), grabber->filter, &hit));
    if (!hit.found || hit.body == grab->footing) {
        return success();
    }
    TRY(tr_find_body(grabber->query, hit.body, box_around(hit.point, vec_all(HAND_RADIUS)), &body));
    if (body.kind == TREAD_KIND_LOOSE &&
        vec_length(vec_sub(body.rigid.centre, hit.point)) <= LARGEST_LOAD) {
        *reach *= hit.fraction * STOOPING_GAIN;
        grab->body = body.id;
        grab->distance =
            grabber->radius + ELBOW_ROOM + vec_length(vec_sub(body.rigid.centre, hit.point));
        grab->slack =
            SNAG_DISTANCE + vec_length(vec_sub(body.rigid.centre, hold_point(grab, grabber)));
    }
    return success();
}

/* Where it looks, and then lower, so that a crate on the floor needs no aiming. */
static TreadStatus reach_out(TreadGrab *grab, const Grabber *grabber) {
    const double stoop = 18 * TREAD_DEGREES;
    double reach = max_d(grabber->reach - HAND_RADIUS, 0);
    for (int i = 0; i < 4; i++) {
        TRY(try_taking(grab, grabber, grabber->pitch - i * stoop, &reach));
    }
    return success();
}

/* Lifting and pulling each have the whole strength, so that two who pull apart still lift together.
 */
static TreadForce holding_force(const Grabber *grabber, const TreadBody *body, Vec3 gap) {
    const TreadRigid *rigid = &body->rigid;
    const double dt = grabber->dt;
    const Vec3 pull =
        spring_pull(spring_of(HOLD_HERTZ, 1, dt), gap, vec_sub(rigid->velocity, grabber->velocity));
    const double rise = vec_dot(pull, grabber->up);
    const double lift = clamp((rise + grabber->gravity) / rigid->inverse_mass, -grabber->strength,
                              grabber->strength);
    const Vec3 level = vec_scale(vec_add_scaled(pull, grabber->up, -rise), 1 / rigid->inverse_mass);
    const Vec3 braking = vec_scale(rigid->spin, (tr_decay(SPIN_DAMPING * dt) - 1) / dt);
    return (TreadForce){
        body->id, vec_add_scaled(vec_clamp_length(level, grabber->strength), grabber->up, lift),
        vec_clamp_length(rigid_torque_for(rigid, braking), grabber->strength * HAND_RADIUS)};
}

static TreadForce throwing_force(const Grabber *grabber, const TreadBody *body) {
    const double impulse =
        min_d(grabber->throw_speed / body->rigid.inverse_mass, grabber->strength * THROW_TIME);
    return (TreadForce){body->id, vec_scale(aimed(grabber, grabber->pitch), impulse / grabber->dt),
                        vec_all(0)};
}

static void let_go(TreadGrab *grab, uint32_t *events, TreadEvent event) {
    grab->body = TREAD_NO_BODY;
    grab->load = 0;
    *events |= event;
}

/* A load that has hung still may have fallen asleep, and any force wakes it. */
static void drop(TreadGrab *grab, TreadForces *forces, uint32_t *events) {
    add_force(forces, (TreadForce){.body = grab->body});
    let_go(grab, events, TREAD_EVENT_DROP);
}

static TreadStatus carry(TreadGrab *grab, const Grabber *grabber, bool throws, TreadForces *forces,
                         uint32_t *events) {
    const Vec3 hold = hold_point(grab, grabber);
    TreadBody body;
    TRY(tr_find_body(grabber->query, grab->body, box_around(hold, vec_all(grab->slack)), &body));
    const Vec3 gap = vec_sub(hold, body.rigid.centre);
    if (body.kind != TREAD_KIND_LOOSE || body.id == grabber->ground ||
        vec_length(gap) > grab->slack) {
        drop(grab, forces, events);
    } else if (throws) {
        add_force(forces, throwing_force(grabber, &body));
        let_go(grab, events, TREAD_EVENT_THROW);
    } else {
        add_force(forces, holding_force(grabber, &body, gap));
        grab->slack = clamp(vec_length(gap) + SNAG_DISTANCE / 2, SNAG_DISTANCE, grab->slack);
        grab->load = min_d(grabber->gravity / body.rigid.inverse_mass, grabber->strength);
    }
    return success();
}

TreadStatus tr_grab(TreadGrab *grab, const Grabber *grabber, TreadForces *forces,
                    uint32_t *events) {
    const bool is_pressed = take_press(&grab->grab, grabber->buttons_seen, grabber->grab);
    const bool throws = take_press(&grab->throw_load, grabber->buttons_seen, grabber->throw_load);
    const bool is_released = !grabber->grab.held && grab->held_for > LONGEST_TAP;
    grab->footing = grabber->ground != TREAD_NO_BODY ? grabber->ground : grab->footing;
    grab->held_for = grabber->grab.held ? grab->held_for + grabber->dt : 0;
    if (grab->body != TREAD_NO_BODY && (is_pressed || is_released)) {
        drop(grab, forces, events);
    } else if (grab->body == TREAD_NO_BODY && (is_pressed || grab->is_reaching)) {
        TRY(reach_out(grab, grabber));
        grab->is_reaching = grab->body == TREAD_NO_BODY && grabber->grab.held;
        *events |= grab->body != TREAD_NO_BODY ? TREAD_EVENT_GRAB : 0U;
    }
    return grab->body != TREAD_NO_BODY ? carry(grab, grabber, throws, forces, events) : success();
}
