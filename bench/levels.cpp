#include "bench.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>

void check(TreadStatus status) {
    if (status.code != TREAD_OK) {
        throw std::runtime_error(status.message);
    }
}

std::string data_folder() {
    const char *folder = getenv("TREAD_DATA");
    return folder != nullptr ? folder : "";
}

bool is_available(const std::string &name) {
    if (data_folder().empty()) {
        fprintf(stderr, "%s is skipped: TREAD_DATA is not set\n", name.c_str());
    }
    return !data_folder().empty();
}

namespace {

struct ManifestEntry {
    std::string path;
    TreadLevelOptions options;
    TreadVec3 spawn;
};

ManifestEntry find_in_manifest(const std::string &folder, const std::string &name) {
    std::ifstream manifest(folder + "/manifest.tsv");
    for (std::string line; std::getline(manifest, line);) {
        std::string path;
        std::string spawn;
        ManifestEntry entry{folder + "/", {}, {}};
        std::istringstream(line) >> path >> entry.options.scale >> spawn;
        if (path.substr(path.rfind('/') + 1) == name &&
            tread_parse_vector(spawn.c_str(), &entry.spawn, nullptr)) {
            entry.path += path;
            return entry;
        }
    }
    throw std::runtime_error(folder + "/manifest.tsv gives no spawn for " + name);
}

} // namespace

/* The other engines need shared vertices to tell a seam from an edge. They also work in floats, so
 * their mesh is moved to put its spawn at the origin. */
Level load_level(const std::string &folder, const std::string &name) {
    const auto [path, options, spawn] = find_in_manifest(folder, name);
    TreadLevel *file = nullptr;
    TreadError error;
    if (!tread_level_load(path.c_str(), &options, &file, &error)) {
        throw std::runtime_error(error.message);
    }
    const TreadBox bounds = tread_level_bounds(file);
    Level level{
        name, {}, {}, {tread_sub(bounds.min, spawn), tread_sub(bounds.max, spawn)}, {0, 0, 0}};
    level.file.reset(file, tread_level_destroy);
    level.origin = spawn;
    std::map<std::array<float, 3>, uint32_t> known;
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(file, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        for (size_t i = 0; i < 3 * size_t{part->triangle_count} && tread_role_is_solid(part->role);
             i++) {
            const TreadVec3 p = tread_sub(tread_part_corner(part, i), spawn);
            const std::array<float, 3> vertex{static_cast<float>(p.x), static_cast<float>(p.y),
                                              static_cast<float>(p.z)};
            const auto [entry, is_new] = known.emplace(vertex, known.size());
            if (is_new) {
                level.vertices.insert(level.vertices.end(), vertex.begin(), vertex.end());
            }
            level.indices.push_back(entry->second);
        }
    }
    return level;
}

static double hills(double x, double z) {
    return 6 * sin(x / 31) * sin(z / 37) + 1.5 * sin(x / 7.3) * cos(z / 5.9) +
           0.2 * sin(x / 1.1 + z / 1.7);
}

static double pebbles(double x, double z) {
    return 0.05 * sin(x / 0.9) * sin(z / 0.7) + 0.004 * sin(x / 0.013) * sin(z / 0.017);
}

/* Makes a square height grid whose cells are `cell` metres wide. */
static Level make_ground(uint32_t cells, double cell, double (*height)(double x, double z)) {
    const double half = cell * cells / 2;
    Level level{"", {}, {}, {{-half, -8, -half}, {half, 8, half}}, {0, height(0, 0), 0}};
    for (uint32_t row = 0; row <= cells; row++) {
        for (uint32_t column = 0; column <= cells; column++) {
            const double x = cell * column - half;
            const double z = cell * row - half;
            for (const double value : {x, height(x, z), z}) {
                level.vertices.push_back(static_cast<float>(value));
            }
            const uint32_t a = row * (cells + 1) + column;
            if (row < cells && column < cells) {
                level.indices.insert(level.indices.end(), {a, a + cells + 1, a + 1, a + 1,
                                                           a + cells + 1, a + cells + 2});
            }
        }
    }
    return level;
}

Level make_terrain(uint32_t triangles) {
    return make_ground(static_cast<uint32_t>(ceil(sqrt(triangles / 2.0))), 1, hills);
}

Level make_gravel() { return make_ground(800, 0.01, pebbles); }

static TreadMesh *make_mesh(const Level &level, const TreadAllocator *allocator) {
    TreadTriangles triangles{};
    triangles.vertices = level.vertices.data();
    triangles.vertex_count = static_cast<uint32_t>(level.vertices.size() / 3);
    triangles.indices32 = level.indices.data();
    triangles.index_count = static_cast<uint32_t>(level.indices.size());
    TreadMesh *mesh = nullptr;
    check(tread_mesh_create(&triangles, allocator, &mesh));
    return mesh;
}

TreadLevelWorld::TreadLevelWorld(const Level &level, const TreadAllocator *allocator)
    : file(level.file), origin(level.origin) {
    check(tread_world_create(allocator, &world));
    if (file == nullptr) {
        const TreadBody body = tread_default_body();
        mesh = make_mesh(level, allocator);
        check(tread_world_add_mesh(world, &body, mesh, {1, 1, 1}, nullptr));
    } else if (TreadError error; !tread_level_populate(file.get(), world, &error)) {
        throw std::runtime_error(error.message);
    }
    check(tread_query_create(tread_world_scene(world), allocator, &scene_query));
}

TreadLevelWorld::~TreadLevelWorld() {
    tread_query_destroy(scene_query);
    tread_world_destroy(world);
    tread_mesh_destroy(mesh);
}
