/* The scene has already moved, so a ride plays the tick again in substeps so short that nothing can
 * be crossed. In each substep the bodies advance, the platform carries the capsule, and the capsule
 * is depenetrated. */
#include "mover/ride.h"
#include "mover/checks.h"
#include "mover/crush.h"
#include "mover/depenetrate.h"
#include "mover/ground/one_way.h"
#include "mover/moving_bodies.h"

/* Substeps grow longer rather than pass this number, which is 400 m a tick for the default capsule.
 */
#define MAX_SUBSTEPS 4096

/* A substep that fails is a crush if it is no longer than this fraction of max_push. */
#define MIN_PUSH_FRACTION 0.05

/* A longer substep that fails is tried again this many times shorter. */
#define RETRY_DIVISOR 4

/* The state of one ride. Vectors are local. */
typedef struct Ride {
    Collider collider;
    const MoverContext *context;
    MovingBodies bodies;
    Vec3 feet;
    /* The whole tick's displacement by a conveyor, or in the air by the inherited velocity. */
    Vec3 conveyed;
    Vec3 carried;  /* The displacement so far by the platform. */
    Vec3 pushed;   /* The displacement so far by depenetration. */
    double turn;   /* How far the platform has turned about up so far, in rad. */
    double rewind; /* The fraction of the tick that is still to be played. */
} Ride;

/* Returns how far anything may move in one substep. */
static double max_push(const MoverContext *context) {
    return PUSH_PER_RADIUS * context->capsule.radius;
}

/* Finds the moving bodies that could reach a capsule at `feet` in the next substep. */
static TreadStatus find_bodies(const MoverContext *context, Vec3 feet, MovingBodies *bodies) {
    const TreadMover *mover = context->mover;
    const double height = context->capsule.height;
    const double reach = 2 * max_push(context);
    const TreadBox box = box_expanded(upright_bounds(context->capsule.radius, height, feet), reach);
    const Region region = region_around(mover, box, solid_filter(mover).kinds | TREAD_KIND_LADDER);
    return tr_find_moving_bodies(context->query, &region, height / 2 + reach, mover->ride.carrier,
                                 bodies);
}

/* The rider rule: the capsule follows the platform's change of pose and not its velocity, so it
 * never lags or creeps. The centre of the base is the point that follows, since that point keeps
 * its distance from a platform that tilts. Returns the displacement from the ride's present time to
 * `rewind`, and sets `turn` to the platform's turn about up in that time. */
static Vec3 carry(const Ride *ride, double rewind, double *turn) {
    if (!ride->bodies.has_platform) {
        return vec_all(0);
    }
    const LocalScene *scene = &ride->collider.scene;
    const TreadPose from = body_pose(&ride->bodies.platform, ride->rewind);
    const TreadPose to = body_pose(&ride->bodies.platform, rewind);
    const Vec3 base = base_centre(&ride->collider.capsule, ride->feet);
    const TreadQuat change = quat_delta(from.rotation, to.rotation);
    *turn =
        2 * tr_atan2(vec_dot(vec(change.x, change.y, change.z), scene->region.axes.y), change.w);
    return to_local_vector(scene, pose_displacement(from, to, to_world_point(scene, base)));
}

/* An overlap that was there before the substep is no squeeze: a body has been added in the
 * capsule's place. The capsule is then depenetrated as it would be in a still scene. Returns
 * whether it was. */
static bool escape_added_body(Ride *ride, double fraction, Vec3 *feet) {
    local_scene_rewind(&ride->collider.scene, ride->rewind);
    const double depth = penetration_at(&ride->collider, *feet);
    local_scene_rewind(&ride->collider.scene, ride->rewind - fraction);
    return depth > 2 * WALL_SKIN && tr_depenetrate(&ride->collider, feet);
}

/* Records a dynamic body that overlaps a capsule at `feet`, so that the controller can push back on
 * it. */
static void record_pusher(Ride *ride, Vec3 feet) {
    TreadMover *mover = ride->context->mover;
    const uint32_t count = find_contacts(&ride->collider, feet);
    for (uint32_t i = 0; i < count; i++) {
        const ShapeInfo *shape =
            contact_shape(&ride->collider, &found_contacts(&ride->collider)[i]);
        if (shape->is_dynamic && shape->body != mover->ride.carrier) {
            mover->memory.pusher = shape->body;
        }
    }
}

/* The shove rule: a steep face or an edge pushes a capsule on the ground sideways, and not up, so
 * that a passing elevator does not pick it up. If there is no room for that, any direction will do.
 */
