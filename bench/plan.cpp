#include "plan.h"
#include "cars.h"
#include "physics.h"
#include "spawns.h"

#include <algorithm>
#include <cstdio>
#include <set>
#include <stdexcept>

namespace {

std::string tread_version_string() { return tread_version(); }

template <int HOST> EngineInfo hosted(const char *name) {
    MakeEngine *make = [](const Level &level, Crowd crowd) {
        return make_hosted(level, crowd, physics_name(HOST));
    };
    return {name, physics_is_built(physics_name(HOST)) ? make : nullptr,
            [] { return std::string("is Tread's walker through that adapter"); }};
}

std::vector<Workload> all_workloads() {
    const std::vector<EngineInfo> walkers{
        {"tread", make_tread, tread_version_string},
        {"bullet", make_bullet, bullet_version},
#ifdef HAVE_JOLT
        {"jolt", make_jolt, jolt_version},
#else
        {"jolt", nullptr, nullptr},
#endif
#ifdef HAVE_BOX3D
        {"box3d", make_box3d, box3d_version},
#else
        {"box3d", nullptr, nullptr},
#endif
        hosted<0>("on-bullet"),
        hosted<1>("on-box3d"),
        hosted<2>("on-jolt"),
    };
    const std::vector<std::string> levels{"dungeon.obj", "navtest.obj", "undulating.obj",
                                          "zdm2.glb",    "inn.glb",     "terrain"};
    const std::vector<EngineInfo> compared{walkers[0], walkers[2], walkers[3]};
    return {{"walk", measure_mean, {5, 0}, 256, 1200, find_spawns, levels, walkers},
            {"roam", measure_mean, ROAMING, 256, 1200, find_spawns, levels, compared},
            {"idle", measure_mean, {0, 0}, 256, 1200, find_spawns, levels, compared},
            {"violent", measure_mean, {50, 0}, 256, 1200, find_spawns, levels, walkers},
            {"tail", measure_tail, {5, 0}, 64, 1200, find_spawns, levels, compared},
            {"fine", measure_mean, {5, 0}, 8, 300, spawns_in_a_row, {"gravel"}, compared},
            {"car",
             measure_mean,
             {15, 0},
             256,
             1200,
             find_car_spawns,
             {"trucktown.gltf", "ramptrack.glb", "stuntpark.glb", "terrain"},
             {{"tread", make_tread_cars, tread_version_string},
              {"bullet", make_bullet_cars, bullet_version}}}};
}

const std::vector<ScalingTest> SCALING_TESTS{{"crowd", scale_crowd},
                                             {"batch", scale_threads},
                                             {"growth", scale_terrain},
                                             {"bodies", scale_bodies},
                                             {"server", run_server}};

/* The names that --only gave for one category. With no names, the filter accepts the whole
 * category. */
class NameFilter {
public:
    void select_if_named(const std::string &name, const std::vector<std::string> &only) {
        if (std::count(only.begin(), only.end(), name) > 0) {
            names.insert(name);
        }
    }

    bool is_empty() const { return names.empty(); }
    bool has(const std::string &name) const { return names.count(name) > 0; }
    bool accepts(const std::string &name) const { return is_empty() || has(name); }

private:
    std::set<std::string> names;
};

struct Filters {
    NameFilter workloads, levels, engines;
};

Filters read_filters(const std::vector<std::string> &only) {
    Filters filters;
    for (const ScalingTest &test : SCALING_TESTS) {
        filters.workloads.select_if_named(test.name, only);
    }
    for (const Workload &workload : all_workloads()) {
        filters.workloads.select_if_named(workload.name, only);
        for (const std::string &level : workload.levels) {
            filters.levels.select_if_named(level, only);
        }
        for (const EngineInfo &engine : workload.engines) {
            filters.engines.select_if_named(engine.name, only);
        }
    }
    for (const std::string &name : only) {
        if (!filters.workloads.has(name) && !filters.levels.has(name) &&
            !filters.engines.has(name)) {
            throw std::runtime_error("'" + name + "' is not a level, a workload or an engine");
        }
    }
    return filters;
}

Workload filtered(const Workload &whole, const Filters &filters) {
    Workload part = whole;
    part.levels.clear();
    part.engines.clear();
    std::copy_if(whole.levels.begin(), whole.levels.end(), std::back_inserter(part.levels),
                 [&](const std::string &level) { return filters.levels.accepts(level); });
    std::copy_if(whole.engines.begin(), whole.engines.end(), std::back_inserter(part.engines),
                 [&](const EngineInfo &engine) {
                     return engine.make != nullptr && filters.engines.accepts(engine.name);
                 });
    return part;
}

void print_versions(FILE *file, const NameFilter &engines) {
    const Workload with_every_engine = all_workloads().front();
    for (const EngineInfo &engine : with_every_engine.engines) {
        if (engines.accepts(engine.name)) {
            fprintf(file, "%s %s\n", engine.name,
                    engine.make != nullptr ? engine.version().c_str() : "is absent");
        }
    }
}

} // namespace

Plan read_plan(const std::vector<std::string> &arguments) {
    Plan plan;
    std::vector<std::string> only;
    for (size_t i = 0; i < arguments.size(); i++) {
        if (arguments[i] == "--quick") {
            plan.is_quick = true;
        } else if (arguments[i] == "--json") {
            plan.is_json = true;
        } else if (arguments[i] == "--only" && i + 1 < arguments.size()) {
            only.push_back(arguments[++i]);
        } else {
            throw std::runtime_error("cannot use '" + arguments[i] + "'; see --help");
        }
    }
    const Filters filters = read_filters(only);
    for (const Workload &whole : all_workloads()) {
        const Workload part = filtered(whole, filters);
        if (filters.workloads.accepts(part.name) && !part.levels.empty() && !part.engines.empty()) {
            plan.workloads.push_back(part);
        }
    }
    for (const ScalingTest &test : SCALING_TESTS) {
        if (filters.workloads.has(test.name) ||
            (filters.workloads.is_empty() && filters.levels.is_empty() &&
             filters.engines.accepts("tread"))) {
            plan.scaling_tests.push_back(test);
        }
    }
    print_versions(plan.is_json ? stderr : stdout, filters.engines);
    return plan;
}
