/* A large grid does not fit the processor's cache, so the chains of many cells are followed side by
 * side, and their cache misses overlap. */
#include "world/character_gather.h"
#include "base/simd.h"
#include "world/sorted_batch.h"

/* Covers the rounding of a grid entry's centre, in m. */
#define CENTRE_ROUNDING 1e-6

#define MAX_CURSORS 32

/* A position in the hash chain that holds a cell's characters, and perhaps those of other cells. */
typedef struct ChainCursor {
    GridCell cell;
    uint32_t index;
} ChainCursor;

typedef struct CharacterQuery {
    const CharacterGrid *grid;
    const TreadBox *box;
    TreadBox centres; /* The box that holds the centre of any character that overlaps `box`. */
    ChainCursor cursors[MAX_CURSORS];
    uint32_t cursor_count;
    /* The indices of characters whose centres are in `centres`. */
    uint32_t candidates[MAX_CURSORS];
    uint32_t candidate_count;
    SortedBatch batch;
} CharacterQuery;

static void test_candidates(CharacterQuery *query) {
    for (uint32_t i = 0; i < query->candidate_count; i++) {
        const TreadCharacter *character = &query->grid->characters[query->candidates[i]];
        const TreadBox bounds = box_around(centre_of(character), half_extents_of(character));
        if (box_overlaps(&bounds, query->box)) {
            sorted_batch_add(&query->batch, (SortedEntry){character->id, 0, character});
        }
    }
    query->candidate_count = 0;
}

static void add_if_candidate(CharacterQuery *query, uint32_t index) {
    const GridEntry *entry = &query->grid->entries[index];
    const Vec3 centre = vec_add(corner_of(entry->cell), vec_load(entry->centre));
    if (vec_less_equal(query->centres.min, centre) && vec_less_equal(centre, query->centres.max)) {
        prefetch(&query->grid->characters[index].id);
        prefetch(&query->grid->characters[index].height);
        query->candidates[query->candidate_count++] = index;
    }
    if (query->candidate_count == MAX_CURSORS) {
        test_candidates(query);
    }
}

static void follow_chains(CharacterQuery *query) {
    const GridEntry *entries = query->grid->entries;
    while (query->cursor_count > 0) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < query->cursor_count; i++) {
            const ChainCursor cursor = query->cursors[i];
            const uint32_t next = entries[cursor.index].next[BY_CELL];
            prefetch(&entries[next != NO_INDEX ? next : 0]);
            query->cursors[kept] = (ChainCursor){cursor.cell, next};
            kept += next != NO_INDEX;
            if (is_same_cell(entries[cursor.index].cell, cursor.cell)) {
                add_if_candidate(query, cursor.index);
            }
        }
        query->cursor_count = kept;
    }
}

static void add_cursor(CharacterQuery *query, GridCell cell) {
    const uint32_t first = *cell_bucket(query->grid, cell);
    prefetch(&query->grid->entries[first != NO_INDEX ? first : 0]);
    query->cursors[query->cursor_count] = (ChainCursor){cell, first};
    query->cursor_count += first != NO_INDEX;
}

static void scan_cells(CharacterQuery *query) {
    const GridCell low = cell_at(query->centres.min);
    const GridCell high = cell_at(query->centres.max);
    if ((high.x - low.x + 1.0) * (high.y - low.y + 1.0) * (high.z - low.z + 1.0) >
        query->grid->count) {
        for (uint32_t index = 0; index < query->grid->count; index++) {
            add_if_candidate(query, index);
        }
        return;
    }
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t y = low.y; y <= high.y; y++) {
            for (int32_t x = low.x; x <= high.x; x++) {
                add_cursor(query, (GridCell){x, y, z});
                if (query->cursor_count == MAX_CURSORS) {
                    follow_chains(query);
                }
            }
        }
    }
    follow_chains(query);
}

void tr_gather_characters(const CharacterGrid *grid, const TreadBox *box, TreadSink *sink) {
    if (grid->count == 0) {
        return;
    }
    const Vec3 margin = vec_add(grid->max_half_extents, vec_all(CENTRE_ROUNDING));
    CharacterQuery query;
    query.grid = grid;
    query.box = box;
    query.centres = (TreadBox){vec_sub(box->min, margin), vec_add(box->max, margin)};
    query.cursor_count = query.candidate_count = 0;
    sorted_batch_begin(&query.batch);
    do {
        scan_cells(&query);
        test_candidates(&query);
        for (size_t i = 0; i < query.batch.count; i++) {
            if (!tread_sink_character(sink, query.batch.entries[i].item)) {
                return;
            }
        }
    } while (sorted_batch_next(&query.batch));
}
