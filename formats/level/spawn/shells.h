/* A level's solid triangles, grouped into connected shells, whatever parts they came in. The shells
 * tell the inside of a crate from the inside of a skybox. */
#ifndef TREAD_FORMATS_LEVEL_SPAWN_SHELLS_H
#define TREAD_FORMATS_LEVEL_SPAWN_SHELLS_H

#include "level/face.h"
#include "text/text.h"

typedef struct Shell {
    const TreadPart *part;
    size_t first, last; /* The indices of its first and its last link. */
    TreadBox bounds;
    uint64_t open_edges; /* A hash of the edges that lack a partner, so 0 for a closed shell. */
    double
        volume; /* Six times a closed shell's volume. It is negative if the faces point inward. */
    bool is_enclosure; /* Its bounds hold most other shells, as a skybox's or a hall's do. */
    bool is_panel;     /* It is one side of an enclosure, and has the whole enclosure's bounds. */
} Shell;

/* A triangle of a shell, in a list that runs through the shell. */
typedef struct Link {
    uint32_t triangle;
    size_t next; /* The index of the next link, or NO_LINK. */
} Link;

#define NO_LINK SIZE_MAX

typedef struct Shells {
    List shells, links;
} Shells;

/* `shells` must start as all zero, and be released even after a failure. */
bool tr_find_shells(const TreadLevel *level, Shells *shells, TreadError *error);
void tr_release_shells(Shells *shells);

static inline const Shell *shell_at(const Shells *shells, size_t index) {
    return (const Shell *)shells->shells.items + index;
}

/* Reads the face at `*link` and moves on. Start `*link` at the shell's `first`. Returns false after
 * the last face. */
bool tr_next_face(const Shells *shells, const Shell *shell, size_t *link, Face *face);

/* Returns whether a point is within a shell's bounds, as seen from above. */
static inline bool is_over_or_under(const Shell *shell, TreadVec3 p) {
    return p.x >= shell->bounds.min.x && p.x <= shell->bounds.max.x && p.z >= shell->bounds.min.z &&
           p.z <= shell->bounds.max.z;
}

typedef enum Containment {
    IN_THE_OPEN,
    MAYBE_INSIDE, /* Under the back of a face, or in a closed shell whose faces point inward. */
    INSIDE_SOLID  /* In a closed shell whose faces point outward. */
} Containment;

/* An enclosure does not count as a solid, whichever way its faces point, but each slab of one
 * does. */
Containment tr_containment(const Shells *shells, TreadVec3 point);

#endif
