#include "play/models/xr_room.h"
#include "common/geometry.h"
#include "play/models/debug_lines.h"

#define AREA_COLOR 0x30C8FFD0U
#define FENCE_COLOR 0x30C8FF50U
#define GOOD_COLOR 0x30E070E8U
#define BAD_COLOR 0xFF4030E8U
#define HEAD_COLOR 0xFFD020FFU
#define HAND_COLOR 0x405878FFU
#define HOLDING_COLOR 0xFF8C28FFU
#define BLACK 0x000000FFU

/* These sizes are in m. */
#define OFF_THE_FLOOR 0.01
#define BORDER_WIDTH 0.04
#define FENCE_HEIGHT 2.0
#define FENCE_MESH 0.5
#define FENCE_WIRE 0.006
#define ARC_WIDTH 0.02
#define TARGET_RADIUS 0.35

#define RING_SLICES 48

/* The radius at which the vignette starts to darken when it is closed and when it is open, and the
 * further distance to full black. A radius of 1 reaches the screen's edges, and 1.42 its
 * corners. */
#define CLEAR_WHEN_CLOSED 0.45
#define CLEAR_WHEN_OPEN 1.42
#define VIGNETTE_FEATHER 0.45

/* The quad's first two corners have the colour `first`, and its last two have `second`. */
static void add_quad(VertexBatch *batch, const TreadVec3 corners[4], uint32_t first,
                     uint32_t second) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) {
        batch_add_vertex(batch, corners[order[i]], tread_vec3(0, 0, 0),
                         order[i] < 2 ? first : second);
    }
}

static void add_strip(VertexBatch *batch, TreadVec3 from, TreadVec3 to, TreadVec3 across,
                      uint32_t color) {
    add_quad(batch, (TreadVec3[]){from, to, tread_add(to, across), tread_add(from, across)}, color,
             color);
}

/* An ellipse whose axes are as long as its radii. Callers give distances as fractions of those
 * radii. */
typedef struct Ring {
    TreadVec3 centre, axes[2];
} Ring;

static TreadVec3 on_ring(const Ring *ring, int slice, double fraction) {
    const double angle = 2 * TREAD_PI * slice / RING_SLICES;
    return tread_add(ring->centre, tread_add(tread_scale(ring->axes[0], fraction * cos(angle)),
                                             tread_scale(ring->axes[1], fraction * sin(angle))));
}

static void add_ring(VertexBatch *batch, const Ring *ring, double inner, double outer,
                     uint32_t inner_color, uint32_t outer_color) {
    for (int i = 0; i < RING_SLICES; i++) {
        add_quad(batch,
                 (TreadVec3[]){on_ring(ring, i, inner), on_ring(ring, i + 1, inner),
                               on_ring(ring, i + 1, outer), on_ring(ring, i, outer)},
                 inner_color, outer_color);
    }
}

/* Adds a ring on the floor with an arrow inside. `facing` is horizontal, and is as long as the
 * ring's radius. */
static void add_target(VertexBatch *batch, TreadVec3 feet, TreadVec3 facing, uint32_t color) {
    const Ring ring = {tread_add(feet, tread_vec3(0, OFF_THE_FLOOR, 0)),
                       {facing, tread_vec3(-facing.z, 0, facing.x)}};
    add_ring(batch, &ring, 0.85, 1, color, color);
    add_quad(batch,
             (TreadVec3[]){on_ring(&ring, 0, 0.7), on_ring(&ring, RING_SLICES * 3 / 8, 0.6),
                           on_ring(&ring, 0, -0.15), on_ring(&ring, RING_SLICES * 5 / 8, 0.6)},
             color, color);
}

static TreadVec3 room_to_world(const XrRoom *room, TreadVec3 point) {
    return transform_point(room->view.origin, point);
}

static void add_fence(VertexBatch *batch, TreadVec3 from, TreadVec3 to) {
    const TreadVec3 along = tread_scale(tread_sub(to, from), 1 / (2 * PLAY_AREA_HALF_SIZE));
    const TreadVec3 inward = tread_vec3(-along.z, 0, along.x);
    add_strip(batch, from, to, tread_scale(inward, BORDER_WIDTH), AREA_COLOR);
    for (int i = 1; i * FENCE_MESH <= FENCE_HEIGHT; i++) {
        const TreadVec3 rise = tread_vec3(0, i * FENCE_MESH, 0);
        add_strip(batch, tread_add(from, rise), tread_add(to, rise), tread_vec3(0, FENCE_WIRE, 0),
                  FENCE_COLOR);
    }
    for (int i = 0; i * FENCE_MESH < 2 * PLAY_AREA_HALF_SIZE; i++) {
        const TreadVec3 base = tread_add(from, tread_scale(along, i * FENCE_MESH));
        add_strip(batch, base, tread_add(base, tread_vec3(0, FENCE_HEIGHT, 0)),
                  tread_scale(along, FENCE_WIRE), FENCE_COLOR);
    }
}

