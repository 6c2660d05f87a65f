#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "shim/buffers/list_table.hpp"
#include "shim/buffers/object_names.hpp"
#include "shim/buffers/shader_table.hpp"

namespace stereoshim {

class StandIn;

/// A hidden context of ours in a share group. It reaches the group's objects while none of the
/// program's contexts is at hand, and the presenter's contexts share with it.
class Anchor {
public:
    virtual ~Anchor() = default;

    /// Makes it current on this thread for the length of `work`. Throws if it cannot.
    virtual void run(const std::function<void()>& work) = 0;

    /// Destroys the context, on one of the program's threads.
    virtual void close() = 0;
};

/// Why a context like this one cannot hold a stand-in framebuffer; empty if it can. Closes it.
std::string find_obstacle(Anchor&& probe);

/// The program's contexts that share textures and display lists.
class ShareGroup {
public:
    ObjectNames& objects() { return objects_; }
    ListTable& lists() { return lists_; }
    ShaderTable& shaders() { return shaders_; }

    /// Until it is marked, the group's contexts are left to the driver wherever that is safe.
    void mark_stereo() { stereo_ = true; }
    [[nodiscard]] bool is_stereo() const { return stereo_; }

    /// Says how to make an anchor while one of the program's contexts in the group is current.
    void provide_anchor(std::function<std::shared_ptr<Anchor>()> make);
    /// Makes the anchor if there is none yet.
    void ensure_anchor();
    [[nodiscard]] std::shared_ptr<Anchor> anchor() const;
    void drop_anchor_if(const std::function<bool(const Anchor&)>& condition);

    /// Notes a window whose contents have been stored here.
    void add_tenant(const std::weak_ptr<StandIn>& tenant);
    [[nodiscard]] std::vector<std::shared_ptr<StandIn>> tenants() const;

    void add_context() { ++contexts_; }
    /// True if it was the last.
    bool remove_context() { return --contexts_ == 0; }

private:
    ObjectNames objects_;
    ListTable lists_;
    ShaderTable shaders_;
    std::atomic<bool> stereo_ = false;
    std::atomic<int> contexts_ = 0;

    mutable std::mutex mutex_;
    std::function<std::shared_ptr<Anchor>()> make_anchor_;
    std::shared_ptr<Anchor> anchor_;
    std::set<std::weak_ptr<StandIn>, std::owner_less<>> tenants_;
};

}  // namespace stereoshim
