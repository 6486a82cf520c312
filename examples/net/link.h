/* ENet on this computer alone, made as bad as a real network: each way, every message is 100 ms
 * late and one in twenty is lost. */
#ifndef NET_LINK_H
#define NET_LINK_H

#include "message.h"

#include <enet/enet.h>

#define MOST_IN_FLIGHT 256

typedef struct Parcel {
    uint32_t due; /* ms */
    ENetPeer *peer;
    ENetPacket *packet;
} Parcel;

typedef struct Link {
    ENetHost *host;
    Parcel in_flight[MOST_IN_FLIGHT];
    uint32_t first, end; /* of those, as a ring */
    uint32_t random, sent, lost;
} Link;

/* On a port that the system picks, which it returns. */
uint16_t link_listen(Link *link);
ENetPeer *link_connect(Link *link, uint16_t port);

/* Says goodbye to any peer that is left. */
void link_close(Link *link);

void link_send(Link *link, ENetPeer *peer, const Message *message);

/* Waits a moment for an event, and says whether there was one. A RECEIVE fills the message. */
bool link_poll(Link *link, ENetEvent *event, Message *message);

#endif
