/* Tests the OpenXR adapter, and its example. */
#include "host.h"
#include "support/program/program.h"

#define LEFT(control) ("/user/hand/left/input/" control)
#define RIGHT(control) ("/user/hand/right/input/" control)
#define PROFILE(name) ("/interaction_profiles/" name "_controller")

static Host host;

static void start(void) {
    host_open(&host);
    host_start(&host);
}

static TreadXrTracking tracking_of(TreadXrPart part) { return host.command.parts[part].tracking; }

TEST(the_validation_layer_is_listening) {
    start();
    /* The scripted runtime never looks at a structure's type. */
    XrSpaceLocation mistyped = {.type = XR_TYPE_VIEW};
    assert_int_equal(xrLocateSpace(host.xr.head, host.room, 1, &mistyped),
                     XR_ERROR_VALIDATION_FAILURE);
    assert_contains(take_validation_log(), "VUID-XrSpaceLocation-type-type");
    host_close(&host);
}

TEST(each_profiles_controls_reach_the_command) {
    typedef struct {
        const char *profile, *move, *turn, *jump, *teleport;
    } Mapping;
    EACH(Mapping, mapping,
         {PROFILE("oculus/touch"), LEFT("thumbstick"), RIGHT("thumbstick"), RIGHT("a/click"),
          RIGHT("b/click")},
         {PROFILE("valve/index"), LEFT("thumbstick"), RIGHT("thumbstick"), RIGHT("a/click"),
          RIGHT("b/click")},
         {PROFILE("htc/vive"), LEFT("trackpad"), RIGHT("trackpad"), LEFT("trackpad/click"),
          RIGHT("trackpad/click")},
         {PROFILE("microsoft/motion"), LEFT("thumbstick"), RIGHT("thumbstick"),
          LEFT("trackpad/click"), RIGHT("trackpad/click")}) {
        describe_case("%s", mapping->profile);
        start();
        Control *controls = host.script->controls;
        host.script->profile = mapping->profile;
        controls[0] = (Control){mapping->move, {-0.25F, 0.5F}};
        controls[1] = (Control){mapping->turn, {0.75F, -1}};
        controls[2] = (Control){mapping->jump, {1, 0}};
        host_frame(&host);
        assert_vec_near(xyz(host.command.right, host.command.forward, host.command.turn),
                        xyz(-0.25, 0.5, 0.75), 0);
        assert_that(host.command.has_focus && host.command.jump.held &&
                    !host.command.teleport.held);
        controls[2].path = mapping->teleport;
        host_frame(&host);
        assert_that(!host.command.jump.held && host.command.teleport.held);
        assert_int_equal(host.command.jump.presses, 1);
        assert_int_equal(tracking_of(TREAD_XR_LEFT_HAND), TREAD_XR_TRACKED);
        assert_int_equal(tracking_of(TREAD_XR_RIGHT_HAND), TREAD_XR_TRACKED);
        host_close(&host);
    }
}

TEST(each_hands_squeeze_is_its_own_grip) {
    typedef struct {
        const char *profile, *squeezes[2];
    } Mapping;
    EACH(Mapping, mapping,
         {PROFILE("oculus/touch"), {LEFT("squeeze/value"), RIGHT("squeeze/value")}},
         {PROFILE("valve/index"), {LEFT("squeeze/value"), RIGHT("squeeze/value")}},
         {PROFILE("htc/vive"), {LEFT("squeeze/click"), RIGHT("squeeze/click")}},
         {PROFILE("microsoft/motion"), {LEFT("squeeze/click"), RIGHT("squeeze/click")}}) {
        describe_case("%s", mapping->profile);
        start();
        host.script->profile = mapping->profile;
        for (int hand = 0; hand < 2; hand++) {
            host.script->controls[1] = (Control){mapping->squeezes[hand], {1, 0}};
            host_frame(&host);
            assert_that(host.command.grips[hand].held && !host.command.grips[1 - hand].held);
            assert_int_equal(host.command.grips[hand].presses, 1);
        }
        host_close(&host);
    }
}

TEST(a_profile_without_sticks_has_hands_and_can_teleport) {
    start();
    host_frame(&host);
    assert_near(host.command.forward, 1, 0);
    host.script->profile = PROFILE("khr/simple");
    host.script->controls[1] = (Control){RIGHT("select/click"), {1, 0}};
    host_frame(&host);
    assert_near(host.command.forward, 0, 0);
    assert_that(host.command.teleport.held);
    assert_int_equal(tracking_of(TREAD_XR_RIGHT_HAND), TREAD_XR_TRACKED);
    host_close(&host);
}

