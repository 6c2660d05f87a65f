#include "shim/capture/movie_link.hpp"

#include <new>
#include <stdexcept>

#include "shim/settings/table.hpp"
#include "shim/support/files.hpp"

namespace stereoshim {

void MovieLink::prepare(std::uint8_t* memory, const MovieOrder& order, Size eye, int program) {
    Header& header = *new (memory) Header();
    header.start = Clock::now().time_since_epoch().count();
    header.eye = eye;
    header.program = program;
    header.earlier_recorder = order.earlier_recorder;
    header.keeps_every_frame = order.keeps_every_frame;

    std::string words = order.replaces + '\0' + order.progress_file.string() + '\0';
    for (const Setting& setting : setting_table())
        words += setting.syntax.print(order.settings) + '\0';
    if (words.copy(header.order.data(), header.order.size()) < words.size())
        throw std::runtime_error("the names of the files in the settings are too long");
}

MovieLink::MovieLink(const SharedBytes& memory)
    : header_(*reinterpret_cast<Header*>(memory.get())),
      pairs_(SharedBytes(memory, memory.get() + sizeof(Header)), header_.eye) {}

MovieOrder MovieLink::order() const {
    auto next_word = [rest = header_.order.data()]() mutable {
        std::string word = rest;
        rest += word.size() + 1;
        return word;
    };
    MovieOrder order{{},
                     next_word(),
                     header_.keeps_every_frame != 0,
                     to_path(next_word()),
                     header_.earlier_recorder};
    for (const Setting& setting : setting_table())
        setting.syntax.parse(order.settings, next_word());
    return order;
}

void MovieLink::end() {
    if (header_.has_ended) return;
    header_.end = Clock::now().time_since_epoch().count();
    header_.has_ended = true;
}

Deadline MovieLink::ended() const {
    return header_.has_ended ? Deadline(Instant(Clock::duration(header_.end))) : std::nullopt;
}

void MovieLink::conclude(const std::string& cause_of_failure) {
    cause_of_failure.copy(header_.cause.data(), header_.cause.size() - 1);
    header_.state = cause_of_failure.empty() ? State::finished : State::failed;
}

}  // namespace stereoshim
