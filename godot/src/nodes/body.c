#include "nodes/body.h"
#include "nodes/all.h"
#include "nodes/collision.h"

/* Godot reports a wall only while a body moves into it, so a slower contact is left out. */
#define MIN_CLOSING_SPEED 1e-4

Footing footing_of(const TreadMover *mover, double max_slope_degrees) {
    return (Footing){up_of(mover->frame),
                     mover->ground.touching ? mover->ground_face : ZERO_VECTOR,
                     max_slope_degrees,
                     mover->ride,
                     {mover->ground.body, mover->obstacle.body}};
}

TreadReport report_contacts(const TreadMotion *motion, TreadContact last_ground,
                            TreadContact ground, TreadContact obstacle, TreadVec3 velocity,
                            double dt) {
    const TreadVec3 feet = motion->current.position;
    TreadReport report = {tread_scale(tread_sub(feet, motion->previous.position), 1 / dt),
                          .has_left_ground = last_ground.touching && !ground.touching};
    if (ground.touching) {
        report.land_speed =
            last_ground.touching ? 0 : fmax(-tread_dot(velocity, up_of(motion->frame)), 0);
        report.collisions[report.count++] = (TreadCollision){
            feet, ground.normal, report.land_speed, .body = ground.body, .is_ground = true};
    }
    if (obstacle.touching) {
        const double speed = fmax(-tread_dot(velocity, obstacle.normal), MIN_CLOSING_SPEED);
        report.collisions[report.count++] =
            (TreadCollision){feet, obstacle.normal, speed, .body = obstacle.body};
    }
    return report;
}

void sort_contacts(Body *body, const Footing *footing) {
    const TreadReport *report = &body->agent.outcome.report;
    body->wall_normal = ZERO_VECTOR;
    body->is_on_ceiling = false;
    body->contact_count = 0;
    double wall_speed = 0;
    for (const TreadCollision *contact = report->collisions;
         contact < report->collisions + report->count; contact++) {
        if (!contact->is_ground && contact->speed < MIN_CLOSING_SPEED) {
            continue;
        }
        body->contacts[body->contact_count++] = *contact;
        if (contact->is_ground) {
            continue;
        }
        const double rise = tread_dot(contact->normal, footing->up);
        if (fabs(rise) >= cos(footing->max_slope_degrees * TREAD_DEGREES)) {
            body->is_on_ceiling = body->is_on_ceiling || rise < 0;
        } else if (contact->speed > wall_speed) {
            wall_speed = contact->speed;
            body->wall_normal = contact->normal;
        }
    }
}

void body_show(Body *body, Footing footing, TreadVec3 velocity) {
    const Outcome *outcome = &body->agent.outcome;
    const bool is_carried = tread_length(footing.floor_normal) > 0 && outcome->dt > 0;
    body->floor_normal = footing.floor_normal;
    sort_contacts(body, &footing);
    for (size_t i = 0; i < COUNT(footing.touched); i++) {
        space_note_touch(&body->agent.occupant, footing.touched[i]);
    }
    body->real_velocity = outcome->report.velocity;
    body->position_delta = tread_scale(body->real_velocity, outcome->dt);
    body->last_motion = tread_sub(body->position_delta, footing.ride.shift);
    body->platform_velocity = is_carried ? footing.ride.drift : ZERO_VECTOR;
    body->platform_spin =
        is_carried ? tread_scale(footing.up, footing.ride.turn / outcome->dt) : ZERO_VECTOR;
    body->shown_velocity = to_vector3(velocity);
    CharacterBody3D_set_velocity(node_of(&body->agent), body->shown_velocity);
}

