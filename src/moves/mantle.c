#include "moves/mantle.h"
#include "mover/capsule.h"
#include "mover/mover.h"
#include "moves/probes/ground.h"

static const Member MANTLE_MEMBERS[] = {
    {AN_ID(TreadMantle, ledge)},
    {A_DIRECTION(TreadMantle, direction)},
    {A_NUMBER(TreadMantle, rise_left)},
    {A_NUMBER(TreadMantle, run_left)},
};
const Layout tr_mantle_layout = LAYOUT_OF(MANTLE_MEMBERS);

/* The capsule's round base mounts a ledge lower than this many metres by itself. */
#define LOWEST_LEDGE 0.1

/* The search allows for a wall that leans back by up to this run over rise, which is a slope of 27
 * degrees. */
#define MAX_LEAN 2.0

/* A dry run of the mantle must end within this many metres of its target. */
#define MAX_SHORTFALL 0.03

/* Makes the whole mantle with a copy of the mover, so that no mantle begins which a wall or a
 * ceiling would stop. */
static TreadStatus dry_run(const MoveContext *move, const TreadMantle *mantle, double fall,
                           bool *arrives) {
    const Axes *axes = &move->axes;
    TreadMover copy = *move->context.mover;
    MoverContext context = move->context;
    context.mover = &copy;
    /* Other characters will give way, so they are left out. */
    copy.filter.kinds &= ~(uint32_t)TREAD_KIND_CHARACTER;
    const Vec3 rise = vec_scale(axes->y, mantle->rise_left);
    const Vec3 run = axes_to_parent(axes, vec_scale(mantle->direction, mantle->run_left));
    const Vec3 end = vec_add(copy.position, vec_add(rise, run));
    TRY(tr_mover_move(&context, rise));
    TRY(tr_mover_move(&context, run));
    const bool has_room = vec_length(vec_sub(copy.position, end)) <= MAX_SHORTFALL;
    TRY(tr_mover_move(&context, vec_scale(axes->y, -fall)));
    *arrives = has_room && copy.ground.touching;
    return success();
}

/* Begins a mantle if there is a ledge `run` metres ahead. */
static TreadStatus try_ledge(TreadMantle *mantle, const MoveContext *move, LedgeSearch search,
                             double run) {
    const TreadMoverTuning *capsule = &move->context.capsule;
    TreadHit top;
    TRY(tr_probe_ground(&move->context, vec_scale(search.direction, run), search.lowest,
                        search.highest, &top));
    if (!top.found) {
        return success();
    }
    const double top_y = top.normal.y;
    /* Over a sloping top the round base rides higher. If the top falls away, its edge is higher
     * than the point that the ray hit. */
    const double falls = max_d(vec_dot(top.normal, search.direction), 0);
    const double slope_room = capsule->radius * (1 - top_y + 2 * falls) / top_y;
    const double height = top.point.y;
    const TreadMantle planned = {top.body, search.direction,
                                 max_d(height + slope_room + MANTLE_CLEARANCE, 0), run};
    bool arrives = false;
    TRY(dry_run(move, &planned, planned.rise_left - height + MAX_SHORTFALL, &arrives));
    *mantle = arrives ? planned : *mantle;
    return success();
}

double tr_lowest_ledge(const MoveContext *move) {
    const double step =
        move->context.mover->ground.touching ? move->context.capsule.step_height : 0;
    return max_d(step, LOWEST_LEDGE);
}

static TreadStatus try_ledges(TreadMantle *mantle, const MoveContext *move, LedgeSearch search,
                              double nearest) {
    const int tries = 6;
    for (int i = 0; i < tries && !is_mantling(mantle); i++) {
        TRY(try_ledge(mantle, move, search,
                      nearest + (search.farthest - nearest) * i / (tries - 1)));
    }
    return success();
}

TreadStatus tr_find_ledge(TreadMantle *mantle, const MoveContext *move, LedgeSearch search) {
    return try_ledges(mantle, move, search, move->context.capsule.radius + MIN_TREAD_DEPTH);
}

TreadStatus tr_extend_mantle(TreadMantle *mantle, const MoveContext *move, LedgeSearch search) {
    search.direction = mantle->direction;
    return try_ledge(mantle, move, search, mantle->run_left + move->context.capsule.radius);
}

TreadStatus tr_find_wall_top(TreadMantle *mantle, const MoveContext *move, double highest) {
    const Vec3 direction = pushed_wall(move);
    if (vec_length2(direction) == 0) {
        return success();
    }
    /* The top of a wall that leans back is farther off. */
    const Vec3 normal = axes_to_local(&move->axes, move->context.mover->obstacle.normal);
    const double lean = clamp(normal.y / horizontal_length(normal), 0, MAX_LEAN);
    const double farthest = 2 * move->context.capsule.radius + MIN_TREAD_DEPTH + lean * highest;
    return tr_find_ledge(mantle, move,
                         (LedgeSearch){direction, tr_lowest_ledge(move), highest, farthest});
}

TreadStatus tr_mantle_onto(TreadMantle *mantle, const MoveContext *move, const Ledge *ledge) {
    const double radius = move->context.capsule.radius;
    const double nearest = horizontal_length(ledge->point) + MIN_TREAD_DEPTH;
    return try_ledges(mantle, move,
                      (LedgeSearch){ledge->toward, ledge->point.y - radius, ledge->point.y + radius,
                                    nearest + radius},
                      nearest);
}

void tr_mantle(TreadMantle *mantle, double speed, MoveContext *move) {
    const double max_distance = speed * move->context.dt;
    const double rise = min_d(mantle->rise_left, max_distance);
    const double run = min_d(mantle->run_left, max_distance - rise);
    mantle->rise_left -= rise;
    mantle->run_left -= run;
    move->displacement = vec_add_scaled(vec(0, rise, 0), mantle->direction, run);
    const double onward =
        is_mantling(mantle) ? 1 : max_d(vec_dot(move->stick, mantle->direction), 0);
    move->velocity =
        mantle->rise_left > 0 ? vec(0, speed, 0) : vec_scale(mantle->direction, speed * onward);
}
