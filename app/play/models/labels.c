#include "play/models/labels.h"

/* A label fades out between these distances from the camera, in m, or it would fill the view. */
#define FADE_START 5.0
#define FADE_END 3.0

static double distance_to(const Label *label, const TreadPose *camera) {
    return tread_length(tread_sub(label->position, camera->position));
}

/* Returns whether label `a` is drawn before label `b`. A near label must cover a far one. */
static bool is_before(const Label *a, const Label *b, const TreadPose *camera) {
    const double lead = distance_to(a, camera) - distance_to(b, camera);
    return lead != 0 ? lead > 0 : a < b;
}

/* Returns the label to draw after `last`, which is NULL at first, or NULL if none is left. */
static const Label *next_label(const Label *labels, const Label *last, const TreadPose *camera) {
    const Label *next = NULL;
    for (const Label *label = labels; label->text != NULL; label++) {
        if ((last == NULL || is_before(last, label, camera)) &&
            (next == NULL || is_before(label, next, camera))) {
            next = label;
        }
    }
    return next;
}

static uint32_t faded(uint32_t color, double distance) {
    const double opacity = fmin(fmax((distance - FADE_END) / (FADE_START - FADE_END), 0), 1);
    return (color & ~0xFFU) | (uint32_t)(opacity * (color & 0xFFU));
}

void draw_labels(VertexBatch *batch, Font *font, const Label *labels, const TreadPose *camera) {
    for (const Label *label = NULL; (label = next_label(labels, label, camera)) != NULL;) {
        const double distance = distance_to(label, camera);
        /* Far labels are larger, so that they can still be read. */
        const double line = 0.25 + 0.018 * distance;
        const Canvas canvas = {batch, font, label->position,
                               tread_rotate(camera->rotation, tread_vec3(line, 0, 0)),
                               tread_rotate(camera->rotation, tread_vec3(0, -line, 0))};
        const double width = text_width(font, label->text);
        canvas_panel(&canvas, -width / 2 - 0.4, -1.3, width + 0.8, 1.3,
                     faded(0x1B2433D8U, distance));
        canvas_text(&canvas, -width / 2, -1.15, label->text, faded(0xFFFFFFFFU, distance));
    }
}
