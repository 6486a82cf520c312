/* An autopilot with no route. It probes a fan of headings, takes the one with the most open ground
 * and something in sight, and chooses again well before the wall or the drop at its end. */
#include "base/motion.h"
#include "base/status.h"
#include "base/trig.h"
#include "mover/context.h"
#include "pilot/random.h"
#include "pilot/steering.h"

#define HEADINGS 16
#define MAX_PROBES 24

/* A heading is probed at regular spacing, with a sphere ahead at waist height for walls and
 * furniture, a ray ahead at eye height for low ceilings, and a ray down for ground. All these
 * lengths are in m. */
#define PROBE_SPACING 0.5
#define PROBE_RADIUS 0.25
#define WAIST_HEIGHT 0.9
#define EYE_HEIGHT 1.65
#define MAX_STEP_DOWN 0.7

/* The pilot turns away this far before a wall or a drop, in m, or halfway there if that is later.
 */
#define MARGIN 3.0

/* A segment is done this near to its end, in m. */
#define REACHED 0.1

/* A heading leads nowhere if nothing is in sight within this distance, in m. */
#define SIGHT 60.0

/* These multiply the score of a heading that leads nowhere, and of one that goes straight back. */
#define NOWHERE_WEIGHT 0.45
#define REVERSAL_WEIGHT 0.3

/* Chance takes up to this fraction from a score, so that the pilot does not keep to one round. */
#define CHANCE 0.3

/* The look tilts toward a point on the segment's slope that is at least this far ahead, in m. */
#define MIN_GAZE_DISTANCE 4.0

/* Toward a drop with nothing beyond it, the pilot looks at a point this much lower, in m, so that
 * it sees the ground and not only the sky. */
#define GAZE_DROP 1.0

/* A pilot that is blocked on a way that rises by this much, in m, tries a jump. If it is blocked
 * again within the time, in s, it goes another way. */
#define MIN_JUMP_RISE 0.3
#define JUMP_TIME 1.5

typedef struct Heading {
    Vec3 direction;
    double clear_distance; /* How far the ground can be walked, in m. */
    Vec3 end;              /* Where to turn away. Its height only tilts the look. */
    bool leads_nowhere;
} Heading;

typedef struct Prober {
    TreadQuery *query;
    TreadFilter filter;
    Vec3 up;
} Prober;

/* Moves `ground` on by one probe, if a character could walk there. */
static TreadStatus probe_step(const Prober *prober, Vec3 direction, Vec3 *ground, bool *is_clear) {
    const Vec3 waist = vec_add_scaled(*ground, prober->up, WAIST_HEIGHT);
    const Vec3 advance = vec_scale(direction, PROBE_SPACING);
    TreadHit below;
    TRY(tread_cast_ray(prober->query, vec_add(waist, advance),
                       vec_scale(prober->up, -WAIST_HEIGHT - MAX_STEP_DOWN), prober->filter,
                       &below));
    const Vec3 step = vec_sub(below.point, *ground);
    *is_clear = below.found && vec_dot(step, prober->up) <= PROBE_SPACING;
    if (!*is_clear) {
        return success();
    }
    const TreadConvex sphere = tread_sphere(PROBE_RADIUS);
    TreadHit wall;
    TreadHit ceiling;
    TRY(tread_cast_convex(prober->query, &sphere, (TreadPose){waist, {0, 0, 0, 1}}, step,
                          prober->filter, &wall));
    TRY(tread_cast_ray(prober->query, vec_add_scaled(*ground, prober->up, EYE_HEIGHT), step,
                       prober->filter, &ceiling));
    /* A character that is thinner or lower than the probes may start with them in something. */
    *is_clear =
        !(wall.found && vec_dot(wall.normal, step) < 0) && !(ceiling.found && ceiling.fraction > 0);
    *ground = below.point;
    return success();
}

static TreadStatus probe_heading(const Prober *prober, Vec3 feet, Heading *heading) {
    Vec3 grounds[MAX_PROBES + 1] = {feet};
    int count = 0;
    for (bool is_clear = true; is_clear && count < MAX_PROBES; count += is_clear) {
        grounds[count + 1] = grounds[count];
        TRY(probe_step(prober, heading->direction, &grounds[count + 1], &is_clear));
    }
    heading->clear_distance = count * PROBE_SPACING;
    const double length = max_d(heading->clear_distance - MARGIN, heading->clear_distance / 2);
    heading->end = grounds[(int)(length / PROBE_SPACING + 0.5)];
    TreadHit seen;
    TRY(tread_cast_ray(prober->query, vec_add_scaled(heading->end, prober->up, WAIST_HEIGHT),
                       vec_scale(heading->direction, SIGHT), prober->filter, &seen));
    heading->leads_nowhere = !seen.found;
    heading->end = vec_add_scaled(heading->end, prober->up,
                                  seen.found || count == MAX_PROBES ? 0 : -GAZE_DROP);
    return success();
}

