#pragma once

#include <atomic>

#include "shim/images/share_group.hpp"
#include "shim/tracking/list_table.hpp"
#include "shim/tracking/shader_table.hpp"
#include "shim/tracking/twin_table.hpp"

namespace stereoshim {

/// A share group of the program's, with what we know of its display lists, shaders and twins.
class ContextGroup : public ShareGroup {
public:
    /// `has_sources` says that its windows get their eyes from what the program draws in mono.
    explicit ContextGroup(bool has_sources = false)
        : has_sources_(has_sources), is_stereo_(has_sources) {}

    ListTable& lists() { return lists_; }
    ShaderTable& shaders() { return shaders_; }
    TwinTable& twins() { return twins_; }

    [[nodiscard]] bool has_sources() const { return has_sources_; }
    /// Until it is marked, the group's contexts are left to the driver wherever that is safe.
    void mark_stereo() { is_stereo_ = true; }
    [[nodiscard]] bool is_stereo() const { return is_stereo_; }

    void add_context() { ++contexts_; }
    /// The group ends with its last context.
    void remove_context() {
        if (--contexts_ > 0) return;
        twins_.clear();  // Their images would keep the group alive.
        end();
    }

private:
    ListTable lists_;
    ShaderTable shaders_;
    TwinTable twins_;
    const bool has_sources_;
    std::atomic<bool> is_stereo_;
    std::atomic<int> contexts_ = 0;
};

}  // namespace stereoshim
