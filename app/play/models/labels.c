#include "play/models/labels.h"

void model_labels(Batch *batch, const Font *font, const Label *labels, const TreadPose *camera) {
    for (const Label *label = labels; label->text != NULL; label++) {
        /* Far labels are larger, so that they can still be read. */
        const double line =
            0.25 + 0.018 * tread_length(tread_sub(label->position, camera->position));
        const Page page = {batch, font, label->position,
                           tread_rotate(camera->rotation, tread_vec3(line, 0, 0)),
                           tread_rotate(camera->rotation, tread_vec3(0, -line, 0))};
        const double width = text_width(font, label->text);
        page_panel(&page, -width / 2 - 0.4, -1.3, width + 0.8, 1.3, 0x1B2433D8U);
        page_text(&page, -width / 2, -1.15, label->text, 0xFFFFFFFFU);
    }
}
