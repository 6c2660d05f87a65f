#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "platform/x11/server.hpp"
#include "platform/x11/stereo_configs.hpp"
#include "shim/buffers/context.hpp"

namespace stereoshim::x11 {

/// One of the program's contexts.
struct GlxContext {
    GlxContext(Display* display, const Origin& origin, std::shared_ptr<ShareGroup> group,
               std::vector<int> sharing_attributes)
        : display(display),
          origin(origin),
          sharing_attributes(std::move(sharing_attributes)),
          context(std::move(group)) {}

    Display* const display;
    const Origin origin;
    const std::vector<int> sharing_attributes;
    Context context;
};

/// Finds what we keep for the handles that the program passes to GLX.
class Registry {
public:
    static Registry& get();

    std::shared_ptr<Server> server_of(Display* display);
    StereoConfigs& configs() { return configs_; }

    void add_context(GLXContext handle, std::shared_ptr<GlxContext> context);
    std::shared_ptr<GlxContext> find_context(GLXContext handle);

    /// A context that is current lives on until it is released.
    void destroy_context(GLXContext handle);
    void note_current(GLXContext handle);
    void note_released(GLXContext handle);

    void for_each_presenter(void (Presenter::*step)());

private:
    struct Entry {
        std::shared_ptr<GlxContext> context;
        bool current = false;
        bool destroyed = false;
    };

    void update(GLXContext handle, bool Entry::*flag, bool value);
    void close(Display* display);

    StereoConfigs configs_;
    std::mutex mutex_;
    std::map<Display*, std::shared_ptr<Server>> servers_;
    std::map<GLXContext, Entry> contexts_;
};

}  // namespace stereoshim::x11
