#include "check/simulation/worker.h"
#include "check/util/distances.h"

#include <stdlib.h>

/* Slower than this against a wall, in m/s, a run is blocked. */
#define BLOCKED_SPEED 0.02

/* Slower than this, in m/s, the walker is at rest. */
#define RESTING_SPEED 1e-3

/* A slope with a normal's Y under this, about 8 degrees, is worth a closer look. */
#define LEVEL_NORMAL_Y 0.99

/* In the grid's finest squares, between the points of a flight. */
#define FLIGHT_SPACING 0.5

bool scout_accepts(Scout *scout, TreadStatus status) {
    scout->has_failed = scout->has_failed || !succeeded(status, &scout->error);
    return !scout->has_failed;
}

static void remove_props(const Scout *scout) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(scout->site->level, &count);
    for (size_t i = 0; i < count; i++) {
        if (parts[i].role == TREAD_ROLE_RIGID) {
            tread_world_remove(scout->world, i + 1);
        }
    }
}

bool scout_open(Scout *scout, const Site *site) {
    *scout = (Scout){.site = site, .touched = zeroed(site->goals.count, sizeof(bool))};
    scout->has_failed = !scout_accepts(scout, tread_world_create(NULL, &scout->world)) ||
                        !tread_level_populate(site->level, scout->world, &scout->error) ||
                        !timetable_open(&scout->timetable, site, &scout->error);
    if (scout->has_failed) {
        return false;
    }
    if (site->omits_props) {
        remove_props(scout);
    }
    return scout_accepts(scout,
                         tread_query_create(tread_world_scene(scout->world), NULL, &scout->query));
}

void scout_close(Scout *scout) {
    tread_query_destroy(scout->query);
    tread_world_destroy(scout->world);
    timetable_close(&scout->timetable);
    free(scout->flight.items);
    free(scout->touched);
}

static void move_platform(Scout *scout, size_t platform, int64_t tick) {
    scout->has_failed = scout->has_failed || !timetable_move(&scout->timetable, platform, tick,
                                                             scout->world, &scout->error);
}

void scout_set_time(Scout *scout, int64_t tick) {
    for (size_t i = 0; i < scout->site->platforms.count; i++) {
        move_platform(scout, i, tick > 0 ? tick : 1);
    }
    tread_world_begin_tick(scout->world);
}

/* Only those that could matter to the next tick. */
static void move_platforms(Scout *scout, const State *state) {
    const Site *site = scout->site;
    const TreadWalkerTuning *tuning = &site->tuning;
    const TreadMover *mover = &state->walker.mover;
    const double speed = tread_length(mover->velocity) + tread_length(mover->ride.drift) +
                         tuning->walk_speed + tuning->sprint_speed + tuning->jump_speed +
                         tuning->dash_distance / tuning->dash_time;
    const double reach = tuning->height + tuning->radius + tuning->mantle_reach + speed / site->hz;
    tread_world_begin_tick(scout->world);
    for (size_t i = 0; i < site->platforms.count; i++) {
        if (box_distance(&site->platforms.items[i].sweep, mover->position, tuning->height) <
            reach) {
            move_platform(scout, i, state->tick + 1);
        }
    }
}

bool is_killed(const Site *site, const TreadWalker *walker) {
    const TreadVolumes *volumes = &walker->mover.volumes;
    for (uint32_t i = 0; i < volumes->count; i++) {
        const TreadPart *part = tread_level_part_of(site->level, volumes->visits[i].body);
        if (part != NULL && part->role == TREAD_ROLE_KILL) {
            return true;
        }
    }
    return false;
}

static bool touches(const Site *site, const State *state, const Goal *goal) {
    const TreadVolumes *volumes = &state->walker.mover.volumes;
    for (uint32_t i = 0; i < volumes->count; i++) {
        if (tread_level_part_of(site->level, volumes->visits[i].body) == goal->part) {
            return true; /* even if it went right through within the tick */
        }
    }
    const double radius = site->tuning.radius;
    const TreadVec3 base = point_at_rest(site->level, goal->part, (double)state->tick / site->hz,
                                         raised(feet_of(state), radius));
    return box_distance(&goal->box, base, state->walker.height - 2 * radius) <= radius;
}

static void look_round(Scout *scout, State *state) {
    const Site *site = scout->site;
    for (size_t i = 0; i < site->goals.count; i++) {
        scout->touched[i] = scout->touched[i] || touches(site, state, &site->goals.items[i]);
    }
    if (is_borne(state) || state->walker.mover.ground.touching) {
        state->footing = feet_of(state);
        scout->flight.count = 0;
    } else if (scout->flight.count == 0 ||
               plan_distance(scout->flight.items[scout->flight.count - 1], feet_of(state)) >
                   FLIGHT_SPACING * site->grid.finest) {
        LIST_ADD(scout->flight, feet_of(state));
    }
}

static void note_press(const Site *site, State *state, bool is_pressed) {
    state->press_left =
        is_pressed ? site->tuning.jump_buffer_time : fmax(state->press_left - 1 / site->hz, 0);
    state->press_left = state->walker.events & TREAD_EVENT_JUMP ? 0 : state->press_left;
}

/* Only the changes, as in a script. */
static void give_inputs(State *state, const Inputs *inputs) {
    for (TreadCueKind kind = 0; kind < INPUT_COUNT; kind++) {
        if (inputs->values[kind] != state->inputs.values[kind]) {
            tread_cue_to_walker(&(TreadCue){.kind = kind, .value = inputs->values[kind]},
                                &state->command);
        }
    }
    state->inputs = *inputs;
}