static bool push_clear(Ride *ride, Vec3 *feet, double max_distance) {
    const TreadContact *ground = &ride->context->mover->ground;
    return (ground->touching &&
            tr_depenetrate_sideways(&ride->collider, feet, max_distance, ground->body)) ||
           tr_depenetrate_shallow(&ride->collider, feet, max_distance);
}

/* Plays `fraction` of the tick. Returns false if that leaves no clear pose. The ride has then not
 * advanced, but its scene stays at the end of the substep. */
static bool take_substep(Ride *ride, double fraction) {
    Collider *collider = &ride->collider;
    const double rewind = ride->rewind - fraction;
    double turn = 0;
    const Vec3 carried = carry(ride, rewind, &turn);
    const Vec3 wanted = vec_add_scaled(vec_add(ride->feet, carried), ride->conveyed, fraction);
    /* No body comes nearer to the capsule in this substep by more than this distance. */
    const double closing =
        fraction * ride->bodies.max_displacement + vec_length(vec_sub(wanted, ride->feet));
    const double max_distance = MAX_SQUEEZE_GAIN * (closing + SLOP);
    local_scene_rewind(&collider->scene, rewind);
    Vec3 feet = wanted;
    if (ride->bodies.max_displacement > 0) {
        tr_collider_gather(collider, feet);
        if (one_way_triangles(&collider->scene)->count > 0) {
            feet = tr_ride_one_way(collider, feet, fraction, closing);
        }
    }
    if (!push_clear(ride, &feet, max_distance)) {
        /* Something is in the path, so the platform may go on without the capsule. */
        feet = ride->feet;
        if (!tr_depenetrate_shallow(collider, &feet, max_distance) &&
            !escape_added_body(ride, fraction, &feet)) {
            return false;
        }
    }
    if (vec_length2(vec_sub(feet, wanted)) > 0) {
        record_pusher(ride, wanted);
    }
    ride->rewind = rewind;
    ride->turn += turn;
    ride->carried = vec_add(ride->carried, carried);
    ride->pushed = vec_add(ride->pushed, vec_sub(feet, wanted));
    ride->feet = feet;
    return true;
}

/* A substep that fails is tried again shorter, since the path out of a squeeze may bend. */
static TreadStatus take_substeps(Ride *ride) {
    TreadMover *mover = ride->context->mover;
    const double longest = max_push(ride->context);
    double length = longest;
    for (int left = MAX_SUBSTEPS; ride->rewind > 0; left--) {
        const double farthest = max_d(ride->bodies.max_displacement, vec_length(ride->conveyed));
        const double fraction = farthest * ride->rewind > length
                                    ? max_d(length / farthest, ride->rewind / left)
                                    : ride->rewind;
        const bool is_clear = take_substep(ride, fraction);
        TRY(ride->collider.scene.status);
        if (!is_clear && (fraction * farthest <= MIN_PUSH_FRACTION * longest || left == 1)) {
            if (left > 1 &&
                tr_ignore_dynamic_overlaps(&ride->collider, &mover->memory.crush, ride->feet)) {
                continue;
            }
            tr_begin_crush(&ride->collider, mover, ride->feet);
            break;
        }
        length = is_clear ? min_d(2 * length, longest) : fraction * farthest / RETRY_DIVISOR;
        if (is_clear && ride->rewind > 0) {
            TRY(find_bodies(ride->context, ride->feet, &ride->bodies));
        }
    }
    return ride->collider.scene.status;
}

/* Returns whether the mover stands on something or holds on to something. */
static bool is_supported(const TreadMover *mover) {
    return mover->ground.touching || mover->ride.carrier != TREAD_NO_BODY;
}

/* A conveyor takes the capsule along the ground's face, however its surface velocity is tilted
 * against that face. */
static Vec3 conveyor_velocity(const TreadMover *mover, const Collider *collider) {
    const Vec3 along = horizontal(to_local_vector(&collider->scene, mover->ground_flow));
    const Vec3 face = to_local_vector(&collider->scene, mover->ground_face);
    return at_height(along,
                     is_walkable(&collider->capsule, face) ? -vec_dot(along, face) / face.y : 0);
}

/* The inherited velocity rule: a body that leaves a platform keeps the platform's velocity. The
 * horizontal part stays in `ride.drift`, so that steering in the air does not wear it away. The
 * vertical part joins the body's own velocity. */
