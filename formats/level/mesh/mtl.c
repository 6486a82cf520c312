#include "level/mesh/mtl.h"

#include "level/mesh/obj_lines.h"
#include "level/mesh/vertex.h"

#include <math.h>
#include <stdlib.h>

typedef struct Material {
    const char *name;
    float color[3];
} Material;

static Material grey_material(const char *name) {
    return (Material){name, {DEFAULT_GREY, DEFAULT_GREY, DEFAULT_GREY}};
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Material *)a)->name, ((const Material *)b)->name);
}

static float to_channel(double value) { return (float)fmin(fmax(value, 0), 1); }

static bool read_materials(List *materials, Lines lines, TreadError *error) {
    Material *material = NULL;
    for (char *line; (line = tr_next_obj_line(&lines)) != NULL;) {
        const char *keyword = tr_next_word(&line);
        TreadVec3 color;
        if (keyword != NULL && tr_same_word(keyword, "newmtl")) {
            const Material added = grey_material(tr_trim(line));
            if (!tr_list_append(materials, &added, 1, sizeof added, error)) {
                return false;
            }
            material = (Material *)materials->items + materials->count - 1;
        } else if (keyword != NULL && material != NULL && tr_same_word(keyword, "Kd") &&
                   tr_parse_vertex(&line, &color, NULL)) {
            *material = (Material){material->name,
                                   {to_channel(color.x), to_channel(color.y), to_channel(color.z)}};
        }
    }
    return true;
}

bool tr_read_mtl(MaterialLibrary *library, const LoadContext *load, const char *name) {
    List file = {0};
    if (!tr_read_referenced_file(load->path, name, &file, NULL) || !tr_decode_text(&file, NULL)) {
        free(file.items);
        return true;
    }
    if (!tr_list_append(&library->texts, &file.items, 1, sizeof file.items, load->error)) {
        free(file.items);
        return false;
    }
    List *materials = &library->materials;
    const bool is_read = read_materials(materials, (Lines){file.items, 0}, load->error);
    if (materials->count > 0) {
        qsort(materials->items, materials->count, sizeof(Material), compare_names);
    }
    return is_read;
}

BaseColor tr_find_material(const MaterialLibrary *library, const char *name) {
    const List *materials = &library->materials;
    const Material grey = grey_material(name);
    const Material *found =
        materials->count > 0 && *name != '\0'
            ? bsearch(&grey, materials->items, materials->count, sizeof grey, compare_names)
            : NULL;
    const float *color = found != NULL ? found->color : grey.color;
    return (BaseColor){.color = {color[0], color[1], color[2]}};
}

void tr_material_library_release(MaterialLibrary *library) {
    for (size_t i = 0; i < library->texts.count; i++) {
        free(((void **)library->texts.items)[i]);
    }
    free(library->texts.items);
    free(library->materials.items);
}
