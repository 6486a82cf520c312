/* Draws text, on the screen or in the level. */
#ifndef TREAD_APP_PLAY_GL_FONT_H
#define TREAD_APP_PLAY_GL_FONT_H

#include "play/gl/vertex_batch.h"

#include <stb_truetype.h>

#define MAX_GLYPHS 1024

/* A glyph's box and advance, in lines of text. They are measured from the pen's position on the
 * baseline, with Y down. */
typedef struct Glyph {
    double left, top, width, height, advance;
} Glyph;

typedef struct Font {
    GLuint texture;
    unsigned char *file; /* The font file's bytes, or NULL if there is no font. */
    stbtt_fontinfo info;
    int count; /* The number of glyphs in the texture. Each is added when it is first needed. */
    int characters[MAX_GLYPHS];
    Glyph glyphs[MAX_GLYPHS];
} Font;

/* Loads the file that TREAD_FONT names, or a common system font. If there is no font, this prints a
 * message, and no text is drawn. */
void font_load(Font *font);
void font_release(Font *font);

/* A plane to draw text on. The vectors `right` and `down` are each one line of text long. */
typedef struct Canvas {
    VertexBatch *batch;
    Font *font;
    TreadVec3 origin, right, down;
} Canvas;

/* Positions and sizes are in lines of text. (x, y) is the top left corner. */
void canvas_text(const Canvas *canvas, double x, double y, const char *text, uint32_t color);
void canvas_panel(const Canvas *canvas, double x, double y, double width, double height,
                  uint32_t color);
double text_width(Font *font, const char *text);

#endif
