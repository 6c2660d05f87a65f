#pragma once

#include <atomic>

#ifdef _WIN32
#define STEREOSHIM_SYSTEM_CALL __stdcall
#else
#define STEREOSHIM_SYSTEM_CALL
#endif

namespace stereoshim {

struct FoundFunction {
    void* address = nullptr;
    bool holds_for_every_context = true;
};

template <class Signature, FoundFunction (*Find)(const char*)>
class LazyFunction;

/// A function of another library, looked up when it is first called. A missing one does nothing.
template <class Result, class... Args, FoundFunction (*Find)(const char*)>
class LazyFunction<Result(Args...), Find> {
public:
    explicit constexpr LazyFunction(const char* name) : name_(name) {}

    Result operator()(Args... args) const {
        const auto function = reinterpret_cast<Result(STEREOSHIM_SYSTEM_CALL*)(Args...)>(address());
        return function ? function(args...) : Result();
    }

private:
    [[nodiscard]] void* address() const {
        if (void* known = address_.load(std::memory_order_acquire)) return known;
        const FoundFunction found = Find(name_);
        if (found.holds_for_every_context) address_.store(found.address, std::memory_order_release);
        return found.address;
    }

    const char* name_;
    mutable std::atomic<void*> address_ = nullptr;
};

}  // namespace stereoshim
