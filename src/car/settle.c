/* The car falls, pitches and rolls by the least that leaves no probe under the ground. That is the
 * nearest point within some planes, whose three axes are the height and the two tilts. Being lifted
 * never becomes speed, so a kerb launches nothing: only a slope that lasts turns the velocity. */
#include "car/chassis.h"
#include "car/probes.h"

/* The radius of gyration, as a share of the half length and width. It is small, so that a car tilts
 * to the ground before it is lifted. */
#define GYRATION 0.3

/* The ground bears the car when it holds the middle probe, or lifts the centre by this share of the
 * deepest probe. One end alone lifts it by GYRATION squared. */
#define SEATED_SHARE 0.2

/* In radians: one round tilts it by at most the first, and after the second it probes again. */
#define MOST_TILT 0.5
#define SMALL_TILT 0.02
#define MAX_ROUNDS 4

/* A probe within this share of the kerb height is on the ground, and has a say in the slope. */
#define TOUCH_PER_KERB 0.1

/* The chassis is borne if a trial fall gets less far than this share of the way. */
#define BORNE_SHARE 0.25

typedef struct Settling {
    Stance stance;
    Probe probes[PROBE_COUNT];
    double floor; /* the height that gravity would take it to */
    bool is_seated, is_touching;
} Settling;

/* How far a probe rises, when the chassis' up leans by `tilt` along its own axes. */
static double rise_of(const Probe *probe, Vec3 up, Vec3 tilt) {
    return -vec_dot(tilt, probe->place) * vec_dot(probe->face, up) / probe->face.y;
}

static Vec3 least_tilt(const Tick *tick, const Settling *settling, double sag) {
    const Vec3 per_unit = {1 / (GYRATION * tick->half.x), 0, 1 / (GYRATION * tick->half.z)};
    const Vec3 up = settling->stance.axes.y;
    const Vec3 target = vec(0, -sag, 0);
    Planes planes;
    planes.count = 0;
    for (const Probe *probe = settling->probes; probe < settling->probes + PROBE_COUNT; probe++) {
        if (probe->has_ground) {
            const Vec3 normal = vec(rise_of(probe, up, vec(per_unit.x, 0, 0)), 1,
                                    rise_of(probe, up, vec(0, 0, per_unit.z)));
            const double scale = 1 / vec_length(normal);
            tr_planes_add(&planes, (Plane){vec_scale(normal, scale), probe->depth * scale}, target);
        }
    }
    ActivePlanes held;
    Vec3 nearest = target;
    tr_planes_solve(&planes, target, &nearest, &held);
    return vec_clamp_length(vec_mul(nearest, per_unit), MOST_TILT);
}

/* Returns by how much it tilted. Afterwards each probe's depth is as it then is. */
static double take_round(Tick *tick, Settling *settling) {
    Stance *stance = &settling->stance;
    const double sag = stance->position.y - settling->floor;
    tr_car_feel(tick, stance, wheel_reach(tick) + max_d(sag, 0), settling->probes);
    Vec3 tilt = least_tilt(tick, settling, sag);
    const Vec3 up = vec_normalize(vec_add(stance->axes.y, axes_to_parent(&stance->axes, tilt)));
    tilt = up.y >= STEEPEST_Y ? tilt : vec_all(0);
    double deepest = 0;
    double lift = 0;
    for (Probe *probe = settling->probes; probe < settling->probes + PROBE_COUNT; probe++) {
        if (probe->has_ground) {
            deepest = max_d(deepest, probe->depth + sag);
            probe->depth += sag - rise_of(probe, stance->axes.y, tilt);
            lift = max_d(lift, probe->depth);
        }
    }
    for (Probe *probe = settling->probes; probe < settling->probes + PROBE_COUNT; probe++) {
        probe->depth = probe->has_ground ? probe->depth - lift : -DBL_MAX;
    }
    settling->is_touching |= deepest > 0;
    settling->is_seated =
        deepest > 0 && (lift > SEATED_SHARE * deepest || settling->probes[MIDDLE_PROBE].depth == 0);
    stance->position.y = settling->floor + lift;
    if (vec_length2(tilt) > 0) {
        stance->axes = axes_on(stance->heading, up);
    }
    return vec_length(tilt);
}