TEST(a_hand_is_at_its_grip_and_points_as_its_aim_does) {
    start();
    host.script->head.pose.orientation = (XrQuaternionf){0, 0.6F, 0, 0.8F};
    host.script->grips[1].pose.orientation = (XrQuaternionf){0.6F, 0, 0, 0.8F};
    host.script->aims[1].pose.orientation = (XrQuaternionf){0, 0, 0.6F, 0.8F};
    host_frame(&host);
    const TreadXrPose *parts = host.command.parts;
    assert_vec_near(parts[TREAD_XR_HEAD].pose.position, xyz(0.5, 1.7, 0), 1e-6);
    assert_vec_near(parts[TREAD_XR_LEFT_HAND].pose.position, xyz(0.3, 1.2, 0), 1e-6);
    assert_vec_near(parts[TREAD_XR_RIGHT_HAND].pose.position, xyz(0.7, 1.2, 0), 1e-6);
    assert_near(parts[TREAD_XR_HEAD].pose.rotation.y, 0.6, 1e-6);
    assert_near(parts[TREAD_XR_RIGHT_HAND].pose.rotation.z, 0.6, 1e-6);
    host.script->aims[1].flags = 0;
    host_frame(&host);
    assert_near(parts[TREAD_XR_RIGHT_HAND].pose.rotation.x, 0.6, 1e-6);
    host_close(&host);
}

TEST(a_pose_needs_both_valid_bits_and_is_inferred_without_both_tracked_bits) {
    start();
    Device *devices[] = {&host.script->head, &host.script->grips[0], &host.script->grips[1]};
    for (int part = 0; part < TREAD_XR_PARTS; part++) {
        for (unsigned flags = 0; flags <= ALL_LOCATION_BITS; flags++) {
            describe_case("part %d, flags %u", part, flags);
            const unsigned valid = 3;
            devices[part]->flags = flags;
            host_frame(&host);
            const TreadXrPose *pose = &host.command.parts[part];
            assert_int_equal(pose->tracking != TREAD_XR_LOST, (flags & valid) == valid);
            assert_int_equal(pose->tracking == TREAD_XR_TRACKED, flags == ALL_LOCATION_BITS);
            assert_that(isfinite(pose->pose.position.x + pose->pose.rotation.w));
        }
    }
    host_close(&host);
}

TEST(losing_focus_lets_go_of_everything_but_the_head) {
    start();
    host.script->controls[1] = (Control){RIGHT("b/click"), {1, 0}};
    EACH(bool, has_focus, false, true) {
        host_frame(&host);
        host.script->set_focus(*has_focus);
        host_frame(&host);
        assert_int_equal(host.command.has_focus, *has_focus);
        assert_int_equal(host.command.teleport.held, *has_focus);
        assert_near(host.command.forward, *has_focus, 0);
        assert_int_equal(tracking_of(TREAD_XR_LEFT_HAND) != TREAD_XR_LOST, *has_focus);
        assert_int_equal(tracking_of(TREAD_XR_HEAD), TREAD_XR_TRACKED);
    }
    const XrEventDataSessionStateChanged other = {.type = XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED,
                                                  .state = XR_SESSION_STATE_IDLE};
    XrEventDataBuffer event = {0};
    memcpy(&event, &other, sizeof other);
    /* The event belongs to another session, so the adapter must ignore it. */
    tread_openxr_handle_event(&host.xr, &event);
    host_frame(&host);
    assert_that(host.command.has_focus);
    host_close(&host);
}

TEST(a_controller_that_is_off_is_lost_though_its_last_pose_is_known) {
    start();
    host_frame(&host);
    host.script->is_off[0] = true;
    host_frame(&host);
    assert_near(host.command.forward, 0, 0);
    assert_int_equal(tracking_of(TREAD_XR_LEFT_HAND), TREAD_XR_LOST);
    assert_int_equal(tracking_of(TREAD_XR_RIGHT_HAND), TREAD_XR_TRACKED);
    host_close(&host);
}

