/* A multiplayer client with client-side prediction. It moves its own player at once, and rolls back
 * whenever the server disagrees.
 *
 *     net_client PORT
 *
 * Scripted input stands in for a person, and a printed report stands in for the screen. */
#include "link.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The client waits rather than get more than this many ticks ahead of the server. */
#define HISTORY 64

typedef struct Prediction {
    TreadWalkerCommand command;
    uint64_t hash; /* Hash of the walker's state after the command. */
    uint32_t made_ms;
} Prediction;

typedef struct Client {
    Game game;
    Link link;
    ENetPeer *server;
    bool has_started;
    uint32_t seat;

    Player me;
    TreadWalkerCommand command;
    Prediction history[HISTORY]; /* A ring buffer, indexed by tick. */
    uint32_t confirmed;          /* The last tick that the server has acknowledged. */

    TreadClock clock;
    TreadCorrection correction;
    TreadRemote other;
    TreadVec3 me_drawn_at, other_drawn_at;

    /* The remaining members are statistics for the report. */
    uint32_t corrections, ferry_ticks, quickest_answer_ms;
    double largest_correction;
} Client;

/* The scripted player walks onto the ferry, jumps, rides, and then walks off along a curve. */
static void read_input(TreadWalkerCommand *command, uint32_t tick) {
    const double seconds = (double)tick / TICK_RATE;
    command->forward = seconds < 1 || (seconds > 2.8 && seconds < 3.6);
    command->yaw = seconds > 2.8 ? seconds - 2.8 : 0;
    tread_button_set(&command->jump, seconds > 1.1 && seconds < 1.2);
}

/* Runs the next tick's command, for the first time or in a replay after a rollback. */
static void predict(Client *client) {
    Prediction *next = &client->history[(client->me.tick + 1) % HISTORY];
    game_step(&client->game, &client->me, &next->command);
    next->hash = tread_walker_hash(&client->me.walker);
}

static void play_tick(Client *client) {
    const uint32_t tick = client->me.tick + 1;
    if (tick > LAST_TICK || tick - client->confirmed > HISTORY) {
        return;
    }
    read_input(&client->command, tick);
    client->history[tick % HISTORY] = (Prediction){client->command, .made_ms = enet_time_get()};
    predict(client);
    client->ferry_ticks += client->me.walker.mover.ground.body == FERRY_ID;
}

static void roll_back(Client *client, const Player *truth) {
    const Player predicted = client->me;
    client->me = *truth;
    while (client->me.tick < predicted.tick) {
        predict(client);
    }
    check(tread_correction_add(&client->correction, &predicted.walker.motion,
                               &client->me.walker.motion, &client->clock));
    const TreadVec3 error =
        tread_sub(client->me.walker.mover.position, predicted.walker.mover.position);
    client->largest_correction = fmax(client->largest_correction, tread_length(error));
    client->corrections++;
}

static void reconcile(Client *client, const Player *truth) {
    if (truth->tick <= client->confirmed || truth->tick > client->me.tick) {
        return;
    }
    const Prediction *prediction = &client->history[truth->tick % HISTORY];
    const uint32_t answer_ms = enet_time_get() - prediction->made_ms;
    if (answer_ms < client->quickest_answer_ms) {
        client->quickest_answer_ms = answer_ms;
    }
    client->confirmed = truth->tick;
    if (prediction->hash != tread_walker_hash(&truth->walker)) {
        roll_back(client, truth);
    }
}

static void take_snapshot(Client *client, const Message *message) {
    Snapshot snapshot;
    const char *fault = read_snapshot(message, &snapshot);
    if (fault != NULL) {
        fprintf(stderr, "Ignoring a message: %s\n", fault);
        return;
    }
    if (!client->has_started) {
        client->has_started = true;
        client->seat = snapshot.seat;
        client->me = snapshot.players[snapshot.seat];
        client->confirmed = client->me.tick;
    }
    const Player *other = &snapshot.players[1 - client->seat];
    check(tread_remote_add(&client->other, other->tick, &other->walker.motion));
    reconcile(client, &snapshot.players[client->seat]);
}

static void receive(Client *client) {
    ENetEvent event;
    Message message;
    while (link_poll(&client->link, &event, &message)) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            take_snapshot(client, &message);
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            quit("the server does not answer, is full or has gone");
        }
    }
}

static void send_commands(Client *client) {
    Commands commands = {.first_tick = client->confirmed + 1};
    for (uint32_t tick = commands.first_tick;
         tick <= client->me.tick && commands.count < MAX_COMMANDS; tick++) {
        commands.items[commands.count++] = client->history[tick % HISTORY].command;
    }
    Message message;
    write_commands(&message, &commands);
    link_send(&client->link, client->server, &message);
}

/* Smooths both players for drawing. A game would give the local player's motion to its camera. */
static void draw(Client *client) {
    TreadMotion me;
    TreadMotion other;
    check(
        tread_correction_view(&client->correction, &client->me.walker.motion, &client->clock, &me));
    check(tread_remote_view(&client->other, &client->clock, &other));
    client->me_drawn_at = tread_motion_position(&me, &client->clock);
    client->other_drawn_at = tread_motion_position(&other, &client->clock);
}

static void play(Client *client) {
    while (!client->has_started) {
        receive(client);
    }
    uint32_t last_ms = enet_time_get();
    while (client->confirmed < LAST_TICK || client->other.tick < LAST_TICK) {
        receive(client);
        const uint32_t now_ms = enet_time_get();
        const int ticks = tread_clock_advance(&client->clock, (now_ms - last_ms) / 1000.0);
        last_ms = now_ms;
        for (int i = 0; i < ticks; i++) {
            play_tick(client);
        }
        if (ticks > 0) {
            send_commands(client);
        }
        draw(client);
    }
}

static void report(const Client *client) {
    const TreadVec3 me = client->me_drawn_at;
    const TreadVec3 other = client->other_drawn_at;
    print_player(client->seat, &client->me);
    printf("Drawn at %.3f, %.3f, %.3f\n", me.x, me.y, me.z);
    printf("Player %" PRIu32 " is at %.3f, %.3f, %.3f as drawn here\n", 1 - client->seat, other.x,
           other.y, other.z);
    printf("Ticks on the ferry: %" PRIu32 "\n", client->ferry_ticks);
    printf("Messages lost: %" PRIu32 " of %" PRIu32 "\n", client->link.lost, client->link.sent);
    printf("Quickest answer: %" PRIu32 " ms\n", client->quickest_answer_ms);
    printf("Corrections: %" PRIu32 "\n", client->corrections);
    printf("Largest correction: %.3f m\n", client->largest_correction);
}

int main(int argc, char **argv) {
    char *end = NULL;
    const long port = argc == 2 ? strtol(argv[1], &end, 10) : 0;
    if (port < 1 || port > UINT16_MAX || *end != '\0') {
        quit("usage: net_client PORT, with the port that net_server printed");
    }
    Client client = {.game = game_open(),
                     .clock = tread_clock(TICK_RATE),
                     .correction = tread_default_correction(),
                     .other = tread_default_remote(),
                     .quickest_answer_ms = UINT32_MAX};
    client.server = link_connect(&client.link, (uint16_t)port);
    play(&client);
    report(&client);
    link_close(&client.link);
    game_close(&client.game);
    return 0;
}
