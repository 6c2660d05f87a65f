#pragma once

#include <memory>
#include <utility>

#include "shim/images/eye_pair.hpp"
#include "shim/sources/vertex_probe.hpp"

namespace stereoshim::mono {

/// For a frame that was judged by the vertices of earlier ones. It must not be the one that stays.
class RepaintAtPause : public FollowUp {
public:
    /// `first` is the frame's other work, and may be null.
    explicit RepaintAtPause(std::shared_ptr<FollowUp> first) : first_(std::move(first)) {}

    Outcome run(ImageOps& ops) override {
        if (has_waited_) return {{}, {}, true, {}};
        Outcome outcome = first_ ? first_->run(ops) : Outcome();
        if (outcome.again_in) return outcome;
        has_waited_ = true;
        outcome.again_in = VertexProbes::longest_frame;
        return outcome;
    }

private:
    std::shared_ptr<FollowUp> first_;
    bool has_waited_ = false;
};

}  // namespace stereoshim::mono
