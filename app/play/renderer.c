#include "play/renderer.h"
#include "cli/messages.h"
#include "levels/load.h"
#include "play/hud.h"
#include "play/models/debug_lines.h"
#include "play/models/labels.h"
#include "play/models/scenery.h"
#include "play/modes/modes.h"

/* The angles of view are vertical, from bottom to top. A figure would look small and far in the
 * wide one. */
#define FIELD_OF_VIEW (68 * TREAD_DEGREES)
#define THIRD_PERSON_FIELD_OF_VIEW (56 * TREAD_DEGREES)
#define NEAR 0.08
#define FAR 3000.0

#define TEXT_POINTS 15

/* In a small window text keeps this height in pixels, so that it can be read, as long as MIN_LINES
 * of it fit. */
#define MIN_TEXT_PIXELS 11
#define MIN_LINES 20.0

/* A camera's position and axes, relative to the renderer's origin. */
typedef struct CameraBasis {
    TreadVec3 eye, right, up, back;
    double half_width, half_height; /* Half the size of the view, one metre ahead. */
} CameraBasis;

/* Fills a matrix row that computes dot(axis, point - eye) * scale + offset. */
static void set_row(Matrix *matrix, int row, TreadVec3 axis, TreadVec3 eye, double scale,
                    double offset) {
    matrix_set_row(matrix, row, tread_scale(axis, scale), offset - tread_dot(axis, eye) * scale);
}

static CameraBasis camera_basis(const Renderer *renderer, const Session *session,
                                const Window *window) {
    const TreadPose *pose = &session->view.pose;
    const double half =
        tan((session->controls.shows[SHOW_ORBIT] ? THIRD_PERSON_FIELD_OF_VIEW : FIELD_OF_VIEW) / 2);
    return (CameraBasis){tread_sub(pose->position, renderer->origin),
                         tread_rotate(pose->rotation, tread_vec3(1, 0, 0)),
                         tread_rotate(pose->rotation, tread_vec3(0, 1, 0)),
                         tread_rotate(pose->rotation, tread_vec3(0, 0, 1)),
                         half * window->width / window->height,
                         half};
}

static Matrix perspective(const CameraBasis *basis, double near) {
    Matrix matrix;
    set_row(&matrix, 0, basis->right, basis->eye, 1 / basis->half_width, 0);
    set_row(&matrix, 1, basis->up, basis->eye, 1 / basis->half_height, 0);
    set_row(&matrix, 2, basis->back, basis->eye, (FAR + near) / (near - FAR),
            2 * FAR * near / (near - FAR));
    set_row(&matrix, 3, basis->back, basis->eye, -1, 0);
    return matrix;
}

bool renderer_open(Renderer *renderer) {
    shadow_map_create(&renderer->shadow_map);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthFunc(GL_LEQUAL);
    glPolygonOffset(1.5F, 1);
    font_load(&renderer->font);
    return shaders_create(&renderer->shaders);
}

bool renderer_load(Renderer *renderer, const Game *game) {
    const TreadVec3 spawn = game->settings.spawn;
    renderer->origin = tread_vec3(round(spawn.x), round(spawn.y), round(spawn.z));
    renderer->static_parts.origin = renderer->moving_parts.origin = renderer->player.origin =
        renderer->origin;
    draw_static_parts(&renderer->static_parts, game);
    batch_upload(&renderer->static_parts);
    batch_release(&renderer->static_parts);
    return !renderer->static_parts.is_out_of_memory ||
           FAIL("%s: there is not enough memory to draw it", game->settings.level);
}

void renderer_close(Renderer *renderer) {
    font_release(&renderer->font);
    batch_release(&renderer->moving_parts);
    batch_release(&renderer->player);
    batch_release(&renderer->scratch);
}

static void draw_solids(const Renderer *renderer, bool with_player) {
    batch_draw(&renderer->static_parts, GL_TRIANGLES);
    batch_draw(&renderer->moving_parts, GL_TRIANGLES);
    if (with_player) {
        batch_draw(&renderer->player, GL_TRIANGLES);
    }
}

static void draw_shadows(Renderer *renderer, const CameraBasis *basis) {
    shadow_map_begin(&renderer->shadow_map, basis->eye, tread_scale(basis->back, -1));
    glUseProgram(renderer->shaders.depth);
    for (int cascade = 0; cascade < CASCADE_COUNT; cascade++) {
        const Matrix camera = shadow_map_target(&renderer->shadow_map, cascade);
        program_set_matrix(renderer->shaders.depth, "camera", &camera);
        draw_solids(renderer, true);
    }
    shadow_map_end();
}

