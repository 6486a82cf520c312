/* Walks the shortest paths through random mazes, as a navigation mesh would give them. */
#include "enemy.h"

#define SIDE 4
#define CELLS (SIDE * SIDE)
#define MAX_WALLS (2 * SIDE * (SIDE + 1))
#define MAX_NODES (4 * MAX_WALLS + 1)

typedef struct Maze {
    double cell, clearance; /* A cell's width, and the distance from a path to the walls, in m. */
    TreadBox walls[MAX_WALLS];
    int wall_count;
    TreadVec3 nodes[MAX_NODES]; /* The goal, and then the corners of the walls. */
    double to_goal[MAX_NODES];
    int node_count;
} Maze;

static void add_maze_wall(Maze *maze, int x, int z, bool along_x, double half) {
    maze->walls[maze->wall_count++] =
        (TreadBox){xyz(x * maze->cell - half, 0, z * maze->cell - half),
                   xyz((x + along_x) * maze->cell + half, 3, (z + !along_x) * maze->cell + half)};
}

/* Makes a random spanning tree of the cells: a wall is left out if it parts two regions. */
static void make_walls(Maze *maze, Random *random) {
    const double half = random_between(random, 0.02, 0.2);
    int region[CELLS];
    bool is_open[CELLS][2] = {0};
    for (int i = 0; i < CELLS; i++) {
        region[i] = i;
    }
    for (int regions = CELLS; regions > 1;) {
        const int cell = (int)random_below(random, (size_t)CELLS);
        const bool along_x = random_chance(random, 0.5);
        const bool is_border = along_x ? cell < SIDE : cell % SIDE == 0;
        const int other = region[is_border ? cell : cell - (along_x ? SIDE : 1)];
        if (other != region[cell]) {
            is_open[cell][along_x] = true;
            regions--;
            for (int i = 0; i < CELLS; i++) {
                region[i] = region[i] == other ? region[cell] : region[i];
            }
        }
    }
    for (int i = 0; i < 2 * CELLS; i++) {
        if (!is_open[i / 2][i % 2]) {
            add_maze_wall(maze, i / 2 % SIDE, i / 2 / SIDE, i % 2, half);
        }
    }
    for (int i = 0; i < SIDE; i++) {
        add_maze_wall(maze, i, SIDE, true, half);
        add_maze_wall(maze, SIDE, i, false, half);
    }
}

static bool is_clear(const Maze *maze, TreadVec3 from, TreadVec3 to) {
    const double margin = maze->clearance - 1e-4;
    for (const TreadBox *wall = maze->walls; wall < maze->walls + maze->wall_count; wall++) {
        const double x0 = (wall->min.x - margin - from.x) / (to.x - from.x);
        const double x1 = (wall->max.x + margin - from.x) / (to.x - from.x);
        const double z0 = (wall->min.z - margin - from.z) / (to.z - from.z);
        const double z1 = (wall->max.z + margin - from.z) / (to.z - from.z);
        if (fmax(fmax(fmin(x0, x1), fmin(z0, z1)), 0) < fmin(fmin(fmax(x0, x1), fmax(z0, z1)), 1)) {
            return false;
        }
    }
    return true;
}

/* Returns the node in sight through which the way to the goal is shortest, and that way's length.
 */
static int best_node(const Maze *maze, TreadVec3 from, double *length) {
    int best = -1;
    *length = HUGE_VAL;
    for (int i = 0; i < maze->node_count; i++) {
        const double leg = xz_length(tread_sub(maze->nodes[i], from));
        if ((leg > 1e-6 || i == 0) && leg + maze->to_goal[i] < *length &&
            is_clear(maze, from, maze->nodes[i])) {
            best = i;
            *length = leg + maze->to_goal[i];
        }
    }
    return best;
}

static void link_nodes(Maze *maze, TreadVec3 goal) {
    maze->nodes[maze->node_count++] = goal;
    for (int i = 0; i < 4 * maze->wall_count; i++) {
        const TreadBox *wall = &maze->walls[i / 4];
        maze->to_goal[maze->node_count] = HUGE_VAL;
        maze->nodes[maze->node_count++] =
            xyz(i % 2 ? wall->max.x + maze->clearance : wall->min.x - maze->clearance, 0,
                i % 4 < 2 ? wall->max.z + maze->clearance : wall->min.z - maze->clearance);
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 1; i < maze->node_count; i++) {
            const double before = maze->to_goal[i];
            best_node(maze, maze->nodes[i], &maze->to_goal[i]);
            has_changed |= maze->to_goal[i] < before;
        }
    }
}

/* Gives the enemy the shortest path, which floats above the floor as Recast's do. A start that is
 * off the mesh keeps the old path. */
static void plan(Enemy *enemy, const Testbed *testbed, const Maze *maze, TreadVec3 from) {
    TreadWaypoint corners[MAX_CORNERS] = {{.position = from}};
    uint32_t count = 1;
    for (int node = -1; node != 0; count++) {
        double length = 0;
        node = best_node(maze, corners[count - 1].position, &length);
        if (node < 0) {
            return;
        }
        assert_that(count < MAX_CORNERS);
        corners[count].position = tread_add(maze->nodes[node], xyz(0, 0.2, 0));
    }
    set_path(enemy, testbed, corners, count);
}

static void walk_maze(Testbed *testbed, long seed) {
    static const double CLEARANCES[] = {0.001, 0.2, 0.39, 0.5};
    static const double RATES[] = {30, 60, 240};
    static const int PERIODS[] = {0, 1, 5,
                                  12}; /* The ticks between two paths, or 0 for one path. */
    Random random = {(uint64_t)seed};
    Maze maze = {.cell = random_between(&random, 1.6, 4), .clearance = CLEARANCES[seed % 4]};
    const int period = PERIODS[seed / 4 % 4];
    testbed_reset(testbed, "seed %ld", seed);
    testbed->hz = RATES[seed % 3];
    testbed->tuning.walk_speed = random_between(&random, 2, 8);
    make_walls(&maze, &random);
    add_floor(testbed);
    for (int i = 0; i < maze.wall_count; i++) {
        add_box(testbed, maze.walls[i].min, maze.walls[i].max);
    }
    const TreadVec3 goal = xyz((SIDE - 0.5) * maze.cell, 0, (SIDE - 0.5) * maze.cell);
    link_nodes(&maze, goal);
    spawn(testbed, xyz(maze.cell / 2, 0, maze.cell / 2));
    double length = 0;
    best_node(&maze, testbed->feet, &length);

    Enemy enemy = {0};
    TreadVec3 asked_at = testbed->feet; /* Each path arrives one period after it was asked for. */
    while (!enemy.pilot.has_arrived) {
        if (testbed->ticks == 0 || (period > 0 && testbed->ticks % period == 0)) {
            plan(&enemy, testbed, &maze, asked_at);
            asked_at = testbed->feet;
        }
        steer_tick(&enemy, testbed);
    }
    assert_vec_near(testbed->feet, goal, 0.1);
    assert_int_equal(testbed->jumps, 0);
    assert_between(testbed->ticks / testbed->hz, 0, 2 * length / testbed->tuning.walk_speed + 2);
}

SCENE_TEST(a_path_that_grazes_an_edge_without_turning_needs_no_jump) { walk_maze(testbed, 2516); }

SLOW_SCENE_TEST(every_maze_is_walked_to_its_end_without_a_jump) {
    const long first = environment_number("TREAD_SEED", 0);
    for (long seed = first; seed < first + environment_number("TREAD_MAZES", 48); seed++) {
        walk_maze(testbed, seed);
    }
}
