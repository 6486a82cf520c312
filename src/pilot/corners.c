#include "pilot/corners.h"

/* A point within this height of the feet, in m, is on the character's floor. */
#define FLOOR_TOLERANCE 1.0

/* A character within this distance of a leg's line, in m, is on the line. */
#define LINE_TOLERANCE 0.05

/* A character that stalls at a corner circles it between these two times, in s. If that has not
 * helped by BLOCKED_TIME, the wall is ahead of the corner, and the corner counts as reached. */
#define SNAG_TIME 0.08
#define CIRCLED_TIME 0.3

/* Circling pulls toward the corner by this fraction of its speed, to stay against the wall. */
#define CIRCLING_PULL 0.5

/* A turn of up to 120 degrees can be cut, within this distance of its corner in m. */
#define MIN_CUT_COSINE (-0.5)
#define CUT_REACH 2.0

/* An obstacle is in the way if it faces the stick within 45 degrees. */
#define FACING_COSINE 0.7

/* A capsule is slipping round an edge if it moves at least this fast, in m/s. */
#define MIN_SLIP_SPEED 0.1

/* A character that others hold up tries each side for this long, in s. */
#define SIDESTEP_TIME 1.0

/* A turn of a path. A shortest path turns only round a wall, which is then inside the turn. The
 * vectors are horizontal. */
typedef struct Corner {
    Vec3 in, out; /* The directions of the two legs, or zero where there is none. */
    Vec3 offset;  /* From the corner to the character. */
    Vec3 axis;    /* The unit axis of the turn, which is up or down, or zero if there is no turn. */
} Corner;

/* Returns the direction from a waypoint to the nearest one in steps of 1 or -1 that is elsewhere.
 */
static Vec3 direction_from(const TreadRoute *route, const TreadMover *mover, uint32_t index,
                           int step) {
    Vec3 direction = vec_all(0);
    for (int64_t i = (int64_t)index + step; i >= 0 && i < route->count && vec_is_zero(direction);
         i += step) {
        direction = horizontal_direction(
            mover, vec_sub(route->points[i].position, route->points[index].position));
    }
    return direction;
}

static Corner corner_at(const TreadRoute *route, const TreadMover *mover, uint32_t index) {
    const Vec3 in = vec_scale(direction_from(route, mover, index, -1), -1);
    const Vec3 out = direction_from(route, mover, index, 1);
    const Vec3 axis = vec_cross(in, out);
    const bool turns = vec_length(axis) > 1e-3 && !route->points[index].jump;
    return (Corner){in, out,
                    horizontal_part(mover, vec_sub(mover->position, route->points[index].position)),
                    turns ? vec_normalize(axis) : vec_all(0)};
}

/* Returns how far the character is from the outgoing leg's line, in m, on the side of the wall. */
static double inside_distance(const Corner *corner) {
    return vec_dot(corner->offset, vec_cross(corner->axis, corner->out));
}

/* Level with a sharp turn, a character may still have the wall between it and the next leg. */
static bool must_round(const Corner *corner, double tolerance) {
    return vec_dot(corner->in, corner->out) < 0 &&
           inside_distance(corner) > tolerance + LINE_TOLERANCE;
}

/* A crowd may sweep a character through the inside of a turn, as in a wide doorway. It has then cut
 * the corner once it is nearer to the outgoing leg than to the incoming one. */
static bool has_cut(const Corner *corner) {
    return !vec_is_zero(corner->axis) && vec_dot(corner->in, corner->out) > MIN_CUT_COSINE &&
           vec_length(corner->offset) < CUT_REACH &&
           vec_dot(corner->offset, vec_add(corner->in, corner->out)) > 0;
}

static Vec3 circle(const Corner *corner) {
    const Vec3 outward = vec_normalize(corner->offset);
    return vec_normalize(vec_add_scaled(vec_cross(corner->axis, outward), outward, -CIRCLING_PULL));
}

