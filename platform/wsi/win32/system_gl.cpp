#include "platform/wsi/win32/system_gl.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <unordered_map>

#include "shim/host/log.hpp"
#include "shim/host/process.hpp"
#include "shim/support/immortal.hpp"

namespace stereoshim {
namespace {

using namespace win32;

/// Pins it too: GDI loads and frees "opengl32" around its calls, and we must outlast that.
HMODULE this_module() {
    static const char somewhere_in_us = 0;
    HMODULE self = nullptr;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       &somewhere_in_us, &self);
    return self;
}

HMODULE load_system_gl() {
    HMODULE self = this_module();
    std::filesystem::path path = wide(process::variable("STEREOSHIM_OPENGL32"));
    if (path.empty()) path = filled(GetSystemDirectoryW) + L"\\opengl32.dll";
    HMODULE module = LoadLibraryW(path.c_str());
    if (module && module != self) return module;
    log_once("there is no OpenGL, because " + utf8(path) +
             (module ? " is stereoshim itself" : " cannot be loaded"));
    return nullptr;
}

FoundFunction exported(const char* name) {
    // With no lock, since loading runs code that may call us. A second load does no harm.
    static std::atomic<HMODULE> module = nullptr;
    if (!module) module = load_system_gl();
    void* address = module ? reinterpret_cast<void*>(GetProcAddress(module, name)) : nullptr;
    // Of two modules with one name, Wine gives the program whichever was looked into last.
    GetProcAddress(this_module(), "glAccum");
    return {address};
}

/// Extension functions come from the driver behind one context. The names are literals, so their
/// addresses serve as keys.
class Extensions {
public:
    /// Null if the name has not been looked up in this context.
    void*& slot(HGLRC context, const char* name) {
        thread_local Recent recent;
        if (!recent.table || recent.context != context || recent.deletions != deletions_) {
            const std::lock_guard lock(mutex_);
            recent = {context, deletions_, &tables_[context]};
        }
        return (*recent.table)[name];
    }

    /// Programs keep the address of a WGL extension and call it with no context current. They would
    /// reach the last one that any context gave, which this returns.
    void* remember(const char* name, void* address) {
        const std::lock_guard lock(mutex_);
        void*& last = last_[name];
        if (address) last = address;
        return last;
    }

    void forget(HGLRC context) {
        const std::lock_guard lock(mutex_);
        tables_.erase(context);
        ++deletions_;
    }

private:
    using Table = std::unordered_map<const char*, void*>;
    struct Recent {
        HGLRC context = nullptr;
        unsigned deletions = 0;
        Table* table = nullptr;
    };

    std::mutex mutex_;
    std::map<HGLRC, Table> tables_;
    std::map<std::string, void*> last_;
    std::atomic<unsigned> deletions_ = 0;
};

Extensions& extensions() {
    static const Immortal<Extensions> all;
    return *all;
}

}  // namespace

FoundFunction gl::find_in_driver(const char* name) {
    static constinit LazyFunction<HGLRC(), exported> current("wglGetCurrentContext");
    static constinit LazyFunction<void*(const char*), exported> extension("wglGetProcAddress");

    const KeepLastError keep;
    HGLRC context = current();
    void* uncached = nullptr;
    void*& address = context ? extensions().slot(context, name) : uncached;
    if (address) return {address, false};
    if (const FoundFunction found = exported(name); found.address) return found;

    const hooks::Reentry reentry;
    address = extension(name);
    void* last = extensions().remember(name, address);
    return {context ? address : last, false};
}

void win32::wgl::remember_extension(const char* name, void* address) {
    extensions().remember(name, address);
}

BOOL win32::wgl::delete_context(HGLRC context) {
    const BOOL deleted = DeleteContext(context);
    if (deleted) extensions().forget(context);
    return deleted;
}

}  // namespace stereoshim
