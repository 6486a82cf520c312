#include "play/modes/capsule.h"
#include "play/models/debug_lines.h"

#define PLAYER_COLOR 0xF4F4F000U /* An alpha of 0 keeps the surface grid off the capsule. */
#define VISOR_COLOR 0x24304400U
#define BELT_COLOR 0x2B6FD800U

/* The capsule's mesh has SLICES slices around its axis, and CAP_RINGS rings on each cap. */
#define SLICES 32
#define CAP_RINGS 8
#define RINGS (2 * CAP_RINGS + 2)

/* Slice 0 faces where the player looks, and ring 0 is at the feet. */
static TreadVec3 capsule_normal(const Session *session, int slice, int ring) {
    const double around = 2 * TREAD_PI * slice / SLICES;
    const double up = TREAD_PI / 2 * (ring - CAP_RINGS - (ring > CAP_RINGS)) / CAP_RINGS;
    return tread_rotate(session->capsule.rotation,
                        tread_vec3(-sin(around) * cos(up), sin(up), -cos(around) * cos(up)));
}

/* Returns the point on the capsule's upper or lower cap that has this normal. */
static TreadVec3 capsule_point(const Session *session, TreadVec3 normal, bool is_upper) {
    const PlayerState player = player_of(&session->game);
    const double half = player.height / 2 - player.radius;
    const TreadVec3 cap =
        tread_rotate(session->capsule.rotation, tread_vec3(0, is_upper ? half : -half, 0));
    return tread_add(tread_add(session->capsule.position, cap), tread_scale(normal, player.radius));
}

static void add_capsule_vertex(VertexBatch *batch, const Session *session, int slice, int ring,
                               uint32_t color) {
    const TreadVec3 normal = capsule_normal(session, slice, ring);
    batch_add_vertex(batch, capsule_point(session, normal, ring > CAP_RINGS), normal, color);
}

void draw_capsule(VertexBatch *batch, const Session *session) {
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int slice = -SLICES / 2; slice < SLICES / 2; slice++) {
        for (int ring = 0; ring + 1 < RINGS; ring++) {
            const bool is_visor = ring > CAP_RINGS && ring <= CAP_RINGS + 3 &&
                                  slice >= -SLICES / 6 && slice < SLICES / 6;
            const uint32_t body_color = ring == CAP_RINGS ? BELT_COLOR : PLAYER_COLOR;
            for (int k = 0; k < 6; k++) {
                add_capsule_vertex(batch, session, slice + corners[k][0], ring + corners[k][1],
                                   is_visor ? VISOR_COLOR : body_color);
            }
        }
    }
}

static void outline_shape(VertexBatch *batch, const Session *session) {
    for (int slice = 0; slice < SLICES; slice++) {
        for (int ring = 0; ring + 1 < RINGS; ring++) {
            const TreadVec3 here =
                capsule_point(session, capsule_normal(session, slice, ring), ring > CAP_RINGS);
            if (slice % (SLICES / 8) == SLICES / 16) {
                add_line(batch, here,
                         capsule_point(session, capsule_normal(session, slice, ring + 1),
                                       ring >= CAP_RINGS),
                         CAPSULE_COLOR);
            }
            if (ring == CAP_RINGS || ring == CAP_RINGS + 1) {
                add_line(batch, here,
                         capsule_point(session, capsule_normal(session, slice + 1, ring),
                                       ring > CAP_RINGS),
                         CAPSULE_COLOR);
            }
        }
    }
}

static void outline_capsule_contact(VertexBatch *batch, const Session *session,
                                    TreadContact contact, uint32_t color) {
    outline_contact(
        batch, capsule_point(session, tread_scale(contact.normal, -1), contact.normal.y < -0.01),
        &contact, color);
}

void outline_capsule(VertexBatch *batch, const Session *session) {
    if (session->controls.shows[SHOW_CAPSULE]) {
        outline_shape(batch, session);
    }
    if (session->controls.shows[SHOW_CONTACTS]) {
        outline_capsule_contact(batch, session, player_of(&session->game).ground, GROUND_COLOR);
        outline_capsule_contact(batch, session, player_of(&session->game).obstacle, OBSTACLE_COLOR);
    }
}
