#include "check/findings/run_sequence.h"
#include "check/util/distances.h"

#include <stdlib.h>

/* In radii: how near a short cut must stop to where the hops did, and how far a later run may then
 * end from where it first did. */
#define ARRIVAL 0.025
#define DRIFT 0.5

/* How often a short cut's length and aim are corrected. */
#define CORRECTIONS 4

/* The stick is written to four decimals. */
#define STICK_STEPS 1e4

/* After a short cut fails, the next spans this share of its hops. */
#define BACKING_OFF 0.7

/* A run of the search, and where it ended. */
typedef struct Hop {
    Run run;
    const Place *place; /* NULL for a fall */
} Hop;

typedef struct Router {
    const Site *site;
    Scout *scout;
    const Finding *finding;
    Hop *hops;
    size_t count;
} Router;

double route_tolerance(const Site *site) { return DRIFT * site->tuning.radius; }

static void list_hops(Router *router, const Survey *survey) {
    const Finding *finding = router->finding;
    const Place *places = survey->places.items;
    router->count = finding->fall != NULL;
    for (uint32_t i = finding->place; i != NONE; i = places[i].parent) {
        router->count++;
    }
    router->hops = zeroed(router->count, sizeof(Hop));
    Hop *hop = router->hops + router->count;
    if (finding->fall != NULL) {
        *--hop = (Hop){finding->fall->run, NULL};
    }
    for (uint32_t i = finding->place; i != NONE; i = places[i].parent) {
        *--hop = (Hop){places[i].run, &places[i]};
    }
}

/* Plays a hop from another start. Nothing changes unless it ends as it first did. */
static bool repeat_at(const Router *router, const Hop *hop, int64_t start, State *state, Leg *leg) {
    const Site *site = router->site;
    State end = *state;
    Run run = hop->run;
    run.start = start;
    const Ending ending = scout_play(router->scout, &end, &run, NULL).ending;
    const Spot spot = spot_of(site, &end);
    const bool is_last = hop == router->hops + router->count - 1;
    const bool is_alike =
        hop->place == NULL
            ? ending == ENDS_FALLEN &&
                  distance(end.footing, router->finding->position) < route_tolerance(site)
            : ending == ENDS_AT_REST && (!is_last || spot.key == hop->place->spot.key) &&
                  distance(spot.feet, hop->place->spot.feet) < route_tolerance(site);
    if (is_alike) {
        *state = end;
        *leg = (Leg){run, end.tick};
    }
    return is_alike;
}

/* Whether the platforms near the walker are at one tick as they were at another. */
static bool is_in_phase(const Site *site, const State *state, int64_t tick, int64_t other) {
    for (size_t i = 0; i < site->platforms.count; i++) {
        const Platform *platform = &site->platforms.items[i];
        if (box_distance(&platform->sweep, feet_of(state), site->tuning.height) < site->leap &&
            platform_shift(
                platform, tread_level_pose(site->level, platform->part, (double)tick / site->hz),
                tread_level_pose(site->level, platform->part, (double)other / site->hz)) >
                ARRIVAL * site->tuning.radius) {
            return false;
        }
    }
    return true;
}

/* At once if that works, or else when the platforms first come round, or else when it first was. */
static bool repeat(const Router *router, const Hop *hop, State *state, Leg *leg) {
    const Site *site = router->site;
    const int64_t first = hop->run.start;
    if (repeat_at(router, hop, state->tick, state, leg)) {
        return true;
    }
    if (site->platforms.count == 0 || first <= state->tick) {
        return false;
    }
    const int64_t span = hop->run.length + ticks_in(site, site->air_time);
    int64_t start = state->tick + 1;
    while (start < first && !(is_in_phase(site, state, start, first) &&
                              is_in_phase(site, state, start + span, first + span))) {
        start++;
    }
    return repeat_at(router, hop, start, state, leg) ||
           (start < first && repeat_at(router, hop, first, state, leg));
}

