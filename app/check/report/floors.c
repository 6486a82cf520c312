#include "check/report/floors.h"
#include "check/util/distances.h"

#include <stdlib.h>

#define BINS 512

/* The smallest distance between two floors, in walker heights. */
#define STOREY 1.25

static int lowest_first(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Repeatedly takes the height with the most ground as a floor, and discards the heights within a
 * storey of that floor. */
Floors floors_of(const ReachGraph *graph) {
    const Place *places = graph->places.items;
    TreadBox box = EMPTY_BOX;
    for (size_t i = 0; i < graph->places.count; i++) {
        box = box_including(box, places[i].cell.feet);
    }
    const double range = box.max.y - box.min.y;
    const double storey = fmax(STOREY * graph->setup->tuning.height, range / (MAX_FLOORS - 1));
    const double bin = fmax(range, storey) / (BINS - 1);
    double areas[BINS] = {0};
    for (size_t i = 0; i < graph->places.count; i++) {
        const Cell *cell = &places[i].cell;
        areas[llround((cell->feet.y - box.min.y) / bin)] += cell->square.size * cell->square.size;
    }
    Floors floors = {{graph->setup->spawn.last_support.y}, 0};
    while (floors.count < MAX_FLOORS) {
        int fullest = 0;
        for (int i = 1; i < BINS; i++) {
            fullest = areas[i] > areas[fullest] ? i : fullest;
        }
        if (areas[fullest] == 0) {
            break;
        }
        floors.heights[floors.count++] = box.min.y + fullest * bin;
        for (int i = 0; i < BINS; i++) {
            areas[i] = abs(i - fullest) * bin < storey ? 0 : areas[i];
        }
    }
    floors.count += floors.count == 0;
    qsort(floors.heights, floors.count, sizeof *floors.heights, lowest_first);
    return floors;
}

size_t floor_at(const Floors *floors, double height) {
    size_t index = 0;
    while (index + 1 < floors->count &&
           height > (floors->heights[index] + floors->heights[index + 1]) / 2) {
        index++;
    }
    return index;
}
