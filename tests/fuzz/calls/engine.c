/* A mock physics engine, and the calls on its wrapper. A body's handle is its index. */
#include "calls.h"

static TreadBodyId id_of(uint64_t handle) { return TREAD_ENGINE_ID_BIT | (handle + 1); }

static void find(void *context, const TreadBox *box, TreadFound *found, void *finder) {
    const Host *host = context;
    EXPECT(box == NULL ||
           (box->min.x <= box->max.x && box->min.y <= box->max.y && box->min.z <= box->max.z));
    for (unsigned handle = HOST_BODIES; handle-- > 0;) {
        if (host->present >> handle & 1U) {
            found(finder, id_of(handle), handle);
        }
    }
}

static void read_body(void *context, uint64_t handle, TreadBody *body) {
    const TreadBody *source = &((const Host *)context)->bodies[handle].body;
    body->pose = source->pose;
    body->kind = source->kind;
    body->layers = source->layers;
    body->surface = source->surface;
    body->rigid = source->rigid;
}

static bool give(void *context, uint64_t handle, const TreadBody *body, const TreadBox *box,
                 TreadSink *sink) {
    (void)box;
    return tread_sink_convex(sink, body, &((const Host *)context)->bodies[handle].convex);
}

static void push(void *context, uint64_t handle, const TreadForce *force, double dt) {
    (void)context;
    EXPECT(force->body == id_of(handle) && dt >= 0 && dt <= 1);
    EXPECT(is_finite(force->force) && is_finite(force->torque));
}

static bool place_proxy(void *context, TreadProxy *proxy, bool is_resized) {
    (void)is_resized;
    Host *host = context;
    if (proxy->radius == 0) {
        EXPECT(proxy->id != TREAD_NO_BODY && host->proxies-- > 0);
        return true;
    }
    expect_finite(proxy->pose);
    EXPECT(proxy->radius > 0 && isfinite(proxy->height) && is_finite(proxy->size));
    if (proxy->id == TREAD_NO_BODY && !host->is_full) {
        proxy->id = id_of(HOST_BODIES + host->last_proxy++);
        host->proxies++;
    }
    return !host->is_full;
}

static bool has_stepped(void *context) {
    Host *host = context;
    const bool answer = host->has_stepped;
    host->has_stepped = false;
    return answer;
}

static bool meets_filter(void *context, uint64_t handle, uint64_t group, uint64_t mask) {
    (void)context;
    return ((group | mask) >> handle & 1U) != 0;
}

static bool meets_body(void *context, uint64_t handle, uint64_t other) {
    (void)context;
    return handle != other + 1;
}

TreadHost mock_host(Host *host) {
    return (TreadHost){find, read_body,   give,         push,       place_proxy,       NULL,
                       host, has_stepped, meets_filter, meets_body, .mask = UINT64_MAX};
}

static void describe(void *context, TreadBody *body) {
    const TreadBody *amended = context;
    if (body->id == id_of(0)) {
        body->grip = amended->grip;
        body->flow = amended->flow;
        body->kind = amended->kind;
        body->is_climbable = amended->is_climbable;
    }
}

/* Adds, moves or removes one of the engine's bodies. Most changes are followed by a sync. */
static void change_host(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    Host *host = &game->host;
    const unsigned handle = choose(fuzz, HOST_BODIES);
    TreadBody *body = &host->bodies[handle].body;
    if (!(host->present >> handle & 1U)) {
        *body = any_body(fuzz);
        host->bodies[handle].convex = any_convex(fuzz, &host->bodies[handle].points);
        host->present |= 1U << handle;
    } else if (choose(fuzz, 4) < 3) {
        const TreadPose move = any_pose(fuzz);
        body->pose = (TreadPose){tread_add(body->pose.position, tread_scale(move.position, 0.1)),
                                 move.rotation};
    } else {
        host->present &= ~(1U << handle);
    }
    host->has_stepped = choose(fuzz, 4) < 3;
    if (choose(fuzz, 4) < 3) {
        is_ok(tread_engine_sync(game->engine));
    }
}

/* Only the engine's refusal of a proxy may unpublish a car. */
static void publish_car(Game *game) {
    Points points;
    TreadBody body = tread_car_body(&game->car, &game->car_tuning);
    TreadConvex shape = tread_car_shape(&game->car_tuning);
    if (choose(&game->fuzz, 2)) {
        body = any_body(&game->fuzz);
        body.kind = TREAD_KIND_CAR;
        body.id = body.id % 2 ? body.id : game->car.id;
        shape = any_convex(&game->fuzz, &points);
    }
    const unsigned proxies = game->host.proxies;
    const TreadStatus status = tread_engine_publish_car(game->engine, &body, &shape);
    EXPECT(is_ok(status) || status.code == TREAD_LIMIT || game->host.proxies == proxies);
}

static void apply_forces(Game *game) {
    TreadForces forces = {.dt = any_dt(&game->fuzz)};
    forces.count = choose(&game->fuzz, TREAD_MAX_FORCES + 2);
    forces.items[0].body = id_of(choose(&game->fuzz, HOST_BODIES));
    forces.items[0].force = any_vector(&game->fuzz);
    forces.items[0].torque = any_vector(&game->fuzz);
    is_ok(tread_engine_apply(game->engine, &forces));
    is_ok(tread_engine_apply(game->engine, &game->hover.forces));
}

void use_engine(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadEngine *engine = game->engine;
    const unsigned choice = choose(fuzz, 16);
    const TreadBodyId id = id_of(choose(fuzz, 2 * HOST_BODIES));
    if (choice < 7) {
        change_host(game);
    } else if (choice == 7) {
        const TreadCharacter character = any_character(fuzz);
        is_ok(tread_engine_publish(engine, &character));
    } else if (choice == 8) {
        publish_car(game);
    } else if (choice == 9) {
        is_ok(tread_engine_unpublish(engine, any_id(fuzz)));
    } else if (choice == 10) {
        is_ok(tread_engine_set_filter(engine, id, choose(fuzz, 16)));
    } else if (choice == 11) {
        is_ok(tread_engine_teleported(engine, id));
    } else if (choice == 12) {
        ATTEMPT(game->hover_body, tread_engine_read(engine, id, &game->hover_body));
    } else if (choice == 13) {
        apply_forces(game);
    } else if (choice == 14) {
        game->host.amended = any_body(fuzz);
        tread_engine_describe(engine, choose(fuzz, 4) < 3 ? describe : NULL, &game->host.amended);
    } else {
        game->host.is_full = !game->host.is_full;
    }
    EXPECT(tread_engine_character_of(engine, id) == TREAD_NO_BODY || game->host.proxies > 0);
}
