/* Checks that an STL or a PLY file is whole. Assimp reads a truncated one as a smaller level, or
 * never returns. */
#include "level/source.h"

#include <stdlib.h>
#include <string.h>

#define STL_HEADER_BYTES 84U
#define STL_TRIANGLE_BYTES 50U

static bool is_binary_stl(const List *bytes) {
    return bytes->count >= STL_HEADER_BYTES &&
           bytes->count - STL_HEADER_BYTES ==
               STL_TRIANGLE_BYTES * read_uint32((const unsigned char *)bytes->items + 80);
}

bool tr_prepare_stl(Source *source, TreadError *error) {
    if (!tr_read_bytes(source->path, MAX_LEVEL_MEBIBYTES, &source->bytes, error)) {
        return false;
    }
    if (is_binary_stl(&source->bytes)) {
        return true;
    }
    tr_drop_byte_order_mark(&source->bytes);
    const char *last = source->bytes.items;
    for (const char *facet = last; (facet = strstr(facet, "endfacet")) != NULL; facet++) {
        source->triangles++;
        last = facet;
    }
    return strstr(last, "endsolid") != NULL ||
           FAIL(error, "it is truncated, or is not an STL file");
}

/* A PLY file's body, read by the layout in its header. */
typedef struct Ply {
    const char *next, *end;
    bool is_text, is_big_endian;
    bool is_short; /* the body ran out */
} Ply;

static size_t type_bytes(const char *type) {
    if (strstr(type, "char") != NULL || strstr(type, "int8") != NULL) {
        return 1;
    }
    if (strstr(type, "short") != NULL || strstr(type, "int16") != NULL) {
        return 2;
    }
    return strcmp(type, "double") == 0 || strcmp(type, "float64") == 0 ? 8 : 4;
}

/* Passes one value, and returns it if it is a count. */
static size_t take_value(Ply *ply, size_t bytes) {
    size_t value = 0;
    if (ply->is_text) {
        ply->next += strspn(ply->next, " \t\r\n");
        value = strtoul(ply->next, NULL, 10);
        bytes = strcspn(ply->next, " \t\r\n");
    }
    if (bytes == 0 || bytes > (size_t)(ply->end - ply->next)) {
        ply->is_short = true;
        return 0;
    }
    for (size_t i = 0; i < bytes && !ply->is_text; i++) {
        value = value << 8U | (unsigned char)ply->next[ply->is_big_endian ? i : bytes - 1 - i];
    }
    ply->next += bytes;
    return value;
}

#define MAX_PROPERTIES 256

/* One kind of record, such as a vertex or a face. */
typedef struct Element {
    size_t count;
    size_t properties;
    size_t count_bytes[MAX_PROPERTIES]; /* 0 unless the property is a list */
    size_t value_bytes[MAX_PROPERTIES];
} Element;

static void pass_element(Ply *ply, const Element *element) {
    for (size_t i = 0; i < element->count && element->properties > 0 && !ply->is_short; i++) {
        for (size_t p = 0; p < element->properties; p++) {
            size_t values =
                element->count_bytes[p] > 0 ? take_value(ply, element->count_bytes[p]) : 1;
            for (; values > 0 && !ply->is_short; values--) {
                take_value(ply, element->value_bytes[p]);
            }
        }
    }
}

static void read_header_line(Ply *ply, Element *element, char *line) {
    const char *words[4];
    for (int i = 0; i < 4; i++) {
        const char *word = tr_next_word(&line);
        words[i] = word != NULL ? word : "";
    }
    if (strcmp(words[0], "format") == 0) {
        ply->is_text = strcmp(words[1], "ascii") == 0;
        ply->is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
    } else if (strcmp(words[0], "element") == 0) {
        pass_element(ply, element);
        element->count = strtoul(words[2], NULL, 10);
        element->properties = 0;
    } else if (strcmp(words[0], "property") == 0 && element->properties < MAX_PROPERTIES) {
        const bool is_list = strcmp(words[1], "list") == 0;
        element->count_bytes[element->properties] = is_list ? type_bytes(words[2]) : 0;
        element->value_bytes[element->properties++] = type_bytes(words[is_list ? 3 : 1]);
    }
}

bool tr_prepare_ply(Source *source, TreadError *error) {
    if (!tr_read_bytes(source->path, MAX_LEVEL_MEBIBYTES, &source->bytes, error)) {
        return false;
    }
    tr_drop_byte_order_mark(&source->bytes);
    const char *start = source->bytes.items;
    const char *header_end = strstr(start, "end_header");
    const char *body = header_end != NULL ? strchr(header_end, '\n') : NULL;
    if (body == NULL) {
        return FAIL(error, "it is truncated, or is not a PLY file");
    }
    source->text = calloc((size_t)(header_end - start) + 1, 1);
    if (source->text == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    Lines header = {memcpy(source->text, start, (size_t)(header_end - start)), 0};
    Ply ply = {.next = body + 1, .end = start + source->bytes.count};
    Element element = {0};
    for (char *line; (line = tr_next_line(&header, "")) != NULL;) {
        read_header_line(&ply, &element, line);
    }
    pass_element(&ply, &element);
    return !ply.is_short || FAIL(error, "it is truncated: it holds less than its header promises");
}
