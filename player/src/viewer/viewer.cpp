#include "viewer/viewer.hpp"
#include "viewer/imgui_sdl.hpp"
#include "viewer/keys.hpp"
#include "viewer/panels.hpp"
#include "window/offscreen.hpp"
#include <fmt/format.h>
#include <tickreel/files.hpp>

namespace tickreel::view {
namespace {

void take_screenshot(Desk& desk, const ViewSettings& settings) {
    const TickNumber tick = desk.review.tick();
    if (desk.pictures && !desk.hidden.contains(picture_layer)) desk.pictures->wait_for({tick, tick});
    Offscreen offscreen(settings.opening.size, std::max(settings.scale, 1.0F));
    Layout layout(desk, offscreen.gui());
    for (int left = Layout::frames_to_settle; left > 0;) {
        const bool busy = layout.busy();
        layout.lay_out(settings.opening.size);
        if (busy) SDL_Delay(5);
        left = busy ? Layout::frames_to_settle : left - 1;
    }
    offscreen.gui().render();
    write_whole(settings.screenshot, png_of(offscreen.take()));
}

/// Where the system scales windows itself, that shows in the drawable's size. X11 only tells its dots an
/// inch.
float display_scale() {
    constexpr float usual_dots = 96;
    float dots = 0;
    if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11" ||
        SDL_GetDisplayDPI(0, nullptr, &dots, nullptr) != 0)
        return 1;
    return std::clamp(std::floor(2 * dots / usual_dots + 0.1F) / 2, 1.0F, 4.0F);
}

Owned<SDL_Window> make_window(Point size) {
    SDL_Rect room{0, 0, INT_MAX, INT_MAX};
    SDL_GetDisplayUsableBounds(0, &room);
    auto window = made(SDL_CreateWindow(
        "", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, std::min(static_cast<int>(size.x), room.w),
        std::min(static_cast<int>(size.y), room.h), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    SDL_SetWindowMinimumSize(window.get(), 640, 480);
    return window;
}

/// A key that types something goes by that, so that it works on any layout.
std::string key_of(const SDL_Event& event) {
    if (event.type == SDL_TEXTINPUT) return event.text.text;
    const std::string name = SDL_GetKeyName(event.key.keysym.sym);
    return name.size() == 1 ? "" : ((event.key.keysym.mod & KMOD_SHIFT) != 0 ? "Shift+" : "") + name;
}

bool is_button(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

class Window {
public:
    Window(Desk& desk, const ViewSettings& settings)
        : desk_(desk),
          video_("there is no display: use export, or view --screenshot, for a picture without one"),
          scale_(settings.scale != 0 ? settings.scale : display_scale()),
          window_(make_window(settings.opening.size * scale_)),
          renderer_(made(SDL_CreateRenderer(window_.get(), -1, 0))), gui_(renderer_.get(), scale_),
          layout_(desk, gui_) {
        join_imgui_to(window_.get());
    }
    ~Window() { ImGui_ImplSDL2_Shutdown(); }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    void run() {
        constexpr int frame_ms = 16, idle_ms = 500;
        for (int unsettled = Layout::frames_to_settle; !desk_.wants_to_quit;) {
            const Uint64 start = SDL_GetTicks64();
            unsettled =
                take_events() || layout_.busy() ? Layout::frames_to_settle : std::max(unsettled - 1, 0);
            draw();
            const auto spent = static_cast<int>(SDL_GetTicks64() - start);
            SDL_Delay(static_cast<Uint32>(std::max(frame_ms - spent, 0)));
            if (unsettled == 0) SDL_WaitEventTimeout(nullptr, idle_ms);
        }
    }

private:
    /// Dear ImGui sees only how things stand once a frame, so events wait their turn, and none is lost
    /// however slow the frames are. Returns whether there were any.
    bool take_events() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) events_.push_back(event);
        const bool any = !events_.empty();
        frames_to_wait_ = std::max(frames_to_wait_ - 1, 0);
        for (bool first = true; frames_to_wait_ == 0 && !events_.empty(); first = false) {
            if (is_button(events_.front()) && !first) break;
            frames_to_wait_ = take(events_.front());
            events_.pop_front();
        }
        return any;
    }

    /// Returns how many frames the event needs to take effect before the next.
    int take(const SDL_Event& event) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (event.type == SDL_QUIT) desk_.wants_to_quit = true;
        if (event.type == SDL_MOUSEMOTION) pointer_ = {event.motion.x, event.motion.y};
        if (is_button(event)) {
            pointer_ = {event.button.x, event.button.y};
            if (event.button.button == SDL_BUTTON_LEFT) pressed_ = event.type == SDL_MOUSEBUTTONDOWN;
            return 1;
        }
        if (event.type != SDL_KEYDOWN && event.type != SDL_TEXTINPUT) return 0;
        const std::string key = key_of(event);
        if (ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
            return key == "Return" || key == "Escape" ? Layout::frames_to_settle : 1;
        press(desk_, key);
        return desk_.wants_help || desk_.wants_search || desk_.wants_take_over ? Layout::frames_to_settle + 1
                                                                               : 0;
    }

    void draw() {
        ImGui_ImplSDL2_NewFrame();
        set_pointer({static_cast<float>(pointer_.x) / scale_, static_cast<float>(pointer_.y) / scale_},
                    pressed_);
        const ImGuiIO& io = ImGui::GetIO();
        const float density = scale_ * std::max(io.DisplayFramebufferScale.x, 1.0F);
        gui_.set_density(density);
        SDL_RenderSetScale(renderer_.get(), density, density);
        SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, 0xFF);
        SDL_RenderClear(renderer_.get());

        // The time spent at rest before play began does not count.
        desk_.update(std::exchange(was_playing_, desk_.transport.direction() != 0) ? io.DeltaTime : 0);
        layout_.lay_out(point_of(io.DisplaySize) * (1 / scale_));
        gui_.render();
        SDL_RenderPresent(renderer_.get());
        if (const std::string text = title(); text != SDL_GetWindowTitle(window_.get()))
            SDL_SetWindowTitle(window_.get(), text.c_str());
    }

    [[nodiscard]] std::string title() const {
        const Review& review = desk_.review;
        std::string text = shown(review.reels().actual.filename());
        text += desk_.transport.direction() != 0 ? " - playing" : fmt::format(" - tick {}", review.tick());
        if (desk_.selected != Scene::no_entity) text += " - " + review.name_of(desk_.selected);
        return text + " - tickreel";
    }

    Desk& desk_;
    Video video_;
    float scale_;
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
    Gui gui_;
    Layout layout_;
    std::deque<SDL_Event> events_;
    int frames_to_wait_ = 0;
    SDL_Point pointer_{-1, -1};
    bool pressed_ = false, was_playing_ = false;
};

} // namespace

Id run_viewer(Review& review, const ViewSettings& settings) {
    Desk desk(review, settings);
    if (settings.screenshot.empty())
        Window(desk, settings).run();
    else
        take_screenshot(desk, settings);
    desk.wait_for_take_over();
    return desk.selected;
}

} // namespace tickreel::view
