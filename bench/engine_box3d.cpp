/* Box3D has the parts of a mover, but no controller. The parts are used as its sample advises: a
 * short capsule rides a spring on one ray, and moves by up to five iterations of solving planes and
 * casting. */
#include "bench.h"

#include <array>
#include <box3d/box3d.h>
#include <cfloat>

namespace {

/* The capsule's underside floats a step above the ground. The position is its lower centre. */
constexpr float RIDE_HEIGHT = RADIUS + STEP_HEIGHT;
constexpr b3Capsule CAPSULE{{0, 0, 0}, {0, HEIGHT - RADIUS - RIDE_HEIGHT, 0}, RADIUS};

/* The angular frequency, in rad/s. */
constexpr auto SPRING_RATE = static_cast<float>(2 * TREAD_PI * 4);
constexpr float SPRING_DAMPING = 0.7F;
constexpr int MAX_ITERATIONS = 5;
constexpr float MIN_MOVE = 0.01F; /* An iteration that moves less than this, in m, is the last. */

struct Walker {
    b3Pos position;
    float vertical_speed, spring_speed;
    bool grounded;
};

struct Planes {
    std::array<b3CollisionPlane, 8> items;
    size_t count;
};

bool collect_planes(b3ShapeId /*shape*/, const b3PlaneResult *results, int count, void *context) {
    auto &planes = *static_cast<Planes *>(context);
    for (int i = 0; i < count && planes.count < planes.items.size(); i++) {
        planes.items[planes.count++] = {results[i].plane, FLT_MAX, 0, true};
    }
    return true;
}

class Box3dEngine final : public Engine {
public:
    Box3dEngine(const Level &level, Crowd crowd) : walkers(crowd.bodies) {
        std::vector<b3Vec3> vertices;
        for (size_t i = 0; i < level.vertices.size(); i += 3) {
            vertices.push_back({level.vertices[i], level.vertices[i + 1], level.vertices[i + 2]});
        }
        std::vector<int32_t> indices(level.indices.begin(), level.indices.end());
        b3MeshDef definition{};
        definition.vertices = vertices.data();
        definition.vertexCount = static_cast<int>(vertices.size());
        definition.indices = indices.data();
        definition.triangleCount = static_cast<int>(indices.size() / 3);
        definition.identifyEdges = true;
        mesh = b3CreateMesh(&definition, nullptr, 0);
        const b3WorldDef world_definition = b3DefaultWorldDef();
        const b3BodyDef body = b3DefaultBodyDef();
        const b3ShapeDef shape = b3DefaultShapeDef();
        world = b3CreateWorld(&world_definition);
        b3CreateMeshShape(b3CreateBody(world, &body), &shape, mesh, {1, 1, 1});
    }

    Box3dEngine(const Box3dEngine &) = delete;
    Box3dEngine &operator=(const Box3dEngine &) = delete;

    ~Box3dEngine() override {
        b3DestroyWorld(world);
        b3DestroyMesh(mesh);
    }

    void place(size_t body, TreadVec3 feet) override {
        walkers[body] = {{static_cast<float>(feet.x), static_cast<float>(feet.y) + RIDE_HEIGHT,
                          static_cast<float>(feet.z)},
                         0,
                         0,
                         false};
    }

    TreadVec3 step(size_t index, const Input &input) override {
        Walker &walker = walkers[index];
        if (walker.grounded) {
            walker.vertical_speed = input.jump ? JUMP_SPEED : 0;
        }
        walker.vertical_speed -= GRAVITY * DT;
        ride_spring(walker);
        slide(walker, {input.vx, walker.vertical_speed, input.vz});
        return {walker.position.x, walker.position.y - RIDE_HEIGHT, walker.position.z};
    }

private:
    void ride_spring(Walker &walker) const {
        const float ray_length = RIDE_HEIGHT + RADIUS;
        const b3RayResult ray =
            b3World_CastRayClosest(world, walker.position, {0, -ray_length, 0}, filter);
        const float phase = SPRING_RATE * DT;
        const float pull = SPRING_RATE * phase * (RIDE_HEIGHT - ray.fraction * ray_length);
        walker.grounded = ray.hit && walker.vertical_speed <= 0;
        walker.spring_speed = walker.grounded ? (walker.spring_speed + pull) /
                                                    (1 + (2 * SPRING_DAMPING + phase) * phase)
                                              : 0;
    }

    void slide(Walker &walker, b3Vec3 velocity) const {
        const b3Pos target = walker.position + DT * (velocity + b3Vec3{0, walker.spring_speed, 0});
        Planes planes{};
        float moved = MIN_MOVE;
        for (int iteration = 0; iteration < MAX_ITERATIONS && moved >= MIN_MOVE; iteration++) {
            planes.count = 0;
            b3World_CollideMover(world, walker.position, &CAPSULE, filter, collect_planes, &planes);
            const b3Vec3 displacement = b3SolvePlanes(target - walker.position, planes.items.data(),
                                                      static_cast<int>(planes.count))
                                            .delta;
            const b3Vec3 clear = b3World_CastMover(world, walker.position, &CAPSULE, displacement,
                                                   filter, nullptr, nullptr) *
                                 displacement;
            walker.position = walker.position + clear;
            moved = b3Length(clear);
        }
        /* Sliding up a face must not become a launch, since the stick restores the speed it cost.
         */
        const float clipped =
            b3ClipVector(velocity, planes.items.data(), static_cast<int>(planes.count)).y;
        walker.vertical_speed = b3MinFloat(clipped, b3MaxFloat(walker.vertical_speed, 0));
    }

    b3MeshData *mesh;
    b3WorldId world;
    b3QueryFilter filter = b3DefaultQueryFilter();
    std::vector<Walker> walkers;
};

} // namespace

std::unique_ptr<Engine> make_box3d(const Level &level, Crowd crowd) {
    return std::make_unique<Box3dEngine>(level, crowd);
}

std::string box3d_version() {
    const b3Version version = b3GetVersion();
    return std::to_string(version.major) + "." + std::to_string(version.minor) + "." +
           std::to_string(version.revision);
}
