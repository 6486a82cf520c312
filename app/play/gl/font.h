/* Text, on the screen or standing in the level. */
#ifndef TREAD_APP_PLAY_GL_FONT_H
#define TREAD_APP_PLAY_GL_FONT_H

#include "play/gl/vertex_batch.h"

/* In lines of text, from the pen's place on the baseline, with Y down. */
typedef struct Glyph {
    double left, top, width, height, advance;
} Glyph;

typedef struct Font {
    GLuint texture;
    Glyph glyphs[128]; /* ASCII; any other character is drawn as a question mark */
} Font;

/* Uses TREAD_FONT, or a common system font. Without one it says so, and text is left out. */
void font_load(Font *font);

/* A sheet to write on. `right` and `down` are each one line of text long. */
typedef struct Canvas {
    VertexBatch *batch;
    const Font *font;
    TreadVec3 origin, right, down;
} Canvas;

/* Places and sizes are in lines. Text has its top left corner at x, y. */
void canvas_text(const Canvas *canvas, double x, double y, const char *text, uint32_t color);
void canvas_panel(const Canvas *canvas, double x, double y, double width, double height,
                  uint32_t color);
double text_width(const Font *font, const char *text);

#endif
