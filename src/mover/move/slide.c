#include "mover/move/slide.h"

/* A support goes on if, one radius farther along the move's path, it has curved away by less than
 * this fraction of the radius. */
#define MAX_CURVE_PER_RADIUS 0.1

void tr_resume_slide(Move *move, const TreadSlide *slide, Vec3 *displacement) {
    move->is_sliding = slide->downhill.y < 0 && displacement->y < 0 && !is_grounded(move);
    move->is_surfing = slide->is_surfing;
    if (!move->is_sliding || move->is_surfing) {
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

void tr_limit_hindered_fall(Move *move, double speed, double wanted) {
    /* Under constant gravity, the mean speed of a tick lies halfway between its first and last. */
    const double first_speed = 2 * wanted / move->dt - speed;
    if (!move->is_sliding && !is_grounded(move) && speed < first_speed && first_speed <= 0) {
        const double made = clamp(move->pose.feet.y / wanted, 0, 1);
        move->velocity.y = max_d(move->velocity.y, first_speed + (speed - first_speed) * made);
    }
}

/* Returns a unit fall, projected along the contacts that are within the slide margin. A slide with
 * no obstacle yet takes the first contact that faces up as its obstacle. */
static Vec3 find_downhill(Move *move) {
    Collider *collider = &move->collider;
    const uint32_t count = find_contacts_within(collider, move->pose.feet, SLIDE_MARGIN);
    const Vec3 down = vec(0, -1, 0);
    Planes planes;
    planes.count = 0;
    for (const TriangleHit *contact = found_contacts(collider);
         contact < found_contacts(collider) + count; contact++) {
        tr_planes_add(&planes, (Plane){vec_load(contact->normal), 0}, down);
        if (move->is_sliding && !move->obstacle.contact.touching && contact->normal[1] > 0) {
            move->obstacle = obstacle_of(collider, contact, move->pose.feet);
        }
    }
    Vec3 downhill = down;
    ActivePlanes active;
    tr_planes_solve(&planes, down, &downhill, &active);
    return downhill;
}

static bool support_goes_on(Move *move) {
    const double radius = move->collider.capsule.radius;
    const Vec3 base = base_centre(&move->collider.capsule, move->pose.feet);
    return tr_collider_touch(&move->collider,
                             vec_add_scaled(base, vec_normalize(move->pose.feet), radius), 0,
                             (1 + MAX_CURVE_PER_RADIUS) * radius) > 0;
}

TreadSlide tr_find_slide(Move *move, const TreadSlide *last) {
    if (is_grounded(move) || move->velocity.y > 0) {
        return (TreadSlide){0};
    }
    /* Nothing is left of the fall at the bottom of a wedge, and nothing horizontal beside a wall.
     */
    const Vec3 downhill = find_downhill(move);
    if (downhill.y >= 0 || horizontal_length(downhill) < MIN_SLIDE_Y) {
        return (TreadSlide){0};
    }
    /* A long edge that slants down is a slide too, though no face goes on beneath it. A roll round
     * a pipe is none, however long. The first move's fall is not counted, since most of it may have
     * been free. */
    const double radius = move->collider.capsule.radius;
    const double descent = last->height > 0 ? -move->pose.feet.y : 0;
    const double height = clamp(last->height + descent, MIN_MOVE, radius);
    if (!move->is_sliding && (height < radius || !support_goes_on(move))) {
        return (TreadSlide){.height = height};
    }
    return (TreadSlide){vec_normalize(downhill),
                        vec_dot(move->velocity, vec_normalize(horizontal(downhill))), height,
                        false};
}
