#include "levels/routes.h"

#include <stdlib.h>
#include <string.h>

typedef struct Marker {
    unsigned long number;
    size_t part;
} Marker;

static int by_number(const void *left, const void *right) {
    const Marker *a = left;
    const Marker *b = right;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : (a->part > b->part) - (a->part < b->part);
}

bool read_route(const TreadLevel *level, TreadRoute *route, TreadWaypoint **points) {
    size_t part_count = 0;
    const TreadPart *parts = tread_level_parts(level, &part_count);
    Marker *markers = calloc(part_count + 1, sizeof *markers);
    uint32_t count = 0;
    for (size_t i = 0; i < part_count && markers != NULL; i++) {
        if (parts[i].role == TREAD_ROLE_ROUTE) {
            markers[count++] = (Marker){strtoul(strchr(parts[i].name, '-') + 1, NULL, 10), i};
        }
    }
    *points = markers != NULL ? calloc(count + 1, sizeof **points) : NULL;
    if (*points != NULL) {
        qsort(markers, count, sizeof *markers, by_number);
        for (uint32_t i = 0; i < count; i++) {
            (*points)[i].position = parts[markers[i].part].position;
        }
        *route = (TreadRoute){.points = *points, .count = count, .loops = count > 1};
    }
    free(markers);
    return *points != NULL;
}
