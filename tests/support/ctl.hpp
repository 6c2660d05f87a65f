#pragma once

#include "shim/control/request.hpp"
#include "shim/host/process.hpp"
#include "tests/support/on_screen.hpp"

namespace stereoshim::test {

/// Asks the library inside this process. An error comes back as its text.
inline std::string ctl(const control::Words& request) try {
    const auto connection = channel::connect(process::id());
    return connection ? control::ask(*connection, request) : "no channel";
} catch (const std::runtime_error& error) {
    return error.what();
}

/// Shows a red left eye and a green right eye.
inline void show_red_and_green(const TestWindow& window) {
    clear_eyes(red, green);
    window.swap();
    gl::Finish();
}

template <class Get, class Matcher>
testing::AssertionResult comes_to(Get get, const Matcher& matcher) {
    return eventually([&] {
        const auto value = get();
        return testing::AssertionResult(testing::Value(value, matcher))
               << testing::PrintToString(value);
    });
}

}  // namespace stereoshim::test
