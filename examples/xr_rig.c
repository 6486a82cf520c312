/* The XR rig without a headset: a player walks across the room, makes a snap turn and teleports. */
#include <stdio.h>
#include <stdlib.h>
#include <tread/tread.h>

static void check(TreadStatus status) {
    if (status.code != TREAD_OK) {
        fprintf(stderr, "%s\n", status.message);
        exit(1);
    }
}

/* Fills in the command with scripted poses and buttons, in place of a real headset's. */
static void read_headset(TreadXrCommand *command, double time) {
    for (int part = 0; part < TREAD_XR_PARTS; part++) {
        const TreadVec3 position = {fmin(time, 1), part == TREAD_XR_HEAD ? 1.7 : 1.2, 0};
        command->parts[part] = (TreadXrPose){{position, {0, 0, 0, 1}}, TREAD_XR_TRACKED};
    }
    command->has_focus = true;
    command->turn = time > 1 ? 1 : 0;
    tread_button_set(&command->teleport, time > 1.2 && time < 1.5);
}

int main(void) {
    const TreadConvex slab = tread_box(tread_vec3(100, 1, 100));
    TreadBody ground = tread_default_body();
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    ground.pose.position.y = -0.5;
    check(tread_world_create(NULL, &world));
    check(tread_world_add_convex(world, &ground, &slab, NULL));
    check(tread_query_create(tread_world_scene(world), NULL, &query));

    const TreadXrTuning tuning = tread_xr_default_tuning();
    TreadClock clock = tread_clock(50);
    TreadXrCommand command = {0};
    TreadXrView view = {0};
    TreadXr rig;
    read_headset(&command, 0);
    check(tread_xr_spawn(&rig, &tuning, tread_spawn_at(tread_vec3(0, 0, 0)),
                         command.parts[TREAD_XR_HEAD], query));
    for (int frame = 0; frame < 180; frame++) {
        read_headset(&command, frame / 90.0);
        for (int n = tread_clock_advance(&clock, 1 / 90.0); n > 0; n--) {
            check(tread_xr_step(&rig, &tuning, &command, query, clock.tick_seconds));
        }
        check(tread_xr_view(&rig, &tuning, &command, &clock, query, &view));
        /* Draw here, with the eyes as children of view.origin. */
    }
    printf("The eyes end up at %.2f, %.2f, %.2f\n", rig.eyes.x, rig.eyes.y, rig.eyes.z);

    tread_query_destroy(query);
    tread_world_destroy(world);
    return 0;
}
