#include "mover/travel.h"
#include "mover/rests.h"
#include "mover/stride.h"

/* A stride that fails is halved, down to this share of itself. */
#define SMALLEST_PART (1.0 / 16)

/* A move through the air of more strides than this is worth a gather of its whole way. */
#define LONG_FLIGHT 6

static bool is_grounded(const Travel *travel) { return travel->stance.ground.touching; }

static double gradient_of(const Capsule *capsule, Vec3 face) {
    return face.y >= capsule->walkable_y ? steepness(face) : 0;
}

static bool keeps_its_plane(const Stance *from, const Stance *to) {
    const Vec3 moved = vec_sub(to->feet, from->feet);
    return fabs(moved.y) < NOISE ||
           (fabs(vec_dot(moved, to->face)) < NOISE &&
            vec_length2(vec_sub(from->ground.normal, to->face)) < SAME_NORMAL * SAME_NORMAL);
}

/* Records the part of a stride's rise that a step caused, for the view to smooth. */
static void note_step(Travel *travel, const Stance *to) {
    const Stance *from = &travel->stance;
    if (!from->ground.touching || !to->ground.touching || keeps_its_plane(from, to)) {
        return;
    }
    const Capsule *capsule = &travel->nearby.capsule;
    const double gradient = max_d(gradient_of(capsule, from->face), gradient_of(capsule, to->face));
    const double slope = gradient * horizontal_length(vec_sub(to->feet, from->feet));
    const double rise = to->feet.y - from->feet.y;
    const Vec3 shift = vec_sub(stance_contact(capsule, to), stance_contact(capsule, from));
    travel->step_rise += rise - clamp(rise, -slope, slope);
    travel->has_stepped |= fabs(shift.y) > gradient * horizontal_length(shift) + LEAST_STEP;
}

static void note_obstacle(Travel *travel, const Stride *stride) {
    if (stride->obstacle.touching) {
        travel->obstacle = stride->obstacle;
    }
}

static void accept(Travel *travel, const Stance *end) {
    note_step(travel, end);
    travel->stance = *end;
    travel->checked = true;
}

/* The wedge rule. Steep faces bear the capsule if together they push it up as walkable ground
 * would, or if no fall between them can be found at all. */
static bool is_wedged(const Travel *travel, const Stride *fall) {
    return fall->outcome != STRIDE_MOVED ||
           (fall->held.count > 1 && fall->push.y >= travel->nearby.capsule.walkable_y);
}

static void stand_in_wedge(Travel *travel, const Stride *fall) {
    travel->stance.ground = fall->obstacle;
    travel->stance.face =
        fall->push.y >= travel->nearby.capsule.walkable_y ? fall->push : vec(0, 1, 0);
    travel->stance.ground.normal = travel->stance.face;
    travel->stance.is_wedged = true;
}

/* Takes an upright stride, or as much of one as can be found. */
static void stride_upright(Travel *travel, double rise, Stride *stride) {
    double part = 1;
    do {
        tr_stride(&travel->nearby, &travel->stance, vec(0, rise * part, 0), stride);
        part /= 2;
    } while (stride->outcome == STRIDE_FAILED && part >= SMALLEST_PART);
}

/* Returns whether the rise can go on. A ceiling ends it; a steep overhang only turns it aside. */
static bool rise_by(Travel *travel, double rise) {
    Stride stride;
    stride_upright(travel, rise, &stride);
    note_obstacle(travel, &stride);
    if (stride.outcome == STRIDE_MOVED) {
        accept(travel, &stride.end);
    }
    if (stride.outcome != STRIDE_MOVED || -stride.push.y >= travel->nearby.capsule.walkable_y) {
        travel->velocity.y = min_d(travel->velocity.y, 0);
        return false;
    }
    return true;
}

void tr_travel_settle(Travel *travel) {
    Stride trial;
    travel->stance = stance_in_air(travel->stance.feet);
    stride_upright(travel, -TRIAL_FALL, &trial);
    if (trial.outcome == STRIDE_MOVED && trial.end.ground.touching) {
        accept(travel, &trial.end);
    } else if (is_wedged(travel, &trial)) {
        stand_in_wedge(travel, &trial);
    }
}

