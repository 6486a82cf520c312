#include "mirror/space.h"
#include "mirror/areas.h"
#include "mirror/arrivals.h"
#include "mirror/bodies.h"
#include "mirror/exceptions.h"

#include <stdlib.h>

/* A step looks for bodies this many metres beyond its reach, so that it knows a body's last pose
 * before that body arrives. */
#define STEP_MARGIN 1.0

/* A query outside the step's box looks this many metres further, for the queries that follow. */
#define QUERY_MARGIN 0.5

/* If more bodies than this are awake, the static ones that are at rest are refreshed in turns. A
 * crowd of nodes leaves time for fewer. */
#define REFRESHES_PER_TICK 256
#define CROWDED_REFRESHES_PER_TICK 24

/* If a space has more nodes than this, they take turns to search again where they already are, and
 * to read what seldom changes. No node waits more than MAX_TURNS ticks. */
#define NODES_PER_TICK 32
#define MAX_TURNS 6

/* A static body that has changed is refreshed in every tick, until it has rested for this many. */
#define REST_TICKS 30

#define NO_FRAME UINT64_MAX

struct Space {
    Mirror mirror;
    Arrivals arrivals;
    ObjectId world; /* The World3D. */
    TreadScene scene;
    TreadQuery *query;
    List occupants;
    Occupant *open; /* The occupant that is using the query. */
    uint32_t open_layers;
    uint64_t frame; /* The physics frame in which the last tick began. */
    bool is_threaded;
};

/* A space outlives its occupants, so that a player who respawns builds no mesh again. */
static List spaces;

bool space_is_readable(const Occupant *occupant) {
    return !occupant->space->is_threaded || Engine_is_in_physics_frame();
}

Record *occupant_record(const Occupant *occupant) {
    return occupant->record != NULL
               ? occupant->record
               : map_get(&occupant->mirror->by_rid, CollisionObject3D_get_rid(occupant->node));
}

static void set_hidden(const Occupant *occupant, bool is_hidden) {
    const Mirror *mirror = occupant->mirror;
    const Record *own =
        mirror->excepting.count + mirror->areas.count > 0 ? occupant_record(occupant) : NULL;
    if (own != NULL) {
        set_exceptions_hidden(occupant->mirror, own, occupant->space->open_layers, is_hidden);
    }
}

static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    Space *space = context;
    Interest *interest = &space->open->interest;
    if (!box_contains(&interest->searched, box) &&
        (filter->kinds & (TREAD_KIND_SOLID | TREAD_KIND_ONE_WAY | TREAD_KIND_LOOSE)) != 0) {
        if (space_is_readable(space->open)) {
            discover_for(&space->mirror, interest, *box, QUERY_MARGIN);
            set_hidden(space->open, true);
        } else {
            interest->missed = box_union(interest->missed, *box);
        }
    }
    space->scene.gather(space->scene.context, box, filter, sink);
}

/* A search may find solid bodies that the world does not hold yet. */
static uint32_t holds(void *context) {
    const Space *space = context;
    return space->scene.holds(space->scene.context) | TREAD_KIND_SOLID;
}

static void free_space(Space *space) {
    while (space->occupants.count > 0) {
        space_leave(space->occupants.items[0]);
    }
    list_remove(&spaces, space);
    list_free(&space->occupants);
    tread_query_destroy(space->query);
    mirror_free(&space->mirror);
    free(space);
}

void free_spaces(void) {
    while (spaces.count > 0) {
        free_space(spaces.items[0]);
    }
    list_free(&spaces);
}

static Space *space_of(Object *world) {
    for (size_t i = spaces.count; i-- > 0;) {
        Space *space = spaces.items[i];
        if (space->world == object_id(world)) {
            return space;
        }
        if (object_from_id(space->world) == NULL) {
            free_space(space);
        }
    }
    Space *space = allocate(1, sizeof *space);
    space->world = object_id(world);
    mirror_init(&space->mirror, World3D_get_space(world));
    space->scene = tread_world_scene(space->mirror.world);
    tread_query_create((TreadScene){gather, space, holds}, NULL, &space->query);
    take_value(ProjectSettings_get_setting_with_override("physics/3d/run_on_separate_thread"),
               TYPE(BOOL), &space->is_threaded);
    list_add(&spaces, space);
    return space;
}

void space_join(Occupant *occupant) {
    Object *world = Node3D_get_world_3d(occupant->node);
    Space *space = space_of(world);
    object_release(world);
    if (space->occupants.count == 0) {
        space->frame = NO_FRAME;
        arrivals_watch(&space->arrivals, occupant->node);
    }
    list_add(&space->occupants, occupant);
    occupant->space = space;
    occupant->mirror = &space->mirror;
    occupant->interest = no_interest();
    occupant->tick = 0;
    occupant->has_turn = true;
    occupant->frame = NO_FRAME;
    if (occupant->publish != NULL) {
        const Rid rid = CollisionObject3D_get_rid(occupant->node);
        Record *stale = map_get(&space->mirror.by_rid, rid);
        if (stale != NULL) {
            record_remove(&space->mirror, stale);
        }
        occupant->record = record_add(&space->mirror, rid, occupant->node, SOURCE_TREAD,
                                      hash_of_path(occupant->node), 0);
        occupant->record->is_pinned = true;
    }
}

void space_leave(Occupant *occupant) {
    Space *space = occupant->space;
    if (space == NULL) {
        return;
    }
    if (occupant->record != NULL) {
        record_remove(&space->mirror, occupant->record);
    }
    list_remove(&space->occupants, occupant);
    if (space->occupants.count == 0) {
        arrivals_stop(&space->arrivals);
    }
    occupant->space = NULL;
    occupant->mirror = NULL;
    occupant->record = NULL;
}

