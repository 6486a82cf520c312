#include "agent/signals.h"

/* The signals that have no arguments. */
static const struct {
    TreadEvent event;
    const char *signal;
} PLAIN_SIGNALS[] = {{TREAD_EVENT_JUMP, "jumped"},           {TREAD_EVENT_STEP, "stair_stepped"},
                     {TREAD_EVENT_CRUSH, "crushed"},         {TREAD_EVENT_DASH, "dashed"},
                     {TREAD_EVENT_MANTLE, "mantled"},        {TREAD_EVENT_DROP, "dropped"},
                     {TREAD_EVENT_THROW, "thrown"},          {TREAD_EVENT_TELEPORT, "teleported"},
                     {TREAD_EVENT_SNAP_TURN, "snap_turned"}, {TREAD_EVENT_BOOST, "boosted"}};

static void emit(ObjectId id, const char *signal, Variant *arguments, int count) {
    Object *node = object_from_id(id);
    if (node != NULL && Object_has_signal(node, signal)) {
        emit_signal(node, signal, arguments, count);
        return;
    }
    for (int i = 0; i < count; i++) {
        variant_free(&arguments[i]);
    }
}

static Variant object_variant(ObjectId id) {
    Object *object = object_from_id(id);
    return variant_new(TYPE(OBJECT), &object);
}

static TreadCollision hardest_hit(const TreadReport *report) {
    TreadCollision hardest = {.speed = 0};
    for (const TreadCollision *hit = report->collisions; hit < report->collisions + report->count;
         hit++) {
        hardest = !hit->is_ground && hit->speed >= hardest.speed ? *hit : hardest;
    }
    return hardest;
}

void emit_step_signals(const Agent *agent, TreadGait last_gait) {
    const TreadGait gait = agent->type->subject(agent).gait;
    const uint32_t events = agent->outcome.events;
    const bool has_left_ground = agent->outcome.report.has_left_ground;
    const bool has_finished_lap = agent->outcome.has_finished_lap;
    if (events == 0 && gait == last_gait && !has_left_ground && !has_finished_lap) {
        return;
    }
    const ObjectId node = object_id(node_of(agent));
    const double land_speed = agent->outcome.report.land_speed;
    const TreadCollision hit = hardest_hit(&agent->outcome.report);
    const ObjectId obstacle = object_id(mirror_object(agent->occupant.mirror, hit.body));
    const ObjectId load = object_id(mirror_object(agent->occupant.mirror, agent->outcome.load));

    if (events & TREAD_EVENT_LAND) {
        emit(node, "landed", (Variant[]){variant_new(TYPE(FLOAT), &land_speed)}, 1);
    }
    for (size_t i = 0; i < COUNT(PLAIN_SIGNALS); i++) {
        if (events & PLAIN_SIGNALS[i].event) {
            emit(node, PLAIN_SIGNALS[i].signal, NULL, 0);
        }
    }
    if (has_left_ground) {
        emit(node, "left_floor", NULL, 0);
    }
    if (events & TREAD_EVENT_HIT) {
        const Vector3 normal = to_vector3(hit.normal);
        emit(node, "hit",
             (Variant[]){object_variant(obstacle), variant_new(TYPE(VECTOR3), &normal),
                         variant_new(TYPE(FLOAT), &hit.speed)},
             3);
    }
    if (events & TREAD_EVENT_GRAB) {
        emit(node, "grabbed", (Variant[]){object_variant(load)}, 1);
    }
    if (gait != last_gait) {
        StringName name = name_new(tread_gait_name(gait));
        emit(node, "gait_changed", (Variant[]){variant_new(TYPE(STRING_NAME), &name)}, 1);
        name_free(&name);
    }
    if (has_finished_lap) {
        emit(node, "lap_finished", NULL, 0);
    }
}