/* A steep face turns a fall aside but leaves the velocity alone. The slide then speeds up as a
 * frictionless one would, at any tick rate and whatever the stick does. */
static void fall_by(Travel *travel, double fall) {
    Stride stride;
    stride_upright(travel, -fall, &stride);
    if (stride.outcome == STRIDE_MOVED) {
        accept(travel, &stride.end);
    }
    if (!is_grounded(travel) && is_wedged(travel, &stride)) {
        tr_travel_settle(travel); /* a tiny fall can be blocked by the play alone, so make sure */
    }
}

static void clip_sideways(Travel *travel, const ActivePlanes *held, Vec3 *delta) {
    travel->walls = walls_of(held);
    const Vec3 velocity = tr_slide(&travel->walls, horizontal(travel->velocity));
    travel->velocity = vec(velocity.x, travel->velocity.y, velocity.z);
    *delta = tr_slide(&travel->walls, *delta);
}

/* The rest rule. A capsule that is not moving keeps its exact place while its ground is there.
 * Returns whether that is as good as where it was found. */
static bool keep_place(const Travel *travel, Stance *found) {
    const double rise = fabs(found->feet.y - travel->stance.feet.y);
    if (rise * found->ground.normal.y <= PLAY) {
        found->feet = travel->stance.feet;
    }
    /* On a steep rim it may have been found too far away for that to prove anything here. */
    found->is_clear &= rise <= PLAY;
    return rise <= PLAY;
}

static bool can_rest(const Stance *stance) { return stance->ground.touching && !stance->is_wedged; }

/* Where the walls of the last move would send a level one. */
static Vec3 by_old_walls(const Travel *travel, Vec3 delta) {
    if (!has_walls(&travel->old_walls) || travel->nearby.fences != NULL) {
        return delta;
    }
    const Vec3 guess = tr_slide(&travel->old_walls, delta);
    return vec_length2(guess) < vec_length2(delta) ? guess : delta;
}

/* The habit rule. A capsule that pressed on walls in its last move mostly does so again, so its
 * first stride tries where they would send it. */
static bool follows_old_walls(Travel *travel, Vec3 delta, Stride *stride) {
    const Vec3 guess = by_old_walls(travel, delta);
    travel->old_walls.normals[0] = vec_all(0);
    if (vec_length2(vec_sub(guess, delta)) <= PLAY * PLAY ||
        !tr_stride_along(&travel->nearby, &travel->stance, delta, guess, stride)) {
        return false;
    }
    if (stride->outcome == STRIDE_BLOCKED && is_grounded(travel) && can_rest(&stride->end) &&
        keep_place(travel, &stride->end)) {
        accept(travel, &stride->end);
    }
    return true;
}

/* Takes a level stride, in parts if it must. Whatever turns it aside also turns `delta`, which is
 * the next stride, and the velocity. */
static void go_sideways(Travel *travel, Vec3 *delta) {
    double part = 1;
    double left = 1;
    while (left > 0 && vec_length2(*delta) > LEAST_MOVE * LEAST_MOVE) {
        Stride stride;
        if (!has_walls(&travel->old_walls) || !follows_old_walls(travel, *delta, &stride)) {
            tr_stride(&travel->nearby, &travel->stance, vec_scale(*delta, part), &stride);
        }
        note_obstacle(travel, &stride);
        if (stride.outcome == STRIDE_FAILED && part > SMALLEST_PART) {
            part /= 2;
            continue;
        }
        if (stride.outcome == STRIDE_FAILED) {
            travel->velocity = vec(0, travel->velocity.y, 0);
            *delta = vec_all(0);
            return;
        }
        const bool was_grounded = is_grounded(travel);
        if (stride.outcome == STRIDE_MOVED) {
            accept(travel, &stride.end);
        }
        if (stride.held.count > 0) {
            clip_sideways(travel, &stride.held, delta);
        }
        if (was_grounded && (!is_grounded(travel) || travel->stance.is_wedged)) {
            tr_travel_settle(travel);
        }
        left -= part;
    }
}

