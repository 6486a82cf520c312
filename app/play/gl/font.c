#include "play/gl/font.h"
#include "cli/messages.h"
#include "plot/svg.h"

#include <SDL.h>

/* The texture is a grid of cells, one for each character. Sizes are in texels. */
#define CELL 64
#define COLUMNS 32
#define ROWS 32
_Static_assert(MAX_GLYPHS == COLUMNS * ROWS, "each glyph needs a cell");
#define LINE 44.0F
#define PADDING 6

/* The distance from the top of a line down to its baseline, in lines. */
#define ASCENT 0.8

static const char *const FONT_PATHS[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/System/Library/Fonts/Supplemental/Arial.ttf",
};

static unsigned char *read_font(stbtt_fontinfo *info) {
    const char *chosen = SDL_getenv("TREAD_FONT");
    for (size_t i = 0; i < SDL_arraysize(FONT_PATHS); i++) {
        size_t size = 0;
        unsigned char *bytes = SDL_LoadFile(chosen != NULL ? chosen : FONT_PATHS[i], &size);
        if (bytes != NULL && size > 1024 && stbtt_GetFontOffsetForIndex(bytes, 0) == 0 &&
            stbtt_InitFont(info, bytes, 0)) {
            return bytes;
        }
        SDL_free(bytes);
    }
    return NULL;
}

static Glyph bake_glyph(const stbtt_fontinfo *info, int character, int cell) {
    const float scale = stbtt_ScaleForPixelHeight(info, LINE);
    int advance = 0;
    int box[4] = {0}; /* The glyph's left, top, width and height, in texels. */
    stbtt_GetCodepointHMetrics(info, character, &advance, NULL);
    unsigned char *distances = stbtt_GetCodepointSDF(
        info, scale, character, PADDING, 128, 128.0F / PADDING, &box[2], &box[3], &box[0], &box[1]);
    if (distances != NULL && box[2] <= CELL && box[3] <= CELL) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, cell % COLUMNS * CELL, cell / COLUMNS * CELL, box[2],
                        box[3], GL_RED, GL_UNSIGNED_BYTE, distances);
    }
    stbtt_FreeSDF(distances, NULL);
    const double line = LINE;
    return (Glyph){box[0] / line, box[1] / line, box[2] / line, box[3] / line,
                   advance * (double)scale / line};
}

/* Advances past one UTF-8 character, and returns it. A control character or a broken one is a
 * question mark. */
static int next_character(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    const int length = xml_character_length(bytes);
    unsigned code = length == 1 ? bytes[0] : bytes[0] & (0xFFU >> (unsigned)length);
    for (int i = 1; i < length; i++) {
        code = code << 6U | (bytes[i] & 0x3FU);
    }
    *text += length > 0 ? length : 1;
    return length > 0 ? (int)code : '?';
}

/* Returns a character's cell. Once the texture is full, new characters share the first cell. */
static int cell_of(Font *font, int character) {
    int cell = 0;
    while (cell < font->count && font->characters[cell] != character) {
        cell++;
    }
    if (cell == MAX_GLYPHS || font->file == NULL) {
        return 0;
    }
    if (cell == font->count) {
        glBindTexture(GL_TEXTURE_2D, font->texture);
        font->characters[font->count++] = character;
        font->glyphs[cell] = bake_glyph(&font->info, character, cell);
    }
    return cell;
}

void font_load(Font *font) {
    static unsigned char blank[COLUMNS * CELL * ROWS * CELL];
    glGenTextures(1, &font->texture);
    glBindTexture(GL_TEXTURE_2D, font->texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, COLUMNS * CELL, ROWS * CELL, 0, GL_RED, GL_UNSIGNED_BYTE,
                 blank);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    font->file = read_font(&font->info);
    if (font->file == NULL) {
        print_message("no font was found, so there is no text: install DejaVu Sans, or set "
                      "TREAD_FONT to a .ttf file");
    }
    cell_of(font, '?');
}

void font_release(Font *font) { SDL_free(font->file); }

/* `texture` is the `detail` of the top left vertex, and `texture_size` is what the opposite vertex
 * adds to it. */
static void add_quad(const Canvas *canvas, Glyph box, TreadVec3 texture, TreadVec3 texture_size,
                     uint32_t color) {
    static const double corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int i = 0; i < 6; i++) {
        const double across = corners[i][0];
        const double down = corners[i][1];
        const TreadVec3 offset =
            tread_add(tread_scale(canvas->right, box.left + across * box.width),
                      tread_scale(canvas->down, box.top + down * box.height));
        batch_add_vertex(
            canvas->batch, tread_add(canvas->origin, offset),
            tread_add(texture, tread_vec3(across * texture_size.x, down * texture_size.y, 0)),
            color);
    }
}

void canvas_text(const Canvas *canvas, double x, double y, const char *text, uint32_t color) {
    while (*text != '\0') {
        const int cell = cell_of(canvas->font, next_character(&text));
        const int row = cell / COLUMNS;
        Glyph glyph = canvas->font->glyphs[cell];
        glyph.left += x;
        glyph.top += y + ASCENT;
        add_quad(canvas, glyph,
                 tread_vec3((double)(cell % COLUMNS) / COLUMNS, (double)row / ROWS, 1),
                 tread_vec3(glyph.width * LINE / (COLUMNS * CELL),
                            glyph.height * LINE / (ROWS * CELL), 0),
                 color);
        x += glyph.advance;
    }
}

void canvas_panel(const Canvas *canvas, double x, double y, double width, double height,
                  uint32_t color) {
    add_quad(canvas, (Glyph){x, y, width, height, 0}, tread_vec3(0, 0, 0), tread_vec3(0, 0, 0),
             color);
}

double text_width(Font *font, const char *text) {
    double width = 0;
    while (*text != '\0') {
        width += font->glyphs[cell_of(font, next_character(&text))].advance;
    }
    return width;
}