void draw_play_area(VertexBatch *batch, const XrRoom *room) {
    TreadVec3 corner = tread_vec3(-PLAY_AREA_HALF_SIZE, OFF_THE_FLOOR, -PLAY_AREA_HALF_SIZE);
    for (int side = 0; side < 4; side++) {
        const TreadVec3 next = tread_vec3(-corner.z, corner.y, corner.x);
        add_fence(batch, room_to_world(room, corner), room_to_world(room, next));
        corner = next;
    }
    add_target(batch, room->view.origin.position,
               tread_rotate(room->view.origin.rotation, tread_vec3(0, 0, -TARGET_RADIUS)),
               AREA_COLOR);
}

static uint32_t shaded(uint32_t color, uint32_t eighths) {
    return ((color >> 11U) & 0x1F1F1FU) * eighths << 8U | 0xFFU;
}

/* Adds a box of a half size, with its faces shaded unlike each other, since markers are unlit. */
static void add_block(VertexBatch *batch, TreadPose pose, TreadVec3 half, uint32_t color) {
    static const uint32_t eighths[] = {6, 8, 7};
    for (int face = 0; face < 6; face++) {
        TreadVec3 corners[4];
        for (int i = 0; i < 4; i++) {
            double signs[3];
            signs[face % 3] = face < 3 ? -1 : 1;
            signs[(face + 1) % 3] = i < 2 ? -1 : 1;
            signs[(face + 2) % 3] = i % 3 == 0 ? -1 : 1;
            corners[i] = transform_point(
                pose, tread_vec3(signs[0] * half.x, signs[1] * half.y, signs[2] * half.z));
        }
        add_quad(batch, corners, shaded(color, eighths[face % 3]),
                 shaded(color, eighths[face % 3]));
    }
}

/* A hand is a palm with a thumb, and four fingers that are short while it holds on. The fingers
 * are raised, so that the eyes see the back of the hand. */
void draw_hands(VertexBatch *batch, const XrRoom *room, const TreadXr *rig) {
    const TreadPose raised = {.rotation = tread_look_rotation((TreadLook){0, 55 * TREAD_DEGREES})};
    for (int hand = 0; hand < 2; hand++) {
        const uint32_t color = rig->holds[hand].is_held ? HOLDING_COLOR : HAND_COLOR;
        const double half_finger = rig->holds[hand].is_held ? 0.015 : 0.035;
        const TreadPose palm = tread_pose_mul(room->hands[hand], raised);
        add_block(batch, palm, tread_vec3(0.04, 0.014, 0.04), color);
        for (int i = 0; i < 5; i++) {
            const TreadVec3 middle = i < 4 ? tread_vec3(0.021 * (i - 1.5), 0, -0.04 - half_finger)
                                           : tread_vec3(hand == 0 ? 0.052 : -0.052, 0, 0);
            add_block(batch, (TreadPose){transform_point(palm, middle), palm.rotation},
                      tread_vec3(0.009, 0.01, i < 4 ? half_finger : 0.025), color);
        }
    }
}

void draw_teleport_arc(VertexBatch *batch, const XrRoom *room, TreadVec3 camera) {
    const TreadXrArc *arc = &room->arc;
    const uint32_t color = arc->verdict == TREAD_XR_CAN_LAND ? GOOD_COLOR : BAD_COLOR;
    for (uint32_t i = 1; i < arc->point_count; i++) {
        const TreadVec3 from = tread_add(arc->points[i - 1], room->arc_offset);
        const TreadVec3 to = tread_add(arc->points[i], room->arc_offset);
        const TreadVec3 across = tread_cross(tread_sub(to, from), tread_sub(camera, from));
        if (tread_length(across) > 0) {
            add_strip(batch, from, to, tread_scale(across, ARC_WIDTH / tread_length(across)),
                      color);
        }
    }
    if (arc->point_count > 0 && arc->verdict == TREAD_XR_CAN_LAND) {
        add_target(batch, tread_add(arc->feet, room->arc_offset),
                   tread_scale(arc->facing, TARGET_RADIUS), color);
    }
}

void draw_vignette_and_fade(const Canvas *canvas, double width, double height,
                            const TreadXrView *view) {
    const TreadVec3 right = tread_scale(canvas->right, width / 2);
    const TreadVec3 down = tread_scale(canvas->down, height / 2);
    const Ring screen = {tread_add(canvas->origin, tread_add(right, down)), {right, down}};
    const double clear = CLEAR_WHEN_OPEN + view->vignette * (CLEAR_WHEN_CLOSED - CLEAR_WHEN_OPEN);
    add_ring(canvas->batch, &screen, clear, clear + VIGNETTE_FEATHER, 0, BLACK);
    add_ring(canvas->batch, &screen, clear + VIGNETTE_FEATHER, 2, BLACK, BLACK);
    canvas_panel(canvas, 0, 0, width, height, (uint32_t)lround(view->fade * BLACK));
}

/* The head is drawn as a small pyramid that opens in the direction of the gaze. */
void outline_head(VertexBatch *batch, const XrRoom *room) {
    TreadVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        const TreadVec3 local = tread_vec3(i < 2 ? 0.16 : -0.16, i % 3 == 0 ? 0.1 : -0.1, -0.25);
        corners[i] = transform_point(room->eyes, local);
    }
    for (int i = 0; i < 4; i++) {
        add_line(batch, room->eyes.position, corners[i], HEAD_COLOR);
        add_line(batch, corners[i], corners[(i + 1) % 4], HEAD_COLOR);
    }
}
