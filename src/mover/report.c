#include "mover/report.h"
#include "mover/characters/neighbours.h"
#include "mover/seams.h"

/* A surface this many metres from the wall skin still touches a capsule at rest. */
#define TOUCH_MARGIN 2e-3

/* A substep that fails leaves the capsule short of its obstacle, by up to this fraction of the
 * radius. */
#define HIT_MARGIN_PER_RADIUS 0.05

/* Characters only ever halve the gap between them, so they count as touching within this many
 * metres, plus the distance by which they would close in CLOSING_TICKS. */
#define CHARACTER_MARGIN 0.02
#define CLOSING_TICKS 2

/* Characters are looked for as if they came on at this many m/s. */
#define MAX_CHARACTER_SPEED 10.0

/* Vectors are local to the move's start. */
typedef struct Reporter {
    const MoverContext *context;
    const TreadMover *before;
    Collider collider;
    Vec3 end;   /* The feet after the move. */
    Vec3 drift; /* The platform velocity to which the move's velocities are relative. */
    TreadReport *report;
} Reporter;

/* A sphere or a capsule whose core lies on the capsule's axis has no contact direction, so any
 * horizontal one will do. */
static Vec3 normal_or_sideways(Vec3 normal) { return vec_is_zero(normal) ? vec(1, 0, 0) : normal; }

static bool is_same_surface(const TreadCollision *a, const TreadCollision *b) {
    return a->body == b->body &&
           (b->is_character ||
            (a->surface == b->surface && vec_dot(a->normal, b->normal) >= ONE_SURFACE_COSINE));
}

/* `collision` is local, and is converted here. */
static void add_collision(const Reporter *reporter, TreadCollision collision) {
    TreadReport *report = reporter->report;
    collision.point = to_world_point(&reporter->collider.scene, collision.point);
    collision.normal = to_world_vector(&reporter->collider.scene, collision.normal);
    for (TreadCollision *known = report->collisions; known < report->collisions + report->count;
         known++) {
        if (is_same_surface(known, &collision)) {
            known->speed = known->is_ground ? known->speed : max_d(known->speed, collision.speed);
            known->is_character = collision.is_character;
            return;
        }
    }
    if (report->count < TREAD_MAX_COLLISIONS) {
        report->collisions[report->count++] = collision;
    }
}

/* Returns the velocity at the moment of landing. The tick's mean upward speed lies halfway between
 * its first and its last, and the landing came when the gap to the ground had closed. */
static Vec3 landing_velocity(const Reporter *reporter, Vec3 displacement, Vec3 ground_velocity) {
    const TreadMover *before = reporter->before;
    const double dt = reporter->context->dt;
    const Vec3 last = to_local_vector(&reporter->collider.scene, before->velocity);
    const double first = 2 * displacement.y / dt - last.y;
    const double ground_rise = ground_velocity.y * dt;
    const double gap = ground_rise - before->memory.pushed_rise - reporter->end.y;
    const double closing = ground_rise - displacement.y;
    const double fraction = closing > 0 && first > last.y ? clamp(gap / closing, 0, 1) : 1;
    return vec_add(at_height(last, first + (last.y - first) * fraction), reporter->drift);
}

static void add_ground(const Reporter *reporter, Vec3 displacement) {
    const LocalScene *scene = &reporter->collider.scene;
    const TreadMover *mover = reporter->context->mover;
    CapsulePose pose = {.feet = reporter->end, .ground = mover->ground};
    pose.ground.normal = to_local_vector(scene, mover->ground.normal);
    Vec3 closing = vec_all(0);
    if (!reporter->before->ground.touching) {
        const Vec3 ground_velocity = to_local_vector(scene, mover->ride.drift);
        closing =
            vec_sub(ground_velocity, landing_velocity(reporter, displacement, ground_velocity));
    }
    reporter->report->land_speed = max_d(closing.y, 0);
    add_collision(reporter, (TreadCollision){
                                ground_point(&reporter->collider.capsule, &pose),
                                pose.ground.normal, max_d(vec_dot(closing, pose.ground.normal), 0),
                                pose.ground.body, pose.ground.surface, .is_ground = true});
}

static void add_character(void *user, const TreadCharacter *other) {
    const Reporter *reporter = user;
    const LocalScene *scene = &reporter->collider.scene;
    const TreadMoverTuning *capsule = &reporter->context->capsule;
    const TreadMover *before = reporter->before;
    const Vec3 offset = tr_offset_from(
        other, capsule, vec_sub(before->position, before->ride.shift), &scene->region.axes);
    const Vec3 normal = normal_or_sideways(vec_normalize(offset));
    const Vec3 own = to_local_vector(scene, before->velocity);
    const Vec3 velocity = vec_add(before->ground.touching ? horizontal(own) : own, reporter->drift);
    const double speed =
        max_d(vec_dot(vec_sub(to_local_vector(scene, other->velocity), velocity), normal), 0);
    const double gap = vec_length(offset) - capsule->radius - other->radius;
    if (other->id == before->id ||
        (gap > CHARACTER_MARGIN + CLOSING_TICKS * speed * reporter->context->dt &&
         other->id != reporter->context->mover->ground.body)) {
        return;
    }
    /* The point is level with the middle of the part that the two axes have side by side. */
    const double other_feet = to_local_vector(scene, vec_sub(other->feet, scene->origin)).y;
    const double low = max_d(capsule->radius, other_feet + other->radius);
    const double high =
        min_d(capsule->height - capsule->radius, other_feet + other->height - other->radius);
    const double height =
        clamp((low + high) / 2, capsule->radius, capsule->height - capsule->radius);
    const Vec3 point = vec_add_scaled(vec(0, height, 0), normal, -capsule->radius - gap);
    add_collision(reporter,
                  (TreadCollision){point, normal, speed, other->id, .is_character = true});
}

