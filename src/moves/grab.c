#include "moves/grab.h"
#include "base/spring.h"
#include "base/status.h"
#include "collide/gather.h"
#include "moves/dynamic.h"

/* After a press longer than this, in seconds, releasing the button drops the load. */
#define MAX_TAP_TIME 0.3

/* A load this many metres from the hold point has snagged. */
#define SNAG_DISTANCE 1.0

/* The radius of the sphere that is cast to find a load, and the gap between the character and its
 * load, in metres. */
#define HAND_RADIUS 0.2
#define CARRY_GAP 0.3

/* A body that a lower cast finds replaces an earlier one if it is within this fraction of the
 * distance. */
#define LOWER_CAST_FRACTION 0.8

/* The hold point stays within this angle of horizontal, so that a load is never underfoot or
 * overhead. */
#define MAX_HOLD_PITCH (35 * TREAD_DEGREES)

/* A body whose centre of mass is more than this many metres from the hand cannot be taken. */
#define MAX_LOAD_RADIUS 1000.0

/* The frequency of the spring that holds the load, in Hz, and the damping of its rotation, in 1/s.
 */
#define HOLD_HERTZ 2.5
#define ANGULAR_DAMPING 8.0

/* A throw applies the whole strength for at most this many seconds. */
#define THROW_TIME 0.3

static Vec3 look_direction(const Grabber *grabber, double pitch) {
    const SinCos angle = tr_sin_cos(pitch);
    return vec_add_scaled(vec_scale(grabber->forward, angle.cos), grabber->up, angle.sin);
}

static Vec3 hold_point(const TreadGrab *grab, const Grabber *grabber) {
    const SinCos angle = tr_sin_cos(clamp(grabber->pitch, -MAX_HOLD_PITCH, MAX_HOLD_PITCH));
    const Vec3 direction = vec_add_scaled(grabber->forward, grabber->up, angle.sin / angle.cos);
    return vec_add_scaled(grabber->shoulder, direction, grab->distance);
}

static TreadStatus try_taking(TreadGrab *grab, const Grabber *grabber, double pitch,
                              double *reach) {
    const TreadConvex hand = tread_sphere(min_d(HAND_RADIUS, grabber->radius));
    TreadHit hit;
    TreadBody body;
    TRY(tread_cast_convex(grabber->query, &hand, (TreadPose){grabber->shoulder, quat_identity()},
                          vec_scale(look_direction(grabber, pitch), *reach), grabber->filter,
                          &hit));
    if (!hit.found || hit.body == grab->last_ground) {
        return success();
    }
    TRY(tr_find_body(grabber->query, hit.body, box_around(hit.point, vec_all(HAND_RADIUS)), &body));
    if (body.kind == TREAD_KIND_LOOSE &&
        vec_length(vec_sub(body.rigid.centre, hit.point)) <= MAX_LOAD_RADIUS) {
        *reach *= hit.fraction * LOWER_CAST_FRACTION;
        grab->body = body.id;
        grab->distance =
            grabber->radius + CARRY_GAP + vec_length(vec_sub(body.rigid.centre, hit.point));
        grab->slack =
            SNAG_DISTANCE + vec_length(vec_sub(body.rigid.centre, hold_point(grab, grabber)));
    }
    return success();
}

/* Casts along the look, and then lower, so that a crate on the floor needs no aiming. */
static TreadStatus find_load(TreadGrab *grab, const Grabber *grabber) {
    const double pitch_step = 18 * TREAD_DEGREES;
    double reach = max_d(grabber->reach - HAND_RADIUS, 0);
    if (!scene_may_hold(grabber->query, TREAD_KIND_LOOSE)) {
        return success();
    }
    for (int i = 0; i < 4; i++) {
        TRY(try_taking(grab, grabber, grabber->pitch - i * pitch_step, &reach));
    }
    return success();
}

/* Lifting and pulling each have the whole strength, so that two characters who pull apart still
 * lift together.
 */
static TreadForce holding_force(const Grabber *grabber, const TreadBody *body, Vec3 gap) {
    const TreadRigid *rigid = &body->rigid;
    const double dt = grabber->dt;
    const Vec3 pull = spring_acceleration(spring_of(HOLD_HERTZ, 1, dt), gap,
                                          vec_sub(rigid->velocity, grabber->velocity));
    const double rise = vec_dot(pull, grabber->up);
    const double lift = clamp((rise + grabber->gravity) / rigid->inverse_mass, -grabber->strength,
                              grabber->strength);
    const Vec3 sideways =
        vec_scale(vec_add_scaled(pull, grabber->up, -rise), 1 / rigid->inverse_mass);
    const Vec3 braking = vec_scale(rigid->spin, (tr_decay(ANGULAR_DAMPING * dt) - 1) / dt);
    return (TreadForce){
        body->id, vec_add_scaled(vec_clamp_length(sideways, grabber->strength), grabber->up, lift),
        vec_clamp_length(rigid_torque_for(rigid, braking), grabber->strength * HAND_RADIUS)};
}

static TreadForce throwing_force(const Grabber *grabber, const TreadBody *body) {
    const double impulse =
        min_d(grabber->throw_speed / body->rigid.inverse_mass, grabber->strength * THROW_TIME);
    return (TreadForce){body->id,
                        vec_scale(look_direction(grabber, grabber->pitch), impulse / grabber->dt),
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
    const bool is_released = !grabber->grab.held && grab->held_for > MAX_TAP_TIME;
    remember_ground(grab, grabber->ground);
    grab->held_for = grabber->grab.held ? grab->held_for + grabber->dt : 0;
    if (grab->body != TREAD_NO_BODY && (is_pressed || is_released)) {
        drop(grab, forces, events);
    } else if (grab->body == TREAD_NO_BODY && (is_pressed || grab->is_reaching)) {
        TRY(find_load(grab, grabber));
        grab->is_reaching = grab->body == TREAD_NO_BODY && grabber->grab.held;
        *events |= grab->body != TREAD_NO_BODY ? TREAD_EVENT_GRAB : 0U;
    }
    return grab->body != TREAD_NO_BODY ? carry(grab, grabber, throws, forces, events) : success();
}

void tr_resume_grab(TreadGrab *grab) {
    await_release(&grab->grab);
    await_release(&grab->throw_load);
    grab->held_for = 0;
    grab->is_reaching = false;
}
