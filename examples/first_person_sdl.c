/* A whole first-person game on SDL2 and OpenGL: collect the gems, by stairs, a ramp and a lift.
 * Click to look with the mouse, and press Escape to free it. W, A, S and D move, Space jumps, Shift
 * sprints, C crouches and R restarts. A gamepad works too. Link tread::sdl and OpenGL. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdlib.h>
#include <tread/sdl.h>
#include <tread/tread.h>

typedef enum Role { GROUND, STONE, RAMP, LIFT, GEM } Role;

typedef struct Block {
    Role role;
    TreadVec3 centre, size;
} Block;

/* A block's body id is its index plus 1, since 0 is TREAD_NO_BODY. */
static const Block LEVEL[] = {
    {GROUND, {0, -1, 0}, {200, 2, 200}},    {STONE, {0, 0, -2}, {4, 0.5, 4}},
    {STONE, {0, 0, -2.5}, {4, 1, 3}},       {STONE, {0, 0, -3}, {4, 1.5, 2}},
    {STONE, {0, 0, -3.5}, {4, 2, 1}},       {STONE, {0, 0, -7}, {6, 2.5, 6}},
    {STONE, {0, 1.5, -10.5}, {6, 3, 1}},    {LIFT, {4.5, -1.75, -8.5}, {3, 6, 3}},
    {STONE, {8, 0, -9}, {4, 10.5, 4}},      {RAMP, {-7.5, 1.37, -0.8}, {3, 0.2, 9}},
    {STONE, {-7.5, 1.5, -7}, {3, 3, 4}},    {STONE, {-7.5, 1.75, -12}, {2, 3.5, 2}},
    {STONE, {-4, 2, -15}, {2, 4, 2}},       {GEM, {0, 2.3, -7}, {0.5, 0.5, 0.5}},
    {GEM, {8, 6.3, -9.5}, {0.5, 0.5, 0.5}}, {GEM, {-4, 5, -15}, {0.5, 0.5, 0.5}}};

/* The red, green and blue of each Role, and the unit direction to the sun. */
static const TreadVec3 COLOURS[] = {
    {0.5, 0.68, 0.42}, {0.95, 0.9, 0.82}, {0.9, 0.5, 0.35}, {0.3, 0.55, 0.95}, {1.2, 0.9, 0.1}};
static const TreadVec3 TO_SUN = {-0.6, 0.78, 0.18};

typedef struct Game {
    TreadWorld *world;
    TreadQuery *query;
    TreadWalkerTuning tuning;
    TreadWalker player;
    TreadClock clock;
    TreadLook look;
    TreadCamera camera;
    bool is_taken[SDL_arraysize(LEVEL)];
    int gems_left;
    double time, score; /* The time played, and the time at which a gem was last taken, in s. */
} Game;

static void check(TreadStatus status) {
    if (status.code != TREAD_OK) {
        SDL_Log("%s", status.message);
        exit(1);
    }
}

static TreadPose pose_at_time(const Block *block, double time) {
    TreadPose pose = {block->centre, {0, 0, 0, 1}};
    if (block->role == RAMP) {
        pose.rotation = tread_look_rotation((TreadLook){.pitch = 20 * TREAD_DEGREES});
    } else if (block->role == GEM) {
        pose.rotation = tread_look_rotation((TreadLook){.yaw = 2 * time, .pitch = 0.8});
    } else if (block->role == LIFT) { /* The clamp makes the lift wait at each end. */
        pose.position.y += 4 * fmin(fmax(0.5 - 0.7 * cos(0.8 * time), 0), 1);
    }
    return pose;
}

/* Starts a game, in place of any that is running. */
static void restart(Game *game) {
    tread_query_destroy(game->query);
    tread_world_destroy(game->world);
    *game = (Game){.tuning = tread_walker_default_tuning(), .clock = tread_clock(60)};
    check(tread_world_create(NULL, &game->world));
    check(tread_query_create(tread_world_scene(game->world), NULL, &game->query));
    for (size_t i = 0; i < SDL_arraysize(LEVEL); i++) {
        const TreadConvex box = tread_box(LEVEL[i].size);
        TreadBody body = tread_default_body();
        body.id = i + 1;
        body.kind = LEVEL[i].role == GEM ? TREAD_KIND_SENSOR : TREAD_KIND_SOLID;
        body.pose = pose_at_time(&LEVEL[i], 0);
        check(tread_world_add_convex(game->world, &body, &box, NULL));
        game->gems_left += LEVEL[i].role == GEM;
    }
    const TreadSpawn spawn = tread_spawn_at(tread_vec3(0, 0, 6));
    check(tread_walker_spawn(&game->player, &game->tuning, spawn, game->query));
}

/* Runs one tick: move the platforms, step the player, and then act on what the player touched. */
static void tick(Game *game, const TreadWalkerCommand *command, double dt) {
    game->time += dt;
    check(tread_world_begin_tick(game->world));
    for (size_t i = 0; i < SDL_arraysize(LEVEL); i++) {
        if (LEVEL[i].role == LIFT || LEVEL[i].role == GEM) {
            check(tread_world_move(game->world, i + 1, pose_at_time(&LEVEL[i], game->time)));
        }
    }
    check(tread_walker_step(&game->player, &game->tuning, command, game->query, dt));
    for (uint32_t i = 0; i < game->player.mover.volumes.count; i++) {
        const size_t block = (size_t)game->player.mover.volumes.visits[i].body - 1;
        if (LEVEL[block].role == GEM && !game->is_taken[block]) {
            game->is_taken[block] = true;
            game->gems_left--;
            game->score = game->time;
        }
    }
}

