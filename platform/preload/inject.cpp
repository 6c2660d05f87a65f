// stereoshim-inject PID: makes a process that was created suspended, and has this word size, load
// the opengl32.dll beside this program. The exit status is 0 or a system error code.
//
// The process gets a new import table that names our DLL first, by its full path, and in the place
// of its own opengl32.dll. Every later request for that name then finds our module already loaded.
// No file is changed.

#include <cstring>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include "platform/os/win32/system.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::win32 {
namespace {

void require(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
    }
}

class Target {
public:
    explicit Target(DWORD id)
        : process_(OpenProcess(
              PROCESS_QUERY_INFORMATION | PROCESS_VM_OPERATION | PROCESS_VM_READ | PROCESS_VM_WRITE,
              FALSE, id)) {
        require(process_ != nullptr);
        find_executable();
    }

    void import_first(const std::string& dll) {
        IMAGE_DATA_DIRECTORY* directories = headers_.OptionalHeader.DataDirectory;
        IMAGE_DATA_DIRECTORY& imports = directories[IMAGE_DIRECTORY_ENTRY_IMPORT];
        std::vector<IMAGE_IMPORT_DESCRIPTOR> table(1);
        for (DWORD at = imports.VirtualAddress;
             at && table.emplace_back(read<IMAGE_IMPORT_DESCRIPTOR>(at)).Name;) {
            at += sizeof(IMAGE_IMPORT_DESCRIPTOR);
        }
        if (table.size() == 1) table.emplace_back();

        // One function by ordinal, since the loader skips a DLL from which nothing is imported.
        const std::vector<ULONG_PTR> thunks{IMAGE_ORDINAL_FLAG | 1, 0, IMAGE_ORDINAL_FLAG | 1, 0};
        const auto thunks_bytes = static_cast<DWORD>(thunks.size() * sizeof(ULONG_PTR));
        const auto table_bytes = static_cast<DWORD>(table.size() * sizeof(IMAGE_IMPORT_DESCRIPTOR));
        const DWORD start = allocate(thunks_bytes + table_bytes + dll.size() + 1);
        table.front().OriginalFirstThunk = start;
        table.front().FirstThunk = start + thunks_bytes / 2;
        table.front().Name = start + thunks_bytes + table_bytes;
        // Windows 10 maps imports in parallel, and might find the system's DLL before ours.
        for (IMAGE_IMPORT_DESCRIPTOR& each : std::span(table).subspan(1, table.size() - 2)) {
            if (names_opengl32(each.Name)) each.Name = table.front().Name;
        }
        write(start, thunks.data(), thunks_bytes);
        write(start + thunks_bytes, table.data(), table_bytes);
        write(table.front().Name, dll.c_str(), dll.size() + 1);

        // Without this entry, the loader makes the section of the import table writable instead.
        IMAGE_DATA_DIRECTORY& addresses = directories[IMAGE_DIRECTORY_ENTRY_IAT];
        if (!addresses.VirtualAddress) addresses = section_of(imports.VirtualAddress);
        imports = {start + thunks_bytes, table_bytes};
        directories[IMAGE_DIRECTORY_ENTRY_BOUND_IMPORT] = {};
        write(headers_at_, &headers_, sizeof headers_);
    }

private:
    [[nodiscard]] bool names_opengl32(DWORD offset) const {
        std::string name;
        while (const char letter = name.size() < MAX_PATH ? read<char>(offset++) : '\0')
            name += letter;
        return lower_case(name) == "opengl32.dll";
    }

    void find_executable() {
        MEMORY_BASIC_INFORMATION region{};
        for (; VirtualQueryEx(process_.get(), base_, &region, sizeof region);
             base_ += region.RegionSize) {
            if (region.Type != MEM_IMAGE || region.AllocationBase != base_) continue;
            headers_at_ = read<IMAGE_DOS_HEADER>(0).e_lfanew;
            headers_ = read<IMAGE_NT_HEADERS>(headers_at_);
            if (!(headers_.FileHeader.Characteristics & IMAGE_FILE_DLL)) return;
        }
        require(false);
    }

    [[nodiscard]] IMAGE_DATA_DIRECTORY section_of(DWORD offset) const {
        DWORD at = headers_at_ + offsetof(IMAGE_NT_HEADERS, OptionalHeader) +
                   headers_.FileHeader.SizeOfOptionalHeader;
        for (int left = headers_.FileHeader.NumberOfSections; left > 0;
             --left, at += sizeof(IMAGE_SECTION_HEADER)) {
            const auto section = read<IMAGE_SECTION_HEADER>(at);
            if (offset - section.VirtualAddress < section.SizeOfRawData) {
                return {section.VirtualAddress, section.SizeOfRawData};
            }
        }
        return {};
    }

    /// Above the image and near it, because its tables hold 32-bit offsets.
    [[nodiscard]] DWORD allocate(std::size_t bytes) const {
        constexpr DWORD granule = 0x10000;
        constexpr DWORD reach = 0x7fff0000;
        DWORD offset = (headers_.OptionalHeader.SizeOfImage / granule + 1) * granule;
        while (!VirtualAllocEx(process_.get(), base_ + offset, bytes, MEM_RESERVE | MEM_COMMIT,
                               PAGE_READWRITE)) {
            offset += granule;
            require(offset < reach);
        }
        return offset;
    }

    template <class T>
    [[nodiscard]] T read(DWORD offset) const {
        T value{};
        require(ReadProcessMemory(process_.get(), base_ + offset, &value, sizeof value, nullptr));
        return value;
    }

    void write(DWORD offset, const void* data, std::size_t bytes) const {
        DWORD protection = 0;
        require(
            VirtualProtectEx(process_.get(), base_ + offset, bytes, PAGE_READWRITE, &protection));
        require(WriteProcessMemory(process_.get(), base_ + offset, data, bytes, nullptr));
        require(VirtualProtectEx(process_.get(), base_ + offset, bytes, protection, &protection));
    }

    Handle process_;
    char* base_ = nullptr;
    DWORD headers_at_ = 0;
    IMAGE_NT_HEADERS headers_{};
};

/// An import table holds bytes, so a folder with other letters than ASCII goes by its short name.
std::string path_of_proxy() {
    const auto is_ascii = [](const std::wstring& text) { return utf8(text).size() == text.size(); };
    std::wstring folder = process::executable().parent_path();
    if (!is_ascii(folder)) {
        folder = filled([&](wchar_t* text, DWORD capacity) {
            return GetShortPathNameW(folder.c_str(), text, capacity);
        });
    }
    SetLastError(ERROR_NO_UNICODE_TRANSLATION);
    require(!folder.empty() && is_ascii(folder));
    return utf8(folder) + "\\opengl32.dll";
}

}  // namespace
}  // namespace stereoshim::win32

int main(int argc, char** argv) {
    using namespace stereoshim::win32;
    try {
        if (argc != 2) return ERROR_BAD_ARGUMENTS;
        Target(std::stoul(argv[1])).import_first(path_of_proxy());
        return 0;
    } catch (const std::system_error& error) {
        return error.code().value() ? error.code().value() : ERROR_GEN_FAILURE;
    } catch (const std::exception&) {
        return ERROR_BAD_ARGUMENTS;
    }
}
