#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <utility>

namespace stereoshim {

/// A static that is never destroyed: the host may call GL from its own exit handlers and threads
/// after ours would have gone.
template <class T>
class Immortal {
public:
    template <class... Args>
    explicit Immortal(Args&&... args)
        : value_(new (storage_.data()) T(std::forward<Args>(args)...)) {}

    T& operator*() const { return *value_; }
    T* operator->() const { return value_; }

private:
    alignas(T) std::array<std::byte, sizeof(T)> storage_{};
    T* value_;
};

}  // namespace stereoshim