static XrActionSuggestedBinding binding_of(XrAction action, const char *control) {
    XrActionSuggestedBinding binding = {action, XR_NULL_PATH};
    assert_xr(xrStringToPath(host.instance, control, &binding.binding));
    return binding;
}

static XrAction add_own_action(void) {
    const XrActionSetCreateInfo set = {XR_TYPE_ACTION_SET_CREATE_INFO, NULL, "game", "Game", 0};
    const XrActionCreateInfo info = {.type = XR_TYPE_ACTION_CREATE_INFO,
                                     .actionName = "fire",
                                     .actionType = XR_ACTION_TYPE_BOOLEAN_INPUT,
                                     .localizedActionName = "Fire"};
    XrAction action = XR_NULL_HANDLE;
    assert_xr(xrCreateActionSet(host.instance, &set, &host.own_set));
    assert_xr(xrCreateAction(host.own_set, &info, &action));
    return action;
}

TEST(a_games_own_actions_work_beside_treads_and_it_can_leave_treads_unsynced) {
    host_open(&host);
    assert_xr(tread_openxr_create(&host.xr, host.instance));
    const XrActionSuggestedBinding fire = binding_of(add_own_action(), RIGHT("trigger/value"));
    assert_xr(tread_openxr_suggest(&host.xr, PROFILE("oculus/touch"), &fire, 1));
    assert_int_equal(tread_openxr_suggest(&host.xr, PROFILE("khr/simple"), &fire, 1),
                     XR_ERROR_PATH_UNSUPPORTED);
    host_start(&host);
    host.script->controls[1] = (Control){RIGHT("trigger/value"), {1, 0}};
    EACH(uint32_t, set_count, 2, 1) {
        const XrActionStateGetInfo info = {XR_TYPE_ACTION_STATE_GET_INFO, NULL, fire.action, 0};
        XrActionStateBoolean trigger = {.type = XR_TYPE_ACTION_STATE_BOOLEAN};
        host_sync(&host, *set_count);
        assert_xr(tread_openxr_read(&host.xr, host.time, &host.command));
        assert_xr(xrGetActionStateBoolean(host.session, &info, &trigger));
        assert_that(trigger.currentState);
        assert_near(host.command.forward, *set_count == 2, 0);
    }
    host_close(&host);
}

TEST(a_game_can_bind_treads_actions_on_another_profile) {
    host_open(&host);
    assert_xr(tread_openxr_create(&host.xr, host.instance));
    const XrActionSuggestedBinding move = binding_of(host.xr.move_player, RIGHT("trackpad"));
    assert_xr(tread_openxr_suggest(&host.xr, PROFILE("oculus/go"), &move, 1));
    host_start(&host);
    host.script->profile = PROFILE("oculus/go");
    host.script->controls[0].path = RIGHT("trackpad");
    host_frame(&host);
    assert_near(host.command.forward, 1, 0);
    host_close(&host);
}

TEST(recentring_at_the_announced_times_never_moves_the_body) {
    TreadXrTuning tuning = tread_xr_default_tuning();
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    TreadXr rig;
    start();
    tuning.gravity = tuning.walk_speed = 0;
    host_frame(&host);
    assert_ok(tread_world_create(NULL, &world));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    assert_ok(
        tread_xr_spawn(&rig, &tuning, tread_spawn_at(xyz(0, 0, 0)), host.command.parts[0], query));

    const XrTime first = host.time + 50000000;
    const XrTime last = first + 50000000;
    /* The room is a stage space, so the adapter must ignore a change to the local space. */
    host.script->recentre_room(XR_REFERENCE_SPACE_TYPE_LOCAL, host.time, 9);
    host.script->recentre_room(XR_REFERENCE_SPACE_TYPE_STAGE, first, 2);
    host.script->recentre_room(XR_REFERENCE_SPACE_TYPE_STAGE, last, 1);
    for (int frame = 0; frame < 20; frame++) {
        const bool is_over = host.time >= last;
        const uint8_t presses = host.command.recentre.presses;
        host_frame(&host);
        assert_int_equal(host.command.recentre.presses != presses, host.time >= first && !is_over);
        assert_ok(tread_xr_step(&rig, &tuning, &host.command, query, 1.0 / 90));
        assert_vec_near(rig.eyes, xyz(0, 1.7, 0), 1e-6);
    }
    assert_vec_near(rig.origin.position, xyz(2.5, 0, 0), 1e-6);
    tread_query_destroy(query);
    tread_world_destroy(world);
    host_close(&host);
}

