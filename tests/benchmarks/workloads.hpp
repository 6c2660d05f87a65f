#pragma once

#include <chrono>
#include <string>

/// What the benchmarks time. Each runs in a process of its own, with the launcher or without.
namespace stereoshim::benchmarks {

struct Cost {
    double seconds = 0;
    double bytes = 0;
    double missed_fields = 0;
};

/// `mode` is mono, quad, or floor: both eyes drawn into a mono window, which shows one.
Cost run_workload(const std::string& name, const std::string& mode, int count);

/// `mode` is ours or published. The nearest ball is `count` separations away.
Cost make_panorama(const std::string& mode, int count);

/// The 99th percentile of `count` signals at 120 Hz. `mode` is ours, or bare: a plain timer.
Cost signal_error(const std::string& mode, int count);

/// A display list that draws a lit ball with a radius of 1.
unsigned make_ball();

template <class Work>
double seconds_for(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace stereoshim::benchmarks
