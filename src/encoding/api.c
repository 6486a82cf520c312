/* The public hash, encode and decode functions of each type. */
#include "encoding/codec.h"
#include "encoding/schemas.h"

#include <tread/encoding.h>

uint64_t tread_mover_hash(const TreadMover *mover) { return tr_hash(&tr_mover_schema, mover); }

TreadStatus tread_mover_encode(const TreadMover *mover, void *bytes, size_t capacity,
                               size_t *size) {
    return tr_encode(&tr_mover_schema, mover, bytes, capacity, size);
}

TreadStatus tread_mover_decode(TreadMover *mover, const void *bytes, size_t size, size_t *used) {
    return tr_decode(&tr_mover_schema, mover, &(TreadMover){0}, bytes, size, used);
}

uint64_t tread_walker_hash(const TreadWalker *walker) { return tr_hash(&tr_walker_schema, walker); }

TreadStatus tread_walker_encode(const TreadWalker *walker, void *bytes, size_t capacity,
                                size_t *size) {
    return tr_encode(&tr_walker_schema, walker, bytes, capacity, size);
}

TreadStatus tread_walker_decode(TreadWalker *walker, const void *bytes, size_t size, size_t *used) {
    return tr_decode(&tr_walker_schema, walker, &(TreadWalker){0}, bytes, size, used);
}

uint64_t tread_walker_command_hash(const TreadWalkerCommand *command) {
    return tr_hash(&tr_walker_command_schema, command);
}

TreadStatus tread_walker_command_encode(const TreadWalkerCommand *command, void *bytes,
                                        size_t capacity, size_t *size) {
    return tr_encode(&tr_walker_command_schema, command, bytes, capacity, size);
}

TreadStatus tread_walker_command_decode(TreadWalkerCommand *command, const void *bytes, size_t size,
                                        size_t *used) {
    return tr_decode(&tr_walker_command_schema, command, &(TreadWalkerCommand){0}, bytes, size,
                     used);
}

uint64_t tread_hover_hash(const TreadHover *hover) { return tr_hash(&tr_hover_schema, hover); }

TreadStatus tread_hover_encode(const TreadHover *hover, void *bytes, size_t capacity,
                               size_t *size) {
    return tr_encode(&tr_hover_schema, hover, bytes, capacity, size);
}

TreadStatus tread_hover_decode(TreadHover *hover, const void *bytes, size_t size, size_t *used) {
    return tr_decode(&tr_hover_schema, hover, &(TreadHover){0}, bytes, size, used);
}

uint64_t tread_xr_hash(const TreadXr *rig) { return tr_hash(&tr_xr_schema, rig); }

TreadStatus tread_xr_encode(const TreadXr *rig, void *bytes, size_t capacity, size_t *size) {
    return tr_encode(&tr_xr_schema, rig, bytes, capacity, size);
}

TreadStatus tread_xr_decode(TreadXr *rig, const void *bytes, size_t size, size_t *used) {
    return tr_decode(&tr_xr_schema, rig, &(TreadXr){0}, bytes, size, used);
}

uint64_t tread_xr_command_hash(const TreadXrCommand *command) {
    return tr_hash(&tr_xr_command_schema, command);
}

TreadStatus tread_xr_command_encode(const TreadXrCommand *command, void *bytes, size_t capacity,
                                    size_t *size) {
    return tr_encode(&tr_xr_command_schema, command, bytes, capacity, size);
}

TreadStatus tread_xr_command_decode(TreadXrCommand *command, const void *bytes, size_t size,
                                    size_t *used) {
    return tr_decode(&tr_xr_command_schema, command, &(TreadXrCommand){0}, bytes, size, used);
}

uint64_t tread_car_hash(const TreadCar *car) { return tr_hash(&tr_car_schema, car); }

TreadStatus tread_car_encode(const TreadCar *car, void *bytes, size_t capacity, size_t *size) {
    return tr_encode(&tr_car_schema, car, bytes, capacity, size);
}

TreadStatus tread_car_decode(TreadCar *car, const void *bytes, size_t size, size_t *used) {
    return tr_decode(&tr_car_schema, car, &(TreadCar){0}, bytes, size, used);
}

uint64_t tread_car_command_hash(const TreadCarCommand *command) {
    return tr_hash(&tr_car_command_schema, command);
}

TreadStatus tread_car_command_encode(const TreadCarCommand *command, void *bytes, size_t capacity,
                                     size_t *size) {
    return tr_encode(&tr_car_command_schema, command, bytes, capacity, size);
}

TreadStatus tread_car_command_decode(TreadCarCommand *command, const void *bytes, size_t size,
                                     size_t *used) {
    return tr_decode(&tr_car_command_schema, command, &(TreadCarCommand){0}, bytes, size, used);
}

uint64_t tread_pilot_hash(const TreadPilot *pilot) { return tr_hash(&tr_pilot_schema, pilot); }

TreadStatus tread_pilot_encode(const TreadPilot *pilot, void *bytes, size_t capacity,
                               size_t *size) {
    return tr_encode(&tr_pilot_schema, pilot, bytes, capacity, size);
}

TreadStatus tread_pilot_decode(TreadPilot *pilot, const void *bytes, size_t size, size_t *used) {
    return tr_decode(&tr_pilot_schema, pilot, &(TreadPilot){0}, bytes, size, used);
}

uint64_t tread_driver_hash(const TreadDriver *driver) { return tr_hash(&tr_driver_schema, driver); }

TreadStatus tread_driver_encode(const TreadDriver *driver, void *bytes, size_t capacity,
                                size_t *size) {
    return tr_encode(&tr_driver_schema, driver, bytes, capacity, size);
}

TreadStatus tread_driver_decode(TreadDriver *driver, const void *bytes, size_t size, size_t *used) {
    return tr_decode(&tr_driver_schema, driver, &(TreadDriver){0}, bytes, size, used);
}
