#include "mirror/mirror.h"

#include <stdlib.h>
#include <string.h>

#define HASH_BITS 52U

void mirror_init(Mirror *mirror, Rid space) {
    *mirror = (Mirror){.tick = 0};
    tread_world_create(NULL, &mirror->world);
    finder_init(&mirror->finder, space);
}

void mirror_free(Mirror *mirror) {
    while (mirror->by_id.count > 0) {
        record_remove(mirror, mirror->by_id.entries[mirror->by_id.count - 1].value);
    }
    tread_world_destroy(mirror->world);
    finder_free(&mirror->finder);
    map_free(&mirror->shapes);
    map_free(&mirror->by_rid);
    map_free(&mirror->by_id);
    list_free(&mirror->awake);
    list_free(&mirror->lively);
    list_free(&mirror->sleeping);
    list_free(&mirror->areas);
    list_free(&mirror->excepting);
}

Record *record_add(Mirror *mirror, Rid rid, Object *node, Source source, uint64_t hash,
                   uint32_t rank) {
    Record *record = allocate(1, sizeof *record);
    *record = (Record){.rid = rid,
                       .node = object_id(node),
                       .source = source,
                       .local_bounds = empty_box(),
                       .body = tread_default_body()};
    TreadBodyId id = (hash & (((TreadBodyId)1 << HASH_BITS) - 1)) | (TreadBodyId)rank << HASH_BITS;
    while (id < FIRST_RECORD_ID || map_get(&mirror->by_id, id) != NULL) {
        id++;
    }
    record->body.id = id;
    map_set(&mirror->by_id, id, record);
    map_set(&mirror->by_rid, rid, record);
    record_wake(mirror, record);
    if (source == SOURCE_AREA) {
        list_add(&mirror->areas, record);
    }
    return record;
}

void record_withdraw(Mirror *mirror, Record *record) {
    if (record->is_in_world) {
        tread_world_remove(mirror->world, record->body.id);
        record->is_in_world = false;
    }
}

void release_parts(Mirror *mirror, Part *parts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        shape_release(&mirror->shapes, parts[i].shape);
    }
    free(parts);
}

void record_remove(Mirror *mirror, Record *record) {
    record_withdraw(mirror, record);
    release_parts(mirror, record->parts, record->part_count);
    map_remove(&mirror->by_id, record->body.id);
    map_remove(&mirror->by_rid, record->rid);
    list_remove(record->is_awake ? &mirror->awake : &mirror->sleeping, record);
    if (record->is_lively) {
        list_remove(&mirror->lively, record);
    }
    list_remove(&mirror->areas, record);
    list_remove(&mirror->excepting, record);
    mirror->has_let_go = mirror->has_let_go || record->is_awake;
    free(record->exceptions);
    free(record);
}

void record_enliven(Mirror *mirror, Record *record) {
    if (!record->is_lively && record->source != SOURCE_TREAD) {
        record->is_lively = true;
        list_add(&mirror->lively, record);
    }
}

void record_wake(Mirror *mirror, Record *record) {
    record_enliven(mirror, record);
    list_remove(&mirror->sleeping, record);
    list_add(&mirror->awake, record);
    record->is_awake = true;
    record->refreshes = 0;
    record->woken_tick = mirror->tick;
    mirror->has_woken = true;
}

void record_sleep(Mirror *mirror, Record *record) {
    record_withdraw(mirror, record);
    list_remove(&mirror->awake, record);
    list_remove(&mirror->lively, record);
    list_add(&mirror->sleeping, record);
    record->is_lively = false;
    record->is_awake = false;
    record->is_unwanted = false;
    mirror->has_let_go = true;
}

uint64_t hash_of_path(Object *node) {
    const Text path = object_label(node);
    return hash_bytes(0, path.chars, strlen(path.chars));
}

Object *mirror_object(const Mirror *mirror, TreadBodyId id) {
    const Record *record = map_get(&mirror->by_id, id);
    return record != NULL ? object_from_id(record->node) : NULL;
}

double mirror_unit_gravity(const Mirror *mirror) {
    const double gravity = tread_length(mirror->gravity);
    return gravity > 0 ? gravity : STANDARD_GRAVITY;
}
