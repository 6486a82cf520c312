/* An ENet connection on the loopback address, with simulated latency and packet loss. In each
 * direction, every message is 100 ms late, and one message in twenty is lost. */
#ifndef NET_LINK_H
#define NET_LINK_H

#include "message.h"

#include <enet/enet.h>

#define MAX_IN_FLIGHT 256

/* A packet that is being held back, to simulate latency. */
typedef struct DelayedPacket {
    uint32_t due; /* ENet's time at which to send the packet, in ms. */
    ENetPeer *peer;
    ENetPacket *packet;
} DelayedPacket;

typedef struct Link {
    ENetHost *host;
    DelayedPacket in_flight[MAX_IN_FLIGHT];
    uint32_t first, end; /* The range of `in_flight` that is in use, as a ring buffer. */
    uint32_t random, sent, lost;
} Link;

/* Starts a server on a port that the system picks, and returns that port. */
uint16_t link_listen(Link *link);

/* Starts connecting to the server on a port of this computer. */
ENetPeer *link_connect(Link *link, uint16_t port);

/* Disconnects every remaining peer, and frees the link. */
void link_close(Link *link);

/* Queues a message to be sent after the simulated latency, unless it is chosen to be lost. */
void link_send(Link *link, ENetPeer *peer, const Message *message);

/* Waits briefly for an event, and returns whether one came. A receive event fills in `message`. */
bool link_poll(Link *link, ENetEvent *event, Message *message);

#endif
