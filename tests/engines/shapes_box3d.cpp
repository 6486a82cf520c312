#include "probe.h"

#include <box3d/box3d.h>
#include <tread/box3d.h>

static const b3CompoundData *compound_of(b3ShapeId shape) {
    return static_cast<const b3CompoundData *>(b3Shape_GetUserData(shape));
}

int main() {
    const b3WorldDef definition = b3DefaultWorldDef();
    const b3WorldId world = b3CreateWorld(&definition);
    b3BodyDef place = b3DefaultBodyDef();
    place.position.x = -10;
    const auto next_body = [&] {
        place.position.x += 10;
        return b3CreateBody(world, &place);
    };
    b3ShapeDef shape = b3DefaultShapeDef();
    const b3BoxHull box = b3MakeBoxHull(1, 2, 3);
    const b3Sphere sphere{{0, 1, 0}, 2};
    const b3Capsule capsule{{-2, 0, 0}, {2, 0, 0}, 1};
    b3CreateHullShape(next_body(), &shape, &box.base);
    b3CreateCapsuleShape(next_body(), &shape, &capsule);
    const b3BodyId both = next_body();
    b3CreateHullShape(both, &shape, &box.base);
    b3CreateSphereShape(both, &shape, &sphere);

    b3HeightFieldData *field = b3CreateGrid(5, 5, {1, 1, 1}, false);
    const b3BodyId ground = next_body();
    b3Body_SetTransform(ground, {28, 1.5F, -2}, b3Quat_identity);
    b3CreateHeightFieldShape(ground, &shape, field);

    b3CompoundHullDef child{
        &box.base, {{0, 1, 0}, b3MakeQuatFromAxisAngle({1, 0, 0}, B3_PI / 2)}, shape.baseMaterial};
    b3CompoundDef parts{};
    parts.hulls = &child;
    parts.hullCount = 1;
    b3CompoundData *compound = b3CreateCompound(&parts);
    b3Shape_SetUserData(b3CreateBakedCompoundShape(next_body(), &shape, compound), compound);
    b3CreateBakedCompoundShape(next_body(), &shape, compound);

    TreadEngine *engine = nullptr;
    tread_box3d_wrap(world, compound_of, &engine);
    const int status = probe_row(engine, {{"hull", 2, 1e-4},
                                          {"capsule", 1, 1e-4},
                                          {"two shapes", 3, 1e-4},
                                          {"height field", 1.5, 0.01},
                                          {"baked compound", 4, 1e-3},
                                          {"compound without its data", 0, 0, "compound_of"}});
    b3DestroyWorld(world);
    b3DestroyCompound(compound);
    b3DestroyHeightField(field);
    return status;
}
