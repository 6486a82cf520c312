#include "crowd.h"
#include "physics.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace {

const char *const USAGE =
    "Usage: tread-bench [--quick] [--json] [--only NAME]...\n\n"
    "Times walkers in Tread and its peers, in microseconds for one walker's tick.\n"
    "The real levels are found through TREAD_DATA.\n\n"
    "  --quick      Fewer walkers and ticks\n"
    "  --json       Print the results as JSON\n"
    "  --only NAME  Only this level, workload or engine; repeats\n";

struct Workload {
    const char *name;
    double speed; /* 0 for the crowd, which has a level of its own and no peers */
};

const std::vector<Workload> WORKLOADS{{"walk", 5}, {"violent", 50}, {"crowd", 0}};
const std::vector<std::string> LEVELS{"dungeon.obj", "navtest.obj", "undulating.obj",
                                      "zdm2.glb",    "inn.glb",     "terrain"};

template <int HOST> Entrant hosted(const char *name) {
    MakeEngine *make = [](const Level &level, Crowd crowd) {
        return make_hosted(level, crowd, physics_name(HOST));
    };
    return {name, physics_is_built(physics_name(HOST)) ? make : nullptr,
            [] { return std::string("is Tread's walker through that adapter"); }};
}

const std::vector<Entrant> ENTRANTS{
    {"tread", make_tread, [] { return std::string(TREAD_VERSION); }},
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

struct Plan {
    bool is_quick = false, is_json = false, has_crowd = false;
    std::vector<Workload> workloads;
    std::vector<std::string> levels;
    std::vector<Entrant> entrants;
};

struct Row {
    std::string level, workload;
    std::vector<Result> results; /* one for each entrant */
};

std::string name_of(const std::string &level) { return level; }
template <typename Named> std::string name_of(const Named &named) { return named.name; }

/* Those that are named, which are taken out of `names`; or all, if none is. */
template <typename Item>
std::vector<Item> chosen(const std::vector<Item> &items, std::vector<std::string> &names) {
    std::vector<Item> picked;
    for (const Item &item : items) {
        const auto end = std::remove(names.begin(), names.end(), name_of(item));
        if (end != names.end()) {
            picked.push_back(item);
            names.erase(end, names.end());
        }
    }
    return picked.empty() ? items : picked;
}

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
    plan.workloads = chosen(WORKLOADS, only);
    plan.levels = chosen(LEVELS, only);
    if (plan.workloads.back().speed == 0) {
        plan.has_crowd = plan.workloads.size() == 1 || plan.levels.size() == LEVELS.size();
        plan.workloads.pop_back();
    }
    for (const Entrant &entrant : chosen(ENTRANTS, only)) {
        fprintf(plan.is_json ? stderr : stdout, "%s %s\n", entrant.name,
                entrant.make != nullptr ? entrant.version().c_str() : "is absent");
        if (entrant.make != nullptr) {
            plan.entrants.push_back(entrant);
        }
    }
    plan.has_crowd &= !plan.entrants.empty() && plan.entrants[0].make == make_tread;
    if (!only.empty()) {
        throw std::runtime_error("'" + only[0] + "' is not a level, a workload or an engine");
    }
    return plan;
}

std::vector<Row> run(const Plan &plan) {
    const char *variable = getenv("TREAD_DATA");
    const std::string data = variable != nullptr ? variable : "";
    std::vector<Row> rows;
    for (const std::string &name :
         plan.workloads.empty() ? std::vector<std::string>() : plan.levels) {
        if (name != "terrain" && data.empty()) {
            fprintf(stderr, "%s is skipped: TREAD_DATA is not set\n", name.c_str());
            continue;
        }
        const Level level = name == "terrain" ? make_terrain(500000) : load_level(data, name);
        const std::vector<TreadVec3> spawns = find_spawns(level, plan.is_quick ? 32 : 256);
        for (const Workload &workload : plan.workloads) {
            rows.push_back(
                {name, workload.name,
                 race(plan.entrants, level, spawns, workload.speed, plan.is_quick ? 240 : 1200)});
        }
    }
    return rows;
}

