#include "picture/draw_scene.hpp"
#include "window/gui.hpp"
#include "window/sdl_devices.hpp"
#include <chrono>
#include <cmath>
#include <fmt/format.h>
#include <thread>
#include <tickreel/player/cli.hpp>

namespace tickreel {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

bool ends_play(const SDL_Event& event) {
    return event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_q &&
                                      (event.key.keysym.mod & KMOD_CTRL) != 0);
}

/// A person at the keys. Each tick it shows the game, waits for the tick's time, and reads the devices.
class PlayWindow final : public InputSource {
public:
    PlayWindow(const GameType& type, const HeldInput& held)
        : type_(type), held_(held), period_(Clock::duration(1s) / type.tick_rate),
          video_("there is no display to play on: give --script or --bot to record without one"),
          window_(made(SDL_CreateWindow(std::string(type.name).c_str(), SDL_WINDOWPOS_CENTERED,
                                        SDL_WINDOWPOS_CENTERED, type.window.width, type.window.height,
                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI))),
          renderer_(made(SDL_CreateRenderer(window_.get(), -1, 0))) {
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        SDL_RenderSetLogicalSize(renderer_.get(), type.window.width, type.window.height);
        view_ = held.game().make_view(renderer_.get());
        if (!view_) gui_.emplace(renderer_.get(), 1.0F);
        due_ = shown_ = counted_ = Clock::now();
        fmt::print(stderr, "Recording. F8 drops a bookmark; close the window, or press Ctrl-Q, to finish.\n");
    }

    bool next(TickNumber tick, TickInput& input) override {
        // Pictures are skipped to keep up, but never so many that the game cannot be played.
        constexpr Clock::duration most_behind = 100ms;
        due_ = std::max(due_ + period_, Clock::now() - most_behind);
        if (Clock::now() < due_ || Clock::now() > shown_ + most_behind / 2) show();
        std::this_thread::sleep_until(due_);

        begin_tick(devices_);
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (ends_play(event)) return false;
            apply_event(event, devices_);
        }
        if (devices_.pressed(Key::f8)) input.events.push_back(bookmark(tick));
        input.changes = held_.read(in_game_coordinates());
        return true;
    }

private:
    InputEvent bookmark(TickNumber tick) {
        const std::string name = fmt::format("mark{}", ++bookmarks_);
        fmt::print(stderr, "Bookmark {} is at tick {}.\n", name, tick);
        return {std::string(bookmark_event), {{"name", name}}};
    }

    [[nodiscard]] Devices in_game_coordinates() const {
        Devices devices = devices_;
        const Scene::Point mouse =
            camera_.to_world({static_cast<float>(devices.mouse_x), static_cast<float>(devices.mouse_y)});
        devices.mouse_x = static_cast<int>(std::lround(mouse.x));
        devices.mouse_y = static_cast<int>(std::lround(mouse.y));
        return devices;
    }

    void show() {
        SDL_SetRenderDrawColor(renderer_.get(), 0x14, 0x16, 0x1A, 0xFF);
        SDL_RenderClear(renderer_.get());
        if (view_)
            view_(devices_);
        else
            show_scene();
        SDL_RenderPresent(renderer_.get());
        count_frame();
    }

    void show_scene() {
        scene_.clear();
        held_.game().scene(scene_);
        const view::Point window{static_cast<float>(type_.window.width),
                                 static_cast<float>(type_.window.height)};
        camera_ = {view::declared_stage(scene_).value_or(view::Area{{}, window}), window};
        gui_->show(view::draw_scene({scene_}, camera_), window);
    }

    void count_frame() {
        shown_ = Clock::now();
        ++frames_;
        if (shown_ - counted_ < 1s) return;
        const double rate =
            std::exchange(frames_, 0) / std::chrono::duration<double>(shown_ - counted_).count();
        SDL_SetWindowTitle(window_.get(), fmt::format("{} - {:.0f} FPS", type_.name, rate).c_str());
        counted_ = shown_;
    }

    GameType type_;
    const HeldInput& held_;
    Clock::duration period_;
    Video video_;
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
    AnyGame::Draw view_;
    std::optional<view::Gui> gui_; ///< Draws the scene of a game that has no `View`.

    Devices devices_;
    Scene scene_;
    view::Camera camera_;
    Clock::time_point due_, shown_, counted_;
    int frames_ = 0, bookmarks_ = 0;
};

} // namespace

std::unique_ptr<InputSource> open_window(const GameType& type, const HeldInput& held) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return std::make_unique<PlayWindow>(type, held);
}

} // namespace tickreel
