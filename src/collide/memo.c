#include "collide/memo.h"
#include "collide/gather.h"

#include <string.h>

/* States in an array take consecutive slots. */
static MemoSlot *slot_of(const Memo *memo, const TickInputs *inputs) {
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the size is that of a state */
    return &memo->slots[(uintptr_t)inputs->parts[0] / inputs->sizes[0] & (memo->count - 1)];
}

static void note_character(void *context, const TreadCharacter *character) {
    (void)character;
    *(bool *)context = true;
}

static bool has_neighbour(TreadQuery *query, TreadBox box, TreadBodyId own) {
    const Region region = {.axes = axes_identity(),
                           .box = box,
                           .filter = {TREAD_ALL_LAYERS, own, TREAD_KIND_CHARACTER}};
    bool is_found = false;
    const Visitor visitor = {.visit_character = note_character, .context = &is_found};
    return tr_visit(query, &region, &visitor).code != TREAD_OK || is_found;
}

static Surroundings surroundings_of(TreadQuery *query, TreadBox box, const TickInputs *inputs) {
    const uint32_t holds = query->scene.holds(query->scene.context);
    if ((holds & TREAD_KIND_CHARACTER) && has_neighbour(query, box, inputs->character)) {
        return (Surroundings){0};
    }
    return (Surroundings){query->memo.stamp(query->scene.context, &box, inputs->car), holds};
}

bool tr_memo_recalls(TreadQuery *query, const TickInputs *inputs) {
    if (query == NULL || inputs->parts[1] == NULL || inputs->parts[2] == NULL) {
        return false;
    }
    const MemoSlot *slot = slot_of(&query->memo, inputs);
    bool is_same = slot->state == inputs->parts[0] && slot->dt == inputs->dt;
    /* The command comes first, since it is the likeliest to differ. */
    size_t offset = 0;
    for (size_t i = MEMO_PARTS; i-- > 0 && is_same; offset += inputs->sizes[i]) {
        is_same = memcmp(slot->bytes + offset, inputs->parts[i], inputs->sizes[i]) == 0;
    }
    if (is_same) {
        const Surroundings now = surroundings_of(query, slot->searched, inputs);
        is_same = now.stamp == slot->surroundings.stamp && now.holds == slot->surroundings.holds;
    }
    query->memo.is_watching = !is_same;
    query->memo.searched = box_empty();
    return is_same;
}

void tr_memo_keep(TreadQuery *query, const TickInputs *inputs, const void *before) {
    Memo *memo = &query->memo;
    const TreadBox searched = memo->searched;
    memo->is_watching = false;
    if (memo->stamp == NULL || query->scene.holds == NULL || searched.min.x > searched.max.x ||
        memcmp(inputs->parts[0], before, inputs->sizes[0]) != 0) {
        return;
    }
    const Surroundings surroundings = surroundings_of(query, searched, inputs);
    if (surroundings.stamp == 0) {
        return;
    }
    const void *occupant = slot_of(memo, inputs)->state;
    if (occupant != NULL && occupant != inputs->parts[0]) {
        tr_memo_grow(memo, &query->allocator);
    }
    MemoSlot *slot = slot_of(memo, inputs);
    slot->state = inputs->parts[0];
    slot->dt = inputs->dt;
    slot->searched = searched;
    slot->surroundings = surroundings;
    size_t offset = 0;
    for (size_t i = MEMO_PARTS; i-- > 0; offset += inputs->sizes[i]) {
        memcpy(slot->bytes + offset, inputs->parts[i], inputs->sizes[i]);
    }
}
