/* The scripted runtime's paths, actions and bindings. */
#include "runtime.h"

#include <stdio.h>

#define MAX_BINDINGS 16

struct XrActionSet_T {
    bool is_live, is_attached, is_active;
    char name[XR_MAX_ACTION_SET_NAME_SIZE];
};

struct XrAction_T {
    XrActionSet set;
    XrActionType type;
    bool has_hands;
};

typedef struct Suggestion {
    uint32_t count;
    XrActionSuggestedBinding bindings[MAX_BINDINGS];
} Suggestion;

/* The inputs that the specification lists for each profile, except touches, forces and the system
 * button. An input that only one hand has starts with that hand's name. */
static const struct {
    const char *path, *inputs;
} PROFILES[] = {
    {"/interaction_profiles/khr/simple_controller", " select/click menu/click "},
    {"/interaction_profiles/htc/vive_controller",
     " squeeze/click menu/click trigger/click trigger/value trackpad trackpad/click "},
    {"/interaction_profiles/microsoft/motion_controller",
     " menu/click squeeze/click trigger/value thumbstick thumbstick/click trackpad "
     "trackpad/click "},
    {"/interaction_profiles/oculus/touch_controller",
     " left:x/click left:y/click left:menu/click right:a/click right:b/click squeeze/value "
     "trigger/value thumbstick thumbstick/click "},
    {"/interaction_profiles/valve/index_controller",
     " a/click b/click squeeze/value trigger/click trigger/value thumbstick thumbstick/click "
     "trackpad "},
    {"/interaction_profiles/oculus/go_controller",
     " trigger/click back/click trackpad trackpad/click "},
};

static struct {
    /* The paths' texts, indexed by XrPath. Index 0 is the empty path. */
    char paths[64][XR_MAX_PATH_LENGTH];
    size_t path_count, set_count, action_count;
    struct XrActionSet_T sets[32];
    struct XrAction_T actions[128];
    Suggestion suggestions[COUNT_OF(PROFILES)];
    bool is_attached;
    Script synced; /* A copy of the script, made at the last sync. */
} input;

void reset_input(void) {
    memset(&input, 0, sizeof input);
    input.path_count = 1;
}

void detach_action_sets(void) {
    input.is_attached = false;
    for (size_t i = 0; i < input.set_count; i++) {
        input.sets[i].is_attached = input.sets[i].is_active = false;
    }
}

static XrResult string_to_path(XrInstance instance, const char *text, XrPath *path) {
    (void)instance;
    MAY_FAIL();
    RETURN_IF(text[0] != '/' || strlen(text) >= XR_MAX_PATH_LENGTH, XR_ERROR_PATH_FORMAT_INVALID);
    for (*path = 1; *path < input.path_count; ++*path) {
        RETURN_IF(strcmp(input.paths[*path], text) == 0, XR_SUCCESS);
    }
    RETURN_IF(input.path_count == COUNT_OF(input.paths), XR_ERROR_PATH_COUNT_EXCEEDED);
    snprintf(input.paths[input.path_count++], XR_MAX_PATH_LENGTH, "%s", text);
    return XR_SUCCESS;
}

static bool is_well_formed(const char *name) {
    return name[0] != 0 && name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_.")] == 0;
}

static XrResult create_set(XrInstance instance, const XrActionSetCreateInfo *info,
                           XrActionSet *set) {
    (void)instance;
    MAY_FAIL();
    RETURN_IF(!is_well_formed(info->actionSetName), XR_ERROR_PATH_FORMAT_INVALID);
    RETURN_IF(info->localizedActionSetName[0] == 0, XR_ERROR_LOCALIZED_NAME_INVALID);
    for (size_t i = 0; i < input.set_count; i++) {
        RETURN_IF(input.sets[i].is_live && strcmp(input.sets[i].name, info->actionSetName) == 0,
                  XR_ERROR_NAME_DUPLICATED);
    }
    RETURN_IF(input.set_count == COUNT_OF(input.sets), XR_ERROR_LIMIT_REACHED);
    *set = &input.sets[input.set_count++];
    (*set)->is_live = true;
    memcpy((*set)->name, info->actionSetName, sizeof info->actionSetName);
    script.live_handles++;
    return XR_SUCCESS;
}