TEST(can_leave_a_session_and_join_the_next) {
    start();
    host_frame(&host);
    assert_int_equal(tread_openxr_join(&host.xr, host.session, host.room, host.xr.room_type),
                     XR_ERROR_CALL_ORDER_INVALID);
    tread_openxr_leave(&host.xr);
    assert_that(!host.xr.has_focus);
    assert_int_equal(tread_openxr_read(&host.xr, host.time, &host.command),
                     XR_ERROR_CALL_ORDER_INVALID);
    assert_xr(xrDestroySession(host.session));
    host.session = XR_NULL_HANDLE;
    host.command = (TreadXrCommand){0};
    host_start(&host);
    host_frame(&host);
    assert_that(host.command.has_focus && host.command.forward == 1);
    host_close(&host);
}

static XrResult try_create(void) { return tread_openxr_create(&host.xr, host.instance); }
static XrResult try_read(void) { return tread_openxr_read(&host.xr, host.time, &host.command); }
static XrResult try_join(void) {
    return tread_openxr_join(&host.xr, host.session, host.room, XR_REFERENCE_SPACE_TYPE_STAGE);
}

/* Repeats `attempt`, failing each of its runtime calls in turn, until it has no call left to
 * fail. */
static void fail_each_call_of(XrResult (*attempt)(void), int min_calls, void (*prepare)(void)) {
    for (int call = 1;; call++) {
        host_open(&host);
        prepare();
        const int handles = host.script->live_handles;
        const TreadOpenXr before = host.xr;
        host.script->calls_to_failure = call;
        const XrResult result = attempt();
        if (result == XR_SUCCESS) {
            assert_between(call - 1, min_calls, 100);
            host_close(&host);
            return;
        }
        assert_int_equal(result, XR_ERROR_RUNTIME_FAILURE);
        assert_int_equal(host.script->live_handles, handles);
        assert_that(host.xr.action_set == before.action_set && host.xr.session == before.session);
        assert_int_equal(tracking_of(TREAD_XR_HEAD), TREAD_XR_LOST);
        host_close(&host);
    }
}

static void prepare_to_create(void) { host_open_session(&host); }

static void prepare_to_join(void) {
    host_open_session(&host);
    assert_xr(try_create());
}

static void prepare_to_read(void) {
    host_start(&host);
    host_sync(&host, 2);
}

TEST(a_failure_of_the_runtime_is_passed_on_and_leaves_nothing_behind) {
    fail_each_call_of(try_create, 20, prepare_to_create);
    fail_each_call_of(try_join, 5, prepare_to_join);
    fail_each_call_of(try_read, 13, prepare_to_read);
}

TEST(bad_arguments_are_refused) {
    start();
    const XrResult results[] = {
        tread_openxr_create(NULL, host.instance),
        tread_openxr_suggest(&host.xr, NULL, NULL, 0),
        tread_openxr_suggest(&host.xr, PROFILE("htc/vive"), NULL, 1),
        tread_openxr_join(&host.xr, host.session, XR_NULL_HANDLE, XR_REFERENCE_SPACE_TYPE_LOCAL),
        tread_openxr_join(&host.xr, host.session, host.room, XR_REFERENCE_SPACE_TYPE_VIEW),
        tread_openxr_read(&host.xr, 1, NULL)};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], XR_ERROR_VALIDATION_FAILURE);
    }
    assert_int_equal(tread_openxr_read(&host.xr, 0, &host.command), XR_ERROR_TIME_INVALID);
    assert_int_equal(try_create(), XR_ERROR_NAME_DUPLICATED);
    host_close(&host);
}

TEST(the_example_plays_a_whole_session_under_the_validation_layer) {
    set_host_environment();
    /* The loader leaks an instance, which is not Tread's leak. */
    const Output output = shell("ASAN_OPTIONS=detect_leaks=0 XR_LOADER_DEBUG=info on_openxr 2>&1");
    assert_int_equal(output.status, 0);
    assert_contains(output.out, "succeeded loading layer " VALIDATION_LAYER);
    assert_string_equal(take_validation_log(), "");
    assert_contains(output.out, "The eyes are at 0.00, 1.70, -6.00; yaw 0; halts 0");
}
