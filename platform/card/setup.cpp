#include "platform/card/setup.hpp"

#include <iostream>
#include <map>

#include "platform/card/equipment.hpp"
#include "platform/card/trials.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::card {
namespace {

constexpr Rect back_button{40, 536, 220, 44};
constexpr Rect next_button{700, 536, 220, 44};

class Setup {
public:
    explicit Setup(Start start)
        : window_(
              open_window(start == Start::with_trials ? "stereoshim calibrate" : "stereoshim setup",
                          page_size)),
          page_(start == Start::with_trials ? Page::trials : Page::question) {}

    void run() {
        for (std::optional<Event> event; !is_done_ && (event = window_->await_event());) {
            press(event->key);
            if (!event->is_only_motion && has_shown_) library_.refresh();
            show(*event);
            // The library has the settings of a window only once that has shown a frame.
            if (std::exchange(has_shown_, true)) continue;
            page_ == Page::question ? ask(equipment_) : library_.refresh();
            show(*event);
        }
        if (page_ == Page::trials) std::cout << library_.ask({"keep"});
    }

private:
    enum class Page { question, trials, saved };

    void show(const Event& event) {
        gui_.show(event, [this] { lay_out(); });
        const bool fills = page_ == Page::trials && trials_.needs_whole_monitor();
        if (std::exchange(fills_monitor_, fills) != fills) window_->fill_monitor(fills);
    }

    void press(int key) {
        const std::map<int, control::Words> requests{
            {'s', {"raise", "swap-eyes"}},         {arrow_left, {"lower", "crosstalk"}},
            {arrow_right, {"raise", "crosstalk"}}, {arrow_down, {"lower", "gap"}},
            {arrow_up, {"raise", "gap"}},          {'e', {"lower", "emitter-delay"}},
            {'l', {"raise", "emitter-delay"}}};
        if (page_ == Page::trials && requests.contains(key)) library_.ask(requests.at(key));
    }

    void lay_out() {
        if (page_ == Page::question) {
            lay_out_question();
        } else if (page_ == Page::trials) {
            lay_out_trials();
        } else {
            lay_out_saved();
        }
        const std::string& complaint = library_.complaint();
        const std::string remark = complaint.empty() ? note_ : "Sorry: " + complaint + ".";
        gui_.text(remark, {40, 484, 880, 0}, Font::text, Align::centre, white);
    }

    /// The questions must be readable whatever output was chosen before.
    void ask(const Answer& asker) {
        library_.adjust({"stereo=off", "desktop=off"});
        page_ = Page::question;
        asker_ = &asker;
        note_.clear();
    }

    void choose(const Answer& answer) {
        if (!answer.answers.empty()) return ask(answer);
        control::Words settings{"stereo=on", "sync=none", "emitter=none"};
        settings.insert(settings.end(), answer.settings.begin(), answer.settings.end());
        if (!library_.adjust(settings)) return;
        // Where the desktop cannot be read, programs must fill the monitor themselves.
        note_ = answer.note;
        if (is_split_by_display(library_.settings().output) && !library_.adjust({"desktop=on"})) {
            library_.adjust({"desktop=off"});
            note_ += " Run your programs full screen.";
        }
        page_ = Page::trials;
        trials_.restart();
    }

    void lay_out_question() {
        const Answer& asker = *asker_;
        gui_.text(asker.question, {40, 28, 880, 0}, Font::heading);
        int index = 0;
        for (const Answer& answer : asker.answers) {
            const Rect tile{40 + 223 * (index % 4), 90 + 196 * (index / 4), 211, 184};
            ++index;
            if (gui_.tile(answer.words, tile)) choose(answer);
            answer.draw(gui_, {tile.x + tile.width / 2, tile.y + 60});
            gui_.text(answer.words, {tile.x + 10, tile.y + 120, tile.width - 20, 0});
        }
        if (&asker != &equipment_ && gui_.button("Back", back_button)) ask(equipment_);
    }

    void lay_out_trials() {
        trials_.lay_out();
        if (gui_.button("Other equipment", back_button)) ask(equipment_);
        if (!gui_.button("Save", next_button)) return;
        saved_ = trimmed(library_.ask({"save"}));
        if (saved_.empty()) return;
        ask(equipment_);
        page_ = Page::saved;
    }

    void lay_out_saved() {
        gui_.text("Your equipment is set up", {40, 120, 880, 0}, Font::heading);
        gui_.text(
            "To use it, put stereoshim before a program's name:\n\nstereoshim pymol protein.pdb\n\n"
            "Or add the program to the desktop's menu:\n\nstereoshim shortcut pymol",
            {40, 200, 880, 0});
        gui_.text(saved_, {40, 430, 880, 0}, Font::text, Align::centre, gray(150));
        is_done_ |= gui_.button("Close", next_button);
    }

    std::unique_ptr<GlWindow> window_;
    Gui gui_{*window_, page_size};
    Library library_;
    Trials trials_{gui_, library_};
    const Answer equipment_ = all_equipment();
    const Answer* asker_ = &equipment_;
    Page page_;
    std::string note_;
    std::string saved_;
    bool has_shown_ = false;
    bool fills_monitor_ = false;
    bool is_done_ = false;
};

}  // namespace

void run_setup(Start start) { Setup(start).run(); }

}  // namespace stereoshim::card
