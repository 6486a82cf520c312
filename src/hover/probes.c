#include "hover/probes.h"
#include "collide/gather.h"
#include "hover/steps.h"
#include "mover/planes.h"
#include "moves/dynamic.h"

#define BLOCKING_KINDS (TREAD_KIND_SOLID | TREAD_KIND_LOOSE)

/* The sphere that reaches for a step has this fraction of the capsule's radius. It is cast only if
 * the cosine between the stick and the direction into a wall is above MIN_PUSH_COSINE. */
#define WIDE_PROBE_PER_RADIUS 0.9
#define MIN_PUSH_COSINE 0.3
#define MAX_STEP_CASTS 4

/* The character pushes at an edge that is within this many radii of its capsule. */
#define EDGE_GAP_PER_RADIUS 0.4

/* Two normals are the same if the cosine between them is above this. */
#define SAME_COSINE 0.999

/* A trial fall slides for this fraction of the radius, and then drops straight down again, so that
 * it follows a curved surface. */
#define SLIDE_PER_RADIUS 0.5
#define MAX_SLIDE_CASTS 16

/* A trial fall keeps this far from each surface, in m. */
#define SLIDE_SKIN 1e-3

/* A crease counts as bending by at least the angle with this sine. */
#define MIN_CREASE_SINE 0.01

/* Two bodies whose vertical speeds differ by more than this, in m/s, are passing each other. */
#define MIN_PASSING_SPEED 0.05

/* Returns the platform velocity of a point on a dynamic body. A light body that rocks or bounces
 * could not throw the capsule, so such motion is weighted by the body's part of the two masses. */
static Vec3 dynamic_velocity_at(const HoverTick *tick, const TreadRigid *rigid, Vec3 point) {
    const Vec3 sliding = horizontal_part(tick, rigid->velocity);
    const Vec3 rocking = vec_sub(rigid_velocity_at(rigid, point), sliding);
    return vec_add_scaled(sliding, rocking, 1 / (1 + tick->mass * rigid->inverse_mass));
}

/* Returns the platform velocity of a point on any body, surface velocity included. */
static Vec3 platform_velocity_at(const HoverTick *tick, const TreadBody *body, Vec3 point) {
    const Vec3 surface_velocity = tread_rotate(body->pose.rotation, body->flow);
    if (body->kind == TREAD_KIND_LOOSE) {
        return vec_add(surface_velocity, dynamic_velocity_at(tick, &body->rigid, point));
    }
    return body->has_moved
               ? vec_add_scaled(surface_velocity,
                                pose_displacement(body->last_pose, body->pose, point), 1 / tick->dt)
               : surface_velocity;
}

/* Fills in the body that a cast has hit, and that body's velocity. */
static TreadStatus find_ground_body(const HoverTick *tick, GroundCast *cast) {
    if (cast->hit.found) {
        TRY(tr_find_hit_body(tick->query, &cast->hit, &cast->body));
        cast->velocity = platform_velocity_at(tick, &cast->body, cast->hit.point);
    }
    return success();
}

/* A sphere's contact normal leans on an edge, so a ray finds the face just past the contact. The
 * hit is ground if that face is a walkable tread, or if the contact itself is walkable, as it is on
 * top of a sharp ridge. */
static TreadStatus find_face(const HoverTick *tick, TreadFilter filter, GroundCast *cast) {
    const Vec3 up = tick->axes.y;
    const Vec3 inward = vec_scale(vec_normalize(horizontal_part(tick, cast->hit.normal)), -1);
    const Vec3 above = vec_add_scaled(cast->hit.point, up, 2 * CAST_CLEARANCE);
    TreadHit top;
    TRY(tread_cast_ray(tick->query, vec_add_scaled(above, inward, CAST_CLEARANCE),
                       vec_scale(up, -4 * CAST_CLEARANCE), filter, &top));
    const bool has_top = top.found && top.fraction > 0 && can_walk_on(tick, top.normal);
    cast->face = has_top ? top.normal : cast->hit.normal;
    cast->hit.found = can_walk_on(tick, cast->face);
    if (has_top && vec_dot(inward, top.normal) > 0) {
        /* The face rises to the edge, and the sphere is past that crest. */
        cast->face = up;
    }
    if (has_top && !can_walk_on(tick, cast->hit.normal)) {
        TRY(tr_hover_has_tread(tick, cast->hit.point, inward, filter, &cast->hit.found));
    }
    return success();
}

