/* A whole third-person game on raylib: climb, wall-run and ride to the gems. Click to look with the
 * mouse, and press Escape to free it. W, A, S and D move, Space jumps or climbs from a hang, Shift
 * sprints, C crouches or slides, and R restarts. Link tread::files, for the preset, and raylib. */
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>
#include <tread/tread.h>
#include <tread/tunings.h>

typedef enum Role { GROUND, STONE, WALL, LIFT, GEM } Role;

typedef struct Block {
    Role role;
    TreadVec3 centre, size;
} Block;

/* A block's body id is its index plus 1, since 0 is TREAD_NO_BODY. */
static const Block LEVEL[] = {
    {GROUND, {0, -1, 0}, {200, 2, 200}},  {STONE, {0, 0, -2}, {4, 0.5, 4}},
    {STONE, {0, 0, -2.5}, {4, 1, 3}},     {STONE, {0, 0, -3}, {4, 1.5, 2}},
    {STONE, {0, 0, -6}, {4, 2, 5}},       {STONE, {0, 0, -12.5}, {4, 7.4, 8}},
    {WALL, {2.5, 3.5, -20}, {1, 7, 14}},  {STONE, {0, 0, -27}, {4, 7.4, 6}},
    {LIFT, {-3.5, -0.3, -28}, {3, 8, 3}}, {STONE, {-7, 0, -28}, {4, 18, 4}},
    {GEM, {0, 2, -6}, {0.5, 0.5, 0.5}},   {GEM, {0, 4.7, -11}, {0.5, 0.5, 0.5}},
    {GEM, {-7, 10, -28}, {0.5, 0.5, 0.5}}};
enum { BLOCK_COUNT = sizeof LEVEL / sizeof *LEVEL };

/* The colour of each Role. Alpha turns on the checker, which would slide over a moving block. */
static const Color COLOURS[] = {{128, 173, 107, 255},
                                {242, 230, 209, 255},
                                {230, 128, 89, 255},
                                {77, 140, 242, 0},
                                {255, 205, 25, 0}};

/* The shaders give each face sunlight, a checker pattern and fog, so they need no normals. */
static const char *const VERTEX_SHADER =
    "#version 330\n"
    "in vec3 vertexPosition; in vec4 vertexColor; uniform mat4 mvp;"
    "out vec3 point; out vec4 colour;"
    "void main() {"
    "    point = vertexPosition; colour = vertexColor; gl_Position = mvp * vec4(point, 1);"
    "}";
static const char *const FRAGMENT_SHADER =
    "#version 330\n"
    "in vec3 point; in vec4 colour; out vec4 pixel;"
    "void main() {"
    "    vec3 normal = normalize(cross(dFdx(point), dFdy(point)));"
    "    float light = 0.72 + 0.32 * dot(normal, vec3(-0.6, 0.78, 0.18));"
    "    light *= 1.0 - 0.07 * colour.a * mod(dot(floor(point + 0.13), vec3(1)), 2.0);"
    "    float clarity = exp(-pow(0.02 / gl_FragCoord.w, 2.0));"
    "    pixel = vec4(mix(vec3(168, 209, 255) / 255.0, colour.rgb * light, clarity), 1);"
    "}";
static const Color SKY = {168, 209, 255, 255};

typedef struct Game {
    TreadWorld *world;
    TreadQuery *query;
    TreadTunings tunings;
    TreadWalker player;
    TreadWalkerCommand command;
    TreadClock clock;
    TreadFollowCamera camera;
    TreadFigure figure;
    bool is_taken[BLOCK_COUNT];
    int gems_left;
    double time, score; /* The time played, and the time until the last gem was taken, in s. */
} Game;

static void check(TreadStatus status) {
    if (status.code != TREAD_OK) {
        TraceLog(LOG_FATAL, "TREAD: %s", status.message); /* This ends the program. */
    }
}

static Vector3 to_raylib(TreadVec3 v) { return (Vector3){(float)v.x, (float)v.y, (float)v.z}; }

