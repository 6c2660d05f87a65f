#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "platform/os/posix/descriptor.hpp"

/// Starting our helper programs from inside any program.
namespace stereoshim::posix {

/// As exec takes them, with a null at the end.
std::vector<char*> pointers_to(std::vector<std::string>& words);

/// By the place of our library. Throws if it is not installed.
std::filesystem::path find_helper(const std::string& name);

/// It is no child of ours, and we get no signal from it. It has only these variables, less the
/// empty ones. Returns its id, or throws.
int spawn_unseen(std::vector<std::string> words,
                 const std::map<std::string, std::string>& variables, const Descriptor& input = {});

/// For the helper. It gives up the starter's terminal, blocked signals and descriptors.
void let_go_of_starter();

}  // namespace stereoshim::posix