/* Casts a sphere down from where the bottom of the capsule would be if it were upright. */
static TreadStatus cast_down(const HoverTick *tick, uint32_t kinds, double radius, double reach,
                             GroundCast *cast) {
    const TreadConvex sphere = tread_sphere(radius);
    const TreadFilter filter = filter_for(tick, kinds);
    const double inside = tick->tuning->radius - radius;
    *cast = (GroundCast){0};
    TRY(tread_cast_convex(tick->query, &sphere, (TreadPose){upright_base(tick), quat_identity()},
                          vec_scale(tick->axes.y, -(inside + reach)), filter, &cast->hit));
    cast->gap = cast->hit.fraction * (inside + reach) - inside;
    cast->hit.found = cast->hit.found && cast->hit.fraction > 0;
    TRY(cast->hit.found ? find_face(tick, filter, cast) : success());
    return find_ground_body(tick, cast);
}

typedef struct TrialFall {
    TreadConvex sphere;
    Vec3 centre;
    Vec3 slide;       /* The part of a unit fall that the planes allow. */
    Planes planes;    /* The surfaces that the sphere has met since it last slid freely. */
    Vec3 last_normal; /* The normal of the last surface that the sphere slid on, or zero. */
    Vec3 last_centre; /* Where the sphere met that surface. */
} TrialFall;

/* Adds a hit to a trial fall. Returns the normal of the ground if the sphere is now supported, and
 * otherwise zero. A first hit never supports, since only the narrow sphere may stand on a ledge. */
static Vec3 add_hit(const HoverTick *tick, TrialFall *fall, const TreadHit *hit) {
    const Vec3 up = tick->axes.y;
    const Vec3 down = vec_scale(up, -1);
    if (!vec_is_zero(fall->last_normal) && can_walk_on(tick, hit->normal)) {
        return hit->normal;
    }
    ActivePlanes active = {.count = 0};
    fall->last_normal = hit->normal;
    fall->last_centre = fall->centre;
    fall->centre = vec_add_scaled(fall->centre, hit->normal, SLIDE_SKIN);
    tr_planes_add(&fall->planes, (Plane){hit->normal, 0}, down);
    if (!tr_planes_solve(&fall->planes, down, &fall->slide, &active)) {
        fall->slide = vec_all(0);
    }
    /* What the planes take from the fall is the direction in which they support the sphere. */
    const Vec3 support = vec_normalize(vec_add(up, fall->slide));
    return active.count != 1 && can_walk_on(tick, support) ? support : vec_all(0);
}

/* A sphere that has slid down a steep face to the ground stays as high, however far the body moves
 * toward that face, so the ground rises only along the crease of the two. In a shallow crease, the
 * fall's skin would cost centimetres of height, which this takes back. */
static void settle_in_crease(const HoverTick *tick, const TrialFall *fall, GroundCast *cast) {
    const Vec3 steep = fall->last_normal;
    const Vec3 crease = vec_normalize(vec_cross(cast->face, steep));
    const Vec3 outward = vec_reject(steep, cast->face);
    const double skin = vec_dot(steep, vec_sub(fall->centre, fall->last_centre));
    if (fabs(skin) <= 2 * SLIDE_SKIN) {
        cast->gap += vertical_part(tick, outward) * skin /
                     max_d(vec_length2(outward), MIN_CREASE_SINE * MIN_CREASE_SINE);
    }
    cast->face = vec_normalize(vec_add_scaled(tick->axes.y, crease, -vertical_part(tick, crease)));
}

