// Two kinds of code bind to the GL library past us: a program that names it before ours when it is
// linked, and a plug-in that is loaded with RTLD_DEEPBIND. We point those bindings at ourselves.
// And where a library's own variable has been bound to one of our functions, we undo that.
//
// For a plug-in, the moment is after the loader has relocated it and before its constructors run.
// There, every object's start-up code calls the profiler's hook __gmon_start__ if anyone defines
// it. That spares us from wrapping dlopen, which acts differently for each caller.

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "platform/frontend/x11/loader.hpp"
#include "platform/os/posix/real_dlsym.hpp"
#include "platform/wsi/x11/libraries.hpp"

namespace stereoshim::x11 {
namespace {

using Address = ElfW(Addr);

#ifdef __x86_64__
using Relocation = Elf64_Rela;
constexpr std::pair data_relocations(DT_RELA, DT_RELASZ);
constexpr Address symbol_of(const Relocation& relocation) { return ELF64_R_SYM(relocation.r_info); }
constexpr bool holds_function_address(const Relocation& relocation) {
    const auto type = ELF64_R_TYPE(relocation.r_info);
    return type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT || type == R_X86_64_64;
}
#else
using Relocation = Elf32_Rel;
constexpr std::pair data_relocations(DT_REL, DT_RELSZ);
constexpr Address symbol_of(const Relocation& relocation) { return ELF32_R_SYM(relocation.r_info); }
constexpr bool holds_function_address(const Relocation& relocation) {
    const auto type = ELF32_R_TYPE(relocation.r_info);
    return type == R_386_JMP_SLOT || type == R_386_GLOB_DAT || type == R_386_32;
}
#endif

bool program_has_started = false;

/// Null if we do not wrap it.
void* wrapper_of(std::string_view name) {
    if (name == "dlsym") return reinterpret_cast<void*>(&dlsym);
    if (name == "XSetErrorHandler") return reinterpret_cast<void*>(&XSetErrorHandler);
    const bool may_be_ours =
        name.starts_with("gl") || name.starts_with("egl") || name.starts_with('X');
    return may_be_ours ? find_entry_point(name) : nullptr;
}

bool is_in_wrapped_library(const void* address) {
    return is_in_gl_library(address) ||
           is_in_library(address, {"libX11.so", "libc.so", "libdl.so"});
}

template <class T>
T* at(Address address) {
    return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): ELF has no pointers
}

class LoadedObject {
public:
    explicit LoadedObject(const dl_phdr_info& info)
        : base_(info.dlpi_addr), segments_(info.dlpi_phdr, info.dlpi_phnum) {}

    /// The flags of the segment of that type which holds the address; 0 if none does.
    [[nodiscard]] unsigned segment_at(Address address, unsigned type) const {
        for (const auto& segment : segments_) {
            const Address offset = address - (base_ + segment.p_vaddr);
            if (segment.p_type == type && offset < segment.p_memsz) return segment.p_flags;
        }
        return 0;
    }

    [[nodiscard]] const void* start() const { return segments_.data(); }
    [[nodiscard]] bool holds(const void* address) const {
        return segment_at(reinterpret_cast<Address>(address), PT_LOAD) != 0;
    }

    void rebind() const {
        for_each_binding([this](Address slot, const ElfW(Sym) & symbol, const char* name) {
            if (void* ours = symbol.st_shndx == SHN_UNDEF ? wrapper_of(name) : nullptr)
                write(slot, first_wrapper(name, ours));
        });
    }

    /// Some code keeps the address of a GL function in a variable of the same name.
    void restore_variables() const {
        for_each_binding([this](Address slot, const ElfW(Sym) & symbol, const char* name) {
            if (symbol.st_shndx == SHN_UNDEF || ELF32_ST_TYPE(symbol.st_info) != STT_OBJECT) return;
            if (void* ours = wrapper_of(name); ours && *at<void*>(slot) == ours)
                write(slot, at<void>(base_ + symbol.st_value));
        });
    }

private:
    template <class Visit>
    void for_each_binding(const Visit& visit) const {
        const auto* symbols = at<const ElfW(Sym)>(table(DT_SYMTAB));
        const auto* strings = at<const char>(table(DT_STRTAB));
        if (!symbols || !strings) return;
        for (const auto& [start, bytes] : {data_relocations, {DT_JMPREL, DT_PLTRELSZ}}) {
            const std::span relocations(at<const Relocation>(table(start)),
                                        dynamic(bytes) / sizeof(Relocation));
            for (const Relocation& relocation : relocations) {
                const auto& symbol = symbols[symbol_of(relocation)];
                if (holds_function_address(relocation))
                    visit(base_ + relocation.r_offset, symbol, strings + symbol.st_name);
            }
        }
    }

