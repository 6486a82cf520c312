/* States and commands as bytes, for networks, replays and saves. The bytes and the hashes are the
 * same on every platform, and later releases read them. docs/encoding.md gives the format.
 *
 * Each type has three functions:
 *
 * - `hash` covers every field to the last bit, and no padding. It is 0 for NULL. It is for noticing
 *   that two simulations have parted, and is no defence against forgery.
 * - `encode` writes at most `capacity` bytes, and gives their number in `size`. It refuses a value
 *   that decoding would refuse.
 * - `decode` reads one value from the start of `size` bytes, and gives the number that it took in
 *   `used`. If `used` is NULL, it must take them all. Bytes that are cut short, are of another type
 *   or hold a value out of its range give TREAD_BAD_ENCODING.
 */
#ifndef TREAD_ENCODING_H
#define TREAD_ENCODING_H

#include "driver.h"
#include "hover.h"
#include "xr.h"

/* A capacity that is enough for any state or command. A later release may raise it. */
#define TREAD_MAX_ENCODED 2048

/* For a controller of your own. */
TREAD_API uint64_t tread_mover_hash(const TreadMover *mover);
TREAD_API TreadStatus tread_mover_encode(const TreadMover *mover, void *bytes, size_t capacity,
                                         size_t *size);
TREAD_API TreadStatus tread_mover_decode(TreadMover *mover, const void *bytes, size_t size,
                                         size_t *used);

/* With its mover. */
TREAD_API uint64_t tread_walker_hash(const TreadWalker *walker);
TREAD_API TreadStatus tread_walker_encode(const TreadWalker *walker, void *bytes, size_t capacity,
                                          size_t *size);
TREAD_API TreadStatus tread_walker_decode(TreadWalker *walker, const void *bytes, size_t size,
                                          size_t *used);

/* These serve a TreadHoverCommand too. */
TREAD_API uint64_t tread_walker_command_hash(const TreadWalkerCommand *command);
TREAD_API TreadStatus tread_walker_command_encode(const TreadWalkerCommand *command, void *bytes,
                                                  size_t capacity, size_t *size);
TREAD_API TreadStatus tread_walker_command_decode(TreadWalkerCommand *command, const void *bytes,
                                                  size_t size, size_t *used);

/* Without its body, which is the engine's. */
TREAD_API uint64_t tread_hover_hash(const TreadHover *hover);
TREAD_API TreadStatus tread_hover_encode(const TreadHover *hover, void *bytes, size_t capacity,
                                         size_t *size);
TREAD_API TreadStatus tread_hover_decode(TreadHover *hover, const void *bytes, size_t size,
                                         size_t *used);

/* Without its view. */
TREAD_API uint64_t tread_xr_hash(const TreadXr *rig);
TREAD_API TreadStatus tread_xr_encode(const TreadXr *rig, void *bytes, size_t capacity,
                                      size_t *size);
TREAD_API TreadStatus tread_xr_decode(TreadXr *rig, const void *bytes, size_t size, size_t *used);

/* The pose of a part that is lost is left out. */
TREAD_API uint64_t tread_xr_command_hash(const TreadXrCommand *command);
TREAD_API TreadStatus tread_xr_command_encode(const TreadXrCommand *command, void *bytes,
                                              size_t capacity, size_t *size);
TREAD_API TreadStatus tread_xr_command_decode(TreadXrCommand *command, const void *bytes,
                                              size_t size, size_t *used);

/* Without its driver. */
TREAD_API uint64_t tread_car_hash(const TreadCar *car);
TREAD_API TreadStatus tread_car_encode(const TreadCar *car, void *bytes, size_t capacity,
                                       size_t *size);
TREAD_API TreadStatus tread_car_decode(TreadCar *car, const void *bytes, size_t size, size_t *used);

/* Nothing is rounded. */
TREAD_API uint64_t tread_car_command_hash(const TreadCarCommand *command);
TREAD_API TreadStatus tread_car_command_encode(const TreadCarCommand *command, void *bytes,
                                               size_t capacity, size_t *size);
TREAD_API TreadStatus tread_car_command_decode(TreadCarCommand *command, const void *bytes,
                                               size_t size, size_t *used);

/* Without its route. */
TREAD_API uint64_t tread_pilot_hash(const TreadPilot *pilot);
TREAD_API TreadStatus tread_pilot_encode(const TreadPilot *pilot, void *bytes, size_t capacity,
                                         size_t *size);
TREAD_API TreadStatus tread_pilot_decode(TreadPilot *pilot, const void *bytes, size_t size,
                                         size_t *used);

/* With its progress, and without its route. */
TREAD_API uint64_t tread_driver_hash(const TreadDriver *driver);
TREAD_API TreadStatus tread_driver_encode(const TreadDriver *driver, void *bytes, size_t capacity,
                                          size_t *size);
TREAD_API TreadStatus tread_driver_decode(TreadDriver *driver, const void *bytes, size_t size,
                                          size_t *used);

#endif
