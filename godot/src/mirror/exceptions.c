#include "mirror/exceptions.h"

#include <stdlib.h>

/* Godot logs an error when it lists an exception whose body was freed before Tread saw it. Such a
 * list is read only once in this many ticks. */
#define TICKS_AFTER_ERROR 600

/* Godot keeps an exception after its body is freed. */
static void drop_freed_exceptions(const Record *record) {
    for (size_t i = 0; i < record->exception_count; i++) {
        if (object_from_id(record->exceptions[i].node) == NULL) {
            PhysicsServer3D_body_remove_collision_exception(record->rid, record->exceptions[i].rid);
        }
    }
}

void read_exceptions(Mirror *mirror, Record *record, Object *node) {
    if (mirror->tick < record->exceptions_tick) {
        return;
    }
    drop_freed_exceptions(record);
    Array bodies = PhysicsBody3D_get_collision_exceptions(node);
    const int64_t count = Array_size(&bodies);
    if (record->exceptions != NULL) {
        list_remove(&mirror->excepting, record);
        free(record->exceptions);
        record->exceptions = NULL;
        record->exception_count = 0;
    }
    if (count > 0) {
        record->exceptions = allocate((size_t)count, sizeof(Exception));
        list_add(&mirror->excepting, record);
    }
    for (int64_t i = 0; i < count; i++) {
        Object *other = variant_object(array_item(&bodies, i));
        if (other != NULL) {
            record->exceptions[record->exception_count++] =
                (Exception){CollisionObject3D_get_rid(other), object_id(other)};
        } else {
            record->exceptions_tick = mirror->tick + TICKS_AFTER_ERROR;
        }
    }
    value_free(TYPE(ARRAY), &bodies);
}

static void set_hidden(Mirror *mirror, const Record *record, bool is_hidden) {
    if (record == NULL || !record->is_in_world) {
        return;
    }
    if (record->character.id != TREAD_NO_BODY) {
        TreadCharacter character = record->character;
        character.layers = is_hidden ? 0 : character.layers;
        tread_world_publish(mirror->world, &character);
    } else {
        TreadBody body = record->body;
        body.layers = is_hidden ? 0 : body.layers;
        tread_world_set(mirror->world, &body);
    }
}

void set_exceptions_hidden(Mirror *mirror, const Record *own, uint32_t layers, bool are_hidden) {
    for (size_t i = 0; i < own->exception_count; i++) {
        set_hidden(mirror, map_get(&mirror->by_rid, own->exceptions[i].rid), are_hidden);
    }
    for (size_t i = 0; i < mirror->excepting.count; i++) {
        const Record *other = mirror->excepting.items[i];
        for (size_t k = 0; k < other->exception_count; k++) {
            if (other->exceptions[k].rid == own->rid) {
                set_hidden(mirror, other, are_hidden);
            }
        }
    }
    for (size_t i = 0; i < mirror->areas.count; i++) {
        const Record *area = mirror->areas.items[i];
        if ((area->area_mask & layers) == 0) {
            set_hidden(mirror, area, are_hidden);
        }
    }
}
