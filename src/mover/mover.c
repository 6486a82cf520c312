/* The public mover: it checks input, and converts between the world and the capsule's frame. */
#include "mover/mover.h"
#include "base/status.h"
#include "base/trig.h"
#include "mover/recover.h"
#include "mover/travel.h"

#define MAX_DISPLACEMENT 1e4

/* Directions whose cosine is within this of -1 are opposite, and have no shortest turn. */
#define OPPOSITE 1e-12

TreadMover tread_default_mover(void) {
    return (TreadMover){.frame = quat_identity(), .filter = tread_default_filter()};
}

TreadStatus tr_mover_check(const TreadMover *mover) {
    REQUIRE(mover);
    if (!pose_is_sane((TreadPose){mover->position, mover->frame})) {
        return bad_value("the mover" MUST_BE_A_POSE);
    }
    if (!vec_is_sane(mover->velocity)) {
        return bad_value("the mover's velocity" MUST_BE_SANE);
    }
    if (!vec_at_most(vec_abs(mover->ground.normal), vec_all(2)) ||
        !vec_is_sane(mover->ground_face)) {
        return bad_value("the mover's ground has been overwritten: it is read only");
    }
    return success();
}

static TreadStatus check_call(const TreadMover *mover, const TreadMoverTuning *tuning,
                              const TreadQuery *query) {
    REQUIRE(tuning);
    REQUIRE(query);
    if (!within(tuning->radius, 0.05, 10)) {
        return bad_value("the mover's radius must be from 0.05 to 10 m");
    }
    if (!within(tuning->height, 2 * tuning->radius, 50)) {
        return bad_value("the mover's height must be from twice its radius to 50 m");
    }
    if (!within(tuning->step_height, 0, 50)) {
        return bad_value("the mover's step_height must be from 0 to 50 m");
    }
    if (!within(tuning->max_slope, 0, 85 * TREAD_DEGREES)) {
        return bad_value("the mover's max_slope is in radians, and must be from 0 to 1.4835");
    }
    return tr_mover_check(mover);
}

TreadStatus tread_mover_set_up(TreadMover *mover, TreadVec3 up) {
    TRY(tr_mover_check(mover));
    if (!vec_is_sane(up) || vec_length(up) < LEAST_MOVE) {
        return bad_value("up must be finite and not zero");
    }
    const Axes axes = axes_of(mover->frame);
    const Vec3 wanted = vec_unit(up);
    const double cosine = vec_dot(axes.y, wanted);
    /* Turning right over is a roll about the facing, so that the view stays on its heading. */
    const bool turns_over = cosine < OPPOSITE - 1;
    const Vec3 axis = turns_over ? axes.z : vec_cross(axes.y, wanted);
    const TreadQuat turn = {axis.x, axis.y, axis.z, turns_over ? 0 : 1 + cosine};
    mover->frame = quat_unit(quat_mul(turn, mover->frame));
    return success();
}

static void begin(Travel *travel, const TreadMover *mover, const TreadMoverTuning *tuning,
                  TreadQuery *query) {
    tr_nearby_open(&travel->nearby, mover, tuning, query);
    const Axes *axes = &travel->nearby.region.axes;
    travel->stance = (Stance){.ground = mover->ground,
                              .face = axes_in(axes, mover->ground_face),
                              .wedged = mover->wedged};
    travel->stance.ground.normal = axes_in(axes, mover->ground.normal);
    travel->obstacle.touching = false;
    travel->step_rise = 0;
    travel->stepped = false;
    travel->checked = false;
}

static TreadContact in_world(const Axes *axes, const TreadContact *contact) {
    if (!contact->touching) {
        return (TreadContact){0};
    }
    return (TreadContact){true, contact->surface, contact->body, axes_out(axes, contact->normal)};
}

