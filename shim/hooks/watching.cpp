#include "shim/hooks/watching.hpp"

#include "shim/hooks/entry_point.hpp"

namespace stereoshim::hooks {

void end_open_run() noexcept try {
    Dispatcher* dispatcher = Dispatcher::current();
    if (!dispatcher || !dispatcher->has_open_run()) return;
    const GuestScope scope;
    dispatcher->end_run();
} catch (const std::exception& error) {
    contain<void>(error);
}

void catch_up_while_watching() noexcept try {
    end_open_run();
    if (Context* context = Context::current()) context->recorder().note_command();
} catch (const std::exception& error) {
    contain<void>(error);
}

void note_change(unsigned kinds) noexcept {
    Context* context = Context::current();
    if (!context) return;
    context->known().forget(kinds);
    if (context->recorder().is_recording())
        context->group()->lists().note_changes(kinds & ~KnownState::render_mode);
}

void admit_change_to_list() noexcept try {
    admit_to_list({Content::Kind::state});
} catch (const std::exception& error) {
    contain<void>(error);
}

void note_buffer_use(GLenum /*target*/, GLuint buffer) noexcept {
    if (Context* context = Context::current()) context->group()->objects().surrender_buffer(buffer);
}

void note_shader_source(GLuint /*shader*/, GLsizei count, const GLchar* const* strings,
                        const GLint* lengths) noexcept {
    for (GLsizei index = 0; strings && index < count && strings[index]; ++index) {
        const std::string_view text = lengths && lengths[index] >= 0
                                          ? std::string_view(strings[index], lengths[index])
                                          : std::string_view(strings[index]);
        if (text.find("_framebuffer_fetch") != std::string_view::npos) DestinationAlpha::note_use();
    }
}

}  // namespace stereoshim::hooks