static XrResult destroy_set(XrActionSet set) {
    set->is_live = false;
    script.live_handles--;
    return XR_SUCCESS;
}

static XrResult create_action(XrActionSet set, const XrActionCreateInfo *info, XrAction *action) {
    MAY_FAIL();
    RETURN_IF(set->is_attached, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    RETURN_IF(!is_well_formed(info->actionName), XR_ERROR_PATH_FORMAT_INVALID);
    RETURN_IF(info->localizedActionName[0] == 0, XR_ERROR_LOCALIZED_NAME_INVALID);
    RETURN_IF(input.action_count == COUNT_OF(input.actions), XR_ERROR_LIMIT_REACHED);
    *action = &input.actions[input.action_count++];
    **action = (struct XrAction_T){set, info->actionType, info->countSubactionPaths > 0};
    return XR_SUCCESS;
}

static size_t profile_index(const char *path) {
    size_t index = 0;
    while (index < COUNT_OF(PROFILES) && strcmp(PROFILES[index].path, path) != 0) {
        index++;
    }
    return index;
}

static bool is_listed(size_t profile, const char *path) {
    char hand[8];
    char control[64];
    char of_both[80];
    char of_one[80];
    if (sscanf(path, "/user/hand/%7[a-z]/input/%63s", hand, control) != 2) {
        return false;
    }
    snprintf(of_both, sizeof of_both, " %s ", control);
    snprintf(of_one, sizeof of_one, " %s:%s ", hand, control);
    return strstr(" grip/pose aim/pose ", of_both) != NULL ||
           strstr(PROFILES[profile].inputs, of_both) != NULL ||
           strstr(PROFILES[profile].inputs, of_one) != NULL;
}

/* A suggestion replaces the previous suggestion for the same profile. */
static XrResult suggest(XrInstance instance, const XrInteractionProfileSuggestedBinding *info) {
    (void)instance;
    MAY_FAIL();
    const size_t profile = profile_index(input.paths[info->interactionProfile]);
    RETURN_IF(profile == COUNT_OF(PROFILES), XR_ERROR_PATH_UNSUPPORTED);
    RETURN_IF(info->countSuggestedBindings > MAX_BINDINGS, XR_ERROR_RUNTIME_FAILURE);
    Suggestion made = {.count = info->countSuggestedBindings};
    for (uint32_t i = 0; i < made.count; i++) {
        made.bindings[i] = info->suggestedBindings[i];
        RETURN_IF(made.bindings[i].action->set->is_attached, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
        RETURN_IF(!is_listed(profile, input.paths[made.bindings[i].binding]),
                  XR_ERROR_PATH_UNSUPPORTED);
    }
    input.suggestions[profile] = made;
    return XR_SUCCESS;
}

static XrResult attach(XrSession session, const XrSessionActionSetsAttachInfo *info) {
    (void)session;
    RETURN_IF(input.is_attached, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    input.is_attached = true;
    for (uint32_t i = 0; i < info->countActionSets; i++) {
        info->actionSets[i]->is_attached = true;
    }
    return XR_SUCCESS;
}

static XrResult sync_actions(XrSession session, const XrActionsSyncInfo *info) {
    (void)session;
    for (size_t i = 0; i < input.set_count; i++) {
        input.sets[i].is_active = false;
    }
    for (uint32_t i = 0; i < info->countActiveActionSets; i++) {
        XrActionSet set = info->activeActionSets[i].actionSet;
        RETURN_IF(!set->is_attached, XR_ERROR_ACTIONSET_NOT_ATTACHED);
        set->is_active = has_focus();
    }
    input.synced = script;
    return has_focus() ? XR_SUCCESS : XR_SESSION_NOT_FOCUSED;
}

static int hand_of(const char *path) { return strstr(path, "/right") != NULL; }

/* Returns the path of the control that is bound to an action, or NULL. */
static const char *control_of(XrAction action, XrPath hand) {
    if (!action->set->is_active) {
        return NULL;
    }
    const Suggestion *suggestion = &input.suggestions[profile_index(input.synced.profile)];
    for (uint32_t i = 0; i < suggestion->count; i++) {
        const char *path = input.paths[suggestion->bindings[i].binding];
        if (suggestion->bindings[i].action == action && strstr(path, input.paths[hand]) == path) {
            return path;
        }
    }
    return NULL;
}

const Device *device_of(XrAction action, XrPath hand) {
    const char *path = control_of(action, hand);
    if (path == NULL) {
        return NULL;
    }
    return strstr(path, "/aim/") != NULL ? &script.aims[hand_of(path)]
                                         : &script.grips[hand_of(path)];
}

static XrResult check_action(XrAction action, XrPath hand, XrActionType type) {
    RETURN_IF(action->type != type, XR_ERROR_ACTION_TYPE_MISMATCH);
    RETURN_IF(hand != XR_NULL_PATH && !action->has_hands, XR_ERROR_PATH_UNSUPPORTED);
    return XR_SUCCESS;
}

XrResult check_pose_action(XrAction action, XrPath hand) {
    return check_action(action, hand, XR_ACTION_TYPE_POSE_INPUT);
}

static XrResult get_state(const XrActionStateGetInfo *info, XrActionType type, XrBool32 *is_active,
                          XrVector2f *value) {
    MAY_FAIL();
    RETURN_IF(!info->action->set->is_attached, XR_ERROR_ACTIONSET_NOT_ATTACHED);
    const char *path = control_of(info->action, info->subactionPath);
    *is_active = path != NULL && !input.synced.is_off[hand_of(path)];
    *value = (XrVector2f){0, 0};
    for (size_t i = 0; i < COUNT_OF(input.synced.controls) && *is_active; i++) {
        const Control *control = &input.synced.controls[i];
        if (control->path != NULL && strcmp(control->path, path) == 0) {
            *value = control->value;
        }
    }
    return check_action(info->action, info->subactionPath, type);
}

static XrResult get_stick(XrSession session, const XrActionStateGetInfo *info,
                          XrActionStateVector2f *state) {
    (void)session;
    return get_state(info, XR_ACTION_TYPE_VECTOR2F_INPUT, &state->isActive, &state->currentState);
}

static XrResult get_button(XrSession session, const XrActionStateGetInfo *info,
                           XrActionStateBoolean *state) {
    (void)session;
    XrVector2f value = {0, 0};
    const XrResult result = get_state(info, XR_ACTION_TYPE_BOOLEAN_INPUT, &state->isActive, &value);
    state->currentState = value.x == 1;
    return result;
}

static XrResult get_pose(XrSession session, const XrActionStateGetInfo *info,
                         XrActionStatePose *state) {
    (void)session;
    XrVector2f unused;
    return get_state(info, XR_ACTION_TYPE_POSE_INPUT, &state->isActive, &unused);
}

const Entry INPUT_ENTRIES[] = {ENTRY(xrStringToPath, string_to_path),
                               ENTRY(xrCreateActionSet, create_set),
                               ENTRY(xrDestroyActionSet, destroy_set),
                               ENTRY(xrCreateAction, create_action),
                               ENTRY(xrSuggestInteractionProfileBindings, suggest),
                               ENTRY(xrAttachSessionActionSets, attach),
                               ENTRY(xrSyncActions, sync_actions),
                               ENTRY(xrGetActionStateVector2f, get_stick),
                               ENTRY(xrGetActionStateBoolean, get_button),
                               ENTRY(xrGetActionStatePose, get_pose),
                               {NULL, NULL}};
