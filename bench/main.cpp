#include "crowd.h"
#include "plan.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace {

const char *const USAGE =
    "Usage: tread-bench [--quick] [--json] [--only NAME]...\n\n"
    "Times walkers and cars in Tread and its peers, in microseconds for one body's tick.\n"
    "The real levels are found through TREAD_DATA.\n\n"
    "  --quick      Fewer bodies and ticks\n"
    "  --json       Print the results as JSON\n"
    "  --only NAME  Only this level, workload or engine; repeats\n";

struct Row {
    std::string level;
    std::vector<Result> results; /* one for each entrant */
};

struct Table {
    const Workload &workload;
    std::vector<Row> rows;
};

Table run(const Workload &workload, bool is_quick) {
    const char *variable = getenv("TREAD_DATA");
    const std::string data = variable != nullptr ? variable : "";
    Table table{workload, {}};
    for (const std::string &name : workload.levels) {
        if (name != "terrain" && data.empty()) {
            fprintf(stderr, "%s is skipped: TREAD_DATA is not set\n", name.c_str());
            continue;
        }
        const Level level = name == "terrain" ? make_terrain(500000) : load_level(data, name);
        const std::vector<TreadVec3> spawns = workload.find_spawns(level, is_quick ? 32 : 256);
        table.rows.push_back(
            {name, race(workload.entrants, level, spawns, workload.speed, is_quick ? 240 : 1200)});
    }
    return table;
}

void print_json_row(const char *&joint, const std::string &level, const char *workload,
                    const char *engine, const Result &result) {
    printf(
        R"(%s{"level": "%s", "workload": "%s", "engine": "%s", "us_per_tick": %.4f, "distance": %.2f, "falls": %zu})",
        joint, level.c_str(), workload, engine, result.us_per_tick, result.distance, result.falls);
    joint = ",\n ";
}

void print_json(const std::vector<Table> &tables, const std::vector<CrowdResult> &crowds) {
    const char *joint = "";
    putchar('[');
    for (const auto &[workload, rows] : tables) {
        for (const Row &row : rows) {
            for (size_t i = 0; i < row.results.size(); i++) {
                print_json_row(joint, row.level, workload.name, workload.entrants[i].name,
                               row.results[i]);
            }
        }
    }
    for (const CrowdResult &crowd : crowds) {
        print_json_row(joint, "yard-" + std::to_string(crowd.walkers), "crowd", "tread",
                       crowd.result);
    }
    puts("]");
}

void print_table(const Table &table) {
    std::vector<double> logs(table.workload.entrants.size());
    const auto levels = static_cast<double>(table.rows.size());
    printf("\n%-16s", table.workload.name);
    for (const Entrant &entrant : table.workload.entrants) {
        printf(" |%10s     m falls", entrant.name);
    }
    for (const Row &row : table.rows) {
        printf("\n%-16s", row.level.c_str());
        for (size_t i = 0; i < logs.size(); i++) {
            printf(" |%10.2f %5.0f %5zu", row.results[i].us_per_tick, row.results[i].distance,
                   row.results[i].falls);
            logs[i] += log(row.results[i].us_per_tick);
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
    std::vector<Table> tables;
    tables.reserve(plan.workloads.size());
    for (const Workload &workload : plan.workloads) {
        tables.push_back(run(workload, plan.is_quick));
    }
    const auto crowds =
        plan.has_crowd ? race_crowds(plan.is_quick ? 60 : 600) : std::vector<CrowdResult>();
    if (plan.is_json) {
        print_json(tables, crowds);
        return 0;
    }
    for (const Table &table : tables) {
        print_table(table);
    }
    print_crowds(crowds);
    print_build_cost();
    return 0;
} catch (const std::exception &error) {
    fprintf(stderr, "tread-bench: %s\n", error.what());
    return 2;
}