static double height_off_floor(const TreadMover *mover, Vec3 point) {
    const double height = vec_dot(vec_sub(point, mover->position), axes_of(mover->frame).y);
    return max_d(fabs(height) - FLOOR_TOLERANCE, 0);
}

bool tr_is_on_floor_of(const TreadMover *mover, Vec3 point) {
    return height_off_floor(mover, point) == 0;
}

double tr_gap_to(const TreadMover *mover, Vec3 point) {
    const double height = height_off_floor(mover, point);
    return sqrt(vec_length2(horizontal_part(mover, vec_sub(point, mover->position))) +
                height * height);
}

/* Returns the distance from a point to the leg that leads to waypoint `index`. */
static double distance_to_leg(const TreadRoute *route, uint32_t index, Vec3 point) {
    const Vec3 leg = vec_sub(route->points[index].position, route->points[index - 1].position);
    const Vec3 offset = vec_sub(point, route->points[index - 1].position);
    const double along =
        vec_is_zero(leg) ? 0 : clamp(vec_dot(offset, leg) / vec_length2(leg), 0, 1);
    return vec_length(vec_add_scaled(offset, leg, -along));
}

/* The character may have moved on since the path was asked for. The search ends where the path
 * first leads away, because a later leg that comes near may be behind a wall. */
static uint32_t first_near_leg(const TreadRoute *route, Vec3 feet) {
    uint32_t best = 1;
    double least = distance_to_leg(route, 1, feet);
    for (uint32_t i = 2; i < route->count; i++) {
        const double distance = distance_to_leg(route, i, feet);
        if (distance > least + LINE_TOLERANCE) {
            break;
        }
        if (distance < least - LINE_TOLERANCE) {
            best = i;
            least = distance;
        }
    }
    return best;
}

static bool join(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover) {
    const Vec3 feet = mover->position;
    pilot->next = first_near_leg(route, feet);
    const TreadWaypoint *last = &route->points[pilot->next - 1];
    const Vec3 to = route->points[pilot->next].position;
    tr_move_segment(pilot, mover, last->position, to);
    return last->jump && vec_length(vec_sub(last->position, feet)) < vec_length(vec_sub(to, feet));
}

/* Characters are not among a mover's obstacles, and only a mover with an id meets them. */
static bool is_held_by_characters(const TreadMover *mover) {
    return mover->id != TREAD_NO_BODY && !mover->obstacle.touching;
}

/* What stops a character inside a turn may be the turn's wall, or a fence across the leg. So the
 * pilot tries going back and jumping by turns. */
static bool is_behind_last_corner(const TreadPilot *pilot, const TreadRoute *route,
                                  const TreadMover *mover) {
    if (pilot->next < 2 || pilot->memory.stalled <= BLOCKED_TIME || pilot->has_arrived ||
        pilot->memory.has_gone_back || is_held_by_characters(mover) ||
        tr_gap_to(mover, pilot->memory.to) < CORNER_REACH) {
        return false;
    }
    const Corner corner = corner_at(route, mover, pilot->next - 1);
    return vec_dot(corner.offset, corner.in) < 0 && inside_distance(&corner) > LINE_TOLERANCE;
}

bool tr_find_place(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover) {
    const bool must_join = pilot->memory.must_join;
    pilot->memory.must_join = false;
    if (must_join && route->count > 1) {
        return join(pilot, route, mover);
    }
    const Vec3 to = route->points[pilot->next].position;
    if (must_join || !vec_is_zero(vec_sub(to, pilot->memory.to))) {
        tr_move_segment(pilot, mover, mover->position, to);
    } else if (is_behind_last_corner(pilot, route, mover)) {
        pilot->next--;
        pilot->memory.has_gone_back = true;
        tr_begin_segment(pilot, mover->position, route->points[pilot->next].position);
    }
    return false;
}

