#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "shim/gl/api.hpp"

namespace stereoshim {

class Image;

enum class ObjectKind { texture, renderbuffer, framebuffer };

struct ObjectName {
    ObjectKind kind;
    GLuint name;

    auto operator<=>(const ObjectName&) const = default;
};

/// The objects that we keep among the program's, in one share group. An object may be dropped
/// on any thread; it is deleted when a context of the group next collects the garbage.
class ObjectNames {
public:
    /// A new texture or renderbuffer name, past the next `skip` that the driver would give.
    ObjectName generate(ObjectKind kind, int skip);
    void assign(ObjectName name, std::weak_ptr<Image> image);
    void drop(ObjectName name);
    void drop(GLsync fence);
    void drop_program(GLuint program);
    void collect_garbage();

    /// A buffer is ours while the result lasts, unless the program takes its name: it then holds 0.
    using BufferName = std::shared_ptr<std::atomic<GLuint>>;
    BufferName generate_buffer();
    void surrender_buffer(GLuint name);

    /// Keeps us from a name that a display list will use, though no object has it yet.
    void reserve_for_program(ObjectName name);

    /// False for most names that are not ours, without a lock.
    [[nodiscard]] bool may_hold(GLuint name) const { return filter_ & filter_bit(name); }
    [[nodiscard]] std::shared_ptr<Image> image_named(ObjectName name) const;

    /// Held while an image changes its name, and by other threads while they bind one.
    [[nodiscard]] std::unique_lock<std::mutex> lock_renaming() {
        return std::unique_lock(renaming_);
    }
    void note_renaming() { ++renamings_; }
    [[nodiscard]] std::uint64_t renamings() const { return renamings_; }

private:
    static std::uint64_t filter_bit(GLuint name) { return std::uint64_t{1} << name % 64; }

    mutable std::mutex mutex_;
    std::map<ObjectName, std::weak_ptr<Image>> images_;
    std::set<ObjectName> reserved_;
    std::vector<ObjectName> dropped_;
    std::vector<GLsync> dropped_fences_;
    std::vector<GLuint> dropped_programs_;
    std::map<GLuint, BufferName> buffers_;
    std::atomic<bool> has_buffers_ = false;
    std::atomic<std::uint64_t> filter_ = 0;

    std::mutex renaming_;
    std::atomic<std::uint64_t> renamings_ = 0;
};

}  // namespace stereoshim