static void step(Scout *scout, State *state, const Run *run) {
    const Site *site = scout->site;
    const Inputs inputs = run_inputs(run, state->tick);
    const uint8_t presses = state->command.jump.presses;
    give_inputs(state, &inputs);
    if (site->platforms.count > 0) {
        move_platforms(scout, state);
    }
    scout_accepts(scout, tread_walker_step(&state->walker, &site->tuning, &state->command,
                                           scout->query, 1 / site->hz));
    note_press(site, state, state->command.jump.presses != presses);
    state->tick++;
    scout->ticks++;
    look_round(scout, state);
}

/* A diver is as near rest as it gets while it floats up. */
static bool is_at_rest(const State *state) {
    TreadVec3 velocity = state->walker.mover.velocity;
    velocity.y = state->walker.gait == TREAD_SWIMMING ? 0 : velocity.y;
    return is_borne(state) && tread_length(velocity) < RESTING_SPEED && state->press_left == 0;
}

static bool is_lost(const Site *site, const State *state, Ending *ending) {
    if (is_killed(site, &state->walker)) {
        *ending = ENDS_KILLED;
    } else if (feet_of(state).y + site->tuning.height < site->bounds.min.y && !is_borne(state)) {
        *ending = ENDS_FALLEN;
    }
    return *ending != ENDS_NOWHERE || state->walker.mover.is_crushed;
}

void scout_wait(Scout *scout, State *state, const Run *run) {
    const Site *site = scout->site;
    scout_set_time(scout, state->tick);
    while (state->tick < run->start && !scout->has_failed) {
        State next = *state;
        Ending ending = ENDS_NOWHERE;
        step(scout, &next, run);
        if (!is_borne(&next) || is_lost(site, &next, &ending)) {
            return;
        }
        /* Out of every platform's way, a walker at rest stays exactly as it is. */
        if (distance(feet_of(&next), feet_of(state)) == 0 && next.walker.dash_wait == 0 &&
            cycle_near(site, &next, 2 * site->tuning.radius) == 0) {
            next.tick = run->start;
        }
        *state = next;
    }
}

/* One run as it is played. */
typedef struct Playing {
    const Site *site;
    const State *state;
    Run *run;
    const Table *known;
    Outcome outcome;
    uint64_t key; /* of the last place that bore it */
    bool has_leapt;
    bool is_on_known_ground;
} Playing;

/* Notes the place that bears the walker, and returns whether it is a new one. */
static bool breaks_ground(Playing *playing) {
    const uint64_t key = spot_of(playing->site, playing->state).key;
    if (key == playing->key) {
        return false;
    }
    playing->key = key;
    const uint32_t place = table_get(playing->known, key);
    playing->is_on_known_ground = place != NONE;
    if (place != NONE) {
        playing->outcome.passed[playing->outcome.passed_count++ % MOST_PASSED] = place;
    }
    return place == NONE;
}

static void watch(Playing *playing, TreadVec3 last_feet) {
    const State *state = playing->state;
    const TreadMover *mover = &state->walker.mover;
    Outcome *outcome = &playing->outcome;
    Run *run = playing->run;
    const int64_t age = state->tick - run->start;
    const bool has_jumped = age > run->jump_at;
    outcome->is_eventful |= !has_jumped && (mover->obstacle.touching || mover->volumes.count > 0 ||
                                            mover->ground.normal.y < LEVEL_NORMAL_Y);
    if (!is_borne(state)) {
        outcome->takeoff = outcome->takeoff == NEVER ? age - 1 : outcome->takeoff;
        playing->has_leapt = has_jumped;
        return;
    }
    const bool is_new = playing->known != NULL && breaks_ground(playing);
    const bool is_blocked =
        mover->obstacle.touching &&
        distance(last_feet, mover->position) * playing->site->hz < BLOCKED_SPEED;
    const bool awaits_jump = run->jump_at != NEVER && !has_jumped;
    if (age > 0 && age < run->length && !awaits_jump &&
        (is_new || is_blocked || playing->has_leapt)) {
        run->length = (int32_t)age;
    }
}

/* Coming to rest there would show nothing that the runs from that place do not. */
static bool stops_on_known_ground(const Playing *playing) {
    const TreadMover *mover = &playing->state->walker.mover;
    return playing->is_on_known_ground && mover->ground.touching && mover->ground_grip >= 1 &&
           playing->state->press_left == 0;
}

Outcome scout_play(Scout *scout, State *state, Run *run, const Table *known) {
    const Site *site = scout->site;
    scout_wait(scout, state, run);
    scout->flight.count = 0;
    Playing playing = {
        site, state, run, known, {.takeoff = NEVER}, .key = spot_of(site, state).key};
    const int64_t patience = ticks_in(site, site->longest_coast);
    while (!scout->has_failed && state->tick < run->start + run->length + patience) {
        const TreadVec3 last_feet = feet_of(state);
        step(scout, state, run);
        if (is_lost(site, state, &playing.outcome.ending)) {
            break;
        }
        watch(&playing, last_feet);
        if (state->tick >= run->start + run->length && stops_on_known_ground(&playing)) {
            break;
        }
        if (state->tick > run->start + run->length && is_at_rest(state)) {
            playing.outcome.ending = ENDS_AT_REST;
            break;
        }
    }
    return playing.outcome;
}
