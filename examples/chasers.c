/* Enemies: a crowd follows paths round a wall, after a player who is walking away. */
#include <stdio.h>
#include <tread/tread.h>

#define CHASERS 6
#define DT (1.0 / 60)

typedef struct Chaser {
    TreadWalker walker;
    TreadPilot pilot;
    TreadWalkerCommand command;
    TreadWaypoint corners[3];
    uint32_t corner_count;
} Chaser;

/* A game would ask its navigation mesh here. This level's one wall lies along z = 0 and ends at
 * x = 5, and the player is behind it. */
static void find_path(Chaser *chaser, TreadVec3 goal) {
    const TreadVec3 feet = chaser->walker.mover.position;
    chaser->corner_count = 0;
    chaser->corners[chaser->corner_count++].position = feet;
    if (feet.z > 0) {
        chaser->corners[chaser->corner_count++].position = tread_vec3(5.2, 0, 0);
    }
    chaser->corners[chaser->corner_count++].position = goal;
    tread_pilot_reroute(&chaser->pilot);
}

static TreadStatus chase(Chaser *chaser, const TreadWalkerTuning *tuning, TreadQuery *query) {
    const TreadRoute path = {.points = chaser->corners, .count = chaser->corner_count};
    const TreadStatus status =
        tread_pilot_steer(&chaser->pilot, &path, &chaser->walker.mover, &chaser->command, DT);
    return status.code != TREAD_OK
               ? status
               : tread_walker_step(&chaser->walker, tuning, &chaser->command, query, DT);
}

static void add_box(TreadWorld *world, TreadVec3 centre, TreadVec3 size) {
    const TreadConvex box = tread_box(size);
    TreadBody body = tread_default_body();
    body.pose.position = centre;
    tread_world_add_convex(world, &body, &box, NULL);
}

int main(void) {
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    tread_world_create(NULL, &world);
    TreadStatus status = tread_query_create(tread_world_scene(world), NULL, &query);
    add_box(world, tread_vec3(0, -0.5, 0), tread_vec3(60, 1, 60));
    add_box(world, tread_vec3(-10, 1.5, 0), tread_vec3(30, 3, 0.2));

    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    static Chaser chasers[CHASERS];
    for (int i = 0; i < CHASERS && status.code == TREAD_OK; i++) {
        TreadSpawn spawn = tread_spawn_at(tread_vec3(-i, 0, 4));
        spawn.id = 100 + (TreadBodyId)i;
        chasers[i].pilot.stop_distance = 3;
        status = tread_walker_spawn(&chasers[i].walker, &tuning, spawn, query);
    }
    for (int tick = 0; tick < 900 && status.code == TREAD_OK; tick++) {
        const TreadVec3 player = tread_vec3(0, 0, -4 - fmin(tick * DT, 8));
        for (int i = 0; i < CHASERS && status.code == TREAD_OK; i++) {
            if (tick == 0 || tick % CHASERS == i) { /* The chasers take turns to find a path. */
                find_path(&chasers[i], player);
            }
            status = chase(&chasers[i], &tuning, query);
        }
        for (int i = 0; i < CHASERS; i++) {
            const TreadCharacter character = tread_walker_character(&chasers[i].walker, &tuning);
            tread_world_publish(world, &character);
        }
    }
    int arrived = 0;
    for (int i = 0; i < CHASERS; i++) {
        arrived += chasers[i].pilot.has_arrived;
    }
    printf("%d of %d chasers have caught up\n", arrived, CHASERS);
    tread_query_destroy(query);
    tread_world_destroy(world);
    return status.code != TREAD_OK && fprintf(stderr, "%s\n", status.message);
}
