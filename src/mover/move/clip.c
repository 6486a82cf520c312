#include "mover/move/clip.h"

/* A face goes on if it is still there after this fraction of a radius of height. A shorter one is
 * an edge or a bevel. */
#define MIN_FACE_PER_RADIUS 0.75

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
    /* A vertical ray from a little outside the contact hits the face only if the face goes on. */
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
    /* A contact that gives no ground, such as a narrow ledge, sheds the capsule at any slope. */
    if (is_ceiling(&move->collider.capsule, normal) ||
        (is_grounded(move) && is_walkable(&move->collider.capsule, normal)) ||
        normal.y * move->velocity.y >= 0) {
        return normal;
    }
    if (normal.y > 0) {
        move->is_brushing = true;
        move->is_sliding = move->is_sliding || face_goes_on(move, normal);
        return move->is_sliding ? normal : wall;
    }
    return face_goes_on(move, normal) ? normal : wall;
}

/* Returns the vector nearest to `vector` that runs into no plane. As in the height rule, no plane
 * adds to the vector's rise or turns its fall into a rise. */
static Vec3 project(const Vec3 *normals, unsigned count, Vec3 vector) {
    Planes planes;
    ActivePlanes active;
    planes.count = 0;
    tr_planes_add(&planes, (Plane){vec(0, -1, 0), -max_d(vector.y, 0)}, vector);
    for (unsigned i = 0; i < count; i++) {
        tr_planes_add(&planes, (Plane){normals[i], 0}, vector);
    }
    Vec3 projected = vec(0, min_d(vector.y, 0), 0);
    tr_planes_solve(&planes, vector, &projected, &active);
    return projected;
}

/* Projects a velocity or a displacement along the contacts. Unless the capsule surfs, pushing into
 * a steep face must not slow its slide. Where the push would, the fall and the horizontal part are
 * projected separately. */
static Vec3 clip(const Move *move, const Vec3 *normals, unsigned count, Vec3 vector) {
    const Vec3 whole = project(normals, count, vector);
    if (vector.y >= 0 || move->is_surfing || !move->is_sliding) {
        return whole;
    }
    const Vec3 fall = project(normals, count, vec(0, vector.y, 0));
    return whole.y <= fall.y ? whole : vec_add(fall, project(normals, count, horizontal(vector)));
}

/* Returns whether a substep's plane touches the capsule. A blocked substep has left the capsule at
 * its start, so a floor that only its solution lies on must not hold it up. */
static bool is_touching_plane(const Move *move, const Substep *substep, const Plane *plane) {
    const bool is_unreached =
        substep->outcome == SUBSTEP_BLOCKED &&
        is_walkable(&move->collider.capsule, plane->normal) &&
        vec_dot(plane->normal, move->pose.feet) - plane->offset > SLIDE_MARGIN;
    return vec_dot(plane->normal, substep->solution) - plane->offset <= FLOAT_ERROR &&
           !is_unreached;
}

void tr_clip_in_air(Move *move, const Substep *substep) {
    Vec3 *delta = &move->path.delta;
    const Capsule *capsule = &move->collider.capsule;
    const Planes *planes = &substep->planes;
    Vec3 normals[MAX_PLANES];
    unsigned count = 0;
    /* Overhangs that together push down as a ceiling would count as a ceiling. */
    bool has_ceiling = is_ceiling(capsule, substep_push(substep));
    for (const Plane *plane = planes->items; plane < planes->items + planes->count; plane++) {
        if (is_touching_plane(move, substep, plane)) {
            has_ceiling |= is_ceiling(capsule, plane->normal);
            normals[count++] = velocity_normal(move, plane->normal);
        }
    }
    /* The ceiling rule: a ceiling ends the rise, in the ceiling's own frame, and the capsule then
     * glides along it. */
    const double ceiling_speed =
        has_ceiling ? substep->ceiling_rise / move->dt - move->platform_rise_speed : 0;
    Vec3 velocity = at_height(move->velocity, move->velocity.y - ceiling_speed);
    if (has_ceiling) {
        velocity.y = min_d(velocity.y, 0);
        delta->y = min_d(delta->y, 0);
    }
    velocity = clip(move, normals, count, velocity);
    move->velocity = at_height(velocity, velocity.y + ceiling_speed);
    *delta = clip(move, normals, count, *delta);
}
