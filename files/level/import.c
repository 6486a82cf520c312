/* Runs Assimp on files held in memory, so that it sees the prepared bytes under the real name. */
#include "level/source.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct OpenFile {
    struct aiFile handle; /* first, so that a handle is its file */
    List bytes;
    bool owns_bytes;
    size_t place;
} OpenFile;

static size_t read_file(struct aiFile *handle, char *buffer, size_t size, size_t count) {
    OpenFile *file = (OpenFile *)handle;
    const size_t left = size > 0 ? (file->bytes.count - file->place) / size : 0;
    const size_t taken = count < left ? count : left;
    if (taken > 0) {
        memcpy(buffer, (const char *)file->bytes.items + file->place, taken * size);
        file->place += taken * size;
    }
    return taken;
}

static size_t tell_place(struct aiFile *handle) { return ((OpenFile *)handle)->place; }
static size_t tell_size(struct aiFile *handle) { return ((OpenFile *)handle)->bytes.count; }

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    OpenFile *file = (OpenFile *)handle;
    const size_t from_end = origin == aiOrigin_END ? file->bytes.count : 0;
    const size_t place = offset + (origin == aiOrigin_CUR ? file->place : from_end);
    if (place > file->bytes.count) {
        return aiReturn_FAILURE;
    }
    file->place = place;
    return aiReturn_SUCCESS;
}

static bool unescape(const char *text, size_t kept, List *plain, TreadError *error) {
    bool is_made = tr_list_append(plain, text, kept, 1, error);
    for (const char *c = text + kept; is_made && *c != '\0'; c++) {
        char letter = *c;
        if (letter == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2])) {
            letter = (char)strtol((char[]){c[1], c[2], '\0'}, NULL, 16);
            c += 2;
        }
        is_made = tr_list_append(plain, &letter, 1, 1, error);
    }
    return is_made && tr_list_append(plain, "", 1, 1, error);
}

bool tr_read_linked(const char *level_path, const char *path, List *bytes, TreadError *error) {
    size_t folder = 0;
    for (size_t i = 0; level_path[i] != '\0' && level_path[i] == path[i]; i++) {
        folder = path[i] == '/' ? i + 1 : folder;
    }
    List plain = {0};
    const bool is_read = tr_read_bytes(path, MAX_LEVEL_MEBIBYTES, bytes, error) ||
                         (unescape(path, folder, &plain, error) &&
                          tr_read_bytes(plain.items, MAX_LEVEL_MEBIBYTES, bytes, error));
    free(plain.items);
    return is_read;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    const Source *source = (const void *)io->UserData;
    OpenFile *file = malloc(sizeof *file);
    if (file == NULL) {
        return NULL;
    }
    *file = (OpenFile){.handle = {.ReadProc = read_file,
                                  .TellProc = tell_place,
                                  .FileSizeProc = tell_size,
                                  .SeekProc = seek},
                       .bytes = source->bytes,
                       .owns_bytes = strcmp(path, source->path) != 0};
    if (file->owns_bytes && !tr_read_linked(source->path, path, &file->bytes, NULL)) {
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

const struct aiScene *tr_import_source(const Source *source, TreadError *error) {
    Source shared = *source;
    struct aiFileIO io = {open_file, close_file, (aiUserData)&shared};
    const struct aiScene *scene =
        aiImportFileEx(source->path, aiProcess_Triangulate | aiProcess_ValidateDataStructure, &io);
    if (scene == NULL) {
        tr_error_set(error, "it is broken, or Assimp cannot read it: %s", aiGetErrorString());
    }
    return scene;
}
