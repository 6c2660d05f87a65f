// A shell link in the Start menu.

#include "platform/os/win32/system.hpp"

#include <objbase.h>
#include <shlobj.h>

#include <system_error>

#include "platform/cli/launch.hpp"
#include "platform/cli/shortcut.hpp"
#include "platform/os/win32/command_line.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

void require_success(HRESULT result) {
    if (SUCCEEDED(result)) return;
    throw Failure(failed, "cannot change the Start menu: " +
                              std::string(trimmed(std::system_category().message(result))));
}

struct Release {
    void operator()(IUnknown* object) const { object->Release(); }
};

std::filesystem::path link_for(const std::string& name) {
    std::wstring folder(MAX_PATH, L'\0');
    require_success(
        SHGetFolderPathW(nullptr, CSIDL_PROGRAMS | CSIDL_FLAG_CREATE, nullptr, 0, folder.data()));
    return std::filesystem::path(folder.c_str()) / win32::wide(name + ".lnk");
}

/// Windows replaces %NAME% in a link's arguments, and has no escape for that.
void require_no_variable(const std::wstring& arguments) {
    const std::wstring expanded = win32::filled([&](wchar_t* text, DWORD capacity) {
        return ExpandEnvironmentStringsW(arguments.c_str(), text, capacity) - 1;
    });
    if (expanded != arguments)
        throw Failure(bad_usage,
                      "Windows would replace the %NAME% in " + in_quotes(win32::utf8(arguments)));
}

}  // namespace

std::filesystem::path add_shortcut(const Shortcut& shortcut) {
    const std::wstring arguments = win32::quoted_line(shortcut.arguments);
    require_no_variable(arguments);
    require_success(CoInitialize(nullptr));
    void* created = nullptr;
    require_success(CoCreateInstance(CLSID_ShellLink, nullptr, CLSCTX_INPROC_SERVER,
                                     IID_IShellLinkW, &created));
    const std::unique_ptr<IShellLinkW, Release> link(static_cast<IShellLinkW*>(created));
    require_success(link->SetPath(process::executable().c_str()));
    require_success(link->SetArguments(arguments.c_str()));
    require_success(link->SetIconLocation(shortcut.program.c_str(), 0));
    require_success(link->SetWorkingDirectory(shortcut.program.parent_path().c_str()));

    require_success(link->QueryInterface(IID_IPersistFile, &created));
    const std::unique_ptr<IPersistFile, Release> file(static_cast<IPersistFile*>(created));
    std::filesystem::path path = link_for(shortcut.name);
    require_success(file->Save(path.c_str(), TRUE));
    return path;
}

bool remove_shortcut(const std::string& name) { return remove(link_for(name)); }

}  // namespace stereoshim::cli
