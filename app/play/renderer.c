#include "play/renderer.h"
#include "cli/messages.h"
#include "levels/load.h"
#include "play/hud.h"
#include "play/models/debug_lines.h"
#include "play/models/labels.h"
#include "play/models/scenery.h"
#include "play/modes/modes.h"

#define FIELD_OF_VIEW (68 * TREAD_DEGREES) /* from bottom to top */
#define NEAR 0.08
#define FAR 3000.0

/* The shadow map covers this far each way from a point ahead of the camera, and this far toward the
 * sun and away from it, in metres. */
#define SHADOW_REACH 40.0
#define SHADOW_DEPTH 200.0
#define SHADOW_TEXELS 2048

#define TEXT_POINTS 15

static const TreadVec3 SUN = {0.6, 0.64, 0.48};

/* A camera's place and its axes, relative to the renderer's origin. */
typedef struct Sight {
    TreadVec3 eye, right, up, back;
} Sight;

/* Makes a row give dot(axis, point - eye) * scale + offset. */
static void set_row(float *row, TreadVec3 axis, TreadVec3 eye, double scale, double offset) {
    row[0] = (float)(axis.x * scale);
    row[1] = (float)(axis.y * scale);
    row[2] = (float)(axis.z * scale);
    row[3] = (float)(offset - tread_dot(axis, eye) * scale);
}

/* Half the width and height of the view, one metre ahead. */
static TreadVec3 spread_of(const Window *window) {
    const double half = tan(FIELD_OF_VIEW / 2);
    return tread_vec3(half * window->width / window->height, half, 0);
}

static Matrix perspective(const Sight *sight, const Window *window, double near) {
    Matrix matrix;
    set_row(matrix.rows[0], sight->right, sight->eye, 1 / spread_of(window).x, 0);
    set_row(matrix.rows[1], sight->up, sight->eye, 1 / spread_of(window).y, 0);
    set_row(matrix.rows[2], sight->back, sight->eye, (FAR + near) / (near - FAR),
            2 * FAR * near / (near - FAR));
    set_row(matrix.rows[3], sight->back, sight->eye, -1, 0);
    return matrix;
}

/* It moves in whole texels, or the edges of shadows would crawl. */
static Matrix sun_view(const Sight *sight) {
    const TreadVec3 level = tread_cross(tread_vec3(0, 1, 0), SUN);
    const TreadVec3 right = tread_scale(level, 1 / tread_length(level));
    const TreadVec3 axes[2] = {right, tread_cross(SUN, right)};
    const TreadVec3 centre = tread_sub(sight->eye, tread_scale(sight->back, SHADOW_REACH / 2));
    const double texel = 2 * SHADOW_REACH / SHADOW_TEXELS;
    Matrix matrix = {.rows[3][3] = 1};
    for (int i = 0; i < 2; i++) {
        set_row(matrix.rows[i], axes[i], centre, 1 / SHADOW_REACH,
                remainder(tread_dot(axes[i], centre), texel) / SHADOW_REACH);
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
    renderer->level.origin = renderer->platforms.origin = renderer->player.origin =
        renderer->origin;
    model_still_parts(&renderer->level, game);
    batch_upload(&renderer->level);
    batch_release(&renderer->level);
    return !renderer->level.is_short ||
           COMPLAIN("%s: there is not enough memory to draw it", game->settings.level);
}

void renderer_close(Renderer *renderer) {
    batch_release(&renderer->platforms);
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
    batch_draw(&renderer->level, GL_TRIANGLES);
    batch_draw(&renderer->platforms, GL_TRIANGLES);
    batch_draw(&renderer->player, GL_TRIANGLES);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

static void draw_surfaces(const Renderer *renderer, const Sight *sight, const Matrix *camera,
                          const Matrix *sun_camera, bool with_player) {
    const GLuint program = renderer->shaders.surface;
    glUseProgram(program);
    program_set_matrix(program, "camera", camera);
    program_set_matrix(program, "sun_camera", sun_camera);
    program_set_vector(program, "sun", SUN);
    program_set_vector(program, "eye", sight->eye);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    batch_draw(&renderer->level, GL_TRIANGLES);
    batch_draw(&renderer->platforms, GL_TRIANGLES);
    if (with_player) {
        batch_draw(&renderer->player, GL_TRIANGLES);
    }
}

static void draw_scratch(Renderer *renderer, GLenum mode) {
    batch_upload(&renderer->scratch);
    batch_draw(&renderer->scratch, mode);
}

static void draw_sky(Renderer *renderer, const Sight *sight, const Window *window) {
    static const TreadVec3 corners[3] = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}};
    const TreadVec3 spread = spread_of(window);
    renderer->scratch.origin = tread_vec3(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        const TreadVec3 aside = tread_add(tread_scale(sight->right, corners[i].x * spread.x),
                                          tread_scale(sight->up, corners[i].y * spread.y));
        batch_add(&renderer->scratch, corners[i], tread_sub(aside, sight->back), 0);
    }
    glUseProgram(renderer->shaders.sky);
    program_set_vector(renderer->shaders.sky, "sun", SUN);
    draw_scratch(renderer, GL_TRIANGLES);
}

