#pragma once

#include <filesystem>
#include <functional>
#include <tickreel/observe.hpp>
#include <tickreel/recorder/input_archive.hpp>
#include <tickreel/setup.hpp>

union SDL_Event;

namespace tickreel {

class Recording;

struct SessionOptions {
    /// The game's name in reels. The program's, if empty.
    std::string name;
    /// If set, the game records to this file when tickreel has not started it. A name that is taken gets a
    /// number.
    std::filesystem::path record_to;
    /// The usual frames a second. A script's or the bot's `dt` follows from it.
    std::uint32_t tick_rate = 60;
    /// SDL's name for the key that drops a bookmark. Empty for none.
    std::string bookmark_key = "F8";
};

/// Records and replays a game that keeps its own loop. It is idle unless tickreel started the game or
/// `record_to` is set. Make one for the whole run, and use it on one thread.
class Session {
public:
    explicit Session(SessionOptions options = {});
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Ends a tick. After the last tick that tickreel asked for, it ends the process.
    void tick() {
        if (!dt_is_known_) last_measured_.reset(); // Or the next `dt` would take in a pause.
        dt_is_known_ = false;
        if (recording_) [[unlikely]]
            end_tick();
    }

    /// True if nobody watches, so that the game need not wait for the next frame, nor play sound.
    [[nodiscard]] bool headless() const { return headless_; }
    /// False if nobody will see this tick, so that drawing which changes nothing can be skipped.
    [[nodiscard]] bool wants_picture() const { return wants_picture_; }
    /// The reel's seed. Idle, a random one.
    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    /// Seconds since the last tick, to the microsecond. It stays the same within a tick.
    [[nodiscard]] double dt() { return dt_is_known_ ? dt_ : measure_dt(); }

    /// The value of `--set name=VALUE`, or `fallback`.
    template <class T> [[nodiscard]] auto option(std::string_view name, T fallback) const {
        std::conditional_t<Number<T>, T, std::string> value(fallback);
        if (recording_) read_option([&](const Setup& setup) { value = setup.option(name, fallback); });
        return value;
    }

    /// What `read()` gives, be it a number, a text or a struct. A replay gives what it gave then, and does
    /// not call it.
    template <class Read> [[nodiscard]] auto value(std::string_view name, Read&& read) {
        using T = std::remove_cvref_t<decltype(read())>;
        if (!recording_) [[likely]]
            return T(read());
        const std::string path = "value." + std::string(name);
        const bool given = is_given(path);
        T result = given ? T{} : T(read());
        exchange(path, result, given ? Source::given : Source::outside);
        return result;
    }

    /// Records the input struct that the game has just filled in, or replaces it with the replayed one, whose
    /// fields start as in `rest`.
    template <class Input> void input(Input& input, const Input& rest = {}) {
        if (!recording_) [[likely]]
            return;
        if (!is_live()) input = rest;
        exchange("", input, Source::player);
    }

    /// Marks this tick.
    void bookmark(std::string_view name) {
        if (recording_) [[unlikely]]
            add_bookmark(name);
    }

    // For games on SDL2, in place of SDL_PollEvent, SDL_GetKeyboardState, SDL_GetMouseState, SDL_GetModState,
    // SDL_GameControllerGetButton and SDL_GameControllerGetAxis. `pad` is a device index.
    bool poll(SDL_Event* event);
    bool poll(SDL_Event& event) { return poll(&event); }
    [[nodiscard]] const std::uint8_t* keys();
    std::uint32_t mouse(int* x, int* y);
    [[nodiscard]] int modifiers();
    [[nodiscard]] bool pad_button(int button, int pad = 0);
    [[nodiscard]] int pad_axis(int axis, int pad = 0);

private:
    struct Sdl;
    struct Visitors;
    enum class Source { given, outside, player };

    template <class T> void exchange(const std::string& path, T& value, Source source) {
        if (source != Source::given) detail::InputArchive<true>(sampler(source), {}).visit(path, value);
        detail::InputArchive<false>(loader(), {}).visit(path, value);
    }

    void end_tick();
    double measure_dt();
    void add_bookmark(std::string_view name);
    void read_option(const std::function<void(const Setup&)>& read) const;
    [[nodiscard]] bool is_live() const;
    [[nodiscard]] bool is_given(const std::string& path) const;
    InputVisitor& sampler(Source source);
    InputVisitor& loader();
    Sdl& sdl();

    std::unique_ptr<Recording> recording_;
    std::unique_ptr<Visitors> visitors_;
    // These two are bound at first use, so that other games need no SDL.
    std::shared_ptr<Sdl> sdl_;
    void (*before_tick_)(Recording&) = nullptr;
    SessionOptions options_;
    std::uint64_t seed_ = 0;
    std::optional<std::int64_t> last_measured_;
    double dt_ = 0;
    bool dt_is_known_ = false, headless_ = false, wants_picture_ = true;
};

} // namespace tickreel
