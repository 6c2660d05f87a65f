#include "shim/control/controller.hpp"

#include <atomic>
#include <mutex>
#include <stdexcept>

#include "shim/control/commands.hpp"
#include "shim/control/saving.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/host/process.hpp"
#include "shim/present/recording.hpp"
#include "shim/support/detached_thread.hpp"

namespace stereoshim::control {
namespace {

/// Each has a thread, so that one which stalls holds up no other.
constexpr int most_clients = 32;

struct Controller {
    const int process = process::id();
    std::mutex mutex;
    std::vector<std::weak_ptr<Presenter>> presenters;
    std::once_flag channel_opened;
    std::atomic<bool> is_ending = false;

    /// Never deleted. A forked child has none of our threads, and so starts anew.
    static Controller& get() {
        static std::atomic<Controller*> instance = new Controller;
        if (instance.load()->process != process::id()) instance = new Controller;
        return *instance;
    }
};

void serve_client(channel::Connection& client) noexcept {
    try {
        client.write("ok\n" + execute(decode(receive_request(client))));
    } catch (const std::exception& error) {
        client.write("error\n");
        client.write(error.what());
    }
}

/// The threads that serve clients take turns to accept one. They stay for later clients, because
/// Wine can crash when threads end just as their process does.
struct Channel {
    const std::unique_ptr<channel::Listener> listener = channel::listen();
    std::mutex accepting;
    int threads = 1;
    std::atomic<int> clients = 0;
};

void serve_channel(const std::shared_ptr<Channel>& channel) noexcept try {
    for (;; --channel->clients) {
        std::unique_lock turn(channel->accepting);
        if (Controller::get().is_ending) return;
        const auto client = channel->listener->accept();
        if (++channel->clients == channel->threads && channel->threads < most_clients) {
            start_detached([channel] { serve_channel(channel); });
            ++channel->threads;
        }
        turn.unlock();
        serve_client(*client);
    }
} catch (const std::exception& error) {
    log_once(std::string("stereoshim ctl can no longer reach this program: ") + error.what());
}

void open_channel() noexcept try {
    if (process::is_privileged()) return;  // A request could name any file.
    start_detached([channel = std::make_shared<Channel>()] { serve_channel(channel); });
} catch (const std::exception& error) {
    log_once(std::string("stereoshim ctl cannot reach this program: ") + error.what());
}

std::vector<std::shared_ptr<Presenter>> running_presenters() {
    Controller& controller = Controller::get();
    const std::lock_guard lock(controller.mutex);
    std::vector<std::shared_ptr<Presenter>> running;
    for (const auto& each : controller.presenters) {
        if (auto presenter = each.lock()) running.push_back(std::move(presenter));
    }
    return running;
}

std::vector<std::shared_ptr<Presenter>> require_presenters() {
    auto presenters = running_presenters();
    if (presenters.empty()) throw std::runtime_error("the program has no stereo window now");
    return presenters;
}

void run_on(Presenter& presenter, const std::function<void(ViewSet&)>& task) {
    // Whichever side takes it first decides, so a task that we report as failed never runs.
    const auto is_taken = std::make_shared<std::atomic<bool>>(false);
    std::future<void> done = presenter.visit([=](ViewSet& views) {
        if (!is_taken->exchange(true)) task(views);
    });
    const auto ends_soon = [&] { return done.wait_for(Seconds(3.5)) == std::future_status::ready; };
    if (!ends_soon() && (!is_taken->exchange(true) || !ends_soon())) {
        throw std::runtime_error("the program's display does not answer");
    }
    done.get();
}

}  // namespace

std::shared_ptr<Presenter> start_presenter(std::unique_ptr<Desktop> desktop) {
    auto presenter = std::make_shared<Presenter>(std::move(desktop), live_host_settings(), press);
    Controller& controller = Controller::get();
    std::call_once(controller.channel_opened, open_channel);
    const std::lock_guard lock(controller.mutex);
    std::erase_if(controller.presenters, [](const auto& each) { return each.expired(); });
    controller.presenters.push_back(presenter);
    return presenter;
}

void with_views(const std::function<void(ViewSet&)>& task) {
    const auto presenters = require_presenters();
    run_on(*presenters.front(), task);
    for (const auto& presenter : presenters) presenter->wait_until_shown();
}

void with_each_display(const std::function<void(ViewSet&)>& task) {
    for (const auto& presenter : require_presenters()) {
        run_on(*presenter, task);
        presenter->wait_until_shown();
    }
}

void halt_presenters() noexcept {
    const auto presenters = running_presenters();
    if (!presenters.empty()) await_background_writes();
    for (const auto& presenter : presenters) presenter->halt();
    Recording::of_host().finish_at_exit();
}

void end_threads() {
    await_background_writes();
    for (const auto& presenter : running_presenters()) presenter->stop();
    Controller::get().is_ending = true;
    channel::connect(process::id());  // This wakes the channel's thread.
}

void await_idle_presenters() noexcept {
    for (const auto& presenter : running_presenters()) presenter->wait_until_idle();
}

}  // namespace stereoshim::control