/* Volumes and labels can be hidden by the level. The overlays and the text cannot. */
static void draw_flat(Renderer *renderer, const Session *session, const Matrix *camera) {
    glUseProgram(renderer->shaders.flat);
    glBindTexture(GL_TEXTURE_2D, renderer->font.texture);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    program_set_matrix(renderer->shaders.flat, "camera", camera);
    renderer->scratch.origin = renderer->origin;
    model_volumes(&renderer->scratch, session->game.level, session->time);
    glEnable(GL_POLYGON_OFFSET_FILL); /* so that a face which is flush with a wall lies behind it */
    draw_scratch(renderer, GL_TRIANGLES);
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (manner_of(session)->mark != NULL) {
        manner_of(session)->mark(&renderer->scratch, session);
    }
    model_labels(&renderer->scratch, &renderer->font, level_labels(&session->game.settings),
                 &session->view.pose);
    draw_scratch(renderer, GL_TRIANGLES);
    glDisable(GL_DEPTH_TEST);
    if (session->controls.shows[SHOW_TRIANGLES]) {
        outline_gathered(&renderer->scratch, session->game.query);
    }
    manner_of(session)->outline(&renderer->scratch, session);
    draw_scratch(renderer, GL_LINES);
}

/* It goes on from the state that draw_flat leaves. */
static void draw_page(Renderer *renderer, const Session *session, const Window *window) {
    const double line = round(TEXT_POINTS * window->text_scale);
    const Matrix pixels = {{{2.0F / (float)window->width, 0, 0, -1},
                            {0, -2.0F / (float)window->height, 0, 1},
                            {0},
                            {0, 0, 0, 1}}};
    const Page page = {
        &renderer->scratch, &renderer->font, renderer->origin, {line, 0, 0}, {0, line, 0}};
    program_set_matrix(renderer->shaders.flat, "camera", &pixels);
    if (session->is_under_water) {
        page_panel(&page, 0, 0, window->width / line, window->height / line, WATER_COLOR);
    }
    if (manner_of(session)->veil != NULL) {
        manner_of(session)->veil(&page, window->width / line, window->height / line, session);
    }
    hud_write(&page, window->width / line, window->height / line, session);
    draw_scratch(renderer, GL_TRIANGLES);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void renderer_draw(Renderer *renderer, const Session *session, const Window *window) {
    const TreadPose *pose = &session->view.pose;
    const Sight sight = {tread_sub(pose->position, renderer->origin),
                         tread_rotate(pose->rotation, tread_vec3(1, 0, 0)),
                         tread_rotate(pose->rotation, tread_vec3(0, 1, 0)),
                         tread_rotate(pose->rotation, tread_vec3(0, 0, 1))};
    const double near = manner_of(session)->near_plane;
    const Matrix camera = perspective(&sight, window, near > 0 ? near : NEAR);
    const Matrix sun_camera = sun_view(&sight);
    manner_of(session)->model(&renderer->player, session);
    batch_upload(&renderer->player);
    model_moving_parts(&renderer->platforms, &session->game, session->time, session->blend);
    batch_upload(&renderer->platforms);

    glEnable(GL_DEPTH_TEST);
    draw_shadows(renderer, &sun_camera);
    glBindFramebuffer(GL_FRAMEBUFFER, window->sampled.framebuffer);
    glViewport(0, 0, window->width, window->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_surfaces(renderer, &sight, &camera, &sun_camera, session->shows_body);
    draw_sky(renderer, &sight, window);
    draw_flat(renderer, session, &camera);
    draw_page(renderer, session, window);
}