static void stand_still(Travel *travel) {
    Stance found;
    tr_find_stance(&travel->nearby, &travel->stance, travel->stance.feet, &found);
    keep_place(travel, &found);
    const bool is_clear =
        found.is_clear ||
        deepest_contact(&travel->nearby, nearby_contacts(&travel->nearby, found.feet)) <=
            PLAY + NOISE;
    if (is_clear && can_rest(&found)) {
        travel->stance = found;
        travel->checked = true;
    } else {
        tr_travel_settle(travel);
    }
}

/* Crosses empty space at once, so that a long fall costs no more than a short one. */
static bool fly(Travel *travel, Vec3 displacement, int strides) {
    const TreadBox start =
        box_expanded(capsule_bounds(&travel->nearby.capsule, travel->stance.feet), FLOOR_SKIN);
    if (!tr_nearby_is_empty(&travel->nearby, box_union(start, box_moved(start, displacement)),
                            strides > LONG_FLIGHT)) {
        return false;
    }
    travel->stance.feet = vec_add(travel->stance.feet, displacement);
    travel->checked = true;
    return true;
}

/* Says how far some strides will go, for sizing a gather. All but the first are likely to follow
 * the old walls and the ground. */
static void expect(Travel *travel, Vec3 sideways, double rise, int strides) {
    Vec3 ahead = vec(sideways.x, is_grounded(travel) ? 0 : rise, sideways.z);
    if (strides > 1) {
        const Vec3 ground = travel->stance.ground.normal;
        Vec3 later = by_old_walls(travel, sideways);
        later.y = ground.y >= travel->nearby.capsule.walkable_y
                      ? -horizontal_dot(ground, later) / ground.y
                      : ahead.y;
        ahead = vec_add_scaled(ahead, later, strides - 1);
    }
    travel->nearby.ahead = ahead;
}

/* Rising comes before going sideways and falling after it, so that a jump clears all it can. */
static void take_stride(Travel *travel, Vec3 *sideways, double *rise) {
    if (*rise > 0 && !rise_by(travel, *rise)) {
        *rise = 0;
    }
    go_sideways(travel, sideways);
    if (*rise > 0) {
        /* A slope may lift a jump, but not end it. */
        travel->stance = stance_in_air(travel->stance.feet);
    } else if (*rise < 0 && !is_grounded(travel)) {
        fall_by(travel, -*rise);
    }
}

static void take_strides(Travel *travel, Vec3 displacement, int count) {
    const double share = count > 1 ? 1.0 / count : 1;
    Vec3 sideways = vec_scale(horizontal(displacement), share);
    double rise = displacement.y * share;
    expect(travel, sideways, rise, count);
    tr_nearby_gather(&travel->nearby, travel->stance.feet);
    if (!is_grounded(travel) && fly(travel, displacement, count)) {
        return;
    }
    for (int left = count; left > 0 && travel->nearby.status.code == TREAD_OK; left--) {
        if (left < count) {
            expect(travel, sideways, rise, left);
        }
        take_stride(travel, &sideways, &rise);
    }
}

void tr_travel(Travel *travel, Vec3 displacement) {
    if (fabs(displacement.y) <= LEAST_MOVE) {
        displacement.y = 0;
    } else if (displacement.y > 0) {
        travel->stance = stance_in_air(travel->stance.feet);
    }
    const double run = horizontal_length(displacement);
    const double longest = is_grounded(travel) ? run : max_d(run, fabs(displacement.y));
    /* On the ground the fall may yet be needed, past a ledge, so it is cut to fit the strides. */
    const double stride = travel->nearby.capsule.stride;
    const int count = longest < stride ? 1 : (int)(longest / stride) + 1;
    displacement.y = max_d(displacement.y, -count * stride);

    const bool was_grounded = is_grounded(travel);
    take_strides(travel, displacement, count);
    if (was_grounded && !travel->checked) {
        stand_still(travel);
    }
    if (is_grounded(travel)) {
        /* In a tilted frame, rounding leaks a trace of the fall into the other axes. */
        travel->velocity = vec_length2(horizontal(travel->velocity)) > LEAST_MOVE * LEAST_MOVE
                               ? horizontal(travel->velocity)
                               : vec_all(0);
    }
}
