#include "play/renderer.h"
#include "cli/messages.h"
#include "levels/load.h"
#include "play/hud.h"
#include "play/models/debug_lines.h"
#include "play/models/labels.h"
#include "play/models/scenery.h"
#include "play/modes/modes.h"

#define FIELD_OF_VIEW (68 * TREAD_DEGREES) /* The angle is vertical, from bottom to top. */
#define NEAR 0.08
#define FAR 3000.0

/* The shadow map covers SHADOW_EXTENT to each side of a point ahead of the camera, and SHADOW_DEPTH
 * toward and away from the sun. Both are in m. */
#define SHADOW_EXTENT 40.0
#define SHADOW_DEPTH 200.0
#define SHADOW_TEXELS 2048

#define TEXT_POINTS 15

static const TreadVec3 SUN = {0.6, 0.64, 0.48};

/* A camera's position and axes, relative to the renderer's origin. */
typedef struct CameraBasis {
    TreadVec3 eye, right, up, back;
} CameraBasis;

/* Fills a matrix row that computes dot(axis, point - eye) * scale + offset. */
static void set_row(float *row, TreadVec3 axis, TreadVec3 eye, double scale, double offset) {
    row[0] = (float)(axis.x * scale);
    row[1] = (float)(axis.y * scale);
    row[2] = (float)(axis.z * scale);
    row[3] = (float)(offset - tread_dot(axis, eye) * scale);
}

/* Returns half the width and half the height of the view, one metre ahead of the camera. */
static TreadVec3 half_view_size(const Window *window) {
    const double half = tan(FIELD_OF_VIEW / 2);
    return tread_vec3(half * window->width / window->height, half, 0);
}

static Matrix perspective(const CameraBasis *basis, const Window *window, double near) {
    Matrix matrix;
    set_row(matrix.rows[0], basis->right, basis->eye, 1 / half_view_size(window).x, 0);
    set_row(matrix.rows[1], basis->up, basis->eye, 1 / half_view_size(window).y, 0);
    set_row(matrix.rows[2], basis->back, basis->eye, (FAR + near) / (near - FAR),
            2 * FAR * near / (near - FAR));
    set_row(matrix.rows[3], basis->back, basis->eye, -1, 0);
    return matrix;
}

/* Returns the shadow map's projection. It moves in whole texels, or the edges of shadows would
 * crawl. */
static Matrix sun_view(const CameraBasis *basis) {
    const TreadVec3 horizontal = tread_cross(tread_vec3(0, 1, 0), SUN);
    const TreadVec3 right = tread_scale(horizontal, 1 / tread_length(horizontal));
    const TreadVec3 axes[2] = {right, tread_cross(SUN, right)};
    const TreadVec3 centre = tread_sub(basis->eye, tread_scale(basis->back, SHADOW_EXTENT / 2));
    const double texel = 2 * SHADOW_EXTENT / SHADOW_TEXELS;
    Matrix matrix = {.rows[3][3] = 1};
    for (int i = 0; i < 2; i++) {
        set_row(matrix.rows[i], axes[i], centre, 1 / SHADOW_EXTENT,
                remainder(tread_dot(axes[i], centre), texel) / SHADOW_EXTENT);
    }
    set_row(matrix.rows[2], SUN, centre, -1 / SHADOW_DEPTH, 0);
    return matrix;
}

bool renderer_open(Renderer *renderer) {
    glGenTextures(1, &renderer->shadow_map);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_TEXELS, SHADOW_TEXELS, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &renderer->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadow_map,
                           0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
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

static void draw_shadows(const Renderer *renderer, const Matrix *sun_camera) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glViewport(0, 0, SHADOW_TEXELS, SHADOW_TEXELS);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(renderer->shaders.depth);
    program_set_matrix(renderer->shaders.depth, "sun_camera", sun_camera);
    glEnable(GL_POLYGON_OFFSET_FILL);
    batch_draw(&renderer->static_parts, GL_TRIANGLES);
    batch_draw(&renderer->moving_parts, GL_TRIANGLES);
    batch_draw(&renderer->player, GL_TRIANGLES);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

static void draw_surfaces(const Renderer *renderer, const CameraBasis *basis, const Matrix *camera,
                          const Matrix *sun_camera, bool with_player) {
    const GLuint program = renderer->shaders.surface;
    glUseProgram(program);
    program_set_matrix(program, "camera", camera);
    program_set_matrix(program, "sun_camera", sun_camera);
    program_set_vector(program, "sun", SUN);
    program_set_vector(program, "eye", basis->eye);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    batch_draw(&renderer->static_parts, GL_TRIANGLES);
    batch_draw(&renderer->moving_parts, GL_TRIANGLES);
    if (with_player) {
        batch_draw(&renderer->player, GL_TRIANGLES);
    }
}

static void draw_scratch(Renderer *renderer, GLenum mode) {
    batch_upload(&renderer->scratch);
    batch_draw(&renderer->scratch, mode);
}

static void draw_sky(Renderer *renderer, const CameraBasis *basis, const Window *window) {
    static const TreadVec3 corners[3] = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}};
    const TreadVec3 half_size = half_view_size(window);
    renderer->scratch.origin = tread_vec3(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        const TreadVec3 aside = tread_add(tread_scale(basis->right, corners[i].x * half_size.x),
                                          tread_scale(basis->up, corners[i].y * half_size.y));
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
    draw_labels(&renderer->scratch, &renderer->font, level_labels(&session->game.settings),
                &session->view.pose);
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
    const double line = round(TEXT_POINTS * window->text_scale);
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
    const TreadPose *pose = &session->view.pose;
    const CameraBasis basis = {tread_sub(pose->position, renderer->origin),
                               tread_rotate(pose->rotation, tread_vec3(1, 0, 0)),
                               tread_rotate(pose->rotation, tread_vec3(0, 1, 0)),
                               tread_rotate(pose->rotation, tread_vec3(0, 0, 1))};
    const double near = play_mode_of(session)->near_plane;
    const Matrix camera = perspective(&basis, window, near > 0 ? near : NEAR);
    const Matrix sun_camera = sun_view(&basis);
    play_mode_of(session)->draw_player(&renderer->player, session);
    batch_upload(&renderer->player);
    draw_moving_parts(&renderer->moving_parts, &session->game, &session->drawn_clock);
    if (play_mode_of(session)->draw_others != NULL) {
        play_mode_of(session)->draw_others(&renderer->moving_parts, session);
    }
    batch_upload(&renderer->moving_parts);

    glEnable(GL_DEPTH_TEST);
    draw_shadows(renderer, &sun_camera);
    glBindFramebuffer(GL_FRAMEBUFFER, window->multisampled.framebuffer);
    glViewport(0, 0, window->width, window->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_surfaces(renderer, &basis, &camera, &sun_camera, session->shows_player);
    draw_sky(renderer, &basis, window);
    draw_unlit(renderer, session, &camera);
    draw_screen_overlays(renderer, session, window);
}
