#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shim/control/channel.hpp"
#include "shim/settings/settings.hpp"

/// A request is its words, each ended by a zero byte, and then one more zero. The reply is the line
/// `ok` or `error`, and then text up to the end of the connection.
namespace stereoshim::control {

using Words = std::vector<std::string>;

inline constexpr std::size_t longest_request = 8192;

/// These throw a std::runtime_error that names what is wrong with the request.
std::string encode(const Words& words);
Words decode(std::string_view request);

/// Up to the end of the request, its size limit or two seconds, whichever comes first.
std::string receive_request(channel::Connection& client);

/// Returns the text of the reply, or throws it.
std::string ask(channel::Connection& program, const Words& words);

/// Applies KEY=VALUE words, and returns them as the settings print them. Throws at the first bad
/// one.
Words assign(Settings& settings, const Words& assignments);

}  // namespace stereoshim::control
