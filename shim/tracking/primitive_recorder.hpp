#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include <glm/vector_relational.hpp>

#include "shim/gl/api.hpp"
#include "shim/tracking/content.hpp"

namespace stereoshim {

/// Holds back the calls between glBegin and glEnd, so that the primitive can be drawn more than
/// once. A display list could too, but takes far longer to compile than to draw.
///
/// It can keep a *run* of finished primitives too, with the attributes that are set between them.
/// Each change of eye costs a driver more than a small primitive does.
class PrimitiveRecorder {
public:
    void start(GLenum mode) {
        if (!has_run()) used_ = 0;
        last_ = {mode, used_, used_};
        content_ = {Content::Kind::geometry, mode};
        is_running_ = true;
    }
    void stop() { is_running_ = false; }
    [[nodiscard]] bool is_running() const { return is_running_; }
    [[nodiscard]] GLenum mode() const { return last_.mode; }
    /// Of the primitive, or between those of a run, of what comes before the next.
    Content& content() { return is_running_ || !has_run() ? content_ : between_; }
    [[nodiscard]] const Content& last_content() const { return content_; }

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

    void mark_vertex() { last_.end = used_; }

    /// For a primitive that the driver has already begun.
    void play_vertices() const { play_words(last_.start, used_); }
    void play() const {
        play(last_);
        play_words(last_.end, used_);
    }

    /// Adds the primitive that has just been stopped.
    void extend_run() {
        if (has_run()) {
            run_content_.leaking |= std::exchange(between_, {}).touched & ~run_content_.preset;
            run_content_.add_primitive(content_);
        } else {
            run_content_ = content_;
        }
        run_.push_back(last_);
    }
    [[nodiscard]] bool has_run() const { return !run_.empty(); }
    [[nodiscard]] bool lies_within_run() const {
        return has_run() && content_.has_bounds() &&
               glm::all(glm::greaterThanEqual(content_.low, run_content_.low)) &&
               glm::all(glm::lessThanEqual(content_.high, run_content_.high));
    }
    /// A longer one would leave the processor's cache, and keep the driver idle.
    [[nodiscard]] bool run_is_full() const { return used_ > 32768; }

    /// Calls draw(content, play) for the run, and then sets the attributes that came after it. A
    /// primitive that is not part of it stays.
    template <class DrawRun>
    void release_run(const DrawRun& draw) {
        if (!has_run()) return;
        playing_.swap(run_);
        run_.clear();
        between_ = {};
        draw(run_content_, [this] {
            std::size_t next = playing_.front().start;
            for (const Primitive& each : playing_) {
                play_words(std::exchange(next, each.end), each.start);
                play(each);
            }
        });
        play_words(playing_.back().end, last_.start > playing_.back().start ? last_.start : used_);
    }

private:
    /// Each call is a function that plays it and returns its length, and then its arguments.
    union Word {
        std::size_t (*play)(const Word*);
        double widest_argument;
    };

    /// Its words up to the last vertex. Later ones mean the same after glEnd, where Mesa 22 does
    /// not lose them.
    struct Primitive {
        GLenum mode = GL_POINTS;
        std::size_t start = 0;
        std::size_t end = 0;
    };

    void play(const Primitive& primitive) const {
        gl::Begin(primitive.mode);
        play_words(primitive.start, primitive.end);
        gl::End();
    }

    void play_words(std::size_t next, std::size_t end) const {
        while (next < end) next += words_[next].play(&words_[next + 1]);
    }

    std::vector<Word> words_;
    std::size_t used_ = 0;
    Primitive last_;
    Content content_;
    std::vector<Primitive> run_;
    std::vector<Primitive> playing_;
    Content run_content_;
    Content between_;
    bool is_running_ = false;
};

}  // namespace stereoshim
