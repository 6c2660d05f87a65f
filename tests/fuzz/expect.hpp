#pragma once

#include <cstdio>
#include <cstdlib>

namespace stereoshim::test {

/// To libFuzzer, a failure is a crash.
inline void expect(bool holds, const char* property) {
    if (holds) return;
    std::fprintf(stderr, "this does not hold: %s\n", property);
    std::abort();
}

}  // namespace stereoshim::test
