#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "shim/images/image_ops.hpp"

namespace stereoshim {

namespace mono {
class PictureSet;
}

/// The right eye of one of the program's textures or renderbuffers. Whatever writes to the
/// program's image must write to this one too, or else remove it, so that it is never stale.
struct Twin {
    Twin(ImageRef left, ImageRef right) : left(std::move(left)), right(std::move(right)) {}

    const ImageRef left;  ///< The program's.
    const ImageRef right;
    std::atomic<Size> shape{};  ///< Of the largest viewport that was last drawn in it.
    /// What a source knows of the scenes in it. Null if it has none.
    std::atomic<std::shared_ptr<const mono::PictureSet>> pictures;
};
using TwinRef = std::shared_ptr<Twin>;

/// The twins of one share group.
class TwinTable {
public:
    /// Without a lock, for the many programs that have none.
    [[nodiscard]] bool is_empty() const { return is_empty_; }
    /// While it stays the same, so do all twins, and the storage of the program's images.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] TwinRef find(ObjectName name) const;
    /// Whether an image that has no twin could get one.
    [[nodiscard]] bool allows(const Image& image) const;
    /// A new twin starts as a copy. Null if the image may have none. Throws if memory runs out, and
    /// then all twins are gone, so that no picture is partly in stereo.
    TwinRef find_or_add(ImageOps& ops, const ImageRef& left);
    /// Its eyes are equal again, or it has new storage.
    void remove(ObjectName name);
    void note_deleted(ObjectName name);
    void clear();

    /// For a texture that is written in ways that we cannot repeat.
    void keep_single(ObjectName name);
    /// Pictures of this shape have turned out to be no views. Programs make new targets all the
    /// time, so a name would not do.
    void decline(Size shape);
    [[nodiscard]] bool is_declined(Size shape) const;

    /// GL tells a texture's target only from version 4.5 on.
    void note_target(GLuint texture, GLenum target);
    [[nodiscard]] GLenum target_of(GLuint texture) const;

private:
    void note_change();

    mutable std::mutex mutex_;
    std::map<ObjectName, TwinRef> twins_;  ///< Null for those that are kept single.
    std::map<GLuint, GLenum> targets_;     ///< All but GL_TEXTURE_2D.
    std::vector<Size> declined_;
    std::size_t refused_area_ = SIZE_MAX;  ///< The smallest for which there was no memory.
    std::atomic<bool> is_empty_ = true;
    std::atomic<std::uint64_t> revision_ = 0;
};

}  // namespace stereoshim
