#include "shim/control/request.hpp"

#include <algorithm>
#include <stdexcept>

#include "shim/settings/table.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::control {
namespace {

constexpr std::string_view end_of_request("\0\0", 2);

void refuse_if_long(std::string_view request) {
    if (request.size() <= longest_request) return;
    throw std::runtime_error("the request is over the limit of " + to_text(longest_request) +
                             " bytes");
}

}  // namespace

std::string encode(const Words& words) {
    std::string request = joined(words, end_of_request.substr(1)).append(end_of_request);
    refuse_if_long(request);
    return request;
}

Words decode(std::string_view request) {
    refuse_if_long(request);
    if (!request.ends_with(end_of_request)) throw std::runtime_error("the request has no end");
    Words words;
    for (; request.size() > 1; request.remove_prefix(words.back().size() + 1)) {
        if (words.emplace_back(request.substr(0, request.find('\0'))).empty()) {
            throw std::runtime_error("the request has an empty word");
        }
    }
    return words;
}

std::string receive_request(channel::Connection& client) {
    const Instant deadline = after(Clock::now(), Seconds(2));
    std::string request;
    while (!request.ends_with(end_of_request) && request.size() <= longest_request) {
        const std::string more = client.read(deadline);
        if (more.empty()) break;
        request += more;
    }
    return request;
}

std::string ask(channel::Connection& program, const Words& words) {
    program.write(encode(words));
    // Compressing a large snapshot takes seconds.
    const Instant deadline =
        after(Clock::now(), Seconds(std::ranges::count(words, "snapshot") ? 30 : 8));
    std::string reply;
    for (std::string more; !(more = program.read(deadline)).empty();) reply += more;
    std::string text = reply.substr(reply.find('\n') + 1);
    if (reply.starts_with("ok\n")) return text;
    throw std::runtime_error(reply.empty() ? "the program does not answer; it may have been stopped"
                                           : text);
}

Words assign(Settings& settings, const Words& assignments) {
    Words done;
    for (const std::string_view assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        const std::string_view key = trimmed(assignment.substr(0, equals));
        const Setting* setting = find_setting(key);
        if (equals == std::string_view::npos) {
            throw std::runtime_error(in_quotes(assignment) +
                                     " is not KEY=VALUE, as in output=rows");
        }
        if (!setting) {
            throw std::runtime_error("unknown setting " + in_quotes(key) +
                                     "; the settings are: " + setting_names());
        }
        if (setting->name == "record")
            throw std::runtime_error("start a movie with: stereoshim ctl record FILE");
        if (setting->changes == Setting::at_start) {
            throw std::runtime_error(setting->name +
                                     " cannot change while the program runs; start it again with " +
                                     setting->flag());
        }
        const std::string_view value = trimmed(assignment.substr(equals + 1));
        if (!setting->syntax.parse(settings, value))
            throw std::runtime_error(setting->complaint_about(value));
        done.push_back(setting->name + "=" + setting->syntax.print(settings));
    }
    return done;
}

}  // namespace stereoshim::control
