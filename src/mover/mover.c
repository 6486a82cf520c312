/* Placing and moving: the steps round a travel, which works in the capsule's own frame. */
#include "mover/mover.h"
#include "mover/company.h"
#include "mover/crush.h"
#include "mover/one_way.h"
#include "mover/recover.h"
#include "mover/travel.h"

#define MAX_DISPLACEMENT 1e4

static void begin(Travel *travel, const MoverContext *context) {
    const TreadMover *mover = context->mover;
    tr_nearby_open(&travel->nearby, mover, &context->capsule, context->query);
    const Axes *axes = &travel->nearby.region.axes;
    travel->stance = (Stance){vec_all(0), mover->ground, axes_to_local(axes, mover->ground_face),
                              mover->is_wedged, false};
    travel->stance.ground.normal = axes_to_local(axes, mover->ground.normal);
    travel->velocity = axes_to_local(axes, mover->velocity);
    travel->obstacle.touching = false;
    travel->old_walls = (Walls){{mover->memory.walls[0], mover->memory.walls[1]}};
    travel->walls = (Walls){0};
    travel->step_rise = 0;
    travel->has_stepped = false;
    travel->checked = false;
}

static TreadContact in_world(const Axes *axes, const TreadContact *contact) {
    if (!contact->touching) {
        return (TreadContact){0};
    }
    return (TreadContact){true, contact->surface, contact->body,
                          axes_to_parent(axes, contact->normal)};
}

static const ShapeInfo *shape_of(const TriangleCache *cache, const TreadContact *contact) {
    const ShapeInfo *shapes = cache->shapes.items;
    for (uint32_t i = 0; i < cache->shape_count && contact->touching; i++) {
        if (shapes[i].body == contact->body && shapes[i].surface == contact->surface) {
            return &shapes[i];
        }
    }
    return NULL;
}

static void note_ground(const Travel *travel, TreadMover *mover) {
    const Axes *axes = &travel->nearby.region.axes;
    const TreadContact *ground = &travel->stance.ground;
    const ShapeInfo *solid = shape_of(nearby_patch(&travel->nearby), ground);
    const ShapeInfo *shape =
        solid != NULL ? solid : shape_of(nearby_decks(&travel->nearby), ground);
    mover->ground = in_world(axes, ground);
    mover->ground_face = ground->touching ? axes_to_parent(axes, travel->stance.face) : vec_all(0);
    mover->ground_flow =
        shape != NULL && shape->has_flow ? axes_to_parent(axes, vec_load(shape->flow)) : vec_all(0);
    mover->ground_grip = shape != NULL ? shape->grip : 1;
    mover->memory.on_one_way = shape != solid;
    mover->memory.on_loose = shape != NULL && shape->is_loose;
    mover->is_wedged = travel->stance.is_wedged;
    mover->ride.carrier = mover->ground.body;
}

static TreadStatus finish(const Travel *travel, TreadMover *mover) {
    TRY(travel->nearby.status);
    const Axes *axes = &travel->nearby.region.axes;
    mover->position = nearby_to_world(&travel->nearby, travel->stance.feet);
    if (!vec_is_valid(mover->position)) {
        return past_the_limit();
    }
    mover->velocity = axes_to_parent(axes, travel->velocity);
    mover->obstacle = in_world(axes, &travel->obstacle);
    mover->memory.walls[0] = travel->walls.normals[0];
    mover->memory.walls[1] = travel->walls.normals[1];
    mover->step_rise = travel->step_rise;
    mover->has_stepped = travel->has_stepped;
    const ShapeInfo *obstacle = shape_of(nearby_patch(&travel->nearby), &travel->obstacle);
    mover->memory.against_loose = obstacle != NULL && obstacle->is_loose;
    note_ground(travel, mover);
    return success();
}

/* Frees the capsule where the travel began, and finds its ground. */
static bool recover(Travel *travel) {
    if (!tr_recover(&travel->nearby, &travel->stance.feet)) {
        return false;
    }
    travel->stance.feet = tr_place_on_deck(&travel->nearby, travel->stance.feet);
    tr_travel_settle(travel);
    return true;
}

TreadStatus tr_mover_place(const MoverContext *context, Vec3 feet) {
    TreadMover *mover = context->mover;
    mover->position = feet;
    mover->ride = (TreadRide){0};
    tr_end_crush(mover);
    Travel travel;
    begin(&travel, context);
    if (!recover(&travel)) {
        TRY(travel.nearby.status);
        return failure(TREAD_NO_ROOM, "the capsule does not fit there: it is inside something "
                                      "solid, or the gap is too small");
    }
    return finish(&travel, mover);
}

