#pragma once

#include <atomic>

#ifdef _WIN32
#define GLAPIENTRY __stdcall
#else
#define GLAPIENTRY
#endif

namespace stereoshim::gl {

struct Found {
    void* address = nullptr;
    bool holds_for_every_context = true;
};

/// The function of this name that the program would reach without us. Each platform defines it.
Found find_in_driver(const char* name);

template <class Signature, Found (*Find)(const char*) = find_in_driver>
class Function;

/// A function of another library, looked up when it is first called. A missing one does nothing.
template <class Result, class... Args, Found (*Find)(const char*)>
class Function<Result(Args...), Find> {
public:
    explicit constexpr Function(const char* name) : name_(name) {}

    Result operator()(Args... args) const {
        const auto function = reinterpret_cast<Result(GLAPIENTRY*)(Args...)>(address());
        return function ? function(args...) : Result();
    }

private:
    [[nodiscard]] void* address() const {
        if (void* known = address_.load(std::memory_order_acquire)) return known;
        const Found found = Find(name_);
        if (found.holds_for_every_context) address_.store(found.address, std::memory_order_release);
        return found.address;
    }

    const char* name_;
    mutable std::atomic<void*> address_ = nullptr;
};

}  // namespace stereoshim::gl
