#include "check/report/floors.h"
#include "check/util/distances.h"

#include <stdlib.h>

#define BINS 512

/* In the walker's heights: the least from one floor to the next. */
#define STOREY 1.25

static int lowest_first(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The height with the most ground is a floor; then the next that is a storey from it; and so on. */
Floors floors_of(const Survey *survey) {
    const Place *places = survey->places.items;
    TreadBox box = NO_BOX;
    for (size_t i = 0; i < survey->places.count; i++) {
        box = box_with(box, places[i].spot.feet);
    }
    const double range = box.max.y - box.min.y;
    const double storey = fmax(STOREY * survey->site->tuning.height, range / (MOST_FLOORS - 1));
    const double bin = fmax(range, storey) / (BINS - 1);
    double areas[BINS] = {0};
    for (size_t i = 0; i < survey->places.count; i++) {
        const Spot *spot = &places[i].spot;
        areas[llround((spot->feet.y - box.min.y) / bin)] += spot->square.size * spot->square.size;
    }
    Floors floors = {{survey->site->spawn.footing.y}, 0};
    while (floors.count < MOST_FLOORS) {
        int most = 0;
        for (int i = 1; i < BINS; i++) {
            most = areas[i] > areas[most] ? i : most;
        }
        if (areas[most] == 0) {
            break;
        }
        floors.heights[floors.count++] = box.min.y + most * bin;
        for (int i = 0; i < BINS; i++) {
            areas[i] = abs(i - most) * bin < storey ? 0 : areas[i];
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
