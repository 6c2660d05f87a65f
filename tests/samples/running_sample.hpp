#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/support/test_window.hpp"

namespace stereoshim::test {

/// One of the samples, started as a user would, with no launcher. Each platform defines it.
class RunningSample {
public:
    explicit RunningSample(const std::vector<std::string>& command);
    RunningSample(const RunningSample&) = delete;
    RunningSample& operator=(const RunningSample&) = delete;
    ~RunningSample();

    /// The inside of its window. Empty until there is one.
    [[nodiscard]] Picture capture() const;
    void press(char digit) const;
    void drag(int right) const;

    /// Waits for it to end.
    int status();

private:
    struct Native;
    std::unique_ptr<Native> native_;
};

}  // namespace stereoshim::test
