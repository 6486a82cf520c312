#include "levels/climbing_wall.h"

#define WIDTH 5.0
#define DEPTH 3.5

/* The painted holds are in staggered rows, this far apart in m. */
#define SPACING 0.5
#define ROWS 8
#define COLUMNS 9

/* The whole rock is climbable. Its holds are only drawn, to show that and to show the motion. */
void build_climbing_wall(Builder *builder) {
    static const uint32_t colors[] = {RED, YELLOW, BLUE, GREEN, VIOLET};
    build_at(builder, CLIMBING_WALL_X, CLIMBING_WALL_Z, 90);
    builder->color = WALL;
    build_block(builder, "rock-climb", WIDTH, 0, DEPTH, 0, CLIMBING_WALL_HEIGHT);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const int variety = (3 * row + 7 * column * column + column) % 5;
            const double middle = SPACING * (column - 0.5 * (COLUMNS - row % 2)) + 0.1;
            const double bottom = SPACING * (row + 1) + 0.05 * variety;
            const double outline[][2] = {
                {0, bottom}, {0, bottom + 0.1}, {-0.05, bottom + 0.1}, {-0.04, bottom + 0.04}};
            builder->color = colors[(variety + column) % 5];
            build_prism(builder, "hold-nocol", outline, 4, middle - 0.05,
                        middle + 0.04 + 0.02 * variety);
        }
    }
}
