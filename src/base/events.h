/* The list of events. The encoder, the program and the bindings all take theirs from here. */
#ifndef TREAD_BASE_EVENTS_H
#define TREAD_BASE_EVENTS_H

#include <tread/controller.h>

/* Each row is an event's bit and its name. */
#define EVENTS(ROW)                                                                                \
    ROW(TREAD_EVENT_JUMP, "jump")                                                                  \
    ROW(TREAD_EVENT_LAND, "land")                                                                  \
    ROW(TREAD_EVENT_STEP, "step")                                                                  \
    ROW(TREAD_EVENT_HIT, "hit")                                                                    \
    ROW(TREAD_EVENT_CRUSH, "crush")                                                                \
    ROW(TREAD_EVENT_ENTER, "enter")                                                                \
    ROW(TREAD_EVENT_LEAVE, "leave")                                                                \
    ROW(TREAD_EVENT_DASH, "dash")                                                                  \
    ROW(TREAD_EVENT_MANTLE, "mantle")                                                              \
    ROW(TREAD_EVENT_GRAB, "grab")                                                                  \
    ROW(TREAD_EVENT_DROP, "drop")                                                                  \
    ROW(TREAD_EVENT_THROW, "throw")                                                                \
    ROW(TREAD_EVENT_TELEPORT, "teleport")                                                          \
    ROW(TREAD_EVENT_SNAP_TURN, "snap_turn")                                                        \
    ROW(TREAD_EVENT_BOOST, "boost")

#define OR_EVENT(event, name) | (event)
#define ALL_EVENTS (0 EVENTS(OR_EVENT))

#endif
