// Our dlsym, for programs that load GL themselves.
//
// The C library tells who is asking from the return address, and RTLD_NEXT and RTLD_DEFAULT depend
// on the answer. So every lookup that is not ours jumps to it with the caller's return address
// still in place, which takes a few lines of assembly.
//
// Allocators and sanitizers call dlsym while they start. The path for a name that is not GL's
// therefore calls nothing that they could wrap.

#include <dlfcn.h>

#include "platform/frontend/x11/loader.hpp"
#include "platform/frontend/x11/virtualgl.hpp"
#include "platform/os/posix/real_dlsym.hpp"
#include "shim/gl/function.hpp"

namespace stereoshim::x11 {
namespace {

using posix::Dlsym;
using posix::next_dlsym;
using posix::real_dlsym;

#if defined(__x86_64__)
asm(R"(
    .text
    .globl dlsym
    .type dlsym, @function
dlsym:
    .cfi_startproc
    endbr64
    mov (%rsp), %rdx
    push %rdi
    push %rsi
    push %rdx
    .cfi_adjust_cfa_offset 24
    call stereoshim_choose_dlsym
    pop %rdx
    pop %rsi
    pop %rdi
    .cfi_adjust_cfa_offset -24
    jmp *%rax
    .cfi_endproc
    .size dlsym, . - dlsym
)");
#elif defined(__i386__)
asm(R"(
    .text
    .globl dlsym
    .type dlsym, @function
dlsym:
    .cfi_startproc
    endbr32
    pushl (%esp)
    pushl 12(%esp)
    pushl 12(%esp)
    .cfi_adjust_cfa_offset 12
    call stereoshim_choose_dlsym
    add $12, %esp
    .cfi_adjust_cfa_offset -12
    jmp *%eax
    .cfi_endproc
    .size dlsym, . - dlsym
)");
#else
#error "dlsym.cpp has no trampoline for this processor"
#endif

void* give_entry_point(void* /*handle*/, const char* name) {
    dlerror();
    return find_entry_point(name);
}

/// If there is nothing, it fails as the lookup would have without us, and sets dlerror.
void* give_what_follows_us(void* /*handle*/, const char* name) {
    return real_dlsym(RTLD_NEXT, name);
}

/// We call VirtualGL even if it was loaded ahead of us, so it must not find us next.
Dlsym choose_for_next(const char* name, const void* caller) {
    if (!virtualgl::holds(caller) || !find_entry_point(name)) return next_dlsym();
    const void* follower = real_dlsym(RTLD_NEXT, name);
    return follower && !virtualgl::holds(follower) ? give_what_follows_us : next_dlsym();
}

Dlsym choose_for_gl_name(void* handle, const char* name, const void* caller) {
    void* const ours = find_entry_point(name);
    if (!ours) return next_dlsym();

    void* real = real_dlsym(handle, name);
    if (real != ours) {
        const bool takes_ours =
            real && is_in_gl_library(real) && substitute_entry_point(name, real, caller) == ours;
        return takes_ours ? give_entry_point : next_dlsym();
    }
    // The global scope has our function even if it has no GL, which programs test for in this way.
    if (!gl::find_in_driver(name).address) return give_what_follows_us;
    return is_in_gl_library(caller) ? next_dlsym() : give_entry_point;
}

}  // namespace

/// Picks the function that the trampoline jumps to.
extern "C" [[gnu::used]] Dlsym stereoshim_choose_dlsym(void* handle, const char* name,
                                                       const void* caller) noexcept {
    const char* rest = name && name[0] == 'e' ? name + 1 : name;
    const bool is_gl_name = rest && rest[0] == 'g' && rest[1] == 'l' && rest[2] < 'a';  // Not glob.
    if (handle == RTLD_NEXT)
        return is_gl_name || (name && name[0] == 'X') ? choose_for_next(name, caller)
                                                      : next_dlsym();
    return is_gl_name ? choose_for_gl_name(handle, name, caller) : next_dlsym();
}

}  // namespace stereoshim::x11