/* Drops a sphere from the capsule's base, and slides it down steep faces until it is supported. */
static TreadStatus slide_down(const HoverTick *tick, double sphere_radius, double reach,
                              GroundCast *cast) {
    const double radius = tick->tuning->radius;
    const Vec3 down = vec_scale(tick->axes.y, -1);
    TrialFall fall = {
        .sphere = tread_sphere(sphere_radius), .centre = upright_base(tick), .slide = down};
    *cast = (GroundCast){.gap = fall.sphere.radius - radius};
    for (int i = 0; i < MAX_SLIDE_CASTS && cast->gap < reach; i++) {
        const bool is_sliding = fall.planes.count > 0;
        const Vec3 path = vec_scale(vec_normalize(fall.slide),
                                    is_sliding ? SLIDE_PER_RADIUS * radius : reach - cast->gap);
        TreadHit hit;
        TRY(tread_cast_convex(tick->query, &fall.sphere, (TreadPose){fall.centre, quat_identity()},
                              path, filter_for(tick, BLOCKING_KINDS), &hit));
        fall.centre = vec_add_scaled(fall.centre, path, hit.fraction);
        cast->gap =
            vec_dot(vec_sub(fall.centre, upright_base(tick)), down) + sphere_radius - radius;
        if (!hit.found && !is_sliding) {
            break;
        }
        if (!hit.found) {
            fall.planes.count = 0;
            fall.slide = down;
            continue;
        }
        cast->face = add_hit(tick, &fall, &hit);
        if (!vec_is_zero(cast->face)) {
            cast->hit = hit;
            TRY(can_walk_on(tick, hit.normal)
                    ? find_face(tick, filter_for(tick, BLOCKING_KINDS), cast)
                    : success());
            if (cast->hit.found && can_walk_on(tick, hit.normal) &&
                !can_walk_on(tick, fall.last_normal)) {
                settle_in_crease(tick, &fall, cast);
            }
            break;
        }
    }
    return find_ground_body(tick, cast);
}

/* If the narrow sphere hit a steep face, this finds the walkable ground at that face's foot. The
 * ride height is then the same just before the foot and just past it. */
static TreadStatus find_foot(const HoverTick *tick, double reach, GroundCast *cast) {
    if (cast->hit.found || cast->hit.fraction == 1 || !tick->hover->ground.touching) {
        return success();
    }
    GroundCast foot;
    TRY(slide_down(tick, PROBE_PER_RADIUS * tick->tuning->radius, reach, &foot));
    if (foot.hit.found && can_walk_on(tick, foot.hit.normal)) {
        *cast = foot;
    }
    return success();
}

/* Replaces the sphere's hit with the ground under the capsule's axis, if the sphere hit a steep
 * face beside that ground, or the edge of an elevator or a ledge that is passing that ground. */
static TreadStatus prefer_ground_under_axis(const HoverTick *tick, double reach, GroundCast *cast) {
    const bool is_steep = !cast->hit.found && cast->hit.fraction < 1;
    const bool may_be_passing =
        cast->hit.found && cast->body.kind != TREAD_KIND_LOOSE &&
        (cast->body.has_moved || vertical_part(tick, tick->hover->drift) != 0);
    if (!is_steep && !may_be_passing) {
        return success();
    }
    GroundCast under;
    TRY(cast_down(tick, BLOCKING_KINDS, 0, reach, &under));
    const double passing_speed = vertical_part(tick, vec_sub(cast->velocity, under.velocity));
    if (under.hit.found && (is_steep || (under.hit.body != cast->hit.body &&
                                         fabs(passing_speed) > MIN_PASSING_SPEED))) {
        *cast = under;
    }
    return success();
}

/* An edge is a wall if it is more than a step above the ground. It counts from farther off than a
 * face does, since the round base leaves an edge as it rises. */
static bool pushes_at_wall(const HoverTick *tick, const GroundCast *ground) {
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        const double height = vertical_part(tick, vec_sub(contact->point, ground->hit.point));
        const bool is_near_wall =
            contact->on_face ? contact->gap <= TOUCHING_GAP
                             : contact->gap <= EDGE_GAP_PER_RADIUS * tick->tuning->radius &&
                                   (!ground->hit.found || height > step_limit(tick));
        if (is_near_wall && !contact->is_dynamic &&
            vertical_part(tick, contact->normal) > -CAST_CLEARANCE &&
            vec_dot(contact->normal, vec_normalize(tick->stick)) < -MIN_PUSH_COSINE) {
            return true;
        }
    }
    return false;
}