/* Draws a block's six faces, or its shadow, which is the same faces flattened onto the ground. */
static void draw_block(const Block *block, TreadPose pose, bool is_shadow) {
    const TreadVec3 edges[] = {tread_rotate(pose.rotation, tread_vec3(block->size.x, 0, 0)),
                               tread_rotate(pose.rotation, tread_vec3(0, block->size.y, 0)),
                               tread_rotate(pose.rotation, tread_vec3(0, 0, block->size.z))};
    for (int face = 0; face < 6; face++) {
        const TreadVec3 out = tread_scale(edges[face % 3], face < 3 ? 0.5 : -0.5);
        const double light =
            is_shadow ? 0.7 : 0.72 + 0.32 * tread_dot(out, TO_SUN) / tread_length(out);
        const TreadVec3 colour = tread_scale(COLOURS[is_shadow ? GROUND : block->role], light);
        glColor3d(colour.x, colour.y, colour.z);
        const TreadVec3 u = edges[(face + 1) % 3];
        const TreadVec3 v = edges[(face + 2) % 3];
        for (int corner = 0; corner < 4; corner++) {
            const double s = corner < 2 ? 0.5 : -0.5;
            const double t = corner % 3 == 0 ? 0.5 : -0.5;
            TreadVec3 point = tread_add(tread_add(pose.position, out),
                                        tread_add(tread_scale(u, s), tread_scale(v, t)));
            glTexCoord2d(s * tread_length(u) / 2, t * tread_length(v) / 2);
            if (is_shadow) {
                point = tread_sub(point, tread_scale(TO_SUN, fmax(point.y, 0) / TO_SUN.y));
                point.y = 0.01;
                glTexCoord2d(point.z / 2, point.x / 2);
            }
            glVertex3d(point.x, point.y, point.z);
        }
    }
}

static void draw(const Game *game, TreadPose eye, int width, int height) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-0.06 * width / height, 0.06 * width / height, -0.06, 0.06, 0.1, 300);
    const TreadVec3 x = tread_rotate(eye.rotation, tread_vec3(1, 0, 0));
    const TreadVec3 y = tread_rotate(eye.rotation, tread_vec3(0, 1, 0));
    const TreadVec3 z = tread_cross(x, y);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixd((double[]){x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, 0, 0, 0, 1});
    glTranslated(-eye.position.x, -eye.position.y, -eye.position.z);
    const bool has_won = game->gems_left == 0;
    glClearColor(has_won ? 1 : 0.66F, 0.82F, has_won ? 0.5F : 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBegin(GL_QUADS);
    for (size_t i = 0; i < SDL_arraysize(LEVEL); i++) {
        TreadBody body;
        check(tread_world_get(game->world, i + 1, &body));
        if (!game->is_taken[i]) {
            draw_block(&LEVEL[i], tread_body_pose(&body, &game->clock), false);
        }
        if (LEVEL[i].role != GROUND && LEVEL[i].role != GEM) {
            draw_block(&LEVEL[i], tread_body_pose(&body, &game->clock), true);
        }
    }
    glEnd();
}

/* Opens a window, and sets up OpenGL with a checker texture. */
static SDL_Window *open_window(void) {
    SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow("Gems", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          960, 540, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (window == NULL || SDL_GL_CreateContext(window) == NULL) {
        SDL_Log("Cannot open a window: %s", SDL_GetError());
        exit(1);
    }
    SDL_GL_SetSwapInterval(1);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    const float checker[] = {1, 0.93F, 0.93F, 1};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 2, 2, 0, GL_LUMINANCE, GL_FLOAT, checker);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
    return window;
}

static void show_score(const Game *game, SDL_Window *window) {
    char title[80];
    SDL_snprintf(title, sizeof title, "Gems left: %d after %.1f s. %s", game->gems_left,
                 game->score,
                 game->gems_left > 0 ? "Click to look, WASD to move" : "You win! R restarts");
    if (SDL_strcmp(title, SDL_GetWindowTitle(window)) != 0) {
        SDL_SetWindowTitle(window, title);
    }
}

/* Plays one frame: turn the look, run the ticks that are due, and draw between the last two. */
static void play_frame(Game *game, TreadInput *input, SDL_Window *window, double seconds) {
    const TreadCameraTuning lens = tread_camera_default_tuning();
    check(tread_input_turn_look(input, &game->look, &lens, seconds));
    const TreadWalkerCommand command = tread_input_walker_command(input, game->look);
    for (int n = tread_clock_advance(&game->clock, seconds); n > 0; n--) {
        tick(game, &command, game->clock.tick_seconds);
    }
    if (game->player.mover.position.y < -10) {
        restart(game);
    }
    TreadView view;
    check(tread_first_person_view(&game->camera, &lens, &game->player.motion, game->look,
                                  &game->clock, &view));
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    draw(game, view.pose, width, height);
    SDL_GL_SwapWindow(window);
    show_score(game, window);
}

int main(int argc, char **argv) {
    (void)argc; /* SDL needs this form of main on some platforms. */
    (void)argv;
    SDL_Window *window = open_window();
    TreadSdl devices = {0};
    TreadInput input = tread_default_input();
    Game game = {0};
    restart(&game);
    Uint64 last = SDL_GetPerformanceCounter();
    for (bool is_running = true; is_running;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            tread_sdl_handle_event(&devices, &input, &event);
            is_running = is_running && event.type != SDL_QUIT;
            if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_r) {
                restart(&game);
            }
        }
        const Uint64 now = SDL_GetPerformanceCounter();
        const double seconds = (double)(now - last) / (double)SDL_GetPerformanceFrequency();
        play_frame(&game, &input, window, seconds);
        last = now;
    }
    tread_query_destroy(game.query);
    tread_world_destroy(game.world);
    tread_sdl_close(&devices);
    SDL_Quit();
    return 0;
}
