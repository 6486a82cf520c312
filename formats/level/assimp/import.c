/* Runs Assimp on a file held in memory, and checks what it read. */
#include "level/assimp/input.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Import {
    const AssimpInput *input;
    char name[1024]; /* The file's name for Assimp. It has no folder, which Assimp would rewrite. */
    bool is_out_of_memory;
} Import;

typedef struct OpenFile {
    struct aiFile handle; /* The first member, so that a handle can be cast to its OpenFile. */
    List bytes;
    bool owns_bytes;
    size_t position;
} OpenFile;

static size_t read_file(struct aiFile *handle, char *buffer, size_t size, size_t count) {
    OpenFile *file = (OpenFile *)handle;
    const size_t left = size > 0 ? (file->bytes.count - file->position) / size : 0;
    const size_t taken = count < left ? count : left;
    if (taken > 0) {
        memcpy(buffer, (const char *)file->bytes.items + file->position, taken * size);
        file->position += taken * size;
    }
    return taken;
}

static size_t tell_position(struct aiFile *handle) { return ((OpenFile *)handle)->position; }
static size_t tell_size(struct aiFile *handle) { return ((OpenFile *)handle)->bytes.count; }

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    OpenFile *file = (OpenFile *)handle;
    const size_t from_end = origin == aiOrigin_END ? file->bytes.count : 0;
    const size_t position = offset + (origin == aiOrigin_CUR ? file->position : from_end);
    if (position > file->bytes.count) {
        return aiReturn_FAILURE;
    }
    file->position = position;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    Import *import = (void *)io->UserData;
    const AssimpInput *input = import->input;
    OpenFile *file = malloc(sizeof *file);
    if (file == NULL) {
        import->is_out_of_memory = true;
        return NULL;
    }
    *file = (OpenFile){.handle = {.ReadProc = read_file,
                                  .TellProc = tell_position,
                                  .FileSizeProc = tell_size,
                                  .SeekProc = seek},
                       .bytes = input->bytes,
                       .owns_bytes = strcmp(path, import->name) != 0};
    if (file->owns_bytes && !tr_read_materials(input->load->path, path, &file->bytes)) {
        free(file);
        return NULL;
    }
    return &file->handle;
}

static void close_file(struct aiFileIO *io, struct aiFile *handle) {
    (void)io;
    OpenFile *file = (OpenFile *)handle;
    if (file->owns_bytes) {
        free(file->bytes.items);
    }
    free(file);
}

static bool fail_in_assimp(const Import *import, TreadError *error) {
    return import->is_out_of_memory || strstr(aiGetErrorString(), "bad_alloc") != NULL
               ? FAIL(error, NO_MEMORY)
               : FAIL(error, "it is broken, or Assimp cannot read it: %s", aiGetErrorString());
}

static bool is_finite(const struct aiMesh *mesh) {
    for (const struct aiVector3D *p = mesh->mVertices; p < mesh->mVertices + mesh->mNumVertices;
         p++) {
        if (!isfinite(p->x) || !isfinite(p->y) || !isfinite(p->z)) {
            return false;
        }
    }
    return true;
}

/* Assimp silently drops a mesh that it cannot read, so the corners are counted against the
 * file's. */
static bool check_polygons(const struct aiScene *scene, const AssimpInput *input) {
    TreadError *error = input->load->error;
    uint64_t corners = 0;
    for (unsigned m = 0; m < scene->mNumMeshes; m++) {
        const struct aiMesh *mesh = scene->mMeshes[m];
        if (!is_finite(mesh)) {
            return FAIL(error, "a vertex is NaN or infinite");
        }
        for (unsigned f = 0; f < mesh->mNumFaces; f++) {
            corners += mesh->mFaces[f].mNumIndices;
        }
    }
    return corners >= input->corners ||
           FAIL(error,
                "a mesh cannot be read: it has an index out of range, or is otherwise broken");
}

static void choose_name(Import *import) {
    const char *path = import->input->load->path;
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    snprintf(import->name, sizeof import->name, "%.*s.%s", (int)(strrchr(name, '.') - name), name,
             import->input->format);
}

bool tr_assimp_import(const AssimpInput *input) {
    Import import = {.input = input};
    choose_name(&import);
    struct aiFileIO io = {open_file, close_file, (aiUserData)&import};
    const struct aiScene *scene = aiImportFileEx(import.name, aiProcess_ValidateDataStructure, &io);
    if (scene == NULL) {
        return fail_in_assimp(&import, input->load->error);
    }
    if (!check_polygons(scene, input)) {
        aiReleaseImport(scene);
        return false;
    }
    /* Assimp releases the scene if triangulation fails. */
    scene = aiApplyPostProcessing(scene, aiProcess_Triangulate);
    const bool is_read =
        scene != NULL ? tr_add_nodes(scene, input)
                      : FAIL(input->load->error, "its polygons cannot be cut into triangles");
    aiReleaseImport(scene);
    return is_read;
}
