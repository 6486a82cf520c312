/* How the scene moves the capsule. The tick is played again in stages so short that nothing can be
 * crossed: bodies come on, the carrier takes the capsule along, and the capsule is pushed clear. */
#include "base/trig.h"
#include "collide/body.h"
#include "mover/crush.h"
#include "mover/mover.h"
#include "mover/one_way.h"
#include "mover/recover.h"
#include "mover/survey.h"

/* Stages grow longer rather than pass this number: 400 m a tick, for the default capsule. */
#define MAX_STAGES 4096

/* A stage that fails is a crush if it is no more than this share of the longest. */
#define SHORTEST_SHOVE 0.05

/* `reach` is how far the capsule may go before it looks again. */
static TreadStatus take_survey(const MoverContext *context, Vec3 feet, double reach,
                               Survey *survey) {
    const TreadMover *mover = context->mover;
    const double height = context->capsule.height;
    const TreadBox box = box_expanded(upright_bounds(context->capsule.radius, height, feet), reach);
    const Region region = region_round(mover, box, solid_kinds(mover) | TREAD_KIND_LADDER);
    return tr_survey(context->query, &region, height / 2 + reach, mover->ride.carrier, survey);
}

/* Vectors are in the capsule's frame. */
typedef struct Ride {
    Nearby nearby;
    const MoverContext *context;
    Survey survey;
    Vec3 feet;
    Vec3 glide;   /* m in this tick, from a belt or from drifting */
    Vec3 carried; /* m so far, by the carrier */
    Vec3 pushed;  /* m so far, by everything else */
    double turn;
    double rewind;
} Ride;

static double longest_shove(const MoverContext *context) {
    return SHOVE_PER_RADIUS * context->capsule.radius;
}

/* The rider rule. It follows the carrier's change of pose, so it never lags or creeps. The centre
 * of its base is what follows, since that keeps its distance from a deck that tilts. */
static Vec3 carry(const Ride *ride, double rewind, double *turn) {
    if (!ride->survey.has_carrier) {
        return vec_all(0);
    }
    const Axes *axes = &ride->nearby.region.axes;
    const TreadPose from = body_pose(&ride->survey.carrier, ride->rewind);
    const TreadPose to = body_pose(&ride->survey.carrier, rewind);
    const Vec3 base = vec(ride->feet.x, ride->feet.y + ride->nearby.capsule.radius, ride->feet.z);
    const TreadQuat change = quat_delta(from.rotation, to.rotation);
    *turn = 2 * tr_atan2(vec_dot(vec(change.x, change.y, change.z), axes->y), change.w);
    return axes_to_local(axes, pose_displacement(from, to, nearby_to_world(&ride->nearby, base)));
}

/* An overlap that was there before the stage is no squeeze: a body has been put in the capsule's
 * place, and it is freed as it would be in a still scene. */
static bool frees_from_newcomer(Ride *ride, double share, Vec3 *feet) {
    nearby_rewind(&ride->nearby, ride->rewind);
    const double depth = deepest_contact(&ride->nearby, nearby_contacts(&ride->nearby, *feet));
    nearby_rewind(&ride->nearby, ride->rewind - share);
    return depth > 2 * WALL_SKIN && tr_recover(&ride->nearby, feet);
}

static void note_loose_pusher(Ride *ride, Vec3 wanted) {
    const TriangleCache *cache = nearby_patch(&ride->nearby);
    const uint32_t count = nearby_contacts(&ride->nearby, wanted);
    for (uint32_t i = 0; i < count; i++) {
        const ShapeInfo *shape = cache_shape(cache, cache->hits[i].triangle);
        if (shape->is_loose && shape->body != ride->context->mover->ride.carrier) {
            ride->context->mover->memory.pusher = shape->body;
        }
    }
}

/* Returns false if there is no way out, and then nothing has changed. */
static bool take_stage(Ride *ride, double share) {
    const double rewind = ride->rewind - share;
    double turn = 0;
    const Vec3 carried = carry(ride, rewind, &turn);
    const Vec3 wanted = vec_add_scaled(vec_add(ride->feet, carried), ride->glide, share);
    const double closing = share * ride->survey.fastest + vec_length(vec_sub(wanted, ride->feet));
    const double most = MOST_SQUEEZE_GAIN * (closing + PLAY);
    nearby_rewind(&ride->nearby, rewind);
    Vec3 feet = wanted;
    if (ride->survey.fastest > 0) {
        tr_nearby_gather(&ride->nearby, feet);
        if (nearby_decks(&ride->nearby)->count > 0) {
            feet = tr_ride_deck(&ride->nearby, feet, share, closing);
        }
    }
    if (!tr_push_clear(&ride->nearby, &feet, most)) {
        feet = ride->feet;
        if (!tr_push_clear(&ride->nearby, &feet, most) &&
            !frees_from_newcomer(ride, share, &feet)) {
            return false;
        }
    }
    if (vec_length2(vec_sub(feet, wanted)) > 0) {
        note_loose_pusher(ride, wanted);
    }
    ride->rewind = rewind;
    ride->turn += turn;
    ride->carried = vec_add(ride->carried, carried);
    ride->pushed = vec_add(ride->pushed, vec_sub(feet, wanted));
    ride->feet = feet;
    return true;
}