/* Finds whether an edge is the next step. It is within the step limit of the ground, or else of
 * both the feet and the tread before it. */
static TreadStatus is_next_step(const HoverTick *tick, const GroundCast *ground,
                                const GroundCast *step, bool *is_next) {
    const Vec3 edge = step->hit.point;
    *is_next = step->hit.found && ground->hit.found &&
               vertical_part(tick, vec_sub(edge, ground->hit.point)) <= step_limit(tick);
    if (*is_next || !step->hit.found || height_above_feet(tick, edge) > step_limit(tick)) {
        return success();
    }
    return tr_hover_has_tread_before(
        tick, edge, vec_normalize(horizontal_part(tick, step->hit.normal)), is_next);
}

/* On steep stairs, the capsule meets a higher step before the narrow sphere reaches the next one. A
 * wider sphere then finds that next step, and the character stands at the height of its tread. The
 * sphere shrinks to pass each edge that is too high. */
static TreadStatus reach_for_step(const HoverTick *tick, double reach, GroundCast *cast) {
    if (!tick->hover->ground.touching || !pushes_at_wall(tick, cast)) {
        return success();
    }
    double radius = WIDE_PROBE_PER_RADIUS * tick->tuning->radius;
    for (int i = 0; i < MAX_STEP_CASTS && radius > PROBE_PER_RADIUS * tick->tuning->radius; i++) {
        GroundCast step;
        bool is_next = false;
        TRY(cast_down(tick, TREAD_KIND_SOLID, radius, reach, &step));
        const double rise = vertical_part(tick, vec_sub(step.hit.point, cast->hit.point));
        const bool is_on_face = step.hit.found && vec_dot(step.hit.normal, step.face) > SAME_COSINE;
        if (is_on_face || step.body.has_moved || vec_dot(step.hit.normal, tick->stick) >= 0 ||
            (cast->hit.found && (rise <= CAST_CLEARANCE || step.gap >= cast->gap))) {
            break;
        }
        TRY(is_next_step(tick, cast, &step, &is_next));
        if (is_next) {
            *cast = step;
            cast->gap = tick->tuning->ride_height - height_above_feet(tick, step.hit.point);
            break;
        }
        radius = radius * vec_length(horizontal_part(tick, step.hit.normal)) - CAST_CLEARANCE;
    }
    return success();
}

TreadStatus tr_hover_probe_down(const HoverTick *tick, double reach, GroundCast *cast) {
    const double radius = PROBE_PER_RADIUS * tick->tuning->radius;
    GroundCast one_way;
    TRY(cast_down(tick, BLOCKING_KINDS, radius, reach, cast));
    TRY(find_foot(tick, reach, cast));
    TRY(prefer_ground_under_axis(tick, reach, cast));
    TRY(reach_for_step(tick, reach, cast));
    TRY(cast_down(tick, TREAD_KIND_ONE_WAY, radius, reach, &one_way));
    if (one_way.hit.found && one_way.gap > 0 && (!cast->hit.found || one_way.gap < cast->gap)) {
        *cast = one_way;
    }
    return success();
}

/* Returns the radius of the widest sphere that starts clear of everything in the capsule's base. */
static double base_probe_radius(const HoverTick *tick) {
    const double radius = tick->tuning->radius;
    const double overlap = tick->contacts.count > 0 ? max_d(-tick->contacts.items[0].gap, 0) : 0;
    return max_d(radius - overlap, radius / 2) - SLIDE_SKIN;
}

TreadStatus tr_hover_probe_base(const HoverTick *tick, double reach, GroundCast *cast) {
    TRY(cast_down(tick, BLOCKING_KINDS, base_probe_radius(tick), reach, cast));
    cast->hit.found = cast->hit.found && can_walk_on(tick, cast->hit.normal);
    return success();
}

TreadStatus tr_hover_probe_slide(const HoverTick *tick, double reach, GroundCast *cast) {
    return slide_down(tick, base_probe_radius(tick), reach, cast);
}