/* The headings to each side count too, since a way that only grazes a wall is not open. */
static double score_of(const Heading *fan, int index, Vec3 last_direction) {
    const Heading *heading = &fan[index];
    const double beside = min_d(fan[(index + 1) % HEADINGS].clear_distance,
                                fan[(index + HEADINGS - 1) % HEADINGS].clear_distance);
    const double turn = (1 - vec_dot(heading->direction, last_direction)) / 2;
    return (heading->clear_distance + min_d(beside, heading->clear_distance)) *
           (1 - (1 - REVERSAL_WEIGHT) * turn) * (heading->leads_nowhere ? NOWHERE_WEIGHT : 1);
}

/* Returns the direction that the pilot would rather keep: its look's at first, and the opposite of
 * its segment's if that was blocked. */
static Vec3 preferred_direction(const TreadPilot *pilot, const TreadMover *mover, TreadLook look) {
    const TreadPilotMemory *memory = &pilot->memory;
    if (!memory->has_started) {
        return vec_scale(axes_of(facing_of(mover->frame, look.yaw)).z, -1);
    }
    return vec_scale(horizontal_direction(mover, vec_sub(memory->to, memory->from)),
                     memory->stalled > BLOCKED_TIME ? -1 : 1);
}

static TreadStatus choose_segment(TreadPilot *pilot, TreadQuery *query, const TreadMover *mover,
                                  TreadLook look) {
    /* Characters move on, and one of them is the pilot's own. */
    const Prober prober = {
        query, mover_filter(mover, mover->filter.kinds & ~(uint32_t)TREAD_KIND_CHARACTER),
        axes_of(mover->frame).y};
    const double first_yaw = random_angle(&pilot->seed);
    Heading fan[HEADINGS];
    for (int i = 0; i < HEADINGS; i++) {
        const double yaw = first_yaw + 2 * TREAD_PI * i / HEADINGS;
        fan[i].direction = vec_scale(axes_of(facing_of(mover->frame, yaw)).z, -1);
        TRY(probe_heading(&prober, mover->position, &fan[i]));
    }
    const Vec3 preferred = preferred_direction(pilot, mover, look);
    Vec3 end = mover->position;
    double best = 0;
    for (int i = 0; i < HEADINGS; i++) {
        const double luck = 1 - CHANCE * random_angle(&pilot->seed) / (2 * TREAD_PI);
        const double score = score_of(fan, i, preferred) * luck;
        end = score > best ? fan[i].end : end;
        best = max_d(score, best);
    }
    tr_begin_segment(pilot, mover->position, end);
    return success();
}

static double rise_ahead(const TreadPilot *pilot, const TreadMover *mover) {
    return vec_dot(vec_sub(pilot->memory.to, mover->position), axes_of(mover->frame).y);
}

/* The probes cannot tell a high step from stairs, and a character that drops down such a step would
 * never get back without a jump. */
static bool starts_jump(TreadPilot *pilot, const TreadMover *mover, double dt) {
    TreadPilotMemory *memory = &pilot->memory;
    const bool jumps = memory->stalled > BLOCKED_TIME && memory->leap_left == 0 &&
                       mover->ground.touching && rise_ahead(pilot, mover) > MIN_JUMP_RISE;
    memory->leap_left = jumps ? JUMP_TIME : max_d(memory->leap_left - dt, 0);
    memory->stalled = jumps ? 0 : memory->stalled;
    return jumps;
}

/* A pilot that found nowhere to go waits until it counts as blocked, and then looks again. */
static bool needs_segment(const TreadPilot *pilot, const TreadMover *mover) {
    const TreadPilotMemory *memory = &pilot->memory;
    const bool has_way =
        !vec_is_zero(horizontal_direction(mover, vec_sub(memory->to, memory->from)));
    return !memory->has_started || memory->stalled > BLOCKED_TIME ||
           (has_way && tr_segment_remaining(pilot, mover) < REACHED);
}

TreadStatus tread_pilot_wander(TreadPilot *pilot, TreadQuery *query, const TreadMover *mover,
                               TreadLook look, TreadInput *input, double dt) {
    REQUIRE(input);
    TRY(tr_check_pilot(pilot, mover, look, dt));
    TreadPilot next = *pilot;
    const bool jumps = starts_jump(&next, mover, dt);
    if (needs_segment(&next, mover)) {
        TRY(choose_segment(&next, query, mover, look));
    }
    Steering steering = tr_follow_segment(&next, mover, false);
    steering.jumps = jumps;
    steering.holds_jump = next.memory.leap_left > 0 && !mover->ground.touching;
    /* The look follows the slope, or it would face the stairs going up and the sky going down. */
    steering.slope = tr_atan2(rise_ahead(&next, mover),
                              max_d(tr_segment_remaining(&next, mover), MIN_GAZE_DISTANCE));
    tr_press_steering(&next, mover, steering, look, input);
    tr_track_progress(&next, mover, dt);
    *pilot = next;
    return success();
}
