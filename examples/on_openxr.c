/* The XR rig in a whole OpenXR session. This example draws nothing, so it asks for a headless
 * session, plays for three seconds and prints where the player is. A real game gives
 * xrCreateSession its graphics binding instead, and gives xrEndFrame its layers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tread/openxr.h>
#include <tread/tread.h>

#define PLAY_SECONDS 3.0

typedef struct Game {
    XrInstance instance;
    XrSession session;
    XrSpace room;
    bool is_running, is_leaving, is_over;
    XrTime last_time;
    double seconds;

    TreadOpenXr xr;
    TreadWorld *world;
    TreadQuery *query;
    TreadXrTuning tuning;
    TreadXrCommand command;
    TreadXr rig;
    TreadClock clock;
    TreadXrView view;
} Game;

static void stop_if(bool has_failed, const char *what, int code) {
    if (has_failed) {
        fprintf(stderr, "%s (%d)\n", what, code);
        exit(1);
    }
}

static void check(TreadStatus status) {
    stop_if(status.code != TREAD_OK, status.message, (int)status.code);
}

static void check_xr(XrResult result, const char *call) {
    stop_if(XR_FAILED(result), call, result);
}

#define CHECK_XR(call) check_xr(call, #call " failed")

/* OpenXR's stage space has a floor. Its local space has none, so there the rig uses seated
 * calibration, which takes the player's height from the head. */
static void open_room(Game *game) {
    XrReferenceSpaceCreateInfo info = {.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                       .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_STAGE,
                                       .poseInReferenceSpace.orientation.w = 1};
    if (XR_FAILED(xrCreateReferenceSpace(game->session, &info, &game->room))) {
        info.referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL;
        CHECK_XR(xrCreateReferenceSpace(game->session, &info, &game->room));
        game->tuning.seated = 1;
    }
    CHECK_XR(tread_openxr_join(&game->xr, game->session, game->room, info.referenceSpaceType));
}

static void open_session(Game *game) {
    const char *const extensions[] = {XR_MND_HEADLESS_EXTENSION_NAME};
    const XrInstanceCreateInfo instance = {
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        .applicationInfo = {.applicationName = "on_openxr", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledExtensionCount = 1,
        .enabledExtensionNames = extensions};
    const XrSystemGetInfo system = {XR_TYPE_SYSTEM_GET_INFO, NULL,
                                    XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSessionCreateInfo session = {.type = XR_TYPE_SESSION_CREATE_INFO};
    CHECK_XR(xrCreateInstance(&instance, &game->instance));
    CHECK_XR(xrGetSystem(game->instance, &system, &session.systemId));
    CHECK_XR(xrCreateSession(game->instance, &session, &game->session));

    /* A game makes its own actions here, and binds them with tread_openxr_suggest. It attaches its
     * action sets together with Tread's, since a session allows only one attach call. */
    CHECK_XR(tread_openxr_create(&game->xr, game->instance));
    const XrSessionActionSetsAttachInfo sets = {XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, NULL, 1,
                                                &game->xr.action_set};
    CHECK_XR(xrAttachSessionActionSets(game->session, &sets));
    open_room(game);
}

static void open_level(Game *game) {
    const TreadConvex slab = tread_box(tread_vec3(100, 1, 100));
    TreadBody ground = tread_default_body();
    ground.pose.position.y = -0.5;
    check(tread_world_create(NULL, &game->world));
    check(tread_world_add_convex(game->world, &ground, &slab, NULL));
    check(tread_query_create(tread_world_scene(game->world), NULL, &game->query));
    check(tread_xr_spawn(&game->rig, &game->tuning, tread_spawn_at(tread_vec3(0, 0, 0)),
                         game->command.parts[TREAD_XR_HEAD], game->query));
}

static void change_state(Game *game, XrSessionState state) {
    if (state == XR_SESSION_STATE_READY) {
        const XrSessionBeginInfo info = {XR_TYPE_SESSION_BEGIN_INFO, NULL,
                                         XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
        CHECK_XR(xrBeginSession(game->session, &info));
        game->is_running = true;
    } else if (state == XR_SESSION_STATE_STOPPING) {
        CHECK_XR(xrEndSession(game->session));
        game->is_running = false;
    }
    game->is_over |= state == XR_SESSION_STATE_EXITING || state == XR_SESSION_STATE_LOSS_PENDING;
}

static void poll_events(Game *game) {
    for (;;) {
        XrEventDataBuffer event = {.type = XR_TYPE_EVENT_DATA_BUFFER};
        const XrResult result = xrPollEvent(game->instance, &event);
        check_xr(result, "xrPollEvent failed");
        if (result == XR_EVENT_UNAVAILABLE) {
            return;
        }
        tread_openxr_handle_event(&game->xr, &event);
        game->is_over |= event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING;
        if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
            XrEventDataSessionStateChanged changed;
            memcpy(&changed, &event, sizeof changed);
            change_state(game, changed.state);
        }
    }
}

static void play(Game *game, XrTime time) {
    const XrActiveActionSet active = {game->xr.action_set, XR_NULL_PATH};
    const XrActionsSyncInfo sync = {XR_TYPE_ACTIONS_SYNC_INFO, NULL, 1, &active};
    CHECK_XR(xrSyncActions(game->session, &sync));
    CHECK_XR(tread_openxr_read(&game->xr, time, &game->command));

    const double seconds = game->last_time != 0 ? (double)(time - game->last_time) * 1e-9 : 0;
    game->last_time = time;
    game->seconds += seconds;
    for (int n = tread_clock_advance(&game->clock, seconds); n > 0; n--) {
        check(tread_xr_step(&game->rig, &game->tuning, &game->command, game->query,
                            game->clock.tick_seconds));
    }
    check(tread_xr_view(&game->rig, &game->tuning, &game->command, &game->clock, game->query,
                        &game->view));
}

static void run_frame(Game *game) {
    XrFrameState frame = {.type = XR_TYPE_FRAME_STATE};
    CHECK_XR(xrWaitFrame(game->session, NULL, &frame));
    CHECK_XR(xrBeginFrame(game->session, NULL));
    play(game, frame.predictedDisplayTime);
    /* Draw here. Locate the eye views in `room`, and make each eye's pose a child of view.origin.
     * Darken the picture by view.fade, and its edges by view.vignette. */
    const XrFrameEndInfo end = {.type = XR_TYPE_FRAME_END_INFO,
                                .displayTime = frame.predictedDisplayTime,
                                .environmentBlendMode = XR_ENVIRONMENT_BLEND_MODE_OPAQUE};
    CHECK_XR(xrEndFrame(game->session, &end));
    if (game->seconds >= PLAY_SECONDS && !game->is_leaving) {
        const TreadVec3 eyes = game->rig.eyes;
        printf("The eyes are at %.2f, %.2f, %.2f; yaw %.0f; halts %u\n", eyes.x, eyes.y, eyes.z,
               game->rig.yaw / TREAD_DEGREES, game->rig.halts);
        CHECK_XR(xrRequestExitSession(game->session));
        game->is_leaving = true;
    }
}

int main(void) {
    Game game = {.tuning = tread_xr_default_tuning(), .clock = tread_clock(60)};
    open_session(&game);
    open_level(&game);
    while (!game.is_over) {
        poll_events(&game);
        /* While the session is not running nothing paces this loop, so a game sleeps a little. */
        if (game.is_running && !game.is_over) {
            run_frame(&game);
        }
    }
    tread_openxr_destroy(&game.xr);
    xrDestroyInstance(game.instance); /* This also destroys the session and the room space. */
    tread_query_destroy(game.query);
    tread_world_destroy(game.world);
    return 0;
}