/* A stage that fails is tried again shorter, since the way out may be round something. */
static TreadStatus take_stages(Ride *ride) {
    const double longest = longest_shove(ride->context);
    double shove = longest;
    for (int left = MAX_STAGES; ride->rewind > 0; left--) {
        const double fastest = max_d(ride->survey.fastest, vec_length(ride->glide));
        const double share = fastest * ride->rewind > shove
                                 ? max_d(shove / fastest, ride->rewind / left)
                                 : ride->rewind;
        const bool is_clear = take_stage(ride, share);
        TRY(ride->nearby.status);
        if (!is_clear && (share * fastest <= SHORTEST_SHOVE * longest || left == 1)) {
            TreadCrush *crush = &ride->context->mover->memory.crush;
            if (left > 1 && tr_overlook_loose(&ride->nearby, crush, ride->feet)) {
                continue;
            }
            tr_begin_crush(&ride->nearby, ride->context->mover, ride->feet);
            break;
        }
        shove = is_clear ? min_d(2 * shove, longest) : share * fastest / 4;
        if (is_clear && ride->rewind > 0) {
            TRY(take_survey(ride->context, ride->feet, 2 * longest, &ride->survey));
        }
    }
    return ride->nearby.status;
}

static bool is_borne(const TreadMover *mover) {
    return mover->ground.touching || mover->ride.carrier != TREAD_NO_BODY;
}

/* A belt takes the capsule along the ground's face, whichever way the two are tilted. */
static Vec3 belt_velocity(const TreadMover *mover, const Nearby *nearby) {
    const Axes *axes = &nearby->region.axes;
    const Vec3 level = horizontal(axes_to_local(axes, mover->ground_flow));
    const Vec3 face = axes_to_local(axes, mover->ground_face);
    return vec(level.x, face.y >= nearby->capsule.walkable_y ? -vec_dot(level, face) / face.y : 0,
               level.z);
}

/* The drift rule. What leaves a carrier keeps its speed. The level part stays apart as drift, so
 * that steering in the air does not wear it away; the rest joins the fall. */
static void cast_off(TreadMover *mover) {
    const Vec3 up = axes_of(mover->frame).y;
    const Vec3 upright = vec_scale(up, vec_dot(mover->ride.drift, up));
    mover->velocity = vec_add(mover->velocity, upright);
    mover->ride.drift = vec_sub(mover->ride.drift, upright);
}

/* A landing keeps the level speed over the world, which the feet must then make good. */
static void take_up_drift(TreadMover *mover, const Axes *axes, Vec3 drift) {
    if (mover->memory.is_adrift) {
        const Vec3 slip = horizontal(vec_sub(axes_to_local(axes, mover->ride.drift), drift));
        mover->velocity = vec_add(mover->velocity, axes_to_parent(axes, slip));
    }
    mover->ride.drift = axes_to_parent(axes, drift);
}

/* What stands in the way takes drift away, but a push never adds any. */
static Vec3 clipped_glide(const Ride *ride) {
    const Vec3 way = vec_normalize(horizontal(ride->pushed));
    const double lost = clamp(-vec_dot(ride->glide, way), 0, horizontal_length(ride->pushed));
    return vec_add_scaled(ride->glide, way, lost);
}

static TreadStatus finish(const Ride *ride) {
    TreadMover *mover = ride->context->mover;
    const Axes *axes = &ride->nearby.region.axes;
    const double rate = 1 / ride->context->dt;
    if (is_borne(mover)) {
        take_up_drift(mover, axes, vec_scale(vec_add(ride->carried, ride->glide), rate));
    } else {
        mover->ride.drift = axes_to_parent(axes, vec_scale(clipped_glide(ride), rate));
    }
    if (mover->is_crushed) {
        mover->ride.drift = vec_all(0);
    }
    mover->ride.shift = axes_to_parent(axes, ride->feet);
    mover->ride.turn = ride->turn;
    mover->position = vec_add(mover->position, mover->ride.shift);
    return vec_is_valid(mover->position) ? success() : past_the_limit();
}

static bool is_gliding(const TreadMover *mover) {
    return vec_length2(mover->ground_flow) + vec_length2(mover->ride.drift) > 0;
}

static TreadStatus ride_along(const MoverContext *context) {
    TreadMover *mover = context->mover;
    Survey survey;
    TRY(take_survey(context, vec_all(0), 2 * longest_shove(context), &survey));
    if (survey.fastest == 0 && !is_gliding(mover)) {
        return success();
    }
    Ride ride = {.context = context, .survey = survey, .rewind = 1};
    if (!is_borne(mover)) {
        cast_off(mover);
    }
    tr_nearby_open(&ride.nearby, mover, &context->capsule, context->query);
    const Axes *axes = &ride.nearby.region.axes;
    const Vec3 glide = is_borne(mover) ? belt_velocity(mover, &ride.nearby)
                                       : axes_to_local(axes, mover->ride.drift);
    ride.glide = vec_scale(glide, context->dt);
    if (survey.fastest > 0 || vec_length2(glide) > 0) {
        TRY(take_stages(&ride));
    }
    return finish(&ride);
}

TreadStatus tr_mover_ride(const MoverContext *context) {
    TreadMover *mover = context->mover;
    mover->ride.shift = vec_all(0);
    mover->ride.turn = 0;
    mover->memory.pusher = TREAD_NO_BODY;
    if (mover->is_crushed) {
        return success();
    }
    if (is_gliding(mover) || scene_may_hold(context->query, TREAD_HOLDS_MOVED)) {
        TRY(ride_along(context));
    }
    mover->memory.is_adrift = !is_borne(mover);
    return success();
}
