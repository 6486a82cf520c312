/* The simulation that the server and its clients share: two walkers, a floor, and a ferry, which is
 * a moving platform. */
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
    uint32_t tick; /* Number of commands that the walker has run. */
    TreadWalker walker;
} Player;

/* `quit` ends the program with a message, and `check` does so if a status is a failure. */
_Noreturn void quit(const char *message);
void check(TreadStatus status);

Game game_open(void);
void game_close(Game *game);
Player game_spawn(const Game *game, uint32_t seat);

/* Runs one player's next tick. The result depends only on the arguments, so it can be replayed. */
void game_step(const Game *game, Player *player, const TreadWalkerCommand *command);

void print_player(uint32_t seat, const Player *player);

#endif
