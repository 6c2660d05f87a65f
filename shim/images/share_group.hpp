#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <set>

#include "shim/images/hidden_context.hpp"
#include "shim/images/object_names.hpp"

namespace stereoshim {

class ShareGroup;

/// Something that keeps images in a share group, and may outlive the group.
class ImageOwner {
public:
    virtual ~ImageOwner() = default;
    /// The group is about to lose its last context. Its hidden context still works.
    virtual void save_images_from(const ShareGroup& group) noexcept = 0;
};

/// Memory that only saves time in an animation.
class Reserve {
public:
    virtual ~Reserve() = default;
    /// For any thread.
    virtual void give_back() = 0;
};

/// Contexts that share objects, and what we keep among those objects.
class ShareGroup {
public:
    using MakeHiddenContext = std::function<std::shared_ptr<HiddenContext>()>;

    ObjectNames& objects() { return objects_; }

    /// Says how to make the hidden context while one of the program's in the group is current.
    void provide_hidden_context(MakeHiddenContext make);
    /// Makes the hidden context if there is none yet.
    void ensure_hidden_context();
    [[nodiscard]] std::shared_ptr<HiddenContext> hidden_context() const;
    void close_hidden_context();

    void add_owner(const std::weak_ptr<ImageOwner>& owner);
    void add_reserve(const std::weak_ptr<Reserve>& reserve);
    /// Their images go when the garbage is next collected.
    void give_back_reserves();
    /// Has each owner save its images, and then closes the hidden context.
    void end();

private:
    ObjectNames objects_;
    mutable std::mutex mutex_;
    MakeHiddenContext make_hidden_context_;
    std::shared_ptr<HiddenContext> hidden_context_;
    std::set<std::weak_ptr<ImageOwner>, std::owner_less<>> owners_;
    std::set<std::weak_ptr<Reserve>, std::owner_less<>> reserves_;
};

}  // namespace stereoshim
