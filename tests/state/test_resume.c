/* A loaded game takes no button as pressed, while a rollback replays every press. */
#include "support/scene/any_controller.h"

enum { OWN_ID = 1, FLOOR_ID, CRATE_ID };

typedef struct ButtonCase {
    size_t offset; /* Bytes from the start of the fixture to the button. */
    ControllerType type;
    bool needs_load;
} ButtonCase;

#define AT(button) offsetof(AnyController, button)
#define EACH_BUTTON(item)                                                                          \
    EACH(ButtonCase, item, {AT(command.jump), A_WALKER, false},                                    \
         {AT(command.dash), A_WALKER, false}, {AT(command.grab), A_WALKER, false},                 \
         {AT(command.grab), A_WALKER, true}, {AT(command.throw_load), A_WALKER, true},             \
         {AT(command.jump), A_HOVER, false}, {AT(command.grab), A_HOVER, false},                   \
         {AT(command.grab), A_HOVER, true}, {AT(command.throw_load), A_HOVER, true},               \
         {AT(command.jump), AN_XR_RIG, false}, {AT(xr_command.teleport), AN_XR_RIG, false},        \
         {AT(xr_command.recentre), AN_XR_RIG, false},                                              \
         {AT(xr_command.calibrate), AN_XR_RIG, false})

static void tap(TreadButton *button) {
    tread_button_set(button, true);
    tread_button_set(button, false);
}

static AnyController open_game(ControllerType type) {
    AnyController any = any_open(type);
    any_add_box(&any, FLOOR_ID, TREAD_KIND_SOLID, xyz(0, -0.5, 0), xyz(200, 1, 200));
    if (type != AN_XR_RIG) {
        any_add_box(&any, CRATE_ID, TREAD_KIND_LOOSE, xyz(0, 1, -1.2), xyz(0.6, 0.6, 0.6));
    }
    any.xr_command.parts[TREAD_XR_HEAD].pose.position.y = 1.4;
    assert_ok(any_spawn(&any, OWN_ID, xyz(0, 0, 0)));
    any_run(&any, 5);
    return any;
}

static void load(AnyController *any, const AnyState *saved) {
    any->state = *saved;
    assert_ok(any->type == A_WALKER  ? tread_walker_resume(&any->state.walker)
              : any->type == A_HOVER ? tread_hover_resume(&any->state.hover)
                                     : tread_xr_resume(&any->state.rig));
}

/* Runs some ticks, and returns whether any button acted. Recentring and calibrating raise no event,
 * but count as teleports. */
static bool acts(AnyController *any) {
    const uint32_t teleports = any->state.rig.motion.teleports;
    return any_run(any, 3) != 0 || any->state.rig.motion.teleports != teleports ||
           any->state.rig.is_aiming;
}

TEST(a_loaded_game_ignores_a_button_that_was_tapped_is_held_or_counts_afresh) {
    enum { TAPPED, HELD, AFRESH };
    EACH_BUTTON(item)
        EACH(int, use, TAPPED, HELD, AFRESH) {
            describe_case("case %d, use %d", (int)(item - item_list), *use);
            AnyController any = open_game(item->type);
            TreadButton *button = (TreadButton *)((char *)&any + item->offset);
            button->presses = 9;
            load(&any, &any.state);
            any_run(&any, 1);
            if (item->needs_load) {
                tap(&any.command.grab);
                assert_that(any_run(&any, 1) & TREAD_EVENT_GRAB);
            }
            const AnyState saved = any.state;
            *button = *use == AFRESH ? (TreadButton){0} : *button;
            tap(button);
            tread_button_set(button, *use == HELD);
            assert_that(acts(&any));
            any.state = saved;
            assert_that(acts(&any));
            load(&any, &saved);
            assert_that(!acts(&any));
            tread_button_set(button, false);
            assert_that(!acts(&any));
            tap(button);
            assert_that(acts(&any));
            any_close(&any);
        }
}

TEST(a_button_that_was_down_at_the_save_is_not_released_by_loading) {
    EACH(ControllerType, type, A_WALKER, A_HOVER, AN_XR_RIG) {
        describe_case("controller %d", *type);
        AnyController any = open_game(*type);
        any.command.grab.held = any.xr_command.teleport.held = true;
        any_run(&any, 30);
        const AnyState saved = any.state;
        any.command.grab.held = any.xr_command.teleport.held = false;
        assert_that(any_run(&any, 1) & (TREAD_EVENT_DROP | TREAD_EVENT_TELEPORT));
        load(&any, &saved);
        assert_that(!acts(&any));
        assert_int_equal(any.load, *type == AN_XR_RIG ? TREAD_NO_BODY : CRATE_ID);
        any_close(&any);
    }
}

TEST(a_jump_that_was_saved_on_its_way_up_keeps_its_height) {
    AnyController any = open_game(A_WALKER);
    any.command.jump.held = true;
    any_run(&any, 2);
    const AnyState saved = any.state;
    any_run(&any, 20);
    const double height = any.feet.y;
    any.command.jump.held = false;
    load(&any, &saved);
    any_run(&any, 20);
    assert_near(any.feet.y, height, 1e-9);
    any_close(&any);
}
