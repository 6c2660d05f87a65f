#pragma once

#include <utility>

namespace stereoshim {

/// Runs a step when the scope ends, however it ends.
template <class Step>
class ScopeExit {
public:
    explicit ScopeExit(Step step) : step_(std::move(step)) {}
    ScopeExit(const ScopeExit&) = delete;
    ScopeExit& operator=(const ScopeExit&) = delete;
    ~ScopeExit() { step_(); }

private:
    Step step_;
};

}  // namespace stereoshim
