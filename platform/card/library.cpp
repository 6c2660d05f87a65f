#include "platform/card/library.hpp"

#include <stdexcept>

#include "shim/host/process.hpp"
#include "shim/settings/resolve.hpp"

namespace stereoshim::card {
namespace {

std::string reply_to(const control::Words& request) {
    const auto connection = channel::connect(process::id());
    if (!connection) throw std::runtime_error("this window cannot reach its settings");
    return control::ask(*connection, request);
}

}  // namespace

std::string Library::ask(const control::Words& request) try {
    complaint_.clear();
    std::string reply = reply_to(request);
    refresh();
    return reply;
} catch (const std::runtime_error& error) {
    complaint_ = error.what();
    return "";
}

bool Library::adjust(control::Words assignments) {
    assignments.insert(assignments.begin(), "adjust");
    ask(assignments);
    return complaint_.empty();
}

void Library::refresh() try {
    for (const OtherDefault& each : parse_defaults(reply_to({"settings"})))
        each.setting->syntax.parse(settings_, each.value);
} catch (const std::runtime_error& error) {
    complaint_ = error.what();
}

}  // namespace stereoshim::card