    /// A tool that has been preloaded ahead of us keeps its place. A program that takes a
    /// function's address exports a stub of that name, which would lead back to itself.
    [[nodiscard]] void* first_wrapper(const char* name, void* ours) const {
        void* first = posix::real_dlsym(RTLD_DEFAULT, name);
        return !first || holds(first) || is_in_wrapped_library(first) ? ours : first;
    }

    [[nodiscard]] Address dynamic(int tag) const {
        for (const auto& segment : segments_) {
            if (segment.p_type != PT_DYNAMIC) continue;
            for (const auto* entry = at<const ElfW(Dyn)>(base_ + segment.p_vaddr); entry->d_tag;
                 ++entry) {
                if (entry->d_tag == tag) return entry->d_un.d_ptr;
            }
        }
        return 0;
    }

    /// The loader makes these absolute only where it can write to them.
    [[nodiscard]] Address table(int tag) const {
        const Address address = dynamic(tag);
        return address && address < base_ ? base_ + address : address;
    }

    void write(Address slot, void* function) const {
        if (!function || !(segment_at(slot, PT_LOAD) & PF_W) || *at<void*>(slot) == function) {
            return;
        }
        const auto page_size = static_cast<Address>(sysconf(_SC_PAGESIZE));
        const Address page = slot - slot % page_size;
        // The loader has made the pages read-only whose end lies in the RELRO segment.
        const bool sealed = segment_at(page + page_size - 1, PT_GNU_RELRO) != 0;
        if (sealed && mprotect(at<void>(page), page_size, PROT_READ | PROT_WRITE) != 0) return;
        *at<void*>(slot) = function;
        if (sealed) mprotect(at<void>(page), page_size, PROT_READ);
    }

    Address base_;
    std::span<const ElfW(Phdr)> segments_;
};

/// They are copied, because no symbol may be looked up under the lock of the loader's list.
std::vector<LoadedObject> loaded_objects() {
    std::vector<LoadedObject> objects;
    dl_iterate_phdr(
        [](dl_phdr_info* info, std::size_t /*size*/, void* list) {
            static_cast<std::vector<LoadedObject>*>(list)->emplace_back(*info);
            return 0;
        },
        &objects);
    return objects;
}

/// Whether the loader finds a library that we wrap before it finds us.
bool is_behind_wrapped_library(std::span<const LoadedObject> objects) {
    for (const LoadedObject& object : objects) {
        if (object.holds(&program_has_started)) break;
        if (is_in_wrapped_library(object.start())) return true;
    }
    return false;
}

[[gnu::constructor]] void rebind_program() noexcept {
    program_has_started = true;
    const std::vector<LoadedObject> objects = loaded_objects();
    const bool is_bound_past_us = is_behind_wrapped_library(objects);
    for (const LoadedObject& object : objects) {
        if (is_in_wrapped_library(object.start()) || object.holds(&program_has_started)) continue;
        object.restore_variables();
        if (is_bound_past_us) object.rebind();
    }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the C library's name
extern "C" [[gnu::visibility("default")]] void __gmon_start__() noexcept {
    const void* caller = __builtin_return_address(0);
    if (!program_has_started || is_in_wrapped_library(caller)) return;
    const std::vector<LoadedObject> objects = loaded_objects();
    // The first is the program, which has been seen to.
    for (const LoadedObject& object : std::span(objects).subspan(1)) {
        if (!object.holds(caller)) continue;
        object.restore_variables();
        object.rebind();
    }
}

}  // namespace stereoshim::x11