/* A tilt that does not fit is left out. Returns whether the chassis met anything. */
static bool take_stance(Tick *tick, const Stance *wanted) {
    const Stance *now = &tick->stance;
    const double moved = fabs(wanted->position.y - now->position.y) +
                         vec_length(vec_sub(wanted->axes.y, now->axes.y)) * tick->tuning->length;
    if (moved == 0) {
        return false;
    }
    const Fitting fitting = {0, 2 * (moved + WALL_SKIN), false};
    const Stance untilted = {wanted->position, now->yaw, now->heading, now->axes};
    Fit fit;
    return !(tr_car_fit(tick, wanted, fitting, &fit) ||
             tr_car_fit(tick, &untilted, fitting, &fit)) ||
           fit.has_met;
}

static void take_surface(Tick *tick, const ShapeInfo *shape, Vec3 normal) {
    tick->ground = (TreadContact){true, shape->surface, shape->body, normal};
    tick->car->memory.flow = shape->has_flow ? vec_load(shape->flow) : vec_all(0);
    tick->car->grip = shape->grip;
    tick->car->drag = shape->drag;
    tick->is_on_loose = shape->is_loose;
}

/* The body under the most probes that are within `gap`. The last one wins a tie. */
static const Probe *leading_probe(const Tick *tick, const Probe *probes, double gap) {
    const Probe *leader = NULL;
    int most = 0;
    for (const Probe *probe = probes; probe < probes + PROBE_COUNT; probe++) {
        if (probe->depth < -gap || (leader != NULL && leader->shape.body == probe->shape.body)) {
            continue;
        }
        int votes = probe->shape.body == tick->ground.body;
        for (const Probe *other = probes; other < probes + PROBE_COUNT; other++) {
            votes += other->depth >= -gap && other->shape.body == probe->shape.body ? 2 : 0;
        }
        leader = votes > most ? probe : leader;
        most = votes > most ? votes : most;
    }
    return leader;
}

/* Returns false if no probe is within `gap` of the ground. */
static bool stand_on_wheels(Tick *tick, const Probe *probes, double gap) {
    const Probe *leader = leading_probe(tick, probes, gap);
    if (leader == NULL) {
        return false;
    }
    Vec3 faces = vec_all(0);
    Vec3 sums = vec_all(0); /* of the grips, the drags and the probes */
    for (const Probe *probe = probes; probe < probes + PROBE_COUNT; probe++) {
        if (probe->depth >= -gap) {
            faces = vec_add(faces, probe->face);
            sums = vec_add(sums, vec(probe->shape.grip, probe->shape.drag, 1));
        }
    }
    take_surface(tick, &leader->shape, vec_normalize(faces));
    tick->car->grip = sums.x / sums.z;
    tick->car->drag = sums.y / sums.z;
    return true;
}

/* The belly rule. A car that lies on its chassis, or is wedged between steep faces, still drives.
 * `down` is the way that it would slide, of length 1. */
static bool stand_on_belly(Tick *tick, Vec3 down) {
    const Stance here = tick->stance;
    Stance lower = here;
    Fit fit;
    lower.position = vec_add_scaled(here.position, down, TRIAL_FALL);
    const bool fits = tr_car_fit(tick, &lower, (Fitting){0, 2 * TRIAL_FALL, false}, &fit);
    const double fall = here.position.y - tick->stance.position.y;
    tick->stance = here;
    if (!fit.has_met || (fits && fall > BORNE_SHARE * TRIAL_FALL * -down.y)) {
        return false;
    }
    /* Between steep faces, the way that is open is along the chassis. */
    const Vec3 along = here.axes.y.y >= tick->walkable_y ? here.axes.y : vec(0, 1, 0);
    take_surface(tick, &fit.bearer, fit.bearing.y >= tick->walkable_y ? fit.bearing : along);
    return true;
}

/* The launch rule. The velocity follows the face under the car's middle, but turns up it only as
 * far as the chassis has, so a short bevel throws nothing into the air. */
