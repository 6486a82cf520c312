/* Draws a car as a body and four wheels, from the built-in model or from a file. */
#ifndef TREAD_APP_PLAY_MODELS_CAR_MODEL_H
#define TREAD_APP_PLAY_MODELS_CAR_MODEL_H

#include "play/gl/vertex_batch.h"

#include <tread/car.h>
#include <tread/level.h>

typedef struct CarModel {
    TreadLevel *parts;
    /* The built-in model is stretched to the chassis, and painted for each car. */
    bool is_built_in;
    TreadBox bounds;
    double facing; /* 1 if the model's nose points toward -Z, and -1 if toward +Z. */
    /* The bounds of each wheel, in the order of TreadCarView. A missing wheel's bounds are all
     * zero. */
    TreadBox wheels[4];
    int *wheel_of; /* For each part, the index of the wheel that it belongs to, or -1. */
} CarModel;

/* A NULL path gives the built-in model. A failure is printed. Call car_model_close either way. */
bool car_model_open(CarModel *model, const char *path);
void car_model_close(CarModel *model);

/* `number` is the car's index in the race, which picks its paint. */
void draw_car(VertexBatch *batch, const CarModel *model, const TreadCarTuning *tuning,
              const TreadCarView *view, size_t number);

#endif
