/* A walker in a Box3D world pushes a crate, which is a dynamic body, for two seconds. */
#include <box3d/box3d.h>
#include <stdio.h>
#include <tread/box3d.h>
#include <tread/tread.h>

static b3BodyId add_box(b3WorldId world, b3BodyType type, b3Pos position, b3BoxHull box) {
    b3BodyDef definition = b3DefaultBodyDef();
    b3ShapeDef shape = b3DefaultShapeDef();
    definition.type = type;
    definition.position = position;
    shape.density = 50;
    const b3BodyId body = b3CreateBody(world, &definition);
    b3CreateHullShape(body, &shape, &box.base);
    return body;
}

int main(void) {
    const b3WorldDef definition = b3DefaultWorldDef();
    const b3WorldId world = b3CreateWorld(&definition);
    add_box(world, b3_staticBody, (b3Pos){0, -1, 0}, b3MakeBoxHull(20, 1, 20));
    const b3BodyId crate =
        add_box(world, b3_dynamicBody, (b3Pos){0, 0.5F, -2}, b3MakeBoxHull(1, 0.5F, 1));

    TreadEngine *engine = NULL;
    TreadQuery *query = NULL;
    tread_box3d_wrap(world, NULL, &engine);
    tread_query_create(tread_engine_scene(engine), NULL, &query);
    tread_engine_sync(engine);

    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadWalkerCommand command = {.forward = 1};
    TreadWalker player;
    TreadStatus status =
        tread_walker_spawn(&player, &tuning, tread_spawn_at(tread_vec3(0, 0, 0)), query);
    for (int tick = 0; tick < 120 && status.code == TREAD_OK; tick++) {
        b3World_Step(world, 1.0F / 60, 4);
        tread_engine_sync(engine);
        status = tread_walker_step(&player, &tuning, &command, query, 1.0 / 60);
        tread_engine_apply(engine, &player.forces);
    }
    printf("%s; the crate is at z = %.1f\n", status.message, b3Body_GetPosition(crate).z);
    tread_query_destroy(query);
    tread_engine_destroy(engine);
    b3DestroyWorld(world);
    return (int)status.code;
}
