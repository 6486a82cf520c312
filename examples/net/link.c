#include "link.h"

#include <enet/time.h>
#include <string.h>

#define ADDRESS "127.0.0.1"
#define DELAY_MS 100
#define LOSS 0.05
#define POLL_MS 2
#define GOODBYE_MS 1000

/* Both sides bind to the loopback address, so that no other computer can reach them. */
static ENetAddress open_host(Link *link, size_t peers) {
    ENetAddress address = {.port = ENET_PORT_ANY};
    if (enet_initialize() != 0 || enet_address_set_host_ip(&address, ADDRESS) != 0) {
        quit("ENet cannot start");
    }
    *link = (Link){.host = enet_host_create(&address, peers, 1, 0, 0)};
    if (link->host == NULL) {
        quit("cannot open a UDP socket on " ADDRESS);
    }
    return link->host->address;
}

uint16_t link_listen(Link *link) { return open_host(link, PLAYERS).port; }

ENetPeer *link_connect(Link *link, uint16_t port) {
    ENetAddress server = open_host(link, 1);
    server.port = port;
    ENetPeer *peer = enet_host_connect(link->host, &server, 1, 0);
    if (peer == NULL) {
        quit("ENet has no memory for a connection");
    }
    return peer;
}

static void say_goodbye(Link *link, ENetPeer *peer) {
    ENetEvent event;
    Message ignored;
    const uint32_t start = enet_time_get();
    enet_peer_disconnect(peer, 0);
    while (peer->state != ENET_PEER_STATE_DISCONNECTED && enet_time_get() - start < GOODBYE_MS) {
        link_poll(link, &event, &ignored);
    }
}

void link_close(Link *link) {
    for (; link->first != link->end; link->first++) {
        enet_packet_destroy(link->in_flight[link->first % MAX_IN_FLIGHT].packet);
    }
    for (size_t i = 0; i < link->host->peerCount; i++) {
        say_goodbye(link, &link->host->peers[i]);
    }
    enet_host_destroy(link->host);
    enet_deinitialize();
}

static bool is_lost(Link *link) {
    link->random = link->random * 1664525U + 1013904223U;
    return link->random < LOSS * UINT32_MAX || link->end - link->first == MAX_IN_FLIGHT;
}

void link_send(Link *link, ENetPeer *peer, const Message *message) {
    link->sent++;
    if (is_lost(link)) {
        link->lost++;
        return;
    }
    ENetPacket *packet =
        enet_packet_create(message->bytes, message->size,
                           ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet == NULL) {
        quit("ENet has no memory for a packet");
    }
    link->in_flight[link->end++ % MAX_IN_FLIGHT] =
        (DelayedPacket){enet_time_get() + DELAY_MS, peer, packet};
}

static void send_what_is_due(Link *link) {
    for (; link->first != link->end; link->first++) {
        const DelayedPacket *delayed = &link->in_flight[link->first % MAX_IN_FLIGHT];
        if (ENET_TIME_LESS(enet_time_get(), delayed->due)) {
            return;
        }
        if (enet_peer_send(delayed->peer, 0, delayed->packet) != 0) {
            enet_packet_destroy(delayed->packet); /* The peer has disconnected. */
        }
    }
}

bool link_poll(Link *link, ENetEvent *event, Message *message) {
    send_what_is_due(link);
    if (enet_host_service(link->host, event, POLL_MS) <= 0) {
        return false;
    }
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        /* Turn off ENet's throttle, which would drop more packets when a peer answers slowly. */
        enet_peer_throttle_configure(event->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 0, 0);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        const size_t size = event->packet->dataLength;
        message->size = size <= sizeof message->bytes ? size : 0;
        memcpy(message->bytes, event->packet->data, message->size);
        enet_packet_destroy(event->packet);
    }
    return true;
}