static void leave_platform(TreadMover *mover) {
    const Vec3 up = axes_of(mover->frame).y;
    const double rise = vec_dot(mover->ride.drift, up);
    const Vec3 vertical = vec_scale(up, rise);
    mover->memory.inherited_rise += rise;
    mover->velocity = vec_add(mover->velocity, vertical);
    mover->ride.drift = vec_sub(mover->ride.drift, vertical);
}

/* A landing keeps the horizontal velocity in the world, so any difference from the new platform's
 * becomes the body's own. A body that takes hold of a wall keeps the vertical velocity too. */
static void join_platform(TreadMover *mover, const LocalScene *scene, Vec3 platform_velocity) {
    if (mover->memory.was_airborne) {
        const Vec3 slip = vec_sub(to_local_vector(scene, mover->ride.drift), platform_velocity);
        mover->velocity =
            vec_add(mover->velocity,
                    to_world_vector(scene, mover->ground.touching ? horizontal(slip) : slip));
    }
    mover->ride.drift = to_world_vector(scene, platform_velocity);
}

void tr_land_on_platform(const MoverContext *context, const Collider *collider, Vec3 velocity) {
    TreadMover *mover = context->mover;
    join_platform(mover, &collider->scene, vec_add(velocity, conveyor_velocity(mover, collider)));
    mover->memory.was_airborne = false;
    mover->memory.inherited_rise = 0;
}

/* An obstacle takes inherited velocity away, but a push never adds any. Returns what is left of
 * `ride->conveyed`. */
static Vec3 clip_inherited(const Ride *ride) {
    const Vec3 direction = vec_normalize(horizontal(ride->pushed));
    const double lost =
        clamp(-vec_dot(ride->conveyed, direction), 0, horizontal_length(ride->pushed));
    return vec_add_scaled(ride->conveyed, direction, lost);
}

static TreadStatus store_ride(const Ride *ride) {
    TreadMover *mover = ride->context->mover;
    const LocalScene *scene = &ride->collider.scene;
    const double rate = 1 / ride->context->dt;
    if (is_supported(mover)) {
        join_platform(mover, scene, vec_scale(vec_add(ride->carried, ride->conveyed), rate));
    } else {
        mover->ride.drift = to_world_vector(scene, vec_scale(clip_inherited(ride), rate));
        mover->memory.pushed_rise = ride->pushed.y;
    }
    if (mover->is_crushed) {
        mover->ride.drift = vec_all(0);
    }
    mover->ride.shift = to_world_vector(scene, ride->feet);
    mover->ride.turn = ride->turn;
    mover->position = vec_add(mover->position, mover->ride.shift);
    return vec_is_valid(mover->position) ? success() : out_of_bounds();
}

/* Returns whether a conveyor or an inherited velocity moves the mover, even if no body is moving.
 */
static bool is_conveyed(const TreadMover *mover) {
    return vec_length2(mover->ground_flow) + vec_length2(mover->ride.drift) > 0;
}

static TreadStatus play_tick(const MoverContext *context) {
    TreadMover *mover = context->mover;
    MovingBodies bodies;
    TRY(find_bodies(context, vec_all(0), &bodies));
    if (bodies.max_displacement == 0 && !is_conveyed(mover)) {
        return success();
    }
    Ride ride = {.context = context, .bodies = bodies, .rewind = 1};
    if (!is_supported(mover)) {
        leave_platform(mover);
    }
    tr_collider_open(&ride.collider, context);
    const Vec3 velocity = is_supported(mover)
                              ? conveyor_velocity(mover, &ride.collider)
                              : to_local_vector(&ride.collider.scene, mover->ride.drift);
    ride.conveyed = vec_scale(velocity, context->dt);
    if (bodies.max_displacement > 0 || vec_length2(velocity) > 0) {
        TRY(take_substeps(&ride));
    }
    return store_ride(&ride);
}

TreadStatus tr_mover_ride(const MoverContext *context) {
    TreadMover *mover = context->mover;
    mover->ride.shift = vec_all(0);
    mover->ride.turn = 0;
    mover->memory.pusher = TREAD_NO_BODY;
    mover->memory.pushed_rise = 0;
    if (is_supported(mover)) {
        mover->memory.inherited_rise = 0;
    }
    if (mover->is_crushed) {
        return success();
    }
    if (is_conveyed(mover) || scene_may_hold(context->query, TREAD_HOLDS_MOVED)) {
        TRY(play_tick(context));
    }
    mover->memory.was_airborne = !is_supported(mover);
    return success();
}
