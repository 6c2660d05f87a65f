#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <shared_mutex>
#include <variant>
#include <vector>

#include "shim/gl/api.hpp"
#include "shim/tracking/content.hpp"

namespace stereoshim {

struct Segment {
    GLuint name = 0;
    Content content{Content::Kind::unknown};
};

/// A display list that holds calls which we must see: the driver's lists of all that lies between
/// those calls (segments), and the calls themselves.
using ListCommand = std::function<void()>;
using ListScript = std::vector<std::variant<Segment, ListCommand>>;

/// The scripts of one share group. A list with no script is the driver's list of the same name.
///
/// A script's first segment has the list's own name. The others have hidden names. If the program
/// later chooses a hidden name itself, its list gets a script whose segments are all hidden.
class ListTable {
public:
    [[nodiscard]] bool is_empty() const { return !in_use_; }

    /// Null if the driver's list of this name is all there is to call.
    [[nodiscard]] std::shared_ptr<const ListScript> find(GLuint list) const;

    /// Whether the program has a list of this name; empty if only the driver knows.
    [[nodiscard]] std::optional<bool> has(GLuint list) const;

    /// The name under which the driver should compile the start of `list`.
    GLuint first_segment(GLuint list);
    GLuint hidden_segment();

    /// A list has been compiled with a call of the driver's in it, which would miss a script.
    void note_plain_call() { has_plain_calls_ = true; }
    [[nodiscard]] bool has_plain_calls() const { return has_plain_calls_; }

    /// The kinds of KnownState that some list may change.
    void note_changes(unsigned kinds) { changes_ |= kinds; }
    [[nodiscard]] unsigned changes() const { return changes_; }

    void define(GLuint list, ListScript script);
    void erase(GLuint first, GLuint count);

private:
    void release_script(GLuint list);
    void release_segment(GLuint segment);

    mutable std::shared_mutex mutex_;
    std::map<GLuint, std::shared_ptr<const ListScript>> scripts_;
    std::set<GLuint> hidden_;
    std::atomic<bool> has_plain_calls_ = false;
    std::atomic<unsigned> changes_ = 0;
    std::atomic<bool> in_use_ = false;
};

}  // namespace stereoshim
