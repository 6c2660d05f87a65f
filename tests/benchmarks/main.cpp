// Each benchmark runs two processes in turn, several times, and reports the median of their ratios.
// The program fails if a figure is past its limit. docs/performance.md has the method.

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>
#include <vector>

#include "tests/benchmarks/slow_link.hpp"
#include "tests/benchmarks/workloads.hpp"
#include "tests/support/files.hpp"
#include "tests/support/servers.hpp"

namespace stereoshim::benchmarks {
namespace {

using Figures = std::map<std::string, double>;

bool all_within_limits = true;

std::string with(const std::string& settings) {
    return "'" LAUNCHER "' run --config /dev/null --log /dev/null " + settings + " -- ";
}

const std::string bare;

Cost measure(const std::string& launcher, const std::string& workload, int count) {
    const std::string self = std::filesystem::read_symlink("/proc/self/exe");
    const std::string command =
        launcher + "'" + self + "' --workload " + workload + " " + std::to_string(count);
    FILE* output = popen(command.c_str(), "r");
    Cost cost;
    const bool answered = output && std::fscanf(output, "%lf %lf %lf", &cost.seconds, &cost.bytes,
                                                &cost.missed_fields) == 3;
    if (!output || pclose(output) != 0 || !answered) throw std::runtime_error("failed: " + command);
    return cost;
}

Figures medians(int trials, const std::function<Figures()>& trial) {
    std::map<std::string, std::vector<double>> samples;
    for (int index = 0; index < trials; ++index) {
        for (const auto& [name, value] : trial()) samples[name].push_back(value);
    }
    Figures result;
    for (auto& [name, values] : samples) {
        std::ranges::sort(values);
        result[name] = values[values.size() / 2];
    }
    return result;
}

void add(const std::string& name, int trials, const Figures& limits,
         const std::function<Figures()>& trial) {
    const auto run = [=](benchmark::State& state) {
        Figures figures;
        while (state.KeepRunning()) figures = medians(trials, trial);
        state.counters.insert(figures.begin(), figures.end());
        std::ostringstream label;
        for (const auto& [figure, limit] : limits) {
            const bool within = figures.at(figure) <= limit;
            all_within_limits &= within;
            label << figure << (within ? " within " : " PAST ") << limit << "  ";
        }
        state.SetLabel(label.str());
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(1)->Unit(benchmark::kSecond);
}

void add_frames() {
    struct Case {
        const char* name;
        const char* settings;
        std::string mode;
        std::string against;
        int atoms;
        double limit;
        std::string workload = "frame ";
    };
    for (const Case& row : std::vector<Case>{
             {"mono-window", "--output rows", "mono", "mono", 20, 1.1},
             {"light/rows", "--output rows", "quad", "floor", 20, 1.35},
             {"light/side-by-side", "--output side-by-side", "quad", "floor", 20, 1.5},
             {"light/anaglyph", "--output anaglyph", "quad", "floor", 20, 1.5},
             {"1000-atoms/quad", "--output rows", "quad", "floor", 1000, 1.15},
             {"1000-atoms/rerender", "--source rerender --output rows", "mono", "floor", 1000, 1.2},
             {"1000-atoms/toolkit", "--source rerender --output rows", "mono", "floor", 1000, 1.3,
              "toolkit-frame "},
             {"tiny-primitives", "--source rerender --output rows", "mono", "floor", 100'000, 1.5,
              "tiny-frame "},
             {"front-flushes/quad", "--output rows", "quad", "floor", 30, 2, "front-frame "},
             {"front-flushes/rerender", "--source rerender --output rows", "mono", "floor", 30, 2,
              "front-frame "},
             {"compiling-lists", "--source rerender", "mono", "mono", 50'000, 2, "compile "},
             {"3000-atoms/reproject", "--source reproject --output rows", "mono", "floor", 3000,
              0.75}}) {
        add(std::string("frame/") + row.name, 7, {{"ratio", row.limit}}, [=] {
            const double ours =
                measure(with(row.settings), row.workload + row.mode, row.atoms).seconds;
            const double floor = measure(bare, row.workload + row.against, row.atoms).seconds;
            return Figures{{"ms", 1e3 * ours}, {"ratio", ours / floor}};
        });
    }
}

void add_gpu_time() {
    for (const std::string output : {"rows", "side-by-side", "anaglyph"}) {
        add("gpu/" + output, 3, {}, [=] {
            const double ours =
                measure(with("--composer gl --output " + output), "gpu-swap quad", 40).seconds;
            const double alone = measure(bare, "gpu-swap floor", 40).seconds;
            return Figures{{"ms_composing", 1e3 * (ours - alone)}, {"ms_bare_swap", 1e3 * alone}};
        });
    }
}

void add_calls() {
    for (const std::string call : {"glPixelStorei", "glColor3f", "glDrawArrays", "glGetIntegerv"}) {
        add("call/" + call, 5, {}, [=] {
            const auto nanoseconds = [&](const std::string& launcher, const char* mode) {
                return 1e9 * measure(launcher, call + mode, 3'000'000).seconds;
            };
            const double alone = nanoseconds(bare, " mono");
            const double stereo = nanoseconds(with(""), " quad");
            return Figures{{"ns_bare", alone},
                           {"ns_mono", nanoseconds(with(""), " mono")},
                           {"ns_stereo", stereo},
                           {"ratio", stereo / alone}};
        });
    }
}

void add_start_and_rest() {
    const auto compare = [](double ours, double alone) {
        return Figures{{"ms_added", 1e3 * (ours - alone)}, {"ratio", ours / alone}};
    };
    add("start/first-frame", 9, {}, [=] {
        return compare(seconds_for([] { measure(with(""), "first-frame quad", 1); }),
                       seconds_for([] { measure(bare, "first-frame floor", 1); }));
    });
    add("start/no-gl", 21, {}, [=] {
        const auto start = [](const std::string& launcher) {
            if (std::system((launcher + "/bin/true").c_str())) throw std::runtime_error("no start");
        };
        return compare(seconds_for([&] { start(with("")); }), seconds_for([&] { start(bare); }));
    });
    for (const std::string output : {"anaglyph", "rows", "side-by-side"}) {
        add("idle/" + output, 1, {{"percent", 0.1}}, [=] {
            return Figures{
                {"percent", 100 * measure(with("--output " + output), "idle quad", 2).seconds}};
        });
    }
}

void add_scaling() {
    for (const auto& [things, count] :
         {std::pair("windows", 3), {"lists", 3000}, {"draws", 1000}}) {
        // Memory counts from a megabyte.
        const auto growth = [count = count](const std::string& launcher,
                                            const std::string& workload) {
            const Cost few = measure(launcher, workload, count);
            const Cost many = measure(launcher, workload, 10 * count);
            return Cost{many.seconds / few.seconds,
                        std::max(many.bytes, 1e6) / std::max(few.bytes, 1e6)};
        };
        // A fifth is allowed for noise. Mesa's own time grows faster than its count of lists.
        add(std::string("tenfold/") + things, 5, {{"time_excess", 1.2}, {"memory", 12}},
            [=, name = std::string(things)] {
                const Cost ours = growth(with(""), name + " quad");
                const Cost alone = growth(bare, name + " floor");
                return Figures{{"time", ours.seconds},
                               {"time_bare", alone.seconds},
                               {"time_excess", ours.seconds / std::max(alone.seconds, 10.)},
                               {"memory", ours.bytes}};
            });
    }
}

/// Starts an X server, and returns what to put before a command to run it there.
std::string on_own_server(const std::function<std::string()>& display_for_it,
                          const std::string& screen = "1920x1200x24") {
    const std::string usual = std::getenv("DISPLAY");
    test::start_xvfb({"-screen", "0", screen, "-fakescreenfps", "120"});
    std::string prefix = "DISPLAY=" + display_for_it() + " ";
    setenv("DISPLAY", usual.c_str(), 1);
    return prefix;
}

void add_memory() {
    struct Case {
        std::string source;
        double limit;
        double limit_at_rest;
    };
    for (const Case& row : {Case{"quad", 24, 12}, {"rerender", 36, 18}, {"reproject", 44, 18}}) {
        add("memory/" + row.source, 1, {{"bytes_added", row.limit}, {"at_rest", row.limit_at_rest}},
            [=] {
                static const std::string at_4k =
                    on_own_server([] { return std::getenv("DISPLAY"); }, "3840x2200x24");
                static const double alone = measure(at_4k, "pixel mono", 0).bytes;
                const auto added = [&](int seconds_of_rest) {
                    return measure(at_4k + with("--output rows --source " + row.source),
                                   row.source == "quad" ? "pixel quad" : "pixel mono",
                                   seconds_of_rest)
                               .bytes -
                           alone;
                };
                return Figures{{"bytes_added", added(0)}, {"at_rest", added(4)}};
            });
    }
}

void add_remote_display() {
    for (const std::string output : {"rows", "side-by-side"}) {
        const std::string launcher = with("--output " + output);
        add("remote/" + output, 3, {{"ratio", 1 / 0.8}}, [=] {
            static const std::string far_away =
                on_own_server([] { return open_slow_link(std::chrono::milliseconds(30)); });
            const double ours = measure(far_away + launcher, "small-frame quad", 40).seconds;
            const double alone = measure(far_away, "small-frame mono", 40).seconds;
            return Figures{{"fps", 1 / ours}, {"fps_bare", 1 / alone}, {"ratio", ours / alone}};
        });
    }
}

void add_fields() {
    constexpr int seconds = 5;
    constexpr double pairs_a_second = 60;
    for (const std::string composer : {"memory", "gl"}) {
        const std::string launcher = with("--output page-flip --composer " + composer);
        add("fields/" + composer, 3, {{"pairs_late", 2}, {"percent_missed", 1}}, [=] {
            static const std::string at_120_hz =
                on_own_server([] { return std::getenv("DISPLAY"); });
            const Cost cost = measure(at_120_hz + launcher, "fields quad", seconds);
            return Figures{
                {"pairs_late", cost.seconds * pairs_a_second},
                {"percent_missed", 100 * cost.missed_fields / (2 * pairs_a_second * seconds)}};
        });
    }
}

void add_whole_desktop() {
    const auto on_full_hd = [] {
        static const std::string prefix =
            on_own_server([] { return std::getenv("DISPLAY"); }, "1920x1080x24");
        return prefix;
    };
    for (const std::string output : {"side-by-side", "above-below"}) {
        const std::string settings = "--output " + output;
        add("desktop/" + output, 5, {{"ratio", 1 / 0.7}}, [=] {
            const auto seconds = [&](const char* way) {
                return measure(on_full_hd() + with(settings + way), "frame quad", 20).seconds;
            };
            const double ours = seconds(" --desktop");
            return Figures{{"ms", 1e3 * ours}, {"ratio", ours / seconds(" --screen 0")}};
        });
    }
    add("desktop/still", 1, {{"percent", 0.1}}, [=] {
        const test::TemporaryFolder folder;
        const std::string script =
            on_full_hd() + "'" LAUNCHER "' desktop --output above-below >/dev/null & " +
            "for pause in 2 5; do sleep $pause; cut -d' ' -f1 /proc/$!/schedstat; done >'" +
            folder / "nanoseconds" + "'; kill $!";
        if (std::system(script.c_str())) throw std::runtime_error("failed: " + script);
        double before = 0;
        double after = 0;
        std::ifstream(folder / "nanoseconds") >> before >> after;
        return Figures{{"percent", 100 * (after - before) / 5e9}};
    });
}

void add_recording() {
    add("record", 7, {{"ratio", 1.15}}, [] {
        const test::TemporaryFolder folder;
        const auto seconds = [](const std::string& settings) {
            return measure(with("--output rows " + settings), "hd-frame quad", 2).seconds;
        };
        const double ours = seconds("--record '" + folder / "a.mp4'");
        return Figures{{"ms", 1e3 * ours}, {"ratio", ours / seconds("")}};
    });
}

void add_check() {
    for (const int atoms : {20, 1000}) {
        add("check/" + std::to_string(atoms) + "-atoms", 3, {{"seconds", 2}}, [=] {
            const test::TemporaryFolder folder;
            const auto run = [&](const std::string& command) {
                const std::string line = "cd '" + folder / "" + "' && " + command + " >/dev/null";
                if (std::system(line.c_str())) throw std::runtime_error("failed: " + command);
            };
            const std::string self = std::filesystem::read_symlink("/proc/self/exe");
            const double saving = seconds_for([&] {
                run(with("--snapshot pair.png") + "'" + self + "' --workload frame quad " +
                    std::to_string(atoms));
            });
            // No pair has so little parallax, so it saves the pictures of a fault too.
            const double checking =
                seconds_for([&] { run("! '" LAUNCHER "' check --parallax 0,0 pair.png"); });
            return Figures{{"seconds", checking}, {"ratio", checking / saving}};
        });
    }
}

void add_emitter() {
    add("emitter", 3, {{"ms_error", 0.5}}, [] {
        return Figures{{"ms_error", 1e3 * measure(bare, "signal ours", 600).seconds},
                       {"ms_bare", 1e3 * measure(bare, "signal bare", 600).seconds}};
    });
}

void add_panoramas() {
    for (const int separations : {32, 6}) {
        add("panorama/nearest-at-" + std::to_string(separations), 1, {{"ratio", 0.1}}, [=] {
            const double ours = measure(with(""), "panorama ours", separations).seconds;
            const double published = measure(with(""), "panorama published", separations).seconds;
            return Figures{{"seconds", ours}, {"ratio", ours / published}};
        });
    }
}

}  // namespace
}  // namespace stereoshim::benchmarks

int main(int argc, char** argv) try {
    using namespace stereoshim::benchmarks;
    if (argc == 5 && argv[1] == std::string("--workload")) {
        const Cost cost = run_workload(argv[2], argv[3], std::stoi(argv[4]));
        std::cout << cost.seconds << ' ' << cost.bytes << ' ' << cost.missed_fields << '\n';
        return 0;
    }
    if (!std::getenv("DISPLAY")) {
        std::vector<const char*> command{"xvfb-run", "-a", "-s", "-screen 0 1920x1200x24 -noreset"};
        command.insert(command.end(), argv, argv + argc + 1);
        execvp(command[0], const_cast<char* const*>(command.data()));
        throw std::runtime_error("there is no DISPLAY, and no xvfb-run to make one");
    }
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    add_frames();
    add_gpu_time();
    add_calls();
    add_start_and_rest();
    add_scaling();
    add_memory();
    add_remote_display();
    add_fields();
    add_whole_desktop();
    add_recording();
    add_check();
    add_emitter();
    add_panoramas();
    return benchmark::RunSpecifiedBenchmarks() > 0 && all_within_limits ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
