/* The game, which the server and its clients run alike: two walkers, a floor and a ferry. */
#ifndef NET_GAME_H
#define NET_GAME_H

#include <tread/tread.h>

#define PLAYERS 2
#define TICK_RATE 60
#define LAST_TICK (4 * TICK_RATE)
#define FERRY_ID 2

typedef struct Game {
    TreadWorld *world;
    TreadQuery *query;
    TreadWalkerTuning tuning;
} Game;

typedef struct Player {
    uint32_t tick; /* how many of its commands the walker has had */
    TreadWalker walker;
} Player;

/* These end the program with a message. */
_Noreturn void quit(const char *message);
void check(TreadStatus status);

Game game_open(void);
void game_close(Game *game);
Player game_spawn(const Game *game, uint32_t seat);

/* The next tick of one player. It depends on nothing but its arguments, so it can be replayed. */
void game_step(const Game *game, Player *player, const TreadWalkerCommand *command);

void print_player(uint32_t seat, const Player *player);

#endif