void print_json_row(const char *&joint, const Row &row, const char *engine, const Result &result) {
    printf(
        R"(%s{"level": "%s", "workload": "%s", "engine": "%s", "us_per_tick": %.4f, "distance": %.2f, "falls": %zu})",
        joint, row.level.c_str(), row.workload.c_str(), engine, result.us_per_tick, result.distance,
        result.falls);
    joint = ",\n ";
}

void print_json(const Plan &plan, const std::vector<Row> &rows,
                const std::vector<CrowdResult> &crowds) {
    const char *joint = "";
    putchar('[');
    for (const Row &row : rows) {
        for (size_t i = 0; i < plan.entrants.size(); i++) {
            print_json_row(joint, row, plan.entrants[i].name, row.results[i]);
        }
    }
    for (const CrowdResult &crowd : crowds) {
        print_json_row(joint, {"yard-" + std::to_string(crowd.walkers), "crowd", {}}, "tread",
                       crowd.result);
    }
    puts("]");
}

void print_table(const Plan &plan, const std::vector<Row> &rows, const std::string &workload) {
    std::vector<double> logs(plan.entrants.size());
    double levels = 0;
    printf("\n%-16s", workload.c_str());
    for (const Entrant &entrant : plan.entrants) {
        printf(" |%10s     m falls", entrant.name);
    }
    for (const Row &row : rows) {
        if (row.workload == workload) {
            levels++;
            printf("\n%-16s", row.level.c_str());
            for (size_t i = 0; i < logs.size(); i++) {
                printf(" |%10.2f %5.0f %5zu", row.results[i].us_per_tick, row.results[i].distance,
                       row.results[i].falls);
                logs[i] += log(row.results[i].us_per_tick);
            }
        }
    }
    printf("\n%-16s", "geometric mean");
    for (size_t i = 0; i < logs.size() && levels > 0; i++) {
        printf(" |%10.2f %10.1fx", exp(logs[i] / levels), exp((logs[i] - logs[0]) / levels));
    }
    putchar('\n');
}

void print_crowds(const std::vector<CrowdResult> &crowds) {
    if (crowds.empty()) {
        return;
    }
    printf("\n%-16s |  tread us     m touching\n", "crowd");
    for (const CrowdResult &crowd : crowds) {
        printf("%-16zu |%10.2f %5.0f %7.0f%%\n", crowd.walkers, crowd.result.us_per_tick,
               crowd.result.distance, 100 * crowd.touching);
    }
    printf("Ten times the walkers cost %.1f times as much\n",
           10 * crowds[1].result.us_per_tick / crowds[0].result.us_per_tick);
}

void print_build_cost() {
    size_t bytes = 0;
    const TreadAllocator counter{[](void *context, size_t size) {
                                     *static_cast<size_t *>(context) += size;
                                     return malloc(size);
                                 },
                                 [](void *context, void *memory, size_t size) {
                                     *static_cast<size_t *>(context) -= size;
                                     free(memory);
                                 },
                                 &bytes};
    const Level level = make_terrain(1000000);
    const size_t triangles = level.indices.size() / 3;
    const double start = seconds_used();
    const TreadLevelWorld world(level, &counter);
    printf("\nTread builds %zu triangles in %.2f s, and keeps %.1f bytes for each\n", triangles,
           seconds_used() - start, static_cast<double>(bytes) / static_cast<double>(triangles));
}

} // namespace

int main(int count, char **words) try {
    const std::vector<std::string> arguments(words + 1, words + count);
    if (std::count(arguments.begin(), arguments.end(), "--help") > 0) {
        fputs(USAGE, stdout);
        return 0;
    }
    const Plan plan = read_plan(arguments);
    const std::vector<Row> rows = run(plan);
    const auto crowds =
        plan.has_crowd ? race_crowds(plan.is_quick ? 60 : 600) : std::vector<CrowdResult>();
    if (plan.is_json) {
        print_json(plan, rows, crowds);
        return 0;
    }
    for (const Workload &workload : plan.workloads) {
        print_table(plan, rows, workload.name);
    }
    print_crowds(crowds);
    print_build_cost();
    return 0;
} catch (const std::exception &error) {
    fprintf(stderr, "tread-bench: %s\n", error.what());
    return 2;
}
