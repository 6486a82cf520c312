/* The two messages. Any one may be lost, since the next says all that it did. */
#ifndef NET_MESSAGE_H
#define NET_MESSAGE_H

#include "game.h"

#define MOST_COMMANDS 32

/* To the server: the commands that it has not yet been seen to run, oldest first. */
typedef struct Commands {
    uint32_t first_tick, count;
    TreadWalkerCommand items[MOST_COMMANDS];
} Commands;

/* To a client: how things stand. */
typedef struct Snapshot {
    uint32_t seat; /* which of the players it is */
    Player players[PLAYERS];
} Snapshot;

typedef struct Message {
    size_t size;
    uint8_t bytes[2 * TREAD_MAX_ENCODED];
} Message;

void write_commands(Message *message, const Commands *commands);
void write_snapshot(Message *message, const Snapshot *snapshot);

/* These give NULL, or else what is wrong with the message. */
const char *read_commands(const Message *message, Commands *commands);
const char *read_snapshot(const Message *message, Snapshot *snapshot);

#endif
