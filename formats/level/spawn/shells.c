#include "level/spawn/shells.h"
#include "level/components.h"

#include <stdlib.h>

/* The number of other shells that are tested to decide whether a shell is an enclosure. */
#define ENCLOSURE_SAMPLES 64

/* A shell may stick out of an enclosure by this much, in m, as a floor does under walls. */
#define OVERHANG 1.0

static bool add_triangle(Shells *shells, size_t index, uint32_t triangle, TreadError *error) {
    Shell *shell = (Shell *)shells->shells.items + index;
    const size_t link = shells->links.count;
    if (!tr_list_append(&shells->links, &(Link){triangle, NO_LINK}, 1, sizeof(Link), error)) {
        return false;
    }
    if (link != shell->first) {
        ((Link *)shells->links.items)[shell->last].next = link;
    }
    shell->last = link;
    const float *corners = shell->part->corners + 9 * (size_t)triangle;
    for (size_t k = 0; k < 3; k++) {
        const uint64_t from = tr_corner_hash(corners + 3 * k);
        const uint64_t to = tr_corner_hash(corners + 3 * ((k + 1) % 3));
        shell->open_edges ^= from != to ? from * to : 0;
        shell->bounds =
            box_around(shell->bounds, tread_part_corner(shell->part, 3 * (size_t)triangle + k));
    }
    return true;
}

static bool add_part(Shells *shells, const TreadPart *part, TreadError *error) {
    uint32_t *labels = calloc(part->triangle_count, sizeof *labels);
    bool is_added =
        labels != NULL ? tr_label_components(part, labels, error) : FAIL(error, NO_MEMORY);
    /* Each label in turn is replaced by the index of its shell. */
    for (uint32_t i = 0; i < part->triangle_count && is_added; i++) {
        const bool is_new = labels[i] == i;
        const TreadVec3 corner = tread_part_corner(part, 3 * (size_t)i);
        const Shell shell = {part, shells->links.count, .bounds = {corner, corner}};
        labels[i] = is_new ? (uint32_t)shells->shells.count : labels[labels[i]];
        is_added = (!is_new || tr_list_append(&shells->shells, &shell, 1, sizeof shell, error)) &&
                   add_triangle(shells, labels[i], i, error);
    }
    free(labels);
    return is_added;
}

static bool holds(const Shell *outer, const Shell *inner) {
    const TreadVec3 below = tread_sub(outer->bounds.min, inner->bounds.min);
    const TreadVec3 above = tread_sub(inner->bounds.max, outer->bounds.max);
    return above.y < 0 && below.y <= OVERHANG &&
           fmax(fmax(below.x, below.z), fmax(above.x, above.z)) <= OVERHANG;
}

static bool is_enclosure(const Shells *shells, const Shell *shell) {
    const size_t count = shells->shells.count;
    size_t tested = 0;
    size_t held = 0;
    for (size_t i = 0; i < count; i += 1 + count / ENCLOSURE_SAMPLES) {
        tested += shell_at(shells, i) != shell;
        held += holds(shell, shell_at(shells, i));
    }
    return 2 * held > tested;
}

bool tr_find_shells(const TreadLevel *level, Shells *shells, TreadError *error) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (size_t i = 0; i < count; i++) {
        if (tread_role_is_solid(parts[i].role) && parts[i].triangle_count > 0 &&
            !add_part(shells, &parts[i], error)) {
            return false;
        }
    }
    for (size_t i = 0; i < shells->shells.count; i++) {
        ((Shell *)shells->shells.items)[i].is_enclosure = is_enclosure(shells, shell_at(shells, i));
    }
    return true;
}

void tr_release_shells(Shells *shells) {
    free(shells->shells.items);
    free(shells->links.items);
}

bool tr_next_face(const Shells *shells, const Shell *shell, size_t *link, Face *face) {
    if (*link == NO_LINK) {
        return false;
    }
    const Link *current = (const Link *)shells->links.items + *link;
    *face = face_of(shell->part, current->triangle);
    *link = current->next;
    return true;
}

/* What a ray meets on its way up from a point. */
typedef struct Crossings {
    int winding; /* The closed shells that the ray leaves, less those that it enters. */
    double nearest;
    bool nearest_faces_up;
} Crossings;

static void cross_shell(const Shells *shells, const Shell *shell, TreadVec3 point,
                        Crossings *crossings) {
    Face face;
    for (size_t link = shell->first; tr_next_face(shells, shell, &link, &face);) {
        const double height = face_height_above(&face, point);
        if (height > 0 && shell->open_edges == 0) {
            crossings->winding += face.normal.y > 0 ? 1 : -1;
        }
        if (height > 0 && height < crossings->nearest) {
            crossings->nearest = height;
            crossings->nearest_faces_up = face.normal.y > 0;
        }
    }
}

Containment tr_containment(const Shells *shells, TreadVec3 point) {
    Crossings crossings = {.nearest = HUGE_VAL};
    for (size_t i = 0; i < shells->shells.count; i++) {
        const Shell *shell = shell_at(shells, i);
        if (!shell->is_enclosure && is_over_or_under(shell, point) &&
            shell->bounds.max.y > point.y) {
            cross_shell(shells, shell, point, &crossings);
        }
    }
    if (crossings.winding > 0) {
        return INSIDE_SOLID;
    }
    return crossings.winding < 0 || crossings.nearest_faces_up ? MAYBE_INSIDE : IN_THE_OPEN;
}