/* Fills the depth buffer first, so that the costly surface shader runs once for each pixel. */
static void draw_depths(const Renderer *renderer, const Matrix *camera, bool with_player) {
    glUseProgram(renderer->shaders.depth);
    program_set_matrix(renderer->shaders.depth, "camera", camera);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_solids(renderer, with_player);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void draw_surfaces(const Renderer *renderer, const CameraBasis *basis, const Matrix *camera,
                          bool with_player) {
    const GLuint program = renderer->shaders.surface;
    glUseProgram(program);
    program_set_matrix(program, "camera", camera);
    program_set_vector(program, "sun", SUN);
    program_set_vector(program, "eye", basis->eye);
    shadow_map_bind(&renderer->shadow_map, program);
    draw_solids(renderer, with_player);
}

static void draw_scratch(Renderer *renderer, GLenum mode) {
    batch_upload(&renderer->scratch);
    batch_draw(&renderer->scratch, mode);
}

static void draw_sky(Renderer *renderer, const CameraBasis *basis) {
    static const TreadVec3 corners[3] = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}};
    renderer->scratch.origin = tread_vec3(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        const TreadVec3 aside =
            tread_add(tread_scale(basis->right, corners[i].x * basis->half_width),
                      tread_scale(basis->up, corners[i].y * basis->half_height));
        batch_add_vertex(&renderer->scratch, corners[i], tread_sub(aside, basis->back), 0);
    }
    glUseProgram(renderer->shaders.sky);
    program_set_vector(renderer->shaders.sky, "sun", SUN);
    draw_scratch(renderer, GL_TRIANGLES);
}

/* Draws volumes, markers and labels, which the level can hide, and then debug lines, which it
 * cannot. */
static void draw_unlit(Renderer *renderer, const Session *session, const Matrix *camera) {
    glUseProgram(renderer->shaders.unlit);
    glBindTexture(GL_TEXTURE_2D, renderer->font.texture);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    program_set_matrix(renderer->shaders.unlit, "camera", camera);
    renderer->scratch.origin = renderer->origin;
    draw_volumes(&renderer->scratch, &session->game, &session->drawn_clock);
    /* The offset puts a volume's face behind a wall that it is flush with. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    draw_scratch(renderer, GL_TRIANGLES);
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (play_mode_of(session)->draw_markers != NULL) {
        play_mode_of(session)->draw_markers(&renderer->scratch, session);
    }
    /* A shot's caption stands in for the labels. */
    if (autopilot_shot(&session->autopilot, &session->game) == NULL) {
        draw_labels(&renderer->scratch, &renderer->font, level_labels(&session->game.settings),
                    &session->view.pose);
    }
    draw_scratch(renderer, GL_TRIANGLES);
    glDisable(GL_DEPTH_TEST);
    if (session->controls.shows[SHOW_TRIANGLES]) {
        outline_gathered(&renderer->scratch, session->game.query);
    }
    play_mode_of(session)->draw_debug_lines(&renderer->scratch, session);
    draw_scratch(renderer, GL_LINES);
}

/* This function relies on the OpenGL state that draw_unlit leaves. */
static void draw_screen_overlays(Renderer *renderer, const Session *session, const Window *window) {
    const double line = round(
        fmax(TEXT_POINTS * window->text_scale, fmin(MIN_TEXT_PIXELS, window->height / MIN_LINES)));
    const Matrix pixels = {{{2.0F / (float)window->width, 0, 0, -1},
                            {0, -2.0F / (float)window->height, 0, 1},
                            {0},
                            {0, 0, 0, 1}}};
    const Canvas canvas = {
        &renderer->scratch, &renderer->font, renderer->origin, {line, 0, 0}, {0, line, 0}};
    program_set_matrix(renderer->shaders.unlit, "camera", &pixels);
    if (session->is_under_water) {
        canvas_panel(&canvas, 0, 0, window->width / line, window->height / line, WATER_COLOR);
    }
    if (play_mode_of(session)->draw_overlay != NULL) {
        play_mode_of(session)->draw_overlay(&canvas, window->width / line, window->height / line,
                                            session);
    }
    draw_hud(&canvas, window->width / line, window->height / line, session);
    draw_scratch(renderer, GL_TRIANGLES);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void renderer_draw(Renderer *renderer, const Session *session, const Window *window) {
    const CameraBasis basis = camera_basis(renderer, session, window);
    const double near = play_mode_of(session)->near_plane;
    const Matrix camera = perspective(&basis, near > 0 ? near : NEAR);
    play_mode_of(session)->draw_player(&renderer->player, session);
    batch_upload(&renderer->player);
    draw_moving_parts(&renderer->moving_parts, &session->game, &session->drawn_clock);
    if (play_mode_of(session)->draw_others != NULL) {
        play_mode_of(session)->draw_others(&renderer->moving_parts, session);
    }
    batch_upload(&renderer->moving_parts);

    glEnable(GL_DEPTH_TEST);
    draw_shadows(renderer, &basis);
    glBindFramebuffer(GL_FRAMEBUFFER, window->multisampled.framebuffer);
    glViewport(0, 0, window->width, window->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_depths(renderer, &camera, session->shows_player);
    draw_surfaces(renderer, &basis, &camera, session->shows_player);
    draw_sky(renderer, &basis);
    draw_unlit(renderer, session, &camera);
    draw_screen_overlays(renderer, session, window);
}