static bool overlaps_at_start(Travel *travel) {
    return deepest_contact(&travel->nearby, nearby_contacts(&travel->nearby, vec_all(0))) >
           WALL_SKIN;
}

static TreadStatus hold(const Travel *travel, TreadMover *mover) {
    mover->velocity = vec_all(0);
    mover->obstacle = (TreadContact){0};
    mover->memory.against_loose = false;
    mover->step_rise = 0;
    mover->has_stepped = false;
    return travel->nearby.status;
}

/* The following rule. A wall that draws back takes away only the speed that would overtake it.
 * Otherwise a body that walks behind one would stop and start. */
static void follow_obstacle(Travel *travel, const MoverContext *context) {
    const ShapeInfo *shape = shape_of(nearby_patch(&travel->nearby), &travel->obstacle);
    if (shape == NULL || vec_length2(vec_load(shape->shift)) == 0) {
        return;
    }
    const Axes *axes = &travel->nearby.region.axes;
    const Vec3 inward = vec_scale(vec_normalize(horizontal(travel->obstacle.normal)), -1);
    const Vec3 retreat = vec_sub(vec_scale(vec_load(shape->shift), 1 / context->dt),
                                 axes_to_local(axes, context->mover->ride.drift));
    const double allowed = min_d(vec_dot(retreat, inward),
                                 vec_dot(axes_to_local(axes, context->mover->velocity), inward));
    const double kept = vec_dot(travel->velocity, inward);
    travel->velocity = vec_add_scaled(travel->velocity, inward, max_d(allowed - max_d(kept, 0), 0));
}

static void make_move(Travel *travel, const MoverContext *context, Vec3 displacement) {
    const Vec3 own = axes_to_local(&travel->nearby.region.axes, displacement);
    if (context->mover->id != TREAD_NO_BODY &&
        (context->mover->filter.kinds & TREAD_KIND_CHARACTER)) {
        tr_travel_in_company(travel, context, own);
    } else {
        tr_travel(travel, own);
    }
    if (travel->obstacle.touching) {
        follow_obstacle(travel, context);
    }
}

TreadStatus tr_mover_move(const MoverContext *context, Vec3 displacement) {
    if (!(vec_length2(displacement) <= MAX_DISPLACEMENT * MAX_DISPLACEMENT)) {
        return bad_value("a move's displacement must be finite and within the limit of 10 km");
    }
    TreadMover *mover = context->mover;
    Travel travel;
    begin(&travel, context);
    if (mover->is_crushed) {
        if (!tr_crush_is_over(&travel.nearby, &mover->memory.crush, &travel.stance.feet)) {
            return hold(&travel, mover);
        }
        tr_end_crush(mover);
        tr_travel_settle(&travel);
        return finish(&travel, mover);
    }
    make_move(&travel, context, displacement);
    /* Only a move that found no clear pose can have begun in an overlap, so only that one looks. */
    if (!travel.checked && travel.nearby.status.code == TREAD_OK && overlaps_at_start(&travel)) {
        begin(&travel, context);
        if (!recover(&travel) &&
            !(tr_overlook_loose(&travel.nearby, &mover->memory.crush, vec_all(0)) &&
              recover(&travel))) {
            tr_begin_crush(&travel.nearby, mover, vec_all(0));
            return hold(&travel, mover);
        }
        make_move(&travel, context, displacement);
    }
    TRY(finish(&travel, mover));
    if (mover->memory.crush.ignored[0] != TREAD_NO_BODY) {
        begin(&travel, context);
        tr_recall_loose(&travel.nearby, &mover->memory.crush);
    }
    return travel.nearby.status;
}

TreadStatus tr_mover_drop_through(const MoverContext *context) {
    TreadMover *mover = context->mover;
    const uint32_t kinds = mover->filter.kinds;
    mover->filter.kinds &= TREAD_KIND_SOLID | RIGID_KINDS;
    mover->ground = (TreadContact){0};
    const TreadStatus status =
        tr_mover_move(context, vec_scale(axes_of(mover->frame).y, -DROP_THROUGH));
    mover->filter.kinds = kinds;
    return status;
}

TreadStatus tr_mover_fits(const MoverContext *context, bool *fits) {
    Nearby nearby;
    tr_nearby_open(&nearby, context->mover, &context->capsule, context->query);
    const bool is_clear =
        deepest_contact(&nearby, nearby_contacts(&nearby, vec_all(0))) <= PLAY + NOISE &&
        !tr_nearby_is_solid(&nearby, vec(0, context->capsule.height / 2, 0));
    TRY(nearby.status);
    *fits = is_clear;
    return success();
}
