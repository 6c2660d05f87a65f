#pragma once

#include <functional>
#include <map>

#include "shim/present/presenter_link.hpp"
#include "shim/present/view_set.hpp"

namespace stereoshim {

/// It runs on the presenter's thread, and must not throw.
using HotkeyHandler = std::function<void(Action, ViewSet&)>;

/// The presenter's thread. In each round it gives every mailbox a view, updates the views, and
/// tells the mailboxes what came of it. Then it sleeps until there is news.
class PresenterLoop {
public:
    PresenterLoop(PresenterLink& link, std::shared_ptr<LiveSettings> settings,
                  HotkeyHandler on_hotkey)
        : link_(link),
          views_(*link.desktop, std::move(settings)),
          on_hotkey_(std::move(on_hotkey)) {}

    /// Returns when it is told to stop, or the display has gone. After a halt it never returns.
    void run() noexcept;

private:
    Deadline run_round();
    void update(const std::shared_ptr<Mailbox>& mailbox);
    void close(const std::shared_ptr<Mailbox>& mailbox);

    PresenterLink& link_;
    ViewSet views_;
    HotkeyHandler on_hotkey_;
    std::map<std::shared_ptr<Mailbox>, View*> open_;
};

}  // namespace stereoshim