void body_show_native(Body *body) {
    Object *node = node_of(&body->agent);
    const Mirror *mirror = body->agent.occupant.mirror;
    const Vector3 zero = {0, 0, 0};
    body->floor_normal = from_vector3(
        CharacterBody3D_is_on_floor(node) ? CharacterBody3D_get_floor_normal(node) : zero);
    body->wall_normal = from_vector3(
        CharacterBody3D_is_on_wall(node) ? CharacterBody3D_get_wall_normal(node) : zero);
    body->is_on_ceiling = CharacterBody3D_is_on_ceiling(node);
    body->real_velocity = from_vector3(CharacterBody3D_get_real_velocity(node));
    body->position_delta = from_vector3(CharacterBody3D_get_position_delta(node));
    body->last_motion = from_vector3(CharacterBody3D_get_last_motion(node));
    body->platform_velocity = from_vector3(CharacterBody3D_get_platform_velocity(node));
    body->platform_spin = from_vector3(CharacterBody3D_get_platform_angular_velocity(node));
    const int64_t count = CharacterBody3D_get_slide_collision_count(node);
    for (body->contact_count = 0;
         body->contact_count < count && body->contact_count < TREAD_MAX_COLLISIONS;) {
        Object *hit = CharacterBody3D_get_slide_collision(node, body->contact_count);
        const Record *record =
            map_get(&mirror->by_rid, KinematicCollision3D_get_collider_rid(hit, 0));
        body->contacts[body->contact_count++] =
            (TreadCollision){from_vector3(KinematicCollision3D_get_position(hit, 0)),
                             from_vector3(KinematicCollision3D_get_normal(hit, 0)),
                             .body = record != NULL ? record->body.id : TREAD_NO_BODY};
        object_release(hit);
    }
}

TreadVec3 body_take_velocity_change(Body *body) {
    const Vector3 last = body->shown_velocity;
    body->shown_velocity = CharacterBody3D_get_velocity(node_of(&body->agent));
    return tread_sub(from_vector3(body->shown_velocity), from_vector3(last));
}

static const Body *with_contacts(Body *body) {
    if (body->find_contacts != NULL) {
        body->find_contacts(body);
    }
    return body;
}

static bool body_is_on_floor(const Body *body) { return tread_length(body->floor_normal) > 0; }
static bool body_is_on_wall(Body *body) {
    return tread_length(with_contacts(body)->wall_normal) > 0;
}
static bool body_is_on_ceiling(Body *body) { return with_contacts(body)->is_on_ceiling; }

static bool body_is_on_floor_only(Body *body) {
    return body_is_on_floor(body) && !body_is_on_wall(body) && !body_is_on_ceiling(body);
}

static bool body_is_on_wall_only(Body *body) {
    return !body_is_on_floor(body) && body_is_on_wall(body) && !body_is_on_ceiling(body);
}

static bool body_is_on_ceiling_only(Body *body) {
    return !body_is_on_floor(body) && !body_is_on_wall(body) && body_is_on_ceiling(body);
}

static Vector3 body_get_wall_normal(Body *body) {
    return to_vector3(with_contacts(body)->wall_normal);
}

#define VECTOR_GETTER(name, member)                                                                \
    static Vector3 body_get_##name(const Body *body) { return to_vector3(body->member); }

VECTOR_GETTER(floor_normal, floor_normal)
VECTOR_GETTER(real_velocity, real_velocity)
VECTOR_GETTER(position_delta, position_delta)
VECTOR_GETTER(last_motion, last_motion)
VECTOR_GETTER(platform_velocity, platform_velocity)
VECTOR_GETTER(platform_angular_velocity, platform_spin)

/* In the air, Godot's own method gives a right angle too. */
static double body_get_floor_angle(const Body *body, Vector3 up) {
    return body_is_on_floor(body) ? angle_between(body->floor_normal, from_vector3(up))
                                  : TREAD_PI / 2;
}

static int64_t body_get_slide_collision_count(Body *body) {
    return with_contacts(body)->contact_count;
}

static Object *body_get_slide_collision(Body *body, int64_t index) {
    Agent *agent = &body->agent;
    if (index < 0 || index >= with_contacts(body)->contact_count) {
        log_error(node_of(agent), "slide_idx must be from 0 to get_slide_collision_count() - 1");
        return NULL;
    }
    /* The last result is used again, unless the game still holds it. */
    if (agent->collision == NULL || RefCounted_get_reference_count(agent->collision) > 1) {
        object_release(agent->collision);
        agent->collision = object_new(COLLISION_CLASS.api->name);
    }
    describe_collision(agent->collision, agent, &body->contacts[index]);
    return agent->collision;
}

static Object *body_get_last_slide_collision(Body *body) {
    return with_contacts(body)->contact_count > 0
               ? body_get_slide_collision(body, body->contact_count - 1)
               : NULL;
}

#include <body.api.h>

const Class BODY_CLASS = {.api = &API};