static TreadStatus finish(const Travel *travel, TreadMover *mover) {
    TRY(travel->nearby.status);
    const Axes *axes = &travel->nearby.region.axes;
    const Vec3 position = vec_add(travel->nearby.origin, axes_out(axes, travel->stance.feet));
    if (!vec_is_sane(position)) {
        return failure(TREAD_LIMIT, "the mover would pass the limit of 1e9 m from the origin");
    }
    mover->position = position;
    mover->velocity = axes_out(axes, travel->velocity);
    mover->ground = in_world(axes, &travel->stance.ground);
    mover->ground_face = mover->ground.touching ? axes_out(axes, travel->stance.face) : vec_all(0);
    mover->wedged = travel->stance.wedged;
    mover->obstacle = in_world(axes, &travel->obstacle);
    mover->step_rise = travel->step_rise;
    mover->stepped = travel->stepped;
    return success();
}

/* Frees the capsule where the travel began, and finds its ground. */
static TreadStatus recover(Travel *travel) {
    Vec3 feet = vec_all(0);
    const bool fits = tr_recover(&travel->nearby, &feet);
    TRY(travel->nearby.status);
    if (!fits) {
        return failure(TREAD_NO_ROOM, "the capsule does not fit there: it is inside something "
                                      "solid, or the gap is too small");
    }
    travel->stance.feet = feet;
    tr_travel_settle(travel);
    return success();
}

TreadStatus tread_mover_place(TreadMover *mover, const TreadMoverTuning *tuning, TreadVec3 feet,
                              TreadQuery *query) {
    TRY(check_call(mover, tuning, query));
    if (!vec_is_sane(feet)) {
        return bad_value("the position of the feet" MUST_BE_SANE);
    }
    Travel travel;
    begin(&travel, mover, tuning, query);
    travel.nearby.origin = feet;
    travel.velocity = axes_in(&travel.nearby.region.axes, mover->velocity);
    TRY(recover(&travel));
    return finish(&travel, mover);
}

static bool overlaps_at_start(Travel *travel) {
    return deepest_contact(&travel->nearby, nearby_contacts(&travel->nearby, vec_all(0))) >
           WALL_SKIN;
}

static void make_move(Travel *travel, const Move *move) {
    const Axes *axes = &travel->nearby.region.axes;
    travel->velocity = axes_in(axes, move->velocity);
    tr_travel(travel, axes_in(axes, move->displacement));
}

TreadStatus tr_mover_move(TreadMover *mover, const TreadMoverTuning *tuning, const Move *move,
                          TreadQuery *query) {
    if (!(vec_length2(move->displacement) <= MAX_DISPLACEMENT * MAX_DISPLACEMENT)) {
        return bad_value("a move's displacement must be finite and within the limit of 10 km");
    }
    Travel travel;
    begin(&travel, mover, tuning, query);
    make_move(&travel, move);
    /* Only a move that found no clear pose can have begun in an overlap, so only that one looks. */
    if (!travel.checked && travel.nearby.status.code == TREAD_OK && overlaps_at_start(&travel)) {
        begin(&travel, mover, tuning, query);
        TRY(recover(&travel));
        make_move(&travel, move);
    }
    return finish(&travel, mover);
}

TreadStatus tread_mover_move(TreadMover *mover, const TreadMoverTuning *tuning,
                             TreadVec3 displacement, TreadQuery *query) {
    TRY(check_call(mover, tuning, query));
    return tr_mover_move(mover, tuning, &(Move){displacement, mover->velocity}, query);
}

TreadStatus tread_mover_fits(const TreadMover *mover, const TreadMoverTuning *tuning,
                             TreadQuery *query, bool *fits) {
    REQUIRE(fits);
    TRY(check_call(mover, tuning, query));
    Nearby nearby;
    tr_nearby_open(&nearby, mover, tuning, query);
    const bool is_clear =
        deepest_contact(&nearby, nearby_contacts(&nearby, vec_all(0))) <= PLAY + NOISE &&
        !tr_nearby_is_solid(&nearby, vec(0, tuning->height / 2, 0));
    TRY(nearby.status);
    *fits = is_clear;
    return success();
}
