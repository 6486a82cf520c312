#include "level/spawn/shells.h"
#include "level/components.h"

#include <stdlib.h>

/* The number of other shells that are tested to decide whether a shell is an enclosure. */
#define ENCLOSURE_SAMPLES 64

/* A shell may stick out of an enclosure by this much, in m, as a floor does under walls. */
#define OVERHANG 1.0

/* The same, for a closed shell whose faces point outward. On a wider floor, it is a solid block. */
#define BLOCK_OVERHANG 0.01

/* A panel lies within this fraction of the level's size from one side of the level's bounds. */
#define PANEL_MARGIN 0.15

/* The sides of a box, as bits. */
enum { LOW_X = 1, BOTTOM = 2, LOW_Z = 4, HIGH_X = 8, TOP = 16, HIGH_Z = 32, ALL_SIDES = 63 };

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
    const Face face = face_of(shell->part, triangle);
    shell->volume += tread_dot(face.normal, tread_sub(face.a, shell->part->position));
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
    const double overhang = outer->open_edges == 0 && outer->volume > 0 ? BLOCK_OVERHANG : OVERHANG;
    return above.y < 0 && below.y <= OVERHANG &&
           fmax(fmax(below.x, below.z), fmax(above.x, above.z)) <= overhang;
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

/* Returns the sides of `box` that a point is near. */
static unsigned sides_near(TreadBox box, TreadVec3 p) {
    const TreadVec3 margin = tread_scale(tread_sub(box.max, box.min), PANEL_MARGIN);
    const TreadVec3 low = tread_add(box.min, margin);
    const TreadVec3 high = tread_sub(box.max, margin);
    return (p.x < low.x ? LOW_X : 0U) | (p.y < low.y ? BOTTOM : 0U) | (p.z < low.z ? LOW_Z : 0U) |
           (p.x > high.x ? HIGH_X : 0U) | (p.y > high.y ? TOP : 0U) | (p.z > high.z ? HIGH_Z : 0U);
}

/* Returns the side of `box` that a shell covers, or 0. Such a shell reaches every side but the
 * opposite one. */
static unsigned side_covered(TreadBox box, const Shell *shell) {
    const unsigned low = sides_near(box, shell->bounds.min);
    const unsigned high = sides_near(box, shell->bounds.max);
    const unsigned missed = ALL_SIDES & ~(low | high);
    return (missed & (missed - 1)) == 0 ? low & high : 0;
}

static bool is_stood_on(const Shells *shells, TreadBox box, const Shell *bottom) {
    for (size_t i = 0; i < shells->shells.count; i++) {
        const Shell *shell = shell_at(shells, i);
        if (side_covered(box, shell) == 0 &&
            shell->bounds.min.y < bottom->bounds.max.y + OVERHANG) {
            return true;
        }
    }
    return false;
}

/* A skybox may be built from a separate plane or slab for each side. Its bottom is ordinary ground
 * if something stands on it. */
static void find_panels(Shells *shells) {
    Shell *const first = shells->shells.items;
    const size_t count = shells->shells.count;
    TreadBox box = count > 0 ? first->bounds : (TreadBox){0};
    for (size_t i = 0; i < count; i++) {
        box = box_around(box_around(box, first[i].bounds.min), first[i].bounds.max);
    }
    unsigned covered = BOTTOM;
    for (size_t i = 0; i < count; i++) {
        covered |= side_covered(box, &first[i]);
    }
    for (size_t i = 0; i < count && covered == ALL_SIDES; i++) {
        const unsigned side = side_covered(box, &first[i]);
        first[i].is_panel = side != 0 && (side != BOTTOM || !is_stood_on(shells, box, &first[i]));
    }
    for (size_t i = 0; i < count; i++) {
        first[i].is_enclosure |= first[i].is_panel;
        first[i].bounds = first[i].is_panel ? box : first[i].bounds;
    }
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
    find_panels(shells);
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
        const bool is_slab = shell->is_panel && shell->open_edges == 0;
        if ((!shell->is_enclosure || is_slab) && is_over_or_under(shell, point) &&
            shell->bounds.max.y > point.y) {
            cross_shell(shells, shell, point, &crossings);
        }
    }
    if (crossings.winding > 0) {
        return INSIDE_SOLID;
    }
    return crossings.winding < 0 || crossings.nearest_faces_up ? MAYBE_INSIDE : IN_THE_OPEN;
}
