/* Draws a level's labels as billboards that face the camera. */
#ifndef TREAD_APP_PLAY_MODELS_LABELS_H
#define TREAD_APP_PLAY_MODELS_LABELS_H

#include "levels/label.h"
#include "play/gl/font.h"

/* The list ends with a label whose text is NULL. */
void draw_labels(VertexBatch *batch, Font *font, const Label *labels, const TreadPose *camera);

#endif