static TreadPose pose_at_time(const Block *block, double time) {
    TreadPose pose = {block->centre, {0, 0, 0, 1}};
    if (block->role == GEM) {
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
    *game = (Game){.clock = tread_clock(60), .camera = tread_default_follow_camera()};
    game->camera.look.pitch = -15 * TREAD_DEGREES;
    tread_tunings_preset(&game->tunings, "action", NULL);
    check(tread_world_create(NULL, &game->world));
    check(tread_query_create(tread_world_scene(game->world), NULL, &game->query));
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        const TreadConvex box = tread_box(LEVEL[i].size);
        TreadBody body = tread_default_body();
        body.id = i + 1;
        body.kind = LEVEL[i].role == GEM ? TREAD_KIND_SENSOR : TREAD_KIND_SOLID;
        body.pose = pose_at_time(&LEVEL[i], 0);
        check(tread_world_add_convex(game->world, &body, &box, NULL));
        game->gems_left += LEVEL[i].role == GEM;
    }
    const TreadSpawn spawn = tread_spawn_at(tread_vec3(0, 0, 6));
    check(tread_walker_spawn(&game->player, &game->tunings.walker, spawn, game->query));
}

/* Runs one tick: move the platforms, step the player, and then act on what the player touched. */
static void tick(Game *game, double dt) {
    game->time += dt;
    game->score += game->gems_left > 0 ? dt : 0;
    check(tread_world_begin_tick(game->world));
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        if (LEVEL[i].role == LIFT || LEVEL[i].role == GEM) {
            check(tread_world_move(game->world, i + 1, pose_at_time(&LEVEL[i], game->time)));
        }
    }
    check(tread_walker_step(&game->player, &game->tunings.walker, &game->command, game->query, dt));
    for (uint32_t i = 0; i < game->player.mover.volumes.count; i++) {
        const size_t block = (size_t)game->player.mover.volumes.visits[i].body - 1;
        if (LEVEL[block].role == GEM && !game->is_taken[block]) {
            game->is_taken[block] = true;
            game->gems_left--;
            TraceLog(LOG_INFO, "Gems left: %d after %.1f s", game->gems_left, game->time);
        }
    }
}

/* Reads the devices once a frame. The buttons count presses, so a tap between ticks is not lost. */
static void read_input(Game *game, const TreadCameraTuning *lens) {
    if (IsCursorHidden()) {
        check(tread_look_turn(&game->camera.look, lens, GetMouseDelta().x, GetMouseDelta().y));
        if (IsKeyPressed(KEY_ESCAPE)) {
            EnableCursor();
        }
    } else if (IsMouseButtonPressed(MOUSE_BUTTON_LEFT)) {
        DisableCursor();
    }
    TreadWalkerCommand *command = &game->command;
    command->forward = IsKeyDown(KEY_W) - IsKeyDown(KEY_S);
    command->right = IsKeyDown(KEY_D) - IsKeyDown(KEY_A);
    command->yaw = tread_follow_steering(&game->camera).yaw;
    tread_button_set(&command->jump, IsKeyDown(KEY_SPACE));
    tread_button_set(&command->sprint, IsKeyDown(KEY_LEFT_SHIFT));
    tread_button_set(&command->crouch, IsKeyDown(KEY_C));
}

/* Makes raylib draw along a pose's own axes, until rlPopMatrix. */
static void push_pose(TreadPose pose) {
    const TreadQuat q = pose.rotation;
    const Quaternion rotation = {(float)q.x, (float)q.y, (float)q.z, (float)q.w};
    rlPushMatrix();
    rlTranslatef((float)pose.position.x, (float)pose.position.y, (float)pose.position.z);
    rlMultMatrixf(MatrixToFloat(QuaternionToMatrix(rotation)));
}

