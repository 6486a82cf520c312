/* Chooses the take, or animation, that each model follows. As in glTF, the first that moves it
 * wins.
 *
 * Blender's default export needs more care. It bakes every action onto every animated object, as a
 * take named "object|action", and does not record which action is the object's own. */
#include "level/fbx/fbx.h"
#include "level/fbx/keys.h"

#include <assimp/cimport.h>
#include <math.h>
#include <stdlib.h>

/* A pose is on a path if it is this near, as a fraction of the size of its numbers. Blender drops
 * keys that matter less than that. */
#define PATH_TOLERANCE 2e-3

/* The signs that a take is a model's own, from the weakest. */
enum {
    MOVES = 1,     /* The take changes the model's pose. */
    UNCLAIMED = 2, /* The action is not plainly another model's. */
    NAMED = 4,     /* The action has the name that Blender gives to the model's first action. */
    FITS = 8       /* The pose that the model was saved in lies on the take's path. */
};

typedef struct Choice {
    const struct aiAnimation *take;
    unsigned signs;
    bool is_tied; /* Another take has the same signs. */
} Choice;

/* The least and the greatest of each number of a channel's keys. */
typedef struct Range {
    double low[4], high[4];
} Range;

static void grow(Range *range, bool is_first, KeyValue value) {
    for (int i = 0; i < 4; i++) {
        range->low[i] = is_first ? value.numbers[i] : fmin(range->low[i], value.numbers[i]);
        range->high[i] = is_first ? value.numbers[i] : fmax(range->high[i], value.numbers[i]);
    }
}

static bool contains(const Range *range, KeyValue value) {
    double margin = 0;
    bool is_inside = true;
    for (int i = 0; i < 4; i++) {
        margin = fmax(margin, PATH_TOLERANCE * fmax(fabs(range->low[i]), fabs(range->high[i])));
    }
    for (int i = 0; i < 4; i++) {
        is_inside &= value.numbers[i] >= range->low[i] - margin &&
                     value.numbers[i] <= range->high[i] + margin;
    }
    return is_inside;
}

/* Returns whether the model's saved pose is within the range of a channel's keys. */
static bool fits(const Model *model, const struct aiNodeAnim *channel) {
    struct aiVector3D scale;
    struct aiQuaternion q;
    struct aiVector3D p;
    aiDecomposeMatrix(&model->links[LINK_MODEL]->mTransformation, &scale, &q, &p);
    Range ranges[2] = {0};
    for (TrackPath path = PATH_TRANSLATION; path <= PATH_ROTATION; path++) {
        for (unsigned i = 0; i < key_count(channel, path); i++) {
            grow(&ranges[path], i == 0, key_at(channel, path, i).value);
        }
    }
    return contains(&ranges[PATH_TRANSLATION], (KeyValue){{p.x, p.y, p.z, 0}}) &&
           (contains(&ranges[PATH_ROTATION], (KeyValue){{q.x, q.y, q.z, q.w}}) ||
            contains(&ranges[PATH_ROTATION], (KeyValue){{-q.x, -q.y, -q.z, -q.w}}));
}

/* Returns the action of a take that Blender baked onto this model, or NULL for any other take. */
static const char *action_of(const struct aiAnimation *take, const Model *model) {
    const char *name = take->mName.data;
    const size_t length = strlen(model->object->name);
    return strncmp(name, model->object->name, length) == 0 && name[length] == '|' &&
                   model->links[LINK_MODEL] != NULL
               ? name + length + 1
               : NULL;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* `claimed` holds the sorted names of the actions that are plainly some model's own. */
static unsigned signs_of(const struct aiAnimation *take, const struct aiNodeAnim *channel,
                         const Model *model, const List *claimed) {
    unsigned signs = 0;
    for (TrackPath path = 0; path < PATH_COUNT; path++) {
        signs |= keys_vary(channel, path) ? MOVES : 0;
    }
    const char *action = action_of(take, model);
    if (action == NULL) {
        return signs | FITS | UNCLAIMED;
    }
    const size_t length = strlen(model->object->name);
    const bool is_named = strncmp(action, model->object->name, length) == 0 &&
                          strncmp(action + length, "Action", strlen("Action")) == 0;
    const bool is_claimed = claimed->count > 0 && bsearch(&action, claimed->items, claimed->count,
                                                          sizeof action, compare_texts) != NULL;
    return signs | (fits(model, channel) ? FITS : 0) | (is_named ? NAMED : 0) |
           (is_claimed ? 0 : UNCLAIMED);
}

/* Chooses anew for each model that has no take yet. */
static void choose(const Fbx *fbx, Choice *choices, const List *claimed) {
    memset(choices, 0, fbx->model_count * sizeof *choices);
    for (unsigned t = 0; t < fbx->scene->mNumAnimations; t++) {
        const struct aiAnimation *take = fbx->scene->mAnimations[t];
        for (unsigned c = 0; c < take->mNumChannels; c++) {
            const Model *model = model_named(fbx, take->mChannels[c]->mNodeName.data);
            if (model == NULL || model->take != NULL) {
                continue;
            }
            Choice *choice = &choices[model - fbx->models];
            const unsigned signs = signs_of(take, take->mChannels[c], model, claimed);
            if (choice->take == NULL || signs > choice->signs) {
                *choice = (Choice){take, signs, false};
            } else if (signs == choice->signs && take != choice->take) {
                choice->is_tied = true;
            }
        }
    }
}

/* Gives each model its choice unless that is tied, and claims the chosen actions. */
static bool settle(const Fbx *fbx, const Choice *choices, List *claimed) {
    for (size_t i = 0; i < fbx->model_count; i++) {
        if (choices[i].take == NULL || choices[i].is_tied) {
            continue;
        }
        fbx->models[i].take = choices[i].take;
        const char *action = action_of(choices[i].take, &fbx->models[i]);
        if (action != NULL &&
            !tr_list_append(claimed, &action, 1, sizeof action, fbx->load->error)) {
            return false;
        }
    }
    if (claimed->count > 0) {
        qsort(claimed->items, claimed->count, sizeof(char *), compare_texts);
    }
    return true;
}

static bool accept(const Fbx *fbx, Model *model, Choice choice) {
    model->take = choice.take != NULL ? choice.take : model->take;
    if (choice.take == NULL || !choice.is_tied || !(choice.signs & MOVES) || model->is_left_out) {
        return true;
    }
    const char *name = model->object->name;
    const char *action = action_of(choice.take, model);
    return action != NULL
               ? tr_warn(fbx->load,
                         "'%.100s' follows the action '%.100s', but the file does not say which "
                         "action is its own: name that action '%.100sAction'",
                         name, action, name)
               : tr_warn(fbx->load,
                         "'%.100s' follows the animation '%.100s', and its others are left out",
                         name, choice.take->mName.data);
}

/* The second round breaks ties by what the first round has settled. */
bool tr_fbx_choose_takes(Fbx *fbx) {
    Choice *choices = calloc(fbx->model_count + 1, sizeof *choices);
    if (choices == NULL) {
        return FAIL(fbx->load->error, NO_MEMORY);
    }
    List claimed = {0};
    choose(fbx, choices, &claimed);
    bool is_chosen = settle(fbx, choices, &claimed);
    if (is_chosen) {
        choose(fbx, choices, &claimed);
    }
    for (size_t i = 0; i < fbx->model_count && is_chosen; i++) {
        is_chosen = accept(fbx, &fbx->models[i], choices[i]);
    }
    free(claimed.items);
    free(choices);
    return is_chosen;
}
