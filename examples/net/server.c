/* An authoritative multiplayer server. It runs each player's commands as they arrive, and sends
 * snapshots of the result to every client.
 *
 *     net_server [--push]
 *
 * The server waits for two clients, and ends when they have left. With --push, it applies knockback
 * to each player once, which no client can predict. */
#include "link.h"

#include <stdio.h>
#include <string.h>

#define SNAPSHOT_MS 50
#define PUSH_TICK (2 * TICK_RATE)

typedef struct Server {
    Game game;
    Link link;
    Player players[PLAYERS]; /* The players, indexed as their ENet peers are. */
    bool pushes, has_started;
    uint32_t start_ms, snapshot_ms;
} Server;

/* A client cannot gain speed by sending commands faster than time passes. */
static uint32_t ticks_allowed(const Server *server) {
    const uint64_t elapsed_ms = server->has_started ? enet_time_get() - server->start_ms : 0;
    return (uint32_t)(elapsed_ms * TICK_RATE / 1000);
}

static void run_commands(Server *server, Player *player, const Commands *commands) {
    for (uint32_t i = 0; i < commands->count && player->tick < ticks_allowed(server); i++) {
        if (commands->first_tick + i != player->tick + 1) {
            continue; /* This command is not the player's next, so it has usually run already. */
        }
        if (server->pushes && player->tick == PUSH_TICK) {
            check(tread_walker_push(&player->walker, tread_vec3(-4, 3, 0)));
        }
        /* With a drive or a rope, a client could go anywhere. */
        TreadWalkerCommand command = commands->items[i];
        command.drive = (TreadDrive){0};
        command.rope = (TreadRope){0};
        game_step(&server->game, player, &command);
    }
}

static void take_commands(Server *server, Player *player, const Message *message) {
    Commands commands;
    const char *fault = read_commands(message, &commands);
    if (fault != NULL) {
        fprintf(stderr, "Ignoring a message: %s\n", fault);
        return;
    }
    run_commands(server, player, &commands);
}

static void receive(Server *server) {
    ENetEvent event;
    Message message;
    if (!link_poll(&server->link, &event, &message)) {
        return;
    }
    Player *player = &server->players[event.peer - server->link.host->peers];
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        take_commands(server, player, &message);
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT && player->tick < LAST_TICK) {
        link_close(&server->link);
        quit("a player has left before the end");
    }
}

static void send_snapshots(Server *server) {
    Snapshot snapshot;
    Message message;
    memcpy(snapshot.players, server->players, sizeof snapshot.players);
    for (snapshot.seat = 0; snapshot.seat < PLAYERS; snapshot.seat++) {
        write_snapshot(&message, &snapshot);
        link_send(&server->link, &server->link.host->peers[snapshot.seat], &message);
    }
    server->snapshot_ms = enet_time_get();
}

static void serve(Server *server) {
    const ENetHost *host = server->link.host;
    while (host->connectedPeers < PLAYERS) {
        receive(server);
    }
    server->has_started = true;
    server->start_ms = enet_time_get();
    while (host->connectedPeers > 0) {
        if (enet_time_get() - server->snapshot_ms >= SNAPSHOT_MS) {
            send_snapshots(server);
        }
        receive(server);
    }
}

int main(int argc, char **argv) {
    Server server = {.pushes = argc == 2 && strcmp(argv[1], "--push") == 0};
    if (argc > 1 && !server.pushes) {
        quit("usage: net_server [--push]");
    }
    server.game = game_open();
    for (uint32_t seat = 0; seat < PLAYERS; seat++) {
        server.players[seat] = game_spawn(&server.game, seat);
    }
    printf("Listening on port %d\n", link_listen(&server.link));
    fflush(stdout);

    serve(&server);

    for (uint32_t seat = 0; seat < PLAYERS; seat++) {
        print_player(seat, &server.players[seat]);
    }
    link_close(&server.link);
    game_close(&server.game);
    return 0;
}
