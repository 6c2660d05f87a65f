#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <vector>

#include "shim/gl/api.hpp"
#include "shim/tracking/content.hpp"

namespace stereoshim {

/// Holds back the calls between glBegin and glEnd, so that the primitive can be drawn more than
/// once. A display list could too, but takes far longer to compile than to draw.
class PrimitiveRecorder {
public:
    void start(GLenum mode) {
        mode_ = mode;
        used_ = last_vertex_end_ = 0;
        content_ = {Content::Kind::geometry, mode};
        is_running_ = true;
    }
    void stop() { is_running_ = false; }
    [[nodiscard]] bool is_running() const { return is_running_; }
    Content& content() { return content_; }

    template <class Call>
    void append(const Call& call) {
        static_assert(std::is_trivially_copyable_v<Call> && alignof(Call) <= alignof(Word));
        constexpr std::size_t length = 1 + (sizeof call + sizeof(Word) - 1) / sizeof(Word);
        if (words_.size() < used_ + length) words_.resize(2 * (used_ + length));
        words_[used_].play = [](const Word* arguments) {
            (*std::launder(reinterpret_cast<const Call*>(arguments)))();
            return length;
        };
        new (&words_[used_ + 1]) Call(call);
        used_ += length;
    }

    void mark_vertex() { last_vertex_end_ = used_; }

    /// For a primitive that the driver has already begun.
    void play_vertices() const { play_words(0, used_); }

    void play() const {
        gl::Begin(mode_);
        play_words(0, last_vertex_end_);
        gl::End();
        // They mean the same here, where Mesa 22 does not lose them.
        play_words(last_vertex_end_, used_);
    }

private:
    /// Each call is a function that plays it and returns its length, and then its arguments.
    union Word {
        std::size_t (*play)(const Word*);
        double widest_argument;
    };

    void play_words(std::size_t next, std::size_t end) const {
        while (next < end) next += words_[next].play(&words_[next + 1]);
    }

    std::vector<Word> words_;
    std::size_t used_ = 0;
    std::size_t last_vertex_end_ = 0;
    GLenum mode_ = GL_POINTS;
    Content content_;
    bool is_running_ = false;
};

}  // namespace stereoshim
