/* The window, and the anti-aliased render target that is drawn for it. Failures are printed. */
#ifndef TREAD_APP_PLAY_GL_WINDOW_H
#define TREAD_APP_PLAY_GL_WINDOW_H

#include <SDL.h>
#include <epoxy/gl.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct RenderTarget {
    GLuint framebuffer, color, depth;
} RenderTarget;

typedef struct Window {
    SDL_Window *sdl;
    SDL_GLContext context;
    bool is_visible; /* False with SDL's offscreen driver, where only a screenshot is drawn. */
    bool has_vsync;
    bool is_software;  /* Whether the processor does the drawing, and not a graphics card. */
    int samples;       /* The samples in a pixel that were asked for, or 0 for one. */
    int width, height; /* The size of the drawable area, in pixels. */
    double text_scale; /* The number of pixels in one point of text. */
    RenderTarget multisampled, resolved;
} Window;

/* `size` is "WxH", or NULL for the default. Call window_close afterwards, whether this succeeds or
 * not. */
bool window_open(Window *window, const char *size);
void window_close(Window *window);
void window_set_title(Window *window, const char *level, const char *body);

/* Draw into `multisampled` between window_begin_frame and window_end_frame. Software takes
 * over twice as long with multisampling, so it uses that only for a screenshot. */
bool window_begin_frame(Window *window, bool is_screenshot);
void window_end_frame(Window *window);

/* Writes the last frame that was drawn. */
bool window_write_png(const Window *window, FILE *file);

#endif