/* Draws the player from capsules, over a round shadow that shows where a jump will land. */
static void draw_figure(const Game *game) {
    const TreadFigure *figure = &game->figure;
    TreadHit hit;
    check(tread_cast_ray(game->query, tread_add(figure->pose.position, tread_vec3(0, 1, 0)),
                         tread_vec3(0, -20, 0), tread_default_filter(), &hit));
    if (hit.found) {
        DrawCylinder(to_raylib(hit.point), 0.4F, 0.4F, 0.02F, 24, Fade(BLACK, 0.25F));
    }
    const float h = (float)figure->height;
    const double pace = fmin(hypot(figure->velocity.x, figure->velocity.z) / 5, 1);
    const double stride = pace * cos(2 * TREAD_PI * figure->stride_phase);
    const float swing = figure->air_time > 0 ? 0.3F : 0.4F * (float)stride;
    const bool is_reaching = figure->gait == TREAD_HANGING || figure->gait == TREAD_MANTLING;
    push_pose(figure->pose);
    DrawCapsule((Vector3){0, 0.55F * h, 0}, (Vector3){0, h - 0.52F, 0}, 0.19F, 8, 8, MAROON);
    DrawSphere((Vector3){0, h - 0.16F, -0.03F}, 0.16F, BEIGE);
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? 1.0F : -1.0F;
        const Vector3 hand = is_reaching ? (Vector3){0.27F * side, 2, -0.3F}
                                         : (Vector3){0.33F * side, 0.5F * h, swing * side};
        DrawCapsule((Vector3){0.23F * side, h - 0.47F, 0}, hand, 0.06F, 8, 8, RED);
        DrawCapsule((Vector3){0.1F * side, 0.5F * h, 0},
                    (Vector3){0.12F * side, 0.09F, -swing * side}, 0.09F, 8, 8, DARKBLUE);
    }
    rlPopMatrix();
}

static void draw(const Game *game, TreadPose eye, Shader shader) {
    const TreadVec3 ahead =
        tread_add(eye.position, tread_rotate(eye.rotation, tread_vec3(0, 0, -1)));
    BeginDrawing();
    ClearBackground(SKY);
    BeginMode3D(
        (Camera3D){to_raylib(eye.position), to_raylib(ahead), {0, 1, 0}, 62, CAMERA_PERSPECTIVE});
    BeginShaderMode(shader);
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        TreadBody body;
        check(tread_world_get(game->world, i + 1, &body));
        if (!game->is_taken[i]) {
            push_pose(tread_body_pose(&body, &game->clock));
            DrawCubeV(Vector3Zero(), to_raylib(LEVEL[i].size), COLOURS[LEVEL[i].role]);
            rlPopMatrix();
        }
    }
    EndShaderMode();
    if (game->camera.boom > 0.7) { /* Any nearer, the figure would fill the view. */
        draw_figure(game);
    }
    EndMode3D();
    const char *status =
        game->gems_left > 0 ? TextFormat("Gems left: %d", game->gems_left) : "You win!";
    DrawText(TextFormat("%s   %.1f s", status, game->score), 20, 20, 30, DARKBLUE);
    DrawText("Click to look. Space climbs. Sprint with Shift, and jump along the red wall.", 20,
             GetScreenHeight() - 36, 20, BLACK);
    EndDrawing();
}

int main(void) {
    SetConfigFlags(FLAG_VSYNC_HINT | FLAG_MSAA_4X_HINT | FLAG_WINDOW_RESIZABLE);
    InitWindow(960, 540, "Gems");
    if (!IsWindowReady()) {
        return 1;
    }
    SetExitKey(KEY_NULL);
    const Shader shader = LoadShaderFromMemory(VERTEX_SHADER, FRAGMENT_SHADER);
    Game game = {0};
    const TreadCameraTuning *lens = &game.tunings.camera;
    restart(&game);
    while (!WindowShouldClose()) {
        if (IsKeyPressed(KEY_R) || game.player.mover.position.y < -10) {
            restart(&game);
        }
        read_input(&game, lens);
        for (int n = tread_clock_advance(&game.clock, GetFrameTime()); n > 0; n--) {
            tick(&game, game.clock.tick_seconds);
        }
        TreadView view;
        const TreadSubject subject = tread_walker_subject(&game.player, &game.tunings.walker);
        check(tread_follow_view(&game.camera, lens, &subject, &game.clock, game.query, &view));
        check(tread_figure_update(&game.figure, lens, &subject, &game.clock));
        draw(&game, view.pose, shader);
    }
    tread_query_destroy(game.query);
    tread_world_destroy(game.world);
    UnloadShader(shader);
    CloseWindow();
    return 0;
}
