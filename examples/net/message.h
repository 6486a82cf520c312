/* The two kinds of network message, and their serialization. Any message may be lost, since the
 * next message repeats or replaces its contents. */
#ifndef NET_MESSAGE_H
#define NET_MESSAGE_H

#include "game.h"

#define MAX_COMMANDS 32

/* A client's message: the commands that the server has not yet acknowledged, oldest first. */
typedef struct Commands {
    uint32_t first_tick, count;
    TreadWalkerCommand items[MAX_COMMANDS];
} Commands;

/* The server's message: the state of every player. */
typedef struct Snapshot {
    uint32_t seat; /* Index of the receiving client's own player. */
    Player players[PLAYERS];
} Snapshot;

typedef struct Message {
    size_t size;
    uint8_t bytes[2 * TREAD_MAX_ENCODED];
} Message;

void write_commands(Message *message, const Commands *commands);
void write_snapshot(Message *message, const Snapshot *snapshot);

/* These return NULL on success, or else a description of what is wrong with the message. */
const char *read_commands(const Message *message, Commands *commands);
const char *read_snapshot(const Message *message, Snapshot *snapshot);

#endif