static void refresh(Mirror *mirror, Record *record) {
    if (record->source == SOURCE_TREAD || record->refreshed_tick == mirror->tick) {
        return;
    }
    record->refreshed_tick = mirror->tick;
    if (!(record->source == SOURCE_AREA ? refresh_area : refresh_body)(mirror, record)) {
        record_remove(mirror, record);
    } else if (!record->is_static || record->changed_tick == mirror->tick) {
        record_enliven(mirror, record);
    }
}

static void refresh_records(Mirror *mirror, size_t budget) {
    for (size_t i = mirror->lively.count; i-- > 0;) {
        Record *record = mirror->lively.items[i];
        if (record->is_static && !record->is_pinned &&
            (record->changed_tick == record->woken_tick ||
             mirror->tick - record->changed_tick > REST_TICKS)) {
            record->is_lively = false;
            mirror->lively.items[i] = mirror->lively.items[--mirror->lively.count];
        }
        refresh(mirror, record);
    }
    /* The turns go down the list, since a removal fills its gap from the end. */
    const size_t count =
        mirror->is_rewound || mirror->awake.count < budget ? mirror->awake.count : budget;
    for (size_t i = 0; i < count && mirror->awake.count > 0; i++) {
        mirror->turn =
            (mirror->turn > 0 && mirror->turn <= mirror->awake.count ? mirror->turn
                                                                     : mirror->awake.count) -
            1;
        refresh(mirror, mirror->awake.items[mirror->turn]);
    }
}

static void begin_tick(Space *space, uint64_t frame, bool is_rewound) {
    Mirror *mirror = &space->mirror;
    space->frame = frame;
    mirror->tick++;
    mirror->tick_seconds = Engine_get_time_scale() / (double)Engine_get_physics_ticks_per_second();
    mirror->is_rewound = is_rewound;
    mirror->is_crowded = space->occupants.count > NODES_PER_TICK;
    mirror->character_layers = 0;
    tread_world_begin_tick(mirror->world);
    refresh_gravity(mirror);
    refresh_records(mirror, mirror->is_crowded ? CROWDED_REFRESHES_PER_TICK : REFRESHES_PER_TICK);
    forget_some(mirror, &space->occupants);
    arrivals_admit(&space->arrivals, mirror);
    update_exclusions(mirror);
    const size_t needed = (space->occupants.count + NODES_PER_TICK - 1) / NODES_PER_TICK;
    const size_t turns = needed < MAX_TURNS ? needed : MAX_TURNS;
    for (size_t i = 0; i < space->occupants.count; i++) {
        Occupant *occupant = space->occupants.items[i];
        occupant->has_turn = is_rewound || occupant->tick == 0 || (mirror->tick + i) % turns == 0;
        if (occupant->has_turn) {
            occupant->interest.searched = empty_box();
        }
        occupant->is_rewound = occupant->is_rewound && !is_rewound;
        if (occupant->publish != NULL && occupant->has_turn) {
            read_exceptions(mirror, occupant->record, occupant->node);
        }
        if (occupant->publish != NULL) {
            occupant->publish(occupant->user, occupant->record);
        }
    }
}

void space_catch_up(Occupant *occupant) {
    const uint64_t frame = (uint64_t)Engine_get_physics_frames();
    if (frame != occupant->space->frame && space_is_readable(occupant)) {
        begin_tick(occupant->space, frame, false);
    }
}

void space_begin_step(Occupant *occupant, TreadBox reach, bool is_whole_tick) {
    Space *space = occupant->space;
    Interest *interest = &occupant->interest;
    const uint64_t frame = (uint64_t)Engine_get_physics_frames();
    const bool is_readable = space_is_readable(occupant);
    if (is_readable && (frame != space->frame || occupant->is_rewound ||
                        (is_whole_tick && occupant->tick == space->mirror.tick))) {
        begin_tick(space, frame, occupant->is_rewound);
    }
    occupant->is_first_in_tick = occupant->tick != space->mirror.tick;
    occupant->is_first_in_frame = occupant->frame != frame;
    occupant->tick = space->mirror.tick;
    occupant->frame = frame;
    interest->wanted_before = interest->wanted;
    interest->wanted = box_union(reach, interest->missed);
    if (is_readable && !box_contains(&interest->searched, &interest->wanted)) {
        discover_for(&space->mirror, interest, interest->wanted, STEP_MARGIN);
        interest->missed = empty_box();
    }
    set_pulls_at(&space->mirror, tread_scale(tread_add(reach.min, reach.max), 0.5));
}

void space_note_touch(const Occupant *occupant, TreadBodyId body) {
    Record *record = occupant->has_turn && body != TREAD_NO_BODY
                         ? map_get(&occupant->mirror->by_id, body)
                         : NULL;
    if (record != NULL && record->is_awake) {
        record_enliven(occupant->mirror, record);
    }
}

void space_rewind(Occupant *occupant) {
    note_rewind(occupant->mirror);
    occupant->is_rewound = true;
}

TreadQuery *space_open(Occupant *occupant) {
    Space *space = occupant->space;
    space->open = occupant;
    /* Only areas care about the node's layers. */
    space->open_layers = space->mirror.areas.count > 0
                             ? (uint32_t)CollisionObject3D_get_collision_layer(occupant->node)
                             : 0;
    set_hidden(occupant, true);
    return space->query;
}

void space_close(Occupant *occupant) {
    set_hidden(occupant, false);
    occupant->space->open = NULL;
}
