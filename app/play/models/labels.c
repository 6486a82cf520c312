#include "play/models/labels.h"

void draw_labels(VertexBatch *batch, Font *font, const Label *labels, const TreadPose *camera) {
    for (const Label *label = labels; label->text != NULL; label++) {
        /* Far labels are larger, so that they can still be read. */
        const double line =
            0.25 + 0.018 * tread_length(tread_sub(label->position, camera->position));
        const Canvas canvas = {batch, font, label->position,
                               tread_rotate(camera->rotation, tread_vec3(line, 0, 0)),
                               tread_rotate(camera->rotation, tread_vec3(0, -line, 0))};
        const double width = text_width(font, label->text);
        canvas_panel(&canvas, -width / 2 - 0.4, -1.3, width + 0.8, 1.3, 0x1B2433D8U);
        canvas_text(&canvas, -width / 2, -1.15, label->text, 0xFFFFFFFFU);
    }
}
