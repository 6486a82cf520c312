/* What a car looks like: a body and four wheels, made in code or read from a file. */
#ifndef TREAD_APP_PLAY_MODELS_CAR_MODEL_H
#define TREAD_APP_PLAY_MODELS_CAR_MODEL_H

#include "play/gl/vertex_batch.h"

#include <tread/car.h>
#include <tread/level.h>

typedef struct CarModel {
    TreadLevel *parts;
    bool is_built_in; /* in code, so it is stretched to the chassis and painted for each car */
    TreadBox bounds;
    double facing; /* 1 if its nose is toward -Z, and -1 if toward +Z */
    TreadBox
        wheels[4]; /* the bounds of each, in the order of TreadCarView; all zero if it has none */
    int *wheel_of; /* for each part, which wheel it belongs to, or -1 */
} CarModel;

/* With a NULL path it is made in code. A failure is printed. Close it either way. */
bool car_model_open(CarModel *model, const char *path);
void car_model_close(CarModel *model);

/* `number` picks the paint. */
void draw_car(VertexBatch *batch, const CarModel *model, const TreadCarTuning *tuning,
              const TreadCarView *view, size_t number);

#endif
