#include "recording.h"

#include <stdlib.h>

#define MAX_NUMBERS (1U << 24U)

static bool tape_has_more(Tape *tape) {
    bool has_more = true;
    tape_bool(tape, &has_more);
    return has_more;
}

void tape_end_list(Tape *tape) { tape_bool(tape, &(bool){false}); }

static void tape_rigid(Tape *tape, TreadRigid *rigid) {
    tape_vector(tape, &rigid->centre);
    tape_vector(tape, &rigid->velocity);
    tape_vector(tape, &rigid->spin);
    tape_double(tape, &rigid->inverse_mass);
    for (int row = 0; row < 3; row++) {
        tape_vector(tape, &rigid->inverse_inertia[row]);
    }
}

static void tape_body(Tape *tape, TreadBody *body) {
    uint32_t kind = body->kind;
    tape_count(tape, &kind, TREAD_KIND_CAR);
    body->kind = (TreadKind)kind;
    tape_u64(tape, &body->id);
    tape_pose(tape, &body->pose);
    tape_count(tape, &body->layers, UINT32_MAX);
    tape_count(tape, &body->surface, UINT32_MAX);
    tape_bool(tape, &body->has_moved);
    tape_pose(tape, &body->last_pose);
    tape_double(tape, &body->grip);
    tape_double(tape, &body->drag);
    tape_vector(tape, &body->flow);
    tape_vector(tape, &body->gravity);
    tape_double(tape, &body->pull);
    if (body->kind == TREAD_KIND_LOOSE) {
        tape_rigid(tape, &body->rigid);
    }
}

bool tape_shape(Tape *tape, Shape *shape) {
    if (!tape_has_more(tape)) {
        return false;
    }
    uint32_t form = shape->form;
    tape_count(tape, &form, SHAPE_HEIGHTS);
    shape->form = (ShapeForm)form;
    tape_body(tape, &shape->body);
    tape_double(tape, &shape->radius);
    tape_count(tape, &shape->columns, MAX_NUMBERS);
    tape_count(tape, &shape->count, MAX_NUMBERS);
    if (!tape->is_writing) {
        shape->numbers = calloc(shape->count + 1, sizeof(float));
        if (shape->numbers == NULL) {
            tape_fail(tape, "out of memory");
        }
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        tape_float(tape, &shape->numbers[i]);
    }
    return true;
}

/* Defines tape_NAME, which stores a command in the library's own encoding. */
#define DEFINE_TAPE_COMMAND(name, Pointer)                                                         \
    static void tape_##name(Tape *tape, Pointer command) {                                         \
        uint8_t bytes[TREAD_MAX_ENCODED] = {0};                                                    \
        size_t size = 0;                                                                           \
        if (tape->is_writing) {                                                                    \
            check(tape, tread_##name##_encode(command, bytes, sizeof bytes, &size));               \
        }                                                                                          \
        uint32_t count = (uint32_t)size;                                                           \
        tape_count(tape, &count, sizeof bytes);                                                    \
        tape_bytes(tape, bytes, count);                                                            \
        check(tape, tread_##name##_decode(command, bytes, count, NULL));                           \
    }

static void check(const Tape *tape, TreadStatus status) {
    if (status.code != TREAD_OK) {
        tape_fail(tape, status.message);
    }
}

DEFINE_TAPE_COMMAND(walker_command, TreadWalkerCommand *)
DEFINE_TAPE_COMMAND(car_command, TreadCarCommand *)
DEFINE_TAPE_COMMAND(xr_command, TreadXrCommand *)

bool tape_frame(Tape *tape, Frame *frame) {
    if (!tape_has_more(tape)) {
        return false;
    }
    tape_double(tape, &frame->dt);
    tape_bool(tape, &frame->is_drawn);
    tape_double(tape, &frame->blend);
    tape_count(tape, &frame->moving_count, MAX_MOVING);
    for (uint32_t i = 0; i < frame->moving_count; i++) {
        tape_body(tape, &frame->moving[i]);
    }
    for (SpawnRequest *request = frame->spawns; request < frame->spawns + ACTORS; request++) {
        tape_bool(tape, &request->is_due);
        tape_vector(tape, &request->feet);
    }
    for (int i = 0; i < WALKERS; i++) {
        tape_walker_command(tape, &frame->walkers[i]);
    }
    tape_car_command(tape, &frame->car);
    tape_walker_command(tape, &frame->hover);
    tape_body(tape, &frame->hover_body);
    tape_xr_command(tape, &frame->rig);
    return true;
}
