#include "plan.h"
#include "cars.h"
#include "physics.h"

#include <algorithm>
#include <cstdio>
#include <set>
#include <stdexcept>

namespace {

std::string tread_version() { return TREAD_VERSION; }

template <int HOST> Entrant hosted(const char *name) {
    MakeEngine *make = [](const Level &level, Crowd crowd) {
        return make_hosted(level, crowd, physics_name(HOST));
    };
    return {name, physics_is_built(physics_name(HOST)) ? make : nullptr,
            [] { return std::string("is Tread's walker through that adapter"); }};
}

/* For a level so small that a walk to find them would leave it. */
std::vector<TreadVec3> spawns_in_a_row(const Level &level, size_t count) {
    std::vector<TreadVec3> spawns(count);
    for (size_t i = 0; i < count; i++) {
        spawns[i] = tread_add(level.spawn, {0.2 * static_cast<double>(i), 0.06, 0});
    }
    return spawns;
}

std::vector<Workload> all_workloads() {
    const std::vector<Entrant> walkers{
        {"tread", make_tread, tread_version},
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
    const std::vector<Entrant> rivals{walkers[0], walkers[2], walkers[3]};
    return {{"walk", race, 5, 256, 1200, find_spawns, levels, walkers},
            {"violent", race, 50, 256, 1200, find_spawns, levels, walkers},
            {"tail", race_tails, 5, 64, 1200, find_spawns, levels, rivals},
            {"fine", race, 5, 8, 300, spawns_in_a_row, {"gravel"}, rivals},
            {"car",
             race,
             15,
             256,
             1200,
             find_car_spawns,
             {"trucktown.gltf", "ramptrack.glb", "stuntpark.glb", "terrain"},
             {{"tread", make_tread_cars, tread_version},
              {"bullet", make_bullet_cars, bullet_version}}}};
}

const std::vector<Study> STUDIES{{"crowd", study_crowds},
                                 {"batch", study_batches},
                                 {"growth", study_growth},
                                 {"bodies", study_bodies}};

/* The names given for one kind of thing. With none, all of that kind are wanted. */
class Choice {
public:
    void offer(const std::string &name, const std::vector<std::string> &only) {
        if (std::count(only.begin(), only.end(), name) > 0) {
            names.insert(name);
        }
    }

    bool is_open() const { return names.empty(); }
    bool has(const std::string &name) const { return names.count(name) > 0; }
    bool wants(const std::string &name) const { return is_open() || has(name); }

private:
    std::set<std::string> names;
};

struct Choices {
    Choice workloads, levels, engines;
};

Choices read_choices(const std::vector<std::string> &only) {
    Choices choices;
    for (const Study &study : STUDIES) {
        choices.workloads.offer(study.name, only);
    }
    for (const Workload &workload : all_workloads()) {
        choices.workloads.offer(workload.name, only);
        for (const std::string &level : workload.levels) {
            choices.levels.offer(level, only);
        }
        for (const Entrant &entrant : workload.entrants) {
            choices.engines.offer(entrant.name, only);
        }
    }
    for (const std::string &name : only) {
        if (!choices.workloads.has(name) && !choices.levels.has(name) &&
            !choices.engines.has(name)) {
            throw std::runtime_error("'" + name + "' is not a level, a workload or an engine");
        }
    }
    return choices;
}

Workload narrowed(const Workload &whole, const Choices &choices) {
    Workload part = whole;
    part.levels.clear();
    part.entrants.clear();
    std::copy_if(whole.levels.begin(), whole.levels.end(), std::back_inserter(part.levels),
                 [&](const std::string &level) { return choices.levels.wants(level); });
    std::copy_if(whole.entrants.begin(), whole.entrants.end(), std::back_inserter(part.entrants),
                 [&](const Entrant &entrant) {
                     return entrant.make != nullptr && choices.engines.wants(entrant.name);
                 });
    return part;
}

void print_versions(FILE *file, const Choice &engines) {
    const Workload with_every_engine = all_workloads().front();
    for (const Entrant &entrant : with_every_engine.entrants) {
        if (engines.wants(entrant.name)) {
            fprintf(file, "%s %s\n", entrant.name,
                    entrant.make != nullptr ? entrant.version().c_str() : "is absent");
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
    const Choices choices = read_choices(only);
    for (const Workload &whole : all_workloads()) {
        const Workload part = narrowed(whole, choices);
        if (choices.workloads.wants(part.name) && !part.levels.empty() && !part.entrants.empty()) {
            plan.workloads.push_back(part);
        }
    }
    for (const Study &study : STUDIES) {
        if (choices.workloads.has(study.name) ||
            (choices.workloads.is_open() && choices.levels.is_open() &&
             choices.engines.wants("tread"))) {
            plan.studies.push_back(study);
        }
    }
    print_versions(plan.is_json ? stderr : stdout, choices.engines);
    return plan;
}
