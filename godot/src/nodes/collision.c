#include "nodes/collision.h"
#include "nodes/all.h"

/* Godot finds a contact by a test move that starts this many metres off it, and above the floor. */
#define TEST_GAP 0.02
#define TEST_LENGTH 0.25
#define TEST_MARGIN 0.001

typedef struct Collision {
    Instance instance;
    TreadCollision contact;
    ObjectId collider;
    Rid rid;
} Collision;

/* KinematicCollision3D has no setters, so only a test move can fill it in. The move starts with the
 * capsule against the contact, since the body may have slid on past it. */
static void fill_native_part(Object *collision, const Agent *agent, const TreadCollision *contact) {
    const TreadSubject subject = agent->type->subject(agent);
    const TreadVec3 up = up_of(subject.motion.frame);
    const TreadVec3 feet = subject.motion.current.position;
    const TreadVec3 on_axis = along(contact->point, contact->normal, subject.radius);
    const double height = tread_dot(tread_sub(on_axis, feet), up);
    const TreadVec3 nearest =
        along(feet, up, fmax(fmin(height, subject.motion.height - subject.radius), subject.radius));
    TreadVec3 shift = agent->shape.radius > 0 || agent->type->shape == NULL
                          ? tread_sub(on_axis, nearest)
                          : ZERO_VECTOR;
    shift = along(along(shift, contact->normal, TEST_GAP), up, TEST_GAP / 2);
    Transform3D from = Node3D_get_global_transform(node_of(agent));
    from.origin = to_vector3(tread_add(from_vector3(from.origin), shift));
    PhysicsBody3D_test_move(node_of(agent), from,
                            to_vector3(tread_scale(contact->normal, -TEST_LENGTH)), collision,
                            TEST_MARGIN, true, 1);
}

void describe_collision(Object *collision, const Agent *agent, const TreadCollision *contact) {
    Collision *self = (Collision *)instance_of(collision);
    const Mirror *mirror = agent->occupant.mirror;
    const Record *record = mirror != NULL ? map_get(&mirror->by_id, contact->body) : NULL;
    self->contact = *contact;
    self->collider = record != NULL ? record->node : 0;
    self->rid = record != NULL ? record->rid : 0;
    if (mirror != NULL && space_is_readable(&agent->occupant)) {
        fill_native_part(collision, agent, contact);
    }
}

static const Collision *at(const Collision *self, int64_t index) {
    static const Collision NONE;
    if (index != 0) {
        log_error(self->instance.object, "collision_index must be 0, since this is one contact");
    }
    return index == 0 ? self : &NONE;
}

static Object *collision_get_collider(const Collision *self, int64_t index) {
    return object_from_id(at(self, index)->collider);
}

static int64_t collision_get_collider_id(const Collision *self, int64_t index) {
    return (int64_t)at(self, index)->collider;
}

static Rid collision_get_collider_rid(const Collision *self, int64_t index) {
    return at(self, index)->rid;
}

static Vector3 collision_get_position(const Collision *self, int64_t index) {
    return to_vector3(at(self, index)->contact.point);
}

static Vector3 collision_get_normal(const Collision *self, int64_t index) {
    return to_vector3(at(self, index)->contact.normal);
}

static double collision_get_angle(const Collision *self, int64_t index, Vector3 up) {
    return angle_between(at(self, index)->contact.normal, from_vector3(up));
}

static int64_t collision_get_collision_count(const Collision *self) {
    (void)self;
    return 1;
}

static double collision_get_speed(const Collision *self) { return self->contact.speed; }

#include <collision.api.h>

const Class COLLISION_CLASS = {&API, "KinematicCollision3D", .size = sizeof(Collision)};
