#pragma once

#include <functional>
#include <string>
#include <vector>

namespace stereoshim::posix {

/// Runs `task` in a process that is no child of ours, so that a program which we become never meets
/// it. Only stderr stays open there. If there can be no such process, nothing happens.
void start_orphan(const std::function<void()>& task);

/// Becomes the command, which is looked for on the PATH. Returns only if it cannot, with errno set.
void execute(std::vector<std::string> words);

}  // namespace stereoshim::posix
