#include "shim/tracking/twin_table.hpp"

#include <algorithm>

namespace stereoshim {
namespace {

/// If not, the trouble is the image's format and not its size.
bool can_copy_a_pixel(ImageOps& ops, const Image& image) try {
    ops.copy(image, *ops.create({1, 1}, image.format()), {0, 0, 1, 1});
    return true;
} catch (const std::exception&) {
    return false;
}

}  // namespace

TwinRef TwinTable::find(ObjectName name) const {
    if (is_empty_) return nullptr;
    const std::lock_guard lock(mutex_);
    const auto found = twins_.find(name);
    return found == twins_.end() ? nullptr : found->second;
}

bool TwinTable::allows(const Image& image) const {
    const std::lock_guard lock(mutex_);
    return !twins_.contains(image.object()) && image.size().area() < refused_area_;
}

TwinRef TwinTable::find_or_add(ImageOps& ops, const ImageRef& left) {
    const std::lock_guard lock(mutex_);
    if (const auto found = twins_.find(left->object()); found != twins_.end()) return found->second;
    if (left->size().area() >= refused_area_) return nullptr;
    const ScopeExit note([this] { note_change(); });
    try {
        ops.group()->objects().collect_garbage();
        const ImageRef right = ops.create(left->size(), left->format());
        ops.copy(*left, *right, whole(left->size()));
        return twins_[left->object()] = std::make_shared<Twin>(left, right);
    } catch (const std::exception&) {
        if (!can_copy_a_pixel(ops, *left)) return twins_[left->object()] = nullptr;
        refused_area_ = left->size().area();
        std::erase_if(twins_, [](const auto& entry) { return entry.second != nullptr; });
        throw;
    }
}

void TwinTable::remove(ObjectName name) {
    const std::lock_guard lock(mutex_);
    if (const auto found = twins_.find(name); found != twins_.end() && found->second)
        twins_.erase(found);
    note_change();
}

void TwinTable::note_deleted(ObjectName name) {
    const std::lock_guard lock(mutex_);
    twins_.erase(name);
    if (name.kind == ObjectKind::texture) targets_.erase(name.name);
    note_change();
}

void TwinTable::clear() {
    const std::lock_guard lock(mutex_);
    twins_.clear();
    note_change();
}

void TwinTable::keep_single(ObjectName name) {
    const std::lock_guard lock(mutex_);
    if (const auto found = twins_.find(name); found != twins_.end() && !found->second) return;
    twins_[name] = nullptr;
    note_change();
}

void TwinTable::decline(Size shape) {
    constexpr std::size_t most_shapes = 16;
    const std::lock_guard lock(mutex_);
    if (declined_.size() == most_shapes) declined_.erase(declined_.begin());
    declined_.push_back(shape);
    std::erase_if(twins_, [&](const auto& entry) {
        return entry.second && entry.second->shape.load() == shape;
    });
    note_change();
}

bool TwinTable::is_declined(Size shape) const {
    const std::lock_guard lock(mutex_);
    return std::ranges::count(declined_, shape) > 0;
}

void TwinTable::note_target(GLuint texture, GLenum target) {
    const std::lock_guard lock(mutex_);
    targets_.try_emplace(texture, target);
}

GLenum TwinTable::target_of(GLuint texture) const {
    const std::lock_guard lock(mutex_);
    const auto found = targets_.find(texture);
    return found == targets_.end() ? GL_TEXTURE_2D : found->second;
}

void TwinTable::note_change() {
    is_empty_ =
        std::ranges::none_of(twins_, [](const auto& entry) { return entry.second != nullptr; });
    ++revision_;
}

}  // namespace stereoshim
