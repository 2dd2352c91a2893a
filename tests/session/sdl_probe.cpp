// An SDL program without a Session. Its argument picks what it asks of the outside world; it observes the
// answers.

#include <SDL.h>
#include <SDL_mixer.h>
#include <csignal>
#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <random>
#include <sys/random.h>
#include <thread>
#include <tickreel/observe.hpp>

namespace {

using namespace std::chrono_literals;
using tickreel::observe;

SDL_Window* window = nullptr;
SDL_Renderer* renderer = nullptr;

std::string variable(const char* name) { return std::getenv(name) != nullptr ? std::getenv(name) : ""; }

void clocks(int /*frame*/) {
    const auto start = std::chrono::steady_clock::now();
    std::this_thread::sleep_for(3ms);
    observe("slept", (std::chrono::steady_clock::now() - start) / 1us);
    const Uint32 goal = SDL_GetTicks() + 5;
    while (SDL_GetTicks() < goal) continue;
    observe("ticks", SDL_GetTicks());
    observe("counter", SDL_GetPerformanceCounter());
    observe("date", std::chrono::system_clock::now().time_since_epoch().count());

    std::uint32_t drawn = 0, from_file = 0;
    observe("got", getrandom(&drawn, sizeof drawn, 0));
    std::ifstream("/dev/urandom").read(reinterpret_cast<char*>(&from_file), sizeof from_file);
    observe("chance",
            std::array{drawn, from_file, std::random_device()(), static_cast<std::uint32_t>(std::rand())});
    SDL_DisplayMode mode{};
    SDL_GetDesktopDisplayMode(0, &mode);
    observe("display", mode.w);
}

void waits(int frame) {
    const SDL_TimerCallback ring = [](Uint32 interval, void* /*data*/) {
        SDL_Event event{.type = SDL_USEREVENT};
        SDL_PushEvent(&event);
        return interval;
    };
    if (frame == 1) SDL_AddTimer(100, ring, nullptr);
    for (SDL_Event event; SDL_WaitEvent(&event) != 0 && event.type != SDL_USEREVENT;) {
        if (event.type == SDL_TEXTINPUT) tickreel::emit("typed", event.text.text);
        if (event.type == SDL_MOUSEBUTTONDOWN) tickreel::emit("clicked", event.button.x);
    }
    tickreel::emit("rang", SDL_GetTicks());
}

void sounds(int /*frame*/) {
    static std::array<Uint8, 4410> tenth_of_a_second{};
    static const int opened = Mix_OpenAudio(22050, AUDIO_S16, 1, 512);
    const Uint32 start = SDL_GetTicks();
    const int channel = Mix_PlayChannel(-1, Mix_QuickLoad_RAW(tenth_of_a_second.data(), 4410), 1);
    while (Mix_Playing(channel) != 0) SDL_Delay(1);
    observe("opened", opened);
    observe("lasted", SDL_GetTicks() - start);
}

/// With PLUG set, there is a joystick that SDL itself takes for real.
void sticks(int frame) {
    SDL_InitSubSystem(SDL_INIT_JOYSTICK);
    if (!variable("PLUG").empty()) {
        if (frame == 1) SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 2, 2, 0);
        void* open = dlsym(dlopen("libSDL2-2.0.so.0", RTLD_LAZY), "SDL_JoystickOpen");
        SDL_JoystickSetVirtualAxis(reinterpret_cast<decltype(&SDL_JoystickOpen)>(open)(0), 1,
                                   static_cast<Sint16>(9000 * frame));
    }
    static SDL_Joystick* const stick = SDL_JoystickOpen(0);
    SDL_PumpEvents();
    observe("axes", SDL_JoystickNumAxes(stick));
    observe("tilt", SDL_JoystickGetAxis(stick, 1));
}

std::string first_word(const std::filesystem::path& file) {
    std::string word;
    std::ifstream(file) >> word;
    return word;
}

void files(int frame) {
    const std::filesystem::path folder = variable("HOME") + "/.probe";
    std::filesystem::create_directories(folder);
    std::string listed;
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        listed += entry.path().filename().string() + ' ';
    observe("listed", listed);
    observe("read",
            std::array{first_word(folder / "volume"), first_word("level.txt"), first_word("progress")});
    if (frame != 2) return;
    std::ofstream(folder / "new") << "changed";
    std::filesystem::rename(folder / "new", folder / "volume");
    std::ofstream("progress") << "changed";
    observe("removed", std::system(("rm " + (folder / "unread").string()).c_str()));
    std::ofstream("log") << "changed";
    if (!variable("CRASH").empty()) std::raise(SIGSEGV);
}

void framebuffer(int frame) {
    static SDL_Texture* const texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING, 8, 8);
    void* pixels = nullptr;
    int pitch = 0;
    SDL_LockTexture(texture, nullptr, &pixels, &pitch);
    static_cast<Uint32*>(pixels)[9] = frame == 2 && !variable("SPECK").empty() ? 1 : 0;
    SDL_UnlockTexture(texture);
    SDL_RenderCopy(renderer, texture, nullptr, nullptr);
}

void surface(int frame) {
    static_cast<Uint32*>(SDL_GetWindowSurface(window)->pixels)[9] =
        frame == 2 && !variable("SPECK").empty() ? 1 : 0;
}

} // namespace

int main(int /*argc*/, char** argv) {
    const std::map<std::string, void (*)(int)> probes{
        {"clocks", clocks},
        {"waits", waits},
        {"sounds", sounds},
        {"sticks", sticks},
        {"files", files},
        {"framebuffer", framebuffer},
        {"surface", surface},
        {"gl", [](int) { SDL_GL_CreateContext(window); }},
        {"threads", [](int) { std::thread(SDL_PumpEvents).join(); }},
    };
    const auto probe = probes.at(argv[1]);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_Init(SDL_INIT_VIDEO);
    window = SDL_CreateWindow("probe", 0, 0, 64, 48, 0);
    if (probe != surface) renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    for (int frame = 1; frame <= 3; ++frame) {
        probe(frame);
        if (renderer != nullptr)
            SDL_RenderPresent(renderer);
        else
            SDL_UpdateWindowSurface(window);
    }
}
