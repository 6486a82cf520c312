#include "mover/air.h"

/* A face goes on if it is still there after this fraction of a radius of height. A shorter one is
 * an edge or a bevel. */
#define MIN_FACE_PER_RADIUS 0.75

static bool is_ceiling(const Capsule *capsule, Vec3 normal) {
    return -normal.y >= capsule->walkable_y;
}

/* Returns whether the steep face or overhang of a contact goes on in the direction that the capsule
 * would slide. */
static bool face_goes_on(Move *move, Vec3 normal) {
    const Capsule *capsule = &move->collider.capsule;
    LocalScene *scene = &move->collider.scene;
    const double side = normal.y > 0 ? -1 : 1;
    const double cap = normal.y > 0 ? capsule->radius : capsule->height - capsule->radius;
    const Vec3 point = vec_add_scaled(at_height(move->pose.feet, move->pose.feet.y + cap), normal,
                                      -capsule->radius);
    const double run =
        MIN_FACE_PER_RADIUS * capsule->radius * min_d(1 / steepness(vec_abs(normal)), 1);
    const Vec3 start = vec_add_scaled(point, vec_normalize(horizontal(normal)), run);
    return tr_local_scene_ray(scene, solid_triangles(scene), start,
                              at_height(start, start.y + side * capsule->radius))
        .found;
}

/* The edge rule: only a face that goes on turns a fall or a rise into sideways speed. To the
 * velocity, any other contact is a vertical wall, so that brushing a ledge does not fling the
 * capsule aside. */
static Vec3 velocity_normal(Move *move, Vec3 normal) {
    const Vec3 wall = vec_normalize(horizontal(normal));
    if (fabs(normal.y) < MIN_SLIDE_Y) {
        return wall;
    }
    if (is_ceiling(&move->collider.capsule, normal) || normal.y * move->velocity.y >= 0 ||
        vec_is_zero(wall)) {
        return normal;
    }
    if (normal.y > 0) {
        move->is_sliding = move->is_sliding || face_goes_on(move, normal);
        return move->is_sliding ? normal : wall;
    }
    return face_goes_on(move, normal) ? normal : wall;
}

/* Returns the vector nearest to `vector` that runs into no plane. As with a position, no plane
 * makes it rise. */
static Vec3 clip(const Vec3 *normals, unsigned count, Vec3 vector) {
    Planes planes;
    ActivePlanes active;
    planes.count = 0;
    tr_planes_add(&planes, (Plane){vec(0, -1, 0), -max_d(vector.y, 0)}, vector);
    for (unsigned i = 0; i < count; i++) {
        tr_planes_add(&planes, (Plane){normals[i], 0}, vector);
    }
    Vec3 clipped = vec(0, min_d(vector.y, 0), 0);
    tr_planes_solve(&planes, vector, &clipped, &active);
    return clipped;
}

void tr_clip_in_air(Move *move, const Substep *substep, Vec3 *delta) {
    const Capsule *capsule = &move->collider.capsule;
    const Planes *planes = &substep->planes;
    Vec3 normals[MAX_PLANES];
    unsigned count = 0;
    bool has_ceiling = false;
    for (const Plane *plane = planes->items; plane < planes->items + planes->count; plane++) {
        if (vec_dot(plane->normal, substep->solution) - plane->offset <= FLOAT_ERROR) {
            has_ceiling |= is_ceiling(capsule, plane->normal);
            normals[count++] = velocity_normal(move, plane->normal);
        }
    }
    /* The ceiling rule: a ceiling ends the rise, in the ceiling's own frame, and the capsule then
     * glides along it. */
    const double ceiling_speed =
        has_ceiling ? substep->ceiling_rise / move->dt - move->platform_rise : 0;
    Vec3 velocity = at_height(move->velocity, move->velocity.y - ceiling_speed);
    if (has_ceiling) {
        velocity.y = min_d(velocity.y, 0);
        delta->y = min_d(delta->y, 0);
    }
    velocity = clip(normals, count, velocity);
    move->velocity = at_height(velocity, velocity.y + ceiling_speed);
    *delta = clip(normals, count, *delta);
}

void tr_resume_slide(Move *move, const TreadSlide *slide, Vec3 *displacement) {
    move->is_sliding = slide->downhill.y < 0 && displacement->y < 0 && !is_grounded(move);
    if (!move->is_sliding) {
        return;
    }
    const Vec3 outward = vec_normalize(horizontal(slide->downhill));
    const double run_per_rise = horizontal_length(slide->downhill) / slide->downhill.y;
    /* A controller that has slowed the fall has slowed the slide with it. */
    const double speed = min_d(max_d(move->velocity.y * run_per_rise, 0), slide->speed);
    move->velocity =
        vec_add_scaled(move->velocity, outward, max_d(speed - vec_dot(move->velocity, outward), 0));
    const double distance = min_d(speed * move->dt, displacement->y * run_per_rise);
    *displacement = vec_add_scaled(*displacement, outward,
                                   max_d(distance - vec_dot(*displacement, outward), 0));
}

TreadSlide tr_find_slide(Move *move) {
    if (!move->is_sliding || is_grounded(move) || move->velocity.y > 0) {
        return (TreadSlide){0};
    }
    Collider *collider = &move->collider;
    const uint32_t count = find_contacts_within(collider, move->pose.feet, SLIDE_MARGIN);
    const Vec3 down = vec(0, -1, 0);
    Planes planes;
    planes.count = 0;
    for (const TriangleHit *contact = found_contacts(collider);
         contact < found_contacts(collider) + count; contact++) {
        tr_planes_add(&planes, (Plane){vec_load(contact->normal), 0}, down);
        if (!move->obstacle.touching && contact->normal[1] > 0) {
            move->obstacle = contact_of(solid_triangles(&collider->scene), contact);
        }
    }
    Vec3 downhill = down;
    ActivePlanes active;
    tr_planes_solve(&planes, down, &downhill, &active);
    /* Nothing is left of the direction at the bottom of a wedge, and nothing horizontal beside a
     * wall. */
    if (downhill.y >= 0 || horizontal_length(downhill) < MIN_SLIDE_Y) {
        return (TreadSlide){0};
    }
    return (TreadSlide){vec_normalize(downhill),
                        vec_dot(move->velocity, vec_normalize(horizontal(downhill)))};
}
