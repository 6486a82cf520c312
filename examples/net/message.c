#include "message.h"

#define NUMBER_SIZE 4
#define CUT_SHORT "the message is cut short"

static void write_number(Message *message, uint32_t number) {
    for (unsigned i = 0; i < NUMBER_SIZE; i++) {
        message->bytes[message->size++] = (uint8_t)(number >> 8 * i);
    }
}

static bool read_number(const Message *message, size_t *place, uint32_t *number) {
    if (message->size - *place < NUMBER_SIZE) {
        return false;
    }
    *number = 0;
    for (unsigned i = 0; i < NUMBER_SIZE; i++) {
        *number |= (uint32_t)message->bytes[(*place)++] << 8 * i;
    }
    return true;
}

void write_commands(Message *message, const Commands *commands) {
    message->size = 0;
    write_number(message, commands->first_tick);
    for (uint32_t i = 0; i < commands->count; i++) {
        size_t size = 0;
        check(tread_walker_command_encode(&commands->items[i], message->bytes + message->size,
                                          sizeof message->bytes - message->size, &size));
        message->size += size;
    }
}

const char *read_commands(const Message *message, Commands *commands) {
    size_t place = 0;
    if (!read_number(message, &place, &commands->first_tick)) {
        return CUT_SHORT;
    }
    for (commands->count = 0; place < message->size; commands->count++) {
        if (commands->count == MAX_COMMANDS) {
            return "the message has too many commands";
        }
        size_t used = 0;
        const TreadStatus status =
            tread_walker_command_decode(&commands->items[commands->count], message->bytes + place,
                                        message->size - place, &used);
        if (status.code != TREAD_OK) {
            return status.message;
        }
        place += used;
    }
    return NULL;
}

void write_snapshot(Message *message, const Snapshot *snapshot) {
    message->size = 0;
    write_number(message, snapshot->seat);
    for (const Player *player = snapshot->players; player < snapshot->players + PLAYERS; player++) {
        size_t size = 0;
        write_number(message, player->tick);
        check(tread_walker_encode(&player->walker, message->bytes + message->size,
                                  sizeof message->bytes - message->size, &size));
        message->size += size;
    }
}

const char *read_snapshot(const Message *message, Snapshot *snapshot) {
    size_t place = 0;
    if (!read_number(message, &place, &snapshot->seat)) {
        return CUT_SHORT;
    }
    for (Player *player = snapshot->players; player < snapshot->players + PLAYERS; player++) {
        if (!read_number(message, &place, &player->tick)) {
            return CUT_SHORT;
        }
        size_t used = 0;
        const TreadStatus status = tread_walker_decode(&player->walker, message->bytes + place,
                                                       message->size - place, &used);
        if (status.code != TREAD_OK) {
            return status.message;
        }
        place += used;
    }
    return snapshot->seat < PLAYERS ? NULL : "the snapshot is for a seat that does not exist";
}
