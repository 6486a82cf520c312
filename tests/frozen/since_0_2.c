/* Uses the API that release 0.2.0 added. */
#include "frozen.h"
#include "types.h"

FUNCTION(tread_version, const char *(*)(void));
FUNCTION(tread_event_name, const char *(*)(TreadEvent event));
FUNCTION(tread_gait_name, const char *(*)(TreadGait gait));
FUNCTION(tread_walker_buttons, const TreadButtonField *(*)(size_t *count));
FUNCTION(tread_walker_resume, TreadStatus (*)(TreadWalker *walker));
FUNCTION(tread_hover_resume, TreadStatus (*)(TreadHover *hover));
FUNCTION(tread_xr_resume, TreadStatus (*)(TreadXr *rig));

FIELD(TreadCharacter, ignored_layers, uint32_t);
FIELD(TreadCharacter, ignored_id, TreadBodyId);

FIELD(TreadButtonField, name, const char *);
FIELD(TreadButtonField, action, const char *);
FIELD(TreadButtonField, offset, size_t);

static bool is_text(const char *text, const char *expected) {
    return text != NULL && strcmp(text, expected) == 0;
}

FROZEN_TEST(the_library_the_headers_cmake_and_npm_give_one_version) {
    EXPECT(is_text(tread_version(), TREAD_VERSION));
    EXPECT(is_text(tread_version(), PROJECT_VERSION));
    EXPECT(is_text(tread_version(), PACKAGE_VERSION));
}

FROZEN_TEST(events_keep_their_names) {
    EXPECT(is_text(tread_event_name(TREAD_EVENT_JUMP), "jump"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_LAND), "land"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_STEP), "step"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_HIT), "hit"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_CRUSH), "crush"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_ENTER), "enter"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_LEAVE), "leave"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_DASH), "dash"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_MANTLE), "mantle"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_GRAB), "grab"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_DROP), "drop"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_THROW), "throw"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_TELEPORT), "teleport"));
    EXPECT(is_text(tread_event_name(TREAD_EVENT_SNAP_TURN), "snap_turn"));
    EXPECT(tread_event_name((TreadEvent)0) == NULL);
    EXPECT(tread_event_name((TreadEvent)(TREAD_EVENT_JUMP | TREAD_EVENT_LAND)) == NULL);
}

FROZEN_TEST(gaits_keep_their_names) {
    EXPECT(is_text(tread_gait_name(TREAD_WALKING), "walking"));
    EXPECT(is_text(tread_gait_name(TREAD_CLIMBING), "climbing"));
    EXPECT(is_text(tread_gait_name(TREAD_SWIMMING), "swimming"));
    EXPECT(is_text(tread_gait_name(TREAD_DASHING), "dashing"));
    EXPECT(is_text(tread_gait_name(TREAD_MANTLING), "mantling"));
    EXPECT(tread_gait_name((TreadGait)INT16_MAX) == NULL);
}

static bool has_button(const char *name, const char *action, size_t offset) {
    size_t count;
    const TreadButtonField *buttons = tread_walker_buttons(&count);
    for (size_t i = 0; i < count; i++) {
        if (is_text(buttons[i].name, name)) {
            return is_text(buttons[i].action, action) && buttons[i].offset == offset;
        }
    }
    return false;
}

FROZEN_TEST(buttons_keep_their_names_and_actions) {
    EXPECT(has_button("jump", "jump", offsetof(TreadWalkerCommand, jump)));
    EXPECT(has_button("sprint", "sprint", offsetof(TreadWalkerCommand, sprint)));
    EXPECT(has_button("crouch", "crouch", offsetof(TreadWalkerCommand, crouch)));
    EXPECT(has_button("dash", "dash", offsetof(TreadWalkerCommand, dash)));
    EXPECT(has_button("grab", "grab", offsetof(TreadWalkerCommand, grab)));
    EXPECT(has_button("throw_load", "throw", offsetof(TreadWalkerCommand, throw_load)));
}