static Vec3 next_course(const Tick *tick, const Probe *middle) {
    const Vec3 course = tick->car->memory.course;
    const double now = lifted(tick->velocity, course).y;
    const Vec3 face = middle->has_ground && middle->face.y >= tick->walkable_y
                          ? middle->face
                          : tick->ground.normal;
    const double by_face = lifted(tick->velocity, face).y;
    const double by_chassis = lifted(tick->velocity, tick->stance.axes.y).y;
    if (by_face <= max_d(now, by_chassis)) {
        return face;
    }
    return by_chassis > now ? tick->stance.axes.y : course;
}

/* Once the velocity runs into the ground it turns along it, and keeps the speed that it had. Only
 * what gravity took in a small hop is given back. */
static void follow_ground(Tick *tick, const Probe *middle) {
    TreadCarMemory *memory = &tick->car->memory;
    const Vec3 course = next_course(tick, middle);
    if (vec_dot(tick->velocity, course) > 0) {
        return;
    }
    const Axes before = axes_on(tick->stance.heading, memory->course);
    const Axes after = axes_on(tick->stance.heading, course);
    const Vec3 along = lifted(tick->velocity, memory->course);
    const double hop = min_d(fabs(tick->velocity.y - along.y), OFF_COURSE);
    tick->velocity = vec_clamp_length(
        axes_to_parent(&after, horizontal(axes_to_local(&before, along))), tick->most_speed + hop);
    memory->course = course;
}

/* Ground that is too steep gives no traction, and only stops the car from going through it. */
static void coast_on_steep(Tick *tick) {
    const Vec3 normal = tick->ground.normal;
    if (tick->car->memory.is_seated) {
        const double into = min_d(vec_dot(tick->velocity, normal), 0);
        tick->velocity = vec_add_scaled(tick->velocity, normal, -into);
    }
    tick->car->memory.course = normal;
    tick->ground = (TreadContact){0};
}

/* Wheels that have been on the ground keep their hold while it is within a kerb of them. */
static bool find_ground(Tick *tick, const Settling *settling, bool has_met) {
    TreadCarMemory *memory = &tick->car->memory;
    const double kerb = tick->tuning->kerb_height;
    const bool is_on_wheels = (tick->ground.touching || settling->is_touching) &&
                              stand_on_wheels(tick, settling->probes,
                                              settling->is_touching ? TOUCH_PER_KERB * kerb : kerb);
    const Vec3 face = tick->ground.normal;
    const bool is_steep = is_on_wheels && face.y < tick->walkable_y;
    const Vec3 down = is_steep ? vec_normalize(lifted(horizontal(face), face)) : vec(0, -1, 0);
    memory->is_on_belly =
        has_met && (is_steep || !settling->is_seated) && stand_on_belly(tick, down);
    memory->overhangs = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        memory->overhangs |=
            (uint8_t)((unsigned)!settling->probes[1 + corner].has_ground << corner);
    }
    memory->is_seated = settling->is_seated || memory->is_on_belly;
    return is_on_wheels || memory->is_on_belly;
}

void tr_car_settle(Tick *tick, double sag, bool has_met) {
    TreadCarMemory *memory = &tick->car->memory;
    const bool was_grounded = tick->ground.touching;
    Settling settling;
    settling.stance = tick->stance;
    settling.floor = tick->stance.position.y - sag;
    settling.is_touching = false;
    for (int round = 1; take_round(tick, &settling) > SMALL_TILT && round < MAX_ROUNDS;) {
        round++;
    }
    has_met |= take_stance(tick, &settling.stance) || memory->is_on_belly;
    if (!find_ground(tick, &settling, has_met)) {
        tick->ground = (TreadContact){0};
        memory->course = vec(0, 1, 0);
    } else if (tick->ground.normal.y < tick->walkable_y) {
        coast_on_steep(tick);
    } else {
        if (!was_grounded) {
            tick->has_landed = true;
            note_impact(tick, -vec_dot(tick->velocity, tick->ground.normal), tick->ground.normal,
                        tick->ground.body);
        }
        if (memory->is_seated) {
            follow_ground(tick, &settling.probes[MIDDLE_PROBE]);
        }
    }
}
