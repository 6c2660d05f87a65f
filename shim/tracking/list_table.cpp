#include "shim/tracking/list_table.hpp"

#include <cstdint>
#include <mutex>

namespace stereoshim {

std::shared_ptr<const ListScript> ListTable::find(GLuint list) const {
    if (is_empty()) return nullptr;
    const std::shared_lock lock(mutex_);
    if (const auto found = scripts_.find(list); found != scripts_.end()) return found->second;
    return hidden_.contains(list) ? std::make_shared<const ListScript>() : nullptr;
}

std::optional<bool> ListTable::has(GLuint list) const {
    const std::shared_lock lock(mutex_);
    if (scripts_.contains(list)) return true;
    if (hidden_.contains(list)) return false;
    return std::nullopt;
}

GLuint ListTable::first_segment(GLuint list) {
    std::shared_lock lock(mutex_);
    const bool taken = hidden_.contains(list);
    lock.unlock();
    return taken ? hidden_segment() : list;
}

GLuint ListTable::hidden_segment() {
    const std::lock_guard lock(mutex_);
    in_use_ = true;
    return *hidden_.insert(gl::GenLists(1)).first;
}

void ListTable::define(GLuint list, ListScript script) {
    const Segment* sole = script.size() == 1 ? std::get_if<Segment>(&script.front()) : nullptr;
    const bool plain = sole && sole->name == list && sole->content.kind == Content::Kind::unknown;
    if (plain && is_empty()) return;
    const std::lock_guard lock(mutex_);
    in_use_ = true;
    release_script(list);
    if (!plain) scripts_[list] = std::make_shared<const ListScript>(std::move(script));
}

void ListTable::erase(GLuint first, GLuint count) {
    const std::lock_guard lock(mutex_);
    const std::uint64_t end = std::uint64_t{first} + count;
    for (auto next = scripts_.lower_bound(first); next != scripts_.end() && next->first < end;) {
        release_script((next++)->first);
    }
    // The driver deletes the range, less the hidden segments of other lists.
    std::uint64_t start = first;
    for (auto kept = hidden_.lower_bound(first); kept != hidden_.end() && *kept < end; ++kept) {
        gl::DeleteLists(static_cast<GLuint>(start), static_cast<GLsizei>(*kept - start));
        start = std::uint64_t{*kept} + 1;
    }
    gl::DeleteLists(static_cast<GLuint>(start), static_cast<GLsizei>(end - start));
}

void ListTable::release_script(GLuint list) {
    const auto script = scripts_.extract(list);
    if (!script) return;
    for (const auto& step : *script.mapped()) {
        const Segment* segment = std::get_if<Segment>(&step);
        if (segment && segment->name != list) release_segment(segment->name);
    }
}

void ListTable::release_segment(GLuint segment) {
    hidden_.erase(segment);
    // If the program uses the name too, glGenLists must still see it as taken.
    if (!scripts_.contains(segment)) gl::DeleteLists(segment, 1);
}

}  // namespace stereoshim
