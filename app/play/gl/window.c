#include "play/gl/window.h"
#include "cli/messages.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLES 4
#define MIN_SIDE 64
#define MAX_SIDE 8192

static bool read_size(const char *text, int *width, int *height) {
    char *rest = NULL;
    const long across = strtol(text, &rest, 10);
    const long down = *rest == 'x' ? strtol(rest + 1, &rest, 10) : 0;
    if (*rest != '\0' || SDL_min(across, down) < MIN_SIDE || SDL_max(across, down) > MAX_SIDE) {
        return FAIL("--size: '%s' is not WxH, with each from %d to %d", text, MIN_SIDE, MAX_SIDE);
    }
    *width = (int)across;
    *height = (int)down;
    return true;
}

static bool create(Window *window, int width, int height) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0) {
        return false;
    }
    window->is_visible = strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0;
    if (!window->is_visible) {
        /* An offscreen window can never have the focus. */
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window->sdl =
        SDL_CreateWindow("Tread", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->sdl != NULL ? SDL_GL_CreateContext(window->sdl) : NULL;
    return window->context != NULL;
}

static bool is_software_renderer(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; i < SDL_arraysize(names) && renderer != NULL; i++) {
        if (strstr(renderer, names[i]) != NULL) {
            return true;
        }
    }
    return false;
}

bool window_open(Window *window, const char *size) {
    int width = 0;
    int height = 0;
    if (!read_size(size != NULL ? size : "1280x720", &width, &height)) {
        return false;
    }
    if (!create(window, width, height)) {
        return FAIL("cannot open a window with OpenGL 3.3: %s. Without a display, set "
                    "SDL_VIDEODRIVER=offscreen",
                    SDL_GetError());
    }
    window->has_vsync = window->is_visible && SDL_GL_SetSwapInterval(1) == 0;
    window->is_software = is_software_renderer();
    SDL_StopTextInput(); /* Otherwise an input method could take the keys. */
    return true;
}

void window_close(Window *window) {
    if (window->context != NULL) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->sdl != NULL) {
        SDL_DestroyWindow(window->sdl);
    }
    SDL_Quit();
}

void window_set_title(Window *window, const char *level, const char *body) {
    char title[256];
    snprintf(title, sizeof title, "Tread - %s, %s", level, body);
    SDL_SetWindowTitle(window->sdl, title);
}

static void attach(GLuint *buffer, GLenum attachment, GLenum format, GLint samples,
                   const Window *window) {
    glDeleteRenderbuffers(1, buffer);
    glGenRenderbuffers(1, buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, window->width,
                                     window->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

static bool resize(const Window *window, RenderTarget *target, GLint samples) {
    if (target->framebuffer == 0) {
        glGenFramebuffers(1, &target->framebuffer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach(&target->color, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, window);
    attach(&target->depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, window);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           FAIL("OpenGL cannot make a picture of %d by %d pixels", window->width, window->height);
}

bool window_begin_frame(Window *window, bool is_screenshot) {
    int width = 0;
    int height = 0;
    int points = 0;
    SDL_GL_GetDrawableSize(window->sdl, &width, &height);
    SDL_GetWindowSize(window->sdl, NULL, &points);
    const int samples = window->is_software && !is_screenshot ? 0 : SAMPLES;
    if (width <= 0 || height <= 0 ||
        (width == window->width && height == window->height && samples == window->samples)) {
        return true;
    }
    GLint max_samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &max_samples);
    window->width = width;
    window->height = height;
    window->samples = samples;
    /* Text grows with a window that is taller than 900 points, and shrinks below 500. */
    window->text_scale = (double)height / SDL_clamp(points, 500, 900);
    return resize(window, &window->multisampled, SDL_min(samples, max_samples)) &&
           resize(window, &window->resolved, 0);
}

static void blit(const Window *window, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, window->width, window->height, 0, 0, window->width, window->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void window_end_frame(Window *window) {
    blit(window, window->multisampled.framebuffer, window->resolved.framebuffer);
    if (window->is_visible) {
        blit(window, window->resolved.framebuffer, 0);
        SDL_GL_SwapWindow(window->sdl);
    }
}

static void write_block(void *file, void *bytes, int count) {
    fwrite(bytes, 1, (size_t)count, file);
}

bool window_write_png(const Window *window, FILE *file) {
    unsigned char *pixels = malloc((size_t)3 * (size_t)window->width * (size_t)window->height);
    if (pixels == NULL) {
        return FAIL("out of memory");
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, window->resolved.framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, window->width, window->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    const bool is_encoded =
        stbi_write_png_to_func(write_block, file, window->width, window->height, 3, pixels, 0) != 0;
    free(pixels);
    return is_encoded || FAIL("out of memory");
}
