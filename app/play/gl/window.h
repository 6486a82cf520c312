/* The window, and the anti-aliased picture that is drawn for it. Failures are printed. */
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
    bool is_visible; /* false with SDL's offscreen driver, where only a screenshot is worth drawing
                      */
    bool has_vsync;
    int width, height; /* in pixels */
    double text_scale; /* pixels in a point */
    RenderTarget multisampled, resolved;
} Window;

/* `size` is "WxH", or NULL. Close the window whether this succeeds or not. */
bool window_open(Window *window, const char *size);
void window_close(Window *window);
void window_set_title(Window *window, const char *level);

/* Between these, draw into `multisampled`. */
bool window_begin_frame(Window *window);
void window_end_frame(Window *window);

/* Of the last frame. */
bool window_write_png(const Window *window, FILE *file);

#endif
