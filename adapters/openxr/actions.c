/* Tread's OpenXR actions, and the bindings that are suggested for them. */
#include "result.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define LEFT(control) ("/user/hand/left/input/" control)
#define RIGHT(control) ("/user/hand/right/input/" control)

/* Tread binds two poses and a squeeze for each hand, two sticks and two buttons. */
#define MAX_BINDINGS 10

/* A control that the profile lacks is NULL, since one unknown path fails a whole suggestion. */
typedef struct Profile {
    const char *path;
    const char *move, *turn, *jump, *teleport, *left_hold, *right_hold;
} Profile;

/* Triggers and menu buttons are left for the game, which may bind its own actions to the squeezes
 * too. The runtime turns an analogue squeeze into a button. */
static const Profile PROFILES[] = {
    {"/interaction_profiles/oculus/touch_controller", LEFT("thumbstick"), RIGHT("thumbstick"),
     RIGHT("a/click"), RIGHT("b/click"), LEFT("squeeze/value"), RIGHT("squeeze/value")},
    {"/interaction_profiles/valve/index_controller", LEFT("thumbstick"), RIGHT("thumbstick"),
     RIGHT("a/click"), RIGHT("b/click"), LEFT("squeeze/value"), RIGHT("squeeze/value")},
    {"/interaction_profiles/htc/vive_controller", LEFT("trackpad"), RIGHT("trackpad"),
     LEFT("trackpad/click"), RIGHT("trackpad/click"), LEFT("squeeze/click"),
     RIGHT("squeeze/click")},
    {"/interaction_profiles/microsoft/motion_controller", LEFT("thumbstick"), RIGHT("thumbstick"),
     LEFT("trackpad/click"), RIGHT("trackpad/click"), LEFT("squeeze/click"),
     RIGHT("squeeze/click")},
    {"/interaction_profiles/khr/simple_controller", .teleport = RIGHT("select/click")},
};

static XrResult add_action(const TreadOpenXr *xr, const char *name, const char *label,
                           XrActionType type, XrAction *action) {
    XrActionCreateInfo info = {.type = XR_TYPE_ACTION_CREATE_INFO, .actionType = type};
    if (type == XR_ACTION_TYPE_POSE_INPUT || action == &xr->hold) {
        info.countSubactionPaths = COUNT_OF(xr->hands);
        info.subactionPaths = xr->hands;
    }
    snprintf(info.actionName, sizeof info.actionName, "%s", name);
    snprintf(info.localizedActionName, sizeof info.localizedActionName, "%s", label);
    return xrCreateAction(xr->action_set, &info, action);
}

static XrResult add_actions(TreadOpenXr *xr) {
    TRY_XR(xrStringToPath(xr->instance, "/user/hand/left", &xr->hands[0]));
    TRY_XR(xrStringToPath(xr->instance, "/user/hand/right", &xr->hands[1]));
    TRY_XR(add_action(xr, "grip_pose", "Hand", XR_ACTION_TYPE_POSE_INPUT, &xr->grip));
    TRY_XR(add_action(xr, "aim_pose", "Aim", XR_ACTION_TYPE_POSE_INPUT, &xr->aim));
    TRY_XR(add_action(xr, "move_player", "Move", XR_ACTION_TYPE_VECTOR2F_INPUT, &xr->move_player));
    TRY_XR(add_action(xr, "turn_player", "Turn", XR_ACTION_TYPE_VECTOR2F_INPUT, &xr->turn_player));
    TRY_XR(add_action(xr, "jump", "Jump", XR_ACTION_TYPE_BOOLEAN_INPUT, &xr->jump));
    TRY_XR(add_action(xr, "teleport", "Teleport", XR_ACTION_TYPE_BOOLEAN_INPUT, &xr->teleport));
    TRY_XR(add_action(xr, "hold", "Hold on", XR_ACTION_TYPE_BOOLEAN_INPUT, &xr->hold));
    for (size_t i = 0; i < COUNT_OF(PROFILES); i++) {
        TRY_XR(tread_openxr_suggest(xr, PROFILES[i].path, NULL, 0));
    }
    return XR_SUCCESS;
}

XrResult tread_openxr_create(TreadOpenXr *xr, XrInstance instance) {
    if (xr == NULL) {
        return XR_ERROR_VALIDATION_FAILURE;
    }
    const XrActionSetCreateInfo info = {.type = XR_TYPE_ACTION_SET_CREATE_INFO,
                                        .actionSetName = "tread_locomotion",
                                        .localizedActionSetName = "Getting about"};
    TreadOpenXr created = {.instance = instance};
    TRY_XR(xrCreateActionSet(instance, &info, &created.action_set));
    const XrResult result = add_actions(&created);
    if (XR_FAILED(result)) {
        tread_openxr_destroy(&created);
    } else {
        *xr = created;
    }
    return result;
}

void tread_openxr_destroy(TreadOpenXr *xr) {
    if (xr != NULL && xr->action_set != XR_NULL_HANDLE) {
        tread_openxr_leave(xr);
        xrDestroyActionSet(xr->action_set); /* This destroys the set's actions too. */
        *xr = (TreadOpenXr){0};
    }
}

static XrResult add_bindings(const TreadOpenXr *xr, const Profile *profile,
                             XrActionSuggestedBinding *bindings, uint32_t *count) {
    const struct {
        XrAction action;
        const char *control;
    } suggested[MAX_BINDINGS] = {
        {xr->grip, LEFT("grip/pose")},    {xr->grip, RIGHT("grip/pose")},
        {xr->aim, LEFT("aim/pose")},      {xr->aim, RIGHT("aim/pose")},
        {xr->move_player, profile->move}, {xr->turn_player, profile->turn},
        {xr->jump, profile->jump},        {xr->teleport, profile->teleport},
        {xr->hold, profile->left_hold},   {xr->hold, profile->right_hold}};
    for (size_t i = 0; i < MAX_BINDINGS; i++) {
        if (suggested[i].control != NULL) {
            XrActionSuggestedBinding *binding = &bindings[(*count)++];
            binding->action = suggested[i].action;
            TRY_XR(xrStringToPath(xr->instance, suggested[i].control, &binding->binding));
        }
    }
    return XR_SUCCESS;
}

/* `all` holds the game's `count` bindings, and has room for Tread's. */
static XrResult suggest_all(const TreadOpenXr *xr, const char *profile,
                            XrActionSuggestedBinding *all, uint32_t count) {
    for (size_t i = 0; i < COUNT_OF(PROFILES); i++) {
        if (strcmp(PROFILES[i].path, profile) == 0) {
            TRY_XR(add_bindings(xr, &PROFILES[i], all, &count));
        }
    }
    XrInteractionProfileSuggestedBinding suggestion = {
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
        .countSuggestedBindings = count,
        .suggestedBindings = all};
    TRY_XR(xrStringToPath(xr->instance, profile, &suggestion.interactionProfile));
    return xrSuggestInteractionProfileBindings(xr->instance, &suggestion);
}

XrResult tread_openxr_suggest(const TreadOpenXr *xr, const char *profile,
                              const XrActionSuggestedBinding *bindings, uint32_t count) {
    if (xr == NULL || profile == NULL || (bindings == NULL && count > 0) ||
        count > UINT32_MAX - MAX_BINDINGS) {
        return XR_ERROR_VALIDATION_FAILURE;
    }
    XrActionSuggestedBinding *all = calloc(count + MAX_BINDINGS, sizeof *all);
    if (all == NULL) {
        return XR_ERROR_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        all[i] = bindings[i];
    }
    const XrResult result = suggest_all(xr, profile, all, count);
    free(all);
    return result;
}