bool tr_has_reached_corner(const TreadPilot *pilot, const TreadRoute *route,
                           const TreadMover *mover, double tick_distance) {
    if (!tr_is_on_floor_of(mover, pilot->memory.to)) {
        return false;
    }
    if (pilot->memory.stalled > BLOCKED_TIME && !is_held_by_characters(mover) &&
        tr_gap_to(mover, pilot->memory.to) < CORNER_REACH) {
        return true;
    }
    const Corner corner = corner_at(route, mover, pilot->next);
    if (tr_segment_remaining(pilot, mover) > tick_distance) {
        return has_cut(&corner) && !pilot->memory.has_gone_back;
    }
    return !must_round(&corner, tick_distance);
}

/* No jump leads through a crowd, even one that presses the character against a wall at its side, or
 * to a point that is straight above or below. A character that hangs touches no obstacle. */
bool tr_may_jump_clear(const TreadPilot *pilot, const TreadMover *mover) {
    const Vec3 ahead = vec_normalize(tr_follow_segment(pilot, mover, false).move);
    const bool faces_obstacle =
        vec_dot(horizontal_direction(mover, mover->obstacle.normal), ahead) < -FACING_COSINE;
    return (mover->id == TREAD_NO_BODY || faces_obstacle || !mover->ground.touching) &&
           tr_segment_remaining(pilot, mover) > LINE_TOLERANCE;
}

/* A leg may graze an edge at which the path does not turn. The capsule slips off that slowly, so
 * the stick leans the way that it is slipping. */
static Vec3 lean_into_slip(const TreadMover *mover, Vec3 move) {
    const Vec3 slip = horizontal_part(mover, mover->velocity);
    if (!mover->obstacle.touching || vec_length(slip) < MIN_SLIP_SPEED) {
        return move;
    }
    return vec_scale(vec_normalize(vec_add(move, vec_normalize(slip))), vec_length(move));
}

/* Returns the stick that circles the nearer end of the leg, if that is a turn within reach. */
static Vec3 free_from_corner(const TreadPilot *pilot, const TreadRoute *route,
                             const TreadMover *mover, Vec3 move) {
    const bool is_leaving =
        pilot->next > 1 && tr_gap_to(mover, route->points[pilot->next - 1].position) <
                               tr_gap_to(mover, pilot->memory.to);
    const Corner corner = corner_at(route, mover, pilot->next - is_leaving);
    return vec_length(corner.offset) < CORNER_REACH && !vec_is_zero(corner.axis)
               ? circle(&corner)
               : lean_into_slip(mover, move);
}

/* Turns the stick by 45 degrees. Everyone tries the right first, so two that meet pass each other.
 */
static Vec3 sidestep(const TreadMover *mover, Vec3 move, double seconds) {
    const double turns = seconds / (2 * SIDESTEP_TIME);
    const Vec3 right = vec_cross(move, axes_of(mover->frame).y);
    return vec_scale(vec_add_scaled(move, right, turns - floor(turns) < 0.5 ? 1 : -1), sqrt(0.5));
}

Steering tr_follow_path(const TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover,
                        bool stops) {
    const double stalled = pilot->memory.stalled;
    const bool is_on_floor = tr_is_on_floor_of(mover, pilot->memory.to);
    Steering steering = tr_follow_segment(pilot, mover, stops || !is_on_floor);
    if (stalled > BLOCKED_TIME) {
        steering.move = sidestep(mover, steering.move, stalled - BLOCKED_TIME);
    } else if (is_on_floor && !stops && tr_segment_remaining(pilot, mover) < 0) {
        const Corner corner = corner_at(route, mover, pilot->next);
        steering.move = must_round(&corner, 0) ? circle(&corner) : steering.move;
    } else if (within(stalled, SNAG_TIME, CIRCLED_TIME)) {
        steering.move = free_from_corner(pilot, route, mover, steering.move);
    }
    return steering;
}
