#pragma once

#include <functional>
#include <map>
#include <string>

#include "shim/support/shared_bytes.hpp"

/// A program of ours that the library starts, and shares memory with. The host cannot wait for it
/// or hear from it, and it may outlive the host. Each platform defines these, and they throw the
/// cause.
namespace stereoshim::helper {

/// The user's LD_LIBRARY_PATH, before a start script changed it. What a helper starts gets it back.
inline constexpr const char* library_path_variable = "STEREOSHIM_LIBRARY_PATH";

struct Started {
    int process = 0;
    SharedBytes memory;
};

/// `prepare` fills the memory before the helper can look. The variables are for POSIX, where the
/// helper gets no others.
Started start(const std::string& name, const std::map<std::string, std::string>& variables,
              std::size_t bytes, const std::function<void(std::uint8_t*)>& prepare);

/// For the helper, which passes on its one argument.
SharedBytes join_starter(const std::string& argument);

}  // namespace stereoshim::helper
