#include "plan.h"

#include <algorithm>
#include <cstdio>
#include <stdexcept>

namespace {

const char *const USAGE =
    "Usage: tread-bench [--quick] [--json] [--only NAME]...\n\n"
    "Times walkers and cars in Tread and its peers, in microseconds for one body's tick.\n"
    "The real levels are found through TREAD_DATA.\n\n"
    "  --quick      Fewer bodies and ticks, and a smaller terrain\n"
    "  --json       Print the results as JSON\n"
    "  --only NAME  Only this level, workload or engine; repeats\n";

struct Row {
    std::string level;
    std::vector<Result> results; /* A result for each engine. */
};

struct Table {
    const Workload &workload;
    std::vector<Row> rows;
};

struct ScalingTable {
    const char *name;
    std::vector<ScalingRow> rows;
};

Level make_level(const std::string &name, bool is_quick) {
    return name == "terrain" ? make_terrain(is_quick ? 100000 : 500000) : make_gravel();
}

Table run(const Workload &workload, bool is_quick) {
    Table table{workload, {}};
    for (const std::string &name : workload.levels) {
        const bool is_generated = name == "terrain" || name == "gravel";
        if (!is_generated && !is_available(name)) {
            continue;
        }
        const Level level =
            is_generated ? make_level(name, is_quick) : load_level(data_folder(), name);
        const auto spawns = workload.find_spawns(level, workload.bodies / (is_quick ? 8 : 1));
        table.rows.push_back(
            {name, workload.measure(workload.engines, level, spawns, workload.behaviour,
                                    workload.ticks / (is_quick ? 15 : 1))});
    }
    return table;
}

void print_json_row(const char *&separator, const std::string &level, const char *workload,
                    const char *engine, const Result &result) {
    printf(
        R"(%s{"level": "%s", "workload": "%s", "engine": "%s", "us_per_tick": %.4f, "distance": %.2f, "falls": %zu})",
        separator, level.c_str(), workload, engine, result.us_per_tick, result.distance,
        result.falls);
    separator = ",\n ";
}

void print_json(const std::vector<Table> &tables, const std::vector<ScalingTable> &scaling_tables) {
    const char *separator = "";
    putchar('[');
    for (const auto &[workload, rows] : tables) {
        for (const Row &row : rows) {
            for (size_t i = 0; i < row.results.size(); i++) {
                print_json_row(separator, row.level, workload.name, workload.engines[i].name,
                               row.results[i]);
            }
        }
    }
    for (const ScalingTable &table : scaling_tables) {
        for (const ScalingRow &row : table.rows) {
            print_json_row(separator, row.level, table.name, "tread", row.result);
        }
    }
    puts("]");
}

void print_table(const Table &table) {
    std::vector<double> logs(table.workload.engines.size());
    const auto levels = static_cast<double>(table.rows.size());
    printf("\n%-16s", table.workload.name);
    for (const EngineInfo &engine : table.workload.engines) {
        printf(" |%10s     m falls", engine.name);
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

void print_scaling_table(const ScalingTable &table) {
    printf("\n%-16s |     tread     m of first\n", table.name);
    for (const ScalingRow &row : table.rows) {
        printf("%-16s |%10.2f %5.0f %7.2fx  %s\n", row.level.c_str(), row.result.us_per_tick,
               row.result.distance, row.result.us_per_tick / table.rows[0].result.us_per_tick,
               row.remark.c_str());
    }
}

} // namespace

int main(int count, char **values) try {
    const std::vector<std::string> arguments(values + 1, values + count);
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
    std::vector<ScalingTable> scaling_tables;
    scaling_tables.reserve(plan.scaling_tests.size());
    for (const ScalingTest &test : plan.scaling_tests) {
        scaling_tables.push_back({test.name, test.run(plan.is_quick)});
    }
    if (plan.is_json) {
        print_json(tables, scaling_tables);
        return 0;
    }
    std::for_each(tables.begin(), tables.end(), print_table);
    std::for_each(scaling_tables.begin(), scaling_tables.end(), print_scaling_table);
    return 0;
} catch (const std::exception &error) {
    fprintf(stderr, "tread-bench: %s\n", error.what());
    return 2;
}
