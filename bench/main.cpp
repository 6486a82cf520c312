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
    "  --quick      Fewer bodies and ticks, and a smaller terrain\n"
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

struct Report {
    const char *name;
    std::vector<Reading> readings;
};

Level make_level(const std::string &name, bool is_quick) {
    return name == "terrain" ? make_terrain(is_quick ? 100000 : 500000) : make_gravel();
}

Table run(const Workload &workload, bool is_quick) {
    const char *variable = getenv("TREAD_DATA");
    const std::string data = variable != nullptr ? variable : "";
    Table table{workload, {}};
    for (const std::string &name : workload.levels) {
        const bool is_made = name == "terrain" || name == "gravel";
        if (!is_made && data.empty()) {
            fprintf(stderr, "%s is skipped: TREAD_DATA is not set\n", name.c_str());
            continue;
        }
        const Level level = is_made ? make_level(name, is_quick) : load_level(data, name);
        const auto spawns = workload.find_spawns(level, workload.bodies / (is_quick ? 8 : 1));
        table.rows.push_back({name, workload.race(workload.entrants, level, spawns, workload.speed,
                                                  workload.ticks / (is_quick ? 15 : 1))});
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

void print_json(const std::vector<Table> &tables, const std::vector<Report> &reports) {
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
    for (const Report &report : reports) {
        for (const Reading &reading : report.readings) {
            print_json_row(joint, reading.level, report.name, "tread", reading.result);
        }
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

void print_report(const Report &report) {
    printf("\n%-16s |     tread     m of first\n", report.name);
    for (const Reading &reading : report.readings) {
        printf("%-16s |%10.2f %5.0f %7.2fx  %s\n", reading.level.c_str(),
               reading.result.us_per_tick, reading.result.distance,
               reading.result.us_per_tick / report.readings[0].result.us_per_tick,
               reading.remark.c_str());
    }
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
    std::vector<Report> reports;
    reports.reserve(plan.studies.size());
    for (const Study &study : plan.studies) {
        reports.push_back({study.name, study.run(plan.is_quick)});
    }
    if (plan.is_json) {
        print_json(tables, reports);
        return 0;
    }
    std::for_each(tables.begin(), tables.end(), print_table);
    std::for_each(reports.begin(), reports.end(), print_report);
    return 0;
} catch (const std::exception &error) {
    fprintf(stderr, "tread-bench: %s\n", error.what());
    return 2;
}