/* Plays the hops from `first` on into `legs`, which has one for each hop. */
static bool finishes_from(const Router *router, size_t first, State state, Leg *legs) {
    for (size_t i = first; i < router->count; i++) {
        if (!repeat(router, &router->hops[i], &state, &legs[i])) {
            return false;
        }
    }
    return true;
}

/* One straight run that stops on a place, and no later than the hops did. The stick is eased, since
 * ticks are too coarse. */
static bool run_straight(const Router *router, const Place *place, bool crouches, State *state,
                         Leg *leg) {
    const Site *site = router->site;
    const TreadWalkerTuning *tuning = &site->tuning;
    const double speed =
        crouches ? tuning->crouch_speed : fmax(tuning->walk_speed, tuning->sprint_speed);
    const TreadVec3 target = place->spot.feet;
    TreadVec3 aim = target;
    for (int i = 0; i <= CORRECTIONS; i++) {
        const double ticks = plan_distance(feet_of(state), aim) / speed * site->hz;
        if (!(ticks > 0 && ticks < (double)(place->state.tick - state->tick))) {
            return false;
        }
        State end = *state;
        Run run = plain_run(state->tick, yaw_toward(feet_of(state), aim), llround(ceil(ticks)));
        run.forward = round(ticks / ceil(ticks) * STICK_STEPS) / STICK_STEPS;
        run.sprints = !crouches && speed > tuning->walk_speed;
        run.crouch_at = crouches ? 0 : NEVER;
        const Ending ending = scout_play(router->scout, &end, &run, NULL).ending;
        const double miss = distance(feet_of(&end), target);
        if (ending != ENDS_AT_REST || miss > plan_distance(feet_of(state), target) / 2) {
            return false;
        }
        if (miss < ARRIVAL * site->tuning.radius) {
            *state = end;
            *leg = (Leg){run, end.tick};
            return true;
        }
        aim = tread_add(aim, tread_sub(target, feet_of(&end)));
    }
    return false;
}

/* Replaces hops from `first` to `last` with one leg, if all the rest then still works. */
static bool cuts_to(const Router *router, size_t last, State *state, Leg *legs) {
    const Place *place = router->hops[last].place;
    if (place == NULL || place->spot.is_moving) {
        return false;
    }
    for (int crouches = 0; crouches < 2; crouches++) {
        State end = *state;
        if (run_straight(router, place, crouches, &end, &legs[last]) &&
            finishes_from(router, last + 1, end, legs)) {
            *state = end;
            return true;
        }
    }
    return false;
}

/* Takes one leg, from a state where the hops from `first` on are known to work. Returns the last
 * hop that the leg stands for. */
static size_t advance(const Router *router, size_t first, State *state, Leg *legs) {
    for (size_t span = router->count - 1 - first; span > 0 && is_borne(state);
         span = (size_t)(BACKING_OFF * (double)span)) {
        if (cuts_to(router, first + span, state, legs)) {
            return first + span;
        }
    }
    repeat(router, &router->hops[first], state, &legs[first]);
    return first;
}

void find_route(Finding *finding, const Survey *survey, Scout *scout) {
    Router router = {.site = survey->site, .scout = scout, .finding = finding};
    list_hops(&router, survey);
    Leg *legs = zeroed(router.count, sizeof *legs);
    State state = router.site->spawn;
    size_t next = 0;
    /* Hops are kept just as they were until the rest works without its needless waits. */
    for (; next < router.count && !finishes_from(&router, next, state, legs); next++) {
        Run run = router.hops[next].run;
        scout_play(scout, &state, &run, NULL);
        LIST_ADD(finding->route, (Leg){run, state.tick});
    }
    for (; next < router.count; next++) {
        next = advance(&router, next, &state, legs);
        LIST_ADD(finding->route, legs[next]);
    }
    free(legs);
    free(router.hops);
}
