#include "level/mesh/ply_header.h"

#include <stdlib.h>

static const PlyType TYPES[] = {{"char", "int8", 1, SIGNED},   {"uchar", "uint8", 1, UNSIGNED},
                                {"short", "int16", 2, SIGNED}, {"ushort", "uint16", 2, UNSIGNED},
                                {"int", "int32", 4, SIGNED},   {"uint", "uint32", 4, UNSIGNED},
                                {"float", "float32", 4, REAL}, {"double", "float64", 8, REAL}};

static const PlyType *type_named(const char *name) {
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
        if (strcmp(name, TYPES[i].name) == 0 || strcmp(name, TYPES[i].sized_name) == 0) {
            return &TYPES[i];
        }
    }
    return NULL;
}

static PlyUse use_of(const PlyElement *element, const char *name, bool is_list) {
    static const char *const names[] = {"x", "y", "z", "red", "green", "blue"};
    for (PlyUse use = USE_X; use < USE_CORNERS && !is_list && strcmp(element->name, "vertex") == 0;
         use++) {
        if (strcmp(name, names[use]) == 0) {
            return use;
        }
    }
    const bool is_corners =
        strcmp(name, "vertex_indices") == 0 || strcmp(name, "vertex_index") == 0;
    return is_list && is_corners && strcmp(element->name, "face") == 0 ? USE_CORNERS : USE_NONE;
}

static bool add_property(PlyHeader *header, const char *const *words, TreadError *error) {
    const bool is_list = strcmp(words[1], "list") == 0;
    PlyProperty property = {is_list ? type_named(words[2]) : NULL,
                            type_named(words[is_list ? 3 : 1]), USE_NONE};
    if (header->elements.count == 0 || property.type == NULL ||
        (is_list && property.length_type == NULL)) {
        return FAIL(error, "a property has no element, or an unknown type");
    }
    PlyElement *element = (PlyElement *)header->elements.items + header->elements.count - 1;
    property.use = use_of(element, words[is_list ? 4 : 2], is_list);
    element->uses |= 1U << property.use;
    element->end++;
    return tr_list_append(&header->properties, &property, 1, sizeof property, error);
}

static bool add_element(PlyHeader *header, const char *name, const char *count, TreadError *error) {
    const PlyElement element = {name, strtoull(count, NULL, 10), header->properties.count,
                                header->properties.count, 0};
    const bool is_vertex = strcmp(name, "vertex") == 0;
    const bool is_face = strcmp(name, "face") == 0;
    if (*count == '\0' || count[strspn(count, "0123456789")] != '\0') {
        return FAIL(error, "'%.60s' is not a count", count);
    }
    if (strcmp(name, "tristrips") == 0) {
        return FAIL(error, "triangle strips are not supported: export the level as faces");
    }
    header->vertex_count += is_vertex ? element.count : 0;
    return tr_check_counts(is_face ? element.count : 0, 0, 0, error) &&
           tr_list_append(&header->elements, &element, 1, sizeof element, error);
}

static bool read_header_line(PlyHeader *header, char *line, TreadError *error) {
    const char *words[5];
    for (int i = 0; i < 5; i++) {
        const char *word = tr_next_word(&line);
        words[i] = word != NULL ? word : "";
    }
    if (strcmp(words[0], "format") == 0) {
        header->is_text = strcmp(words[1], "ascii") == 0;
        header->is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
        header->has_format = header->is_text || header->is_big_endian ||
                             strcmp(words[1], "binary_little_endian") == 0;
    }
    if (strcmp(words[0], "element") == 0) {
        return add_element(header, words[1], words[2], error);
    }
    return strcmp(words[0], "property") != 0 || add_property(header, words, error);
}

bool tr_read_ply_header(Lines *lines, PlyHeader *header, TreadError *error) {
    char *line = tr_next_line(lines, "");
    const bool is_ply = line != NULL && tr_same_word(line, "ply");
    while (is_ply && (line = tr_next_line(lines, "")) != NULL) {
        if (tr_same_word(line, "end_header")) {
            return (header->has_format || FAIL(error, "its header has no known format")) &&
                   tr_check_counts(0, header->vertex_count, 0, error);
        }
        if (*lines->rest != '\0' && !read_header_line(header, tr_to_lower(line), error)) {
            return FAIL_IN(error, "line %d", lines->number);
        }
    }
    return FAIL(error, "it is truncated, or is not a PLY file");
}
