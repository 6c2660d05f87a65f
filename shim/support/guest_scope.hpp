#pragma once

#ifndef _WIN32
#include <pthread.h>
#endif

#include <cstdint>

namespace stereoshim {

/// Masks floating-point traps for the length of a scope, and then puts the traps and their flags
/// back. Fortran programs unmask them, and our arithmetic relies on infinities and NaNs. It uses
/// the registers directly, because <cfenv> would take longer than most GL calls.
class QuietArithmetic {
public:
    QuietArithmetic() : sse_(sse_state()) {
        asm volatile("fnstcw %0" : "=m"(x87_));
        if (~sse_ & sse_masks) set_sse_state(sse_ | sse_masks);
        if (~x87_ & x87_masks) set_x87_control(x87_ | x87_masks);
    }
    QuietArithmetic(const QuietArithmetic&) = delete;
    QuietArithmetic& operator=(const QuietArithmetic&) = delete;
    ~QuietArithmetic() {
        if (sse_state() != sse_) set_sse_state(sse_);
        if (~x87_ & x87_masks) set_x87_control(x87_);
    }

private:
    static constexpr std::uint32_t sse_masks = 0x1f80;
    static constexpr std::uint16_t x87_masks = 0x3f;

    static std::uint32_t sse_state() {
        std::uint32_t state = 0;
        asm volatile("stmxcsr %0" : "=m"(state) : : "memory");
        return state;
    }
    static void set_sse_state(std::uint32_t state) {
        asm volatile("ldmxcsr %0" : : "m"(state) : "memory");
    }
    /// A flag that is up would trap as soon as it is unmasked.
    static void set_x87_control(std::uint16_t control) {
        asm volatile("fnclex; fldcw %0" : : "m"(control) : "memory");
    }

    const std::uint32_t sse_;
    std::uint16_t x87_ = 0;
};

/// Held while our code runs on a thread of the program's. It keeps our arithmetic quiet, and defers
/// the thread's cancellation, which could not unwind through us and would leave our locks held.
/// Threads that we start meanwhile inherit the masked traps.
class GuestScope {
public:
    GuestScope(const GuestScope&) = delete;
    GuestScope& operator=(const GuestScope&) = delete;
#ifdef _WIN32
    GuestScope() = default;
#else
    GuestScope() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation_); }
    ~GuestScope() { pthread_setcancelstate(cancellation_, nullptr); }
#endif

private:
    const QuietArithmetic arithmetic_;
    [[maybe_unused]] int cancellation_ = 0;
};

}  // namespace stereoshim
