#include "shim/images/object_names.hpp"

#include <stdexcept>

namespace stereoshim {
namespace {

void delete_objects(ObjectKind kind, GLsizei count, const GLuint* names) {
    (kind == ObjectKind::texture ? gl::DeleteTextures : gl::DeleteRenderbuffers)(count, names);
}

}  // namespace

ObjectName ObjectNames::generate(ObjectKind kind, int skip) {
    const std::lock_guard lock(mutex_);
    const auto& generate = kind == ObjectKind::texture ? gl::GenTextures : gl::GenRenderbuffers;
    std::vector<GLuint> names(skip + 1);
    generate(skip + 1, names.data());
    while (reserved_.contains({kind, names.back()})) generate(1, &names.emplace_back());
    if (names.back() == 0) throw std::runtime_error("the driver gave no object name");
    delete_objects(kind, static_cast<GLsizei>(names.size() - 1), names.data());
    return {kind, names.back()};
}

void ObjectNames::assign(ObjectName name, std::weak_ptr<Image> image) {
    const std::lock_guard lock(mutex_);
    images_[name] = std::move(image);
    filter_ |= filter_bit(name.name);
}

void ObjectNames::drop(ObjectName name) {
    const std::lock_guard lock(mutex_);
    dropped_.push_back(name);
}

void ObjectNames::drop(GLsync fence) {
    const std::lock_guard lock(mutex_);
    dropped_fences_.push_back(fence);
}

void ObjectNames::drop_program(GLuint program) {
    const std::lock_guard lock(mutex_);
    dropped_programs_.push_back(program);
}

ObjectNames::BufferName ObjectNames::generate_buffer() {
    GLuint name = 0;
    gl::GenBuffers(1, &name);
    const std::lock_guard lock(mutex_);
    has_buffers_ = true;
    return buffers_[name] = std::make_shared<std::atomic<GLuint>>(name);
}

void ObjectNames::surrender_buffer(GLuint name) {
    if (!has_buffers_) return;
    const std::lock_guard lock(mutex_);
    if (const auto ours = buffers_.extract(name)) *ours.mapped() = 0;
}

void ObjectNames::collect_garbage() {
    const std::lock_guard lock(mutex_);
    for (GLsync fence : dropped_fences_) gl::DeleteSync(fence);
    dropped_fences_.clear();
    for (const GLuint program : dropped_programs_) gl::DeleteProgram(program);
    dropped_programs_.clear();
    std::erase_if(buffers_, [](const auto& each) {
        const bool is_dropped = each.second.use_count() == 1;
        if (is_dropped) gl::DeleteBuffers(1, &each.first);
        return is_dropped;
    });
    if (dropped_.empty()) return;

    for (const ObjectName& object : dropped_) {
        delete_objects(object.kind, 1, &object.name);
        images_.erase(object);
    }
    dropped_.clear();
    std::uint64_t filter = 0;
    for (const auto& [object, image] : images_) filter |= filter_bit(object.name);
    filter_ = filter;
}

void ObjectNames::reserve_for_program(ObjectName name) {
    const std::lock_guard lock(mutex_);
    if (name.name != 0) reserved_.insert(name);
}

std::shared_ptr<Image> ObjectNames::image_named(ObjectName name) const {
    const std::lock_guard lock(mutex_);
    const auto found = images_.find(name);
    return found == images_.end() ? nullptr : found->second.lock();
}

}  // namespace stereoshim
