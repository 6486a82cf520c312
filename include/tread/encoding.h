/* Serialization and hashing of states and commands, for multiplayer, replays and saved games. The
 * bytes and the hashes are the same on every platform, nothing is rounded, and later releases read
 * the bytes. docs/encoding.md gives the format.
 *
 * Each type has three functions:
 *
 * - `hash` covers every member to the last bit, and no padding. It returns 0 for NULL. It detects a
 *   desync between two simulations, and is no defence against forgery.
 * - `encode` writes at most `capacity` bytes, and sets `size` to their number. It gives TREAD_LIMIT
 *   if the capacity is too small, and TREAD_BAD_VALUE for a value that `decode` would refuse.
 * - `decode` reads one value from the start of `size` bytes, and sets `used` to the number that it
 *   read. If `used` is NULL, the value must fill all the bytes. Bytes that are truncated, are of
 *   another type or hold a number out of its range give TREAD_BAD_ENCODING. */
#ifndef TREAD_ENCODING_H
#define TREAD_ENCODING_H

#include "driver.h"
#include "hover.h"
#include "xr.h"

/* A buffer size, in bytes, that is enough for any state or command. A later release may raise
 * it. */
#define TREAD_MAX_ENCODED 4096

/* These hash, serialize and deserialize a mover, for a character controller of your own. */
TREAD_API uint64_t tread_mover_hash(const TreadMover *mover);
TREAD_API TreadStatus tread_mover_encode(const TreadMover *mover, void *bytes, size_t capacity,
                                         size_t *size);
TREAD_API TreadStatus tread_mover_decode(TreadMover *mover, const void *bytes, size_t size,
                                         size_t *used);

/* These hash, serialize and deserialize a walker's state, including its mover. */
TREAD_API uint64_t tread_walker_hash(const TreadWalker *walker);
TREAD_API TreadStatus tread_walker_encode(const TreadWalker *walker, void *bytes, size_t capacity,
                                          size_t *size);
TREAD_API TreadStatus tread_walker_decode(TreadWalker *walker, const void *bytes, size_t size,
                                          size_t *used);

/* These hash, serialize and deserialize a walker's or a hover character's command. */
TREAD_API uint64_t tread_walker_command_hash(const TreadWalkerCommand *command);
TREAD_API TreadStatus tread_walker_command_encode(const TreadWalkerCommand *command, void *bytes,
                                                  size_t capacity, size_t *size);
TREAD_API TreadStatus tread_walker_command_decode(TreadWalkerCommand *command, const void *bytes,
                                                  size_t size, size_t *used);

/* These hash, serialize and deserialize a hover character's state. Its dynamic body belongs to the
 * physics engine, and is not included. */
TREAD_API uint64_t tread_hover_hash(const TreadHover *hover);
TREAD_API TreadStatus tread_hover_encode(const TreadHover *hover, void *bytes, size_t capacity,
                                         size_t *size);
TREAD_API TreadStatus tread_hover_decode(TreadHover *hover, const void *bytes, size_t size,
                                         size_t *used);

/* These hash, serialize and deserialize an XR rig's state. Its TreadXrView is not included. */
TREAD_API uint64_t tread_xr_hash(const TreadXr *rig);
TREAD_API TreadStatus tread_xr_encode(const TreadXr *rig, void *bytes, size_t capacity,
                                      size_t *size);
TREAD_API TreadStatus tread_xr_decode(TreadXr *rig, const void *bytes, size_t size, size_t *used);

/* These hash, serialize and deserialize an XR rig's command. The pose of a part whose tracking is
 * TREAD_XR_LOST is left out. */
TREAD_API uint64_t tread_xr_command_hash(const TreadXrCommand *command);
TREAD_API TreadStatus tread_xr_command_encode(const TreadXrCommand *command, void *bytes,
                                              size_t capacity, size_t *size);
TREAD_API TreadStatus tread_xr_command_decode(TreadXrCommand *command, const void *bytes,
                                              size_t size, size_t *used);

/* These hash, serialize and deserialize a car's state. Its TreadDriver is not included. */
TREAD_API uint64_t tread_car_hash(const TreadCar *car);
TREAD_API TreadStatus tread_car_encode(const TreadCar *car, void *bytes, size_t capacity,
                                       size_t *size);
TREAD_API TreadStatus tread_car_decode(TreadCar *car, const void *bytes, size_t size, size_t *used);

/* These hash, serialize and deserialize a car's command. */
TREAD_API uint64_t tread_car_command_hash(const TreadCarCommand *command);
TREAD_API TreadStatus tread_car_command_encode(const TreadCarCommand *command, void *bytes,
                                               size_t capacity, size_t *size);
TREAD_API TreadStatus tread_car_command_decode(TreadCarCommand *command, const void *bytes,
                                               size_t size, size_t *used);

/* These hash, serialize and deserialize an autopilot's state. Its route is not included. */
TREAD_API uint64_t tread_pilot_hash(const TreadPilot *pilot);
TREAD_API TreadStatus tread_pilot_encode(const TreadPilot *pilot, void *bytes, size_t capacity,
                                         size_t *size);
TREAD_API TreadStatus tread_pilot_decode(TreadPilot *pilot, const void *bytes, size_t size,
                                         size_t *used);

/* These hash, serialize and deserialize an AI driver, with its progress. Its route is not
 * included. */
TREAD_API uint64_t tread_driver_hash(const TreadDriver *driver);
TREAD_API TreadStatus tread_driver_encode(const TreadDriver *driver, void *bytes, size_t capacity,
                                          size_t *size);
TREAD_API TreadStatus tread_driver_decode(TreadDriver *driver, const void *bytes, size_t size,
                                          size_t *used);

#endif