/* Characters are met where they were published, a tick ago, so the capsule is taken as it was then.
 */
static TreadStatus add_characters(Reporter *reporter) {
    const MoverContext *context = reporter->context;
    const TreadMover *before = reporter->before;
    if (before->id == TREAD_NO_BODY || !(before->filter.kinds & TREAD_KIND_CHARACTER)) {
        return success();
    }
    const double reach =
        CHARACTER_MARGIN +
        CLOSING_TICKS * context->dt * (vec_length(before->velocity) + MAX_CHARACTER_SPEED);
    const TreadBox box =
        box_expanded(capsule_bounds(&reporter->collider.capsule, vec_all(0)), reach);
    Region region = region_around(before, box, TREAD_KIND_CHARACTER);
    region.origin = vec_sub(before->position, before->ride.shift);
    return tr_visit(context->query, &region,
                    &(Visitor){.visit_character = add_character, .context = reporter});
}

/* Returns the point of a contact's triangle that is nearest a part of the axis of a capsule at
 * `feet`. The part is centred on the capsule, and reaches `half_length` up and down. */
static Separation separation_from(const Collider *collider, Vec3 feet, double half_length,
                                  const TriangleHit *contact) {
    const Vec3 origin = collider->scene.cache_origin;
    const float ends[] = {0, (float)-half_length, 0, 0, (float)half_length, 0};
    const ConvexProxy axis = {ends, 2, axes_identity(),
                              vec_sub(capsule_centre(&collider->capsule, feet), origin), 0};
    const Triangle triangle = cache_triangle(solid_triangles(&collider->scene), contact->triangle);
    Separation separation = tr_separation(&axis, &triangle);
    separation.point = vec_add(separation.point, origin);
    return separation;
}

/* Beside a wall, a whole line of points touches the capsule. The one level with its centre is
 * taken, if the contact's triangle has it. */
static Vec3 contact_point(const Collider *collider, Vec3 feet, const TriangleHit *contact) {
    const Separation level = separation_from(collider, feet, 0, contact);
    return level.distance <= contact->value + FLOAT_ERROR
               ? level.point
               : separation_from(collider, feet, axis_length(&collider->capsule) / 2, contact)
                     .point;
}

/* Adds the surfaces within `margin` of a capsule. Beyond TOUCH_MARGIN, only those that it runs into
 * count. */
static void add_surfaces(Reporter *reporter, Vec3 feet, Vec3 velocity, double margin) {
    Collider *collider = &reporter->collider;
    uint32_t count = find_contacts_within(collider, feet, margin);
    for (int i = 0; i < MAX_PLANES && count > 0; i++) {
        const TriangleHit contact = take_nearest(collider, axis_length(&collider->capsule), &count);
        const ShapeInfo *shape = contact_shape(collider, &contact);
        const Vec3 normal = normal_or_sideways(vec_load(contact.normal));
        const Vec3 body_velocity =
            vec_scale(vec_load(shape->displacement), 1 / reporter->context->dt);
        const double speed =
            vec_dot(vec_sub(body_velocity, vec_add(velocity, reporter->drift)), normal);
        if (speed > 0 || contact_depth(collider, &contact) >= -TOUCH_MARGIN) {
            add_collision(reporter, (TreadCollision){contact_point(collider, feet, &contact),
                                                     normal, max_d(speed, 0), .body = shape->body,
                                                     .surface = shape->surface});
        }
    }
}

TreadStatus tr_write_report(const MoverContext *context, const TreadMover *before,
                            Vec3 displacement, const HitLog *log, TreadReport *report) {
    const TreadMover *mover = context->mover;
    TreadMover start = *before;
    Reporter reporter = {.context = context, .before = before, .report = report};
    const LocalScene *scene = &reporter.collider.scene;
    tr_collider_open(&reporter.collider,
                     &(MoverContext){&start, context->capsule, context->query, context->dt});
    const Vec3 moved = vec_sub(mover->position, before->position);
    reporter.end = to_local_vector(scene, moved);
    reporter.drift = to_local_vector(scene, before->ride.drift);
    *report =
        (TreadReport){.velocity = vec_scale(vec_add(moved, before->ride.shift), 1 / context->dt),
                      .has_left_ground = before->ground.touching && !mover->ground.touching};
    if (mover->ground.touching) {
        add_ground(&reporter, to_local_vector(scene, displacement));
    }
    TRY(add_characters(&reporter));
    for (const LoggedHit *hit = log->hits; hit < log->hits + log->count; hit++) {
        add_surfaces(&reporter, hit->feet, hit->velocity,
                     HIT_MARGIN_PER_RADIUS * context->capsule.radius + TOUCH_MARGIN);
    }
    reporter.drift = to_local_vector(scene, mover->ride.drift);
    add_surfaces(&reporter, reporter.end, to_local_vector(scene, mover->velocity), TOUCH_MARGIN);
    return scene->status;
}
