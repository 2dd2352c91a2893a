#pragma once

#include <cstdlib>
#include <tickreel/game.hpp>
#include <unistd.h>

/// A game whose "next version" is chosen by the environment: PROBE="crash=50 gain=1".
struct Probe {
    static constexpr std::string_view name = "probe";
    static constexpr int tick_rate = 50;

    /// The number that PROBE gives the word, or -1.
    static long change(const std::string& word) {
        const char* text = std::getenv("PROBE");
        const std::string words = ' ' + std::string(text != nullptr ? text : "");
        const std::size_t at = words.find(' ' + word + '=');
        return at == std::string::npos ? -1 : std::stol(words.substr(at + word.size() + 2));
    }
    static bool changed(const std::string& word) { return change(word) >= 0; }

    enum class Gear { low = 1, high = 4 };

    struct Order {
        float x = 0;
        template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(x)); }
    };

    struct Input {
        bool go = changed("go_by_default"), jump = false, duck = false;
        Gear gear = Gear::low;
        std::string chat;
        std::vector<Order> orders;
        std::optional<int> target;

        template <class Ar> void serialize(Ar& ar) {
            ar(CEREAL_NVP(go), CEREAL_NVP(gear), CEREAL_NVP(chat), CEREAL_NVP(orders), CEREAL_NVP(target));
            if (!changed("no_jump")) ar(CEREAL_NVP(jump));
            if (changed("duck")) ar(CEREAL_NVP(duck));
        }
    };

    explicit Probe(const tickreel::Setup& setup) : seed(setup.seed()) {
        if (!changed("no_option")) stride = setup.option("stride", 1);
        if (const std::string level = setup.option("level", ""); !level.empty())
            stride = std::stoi(setup.asset(level));
        crash_at = setup.option("crash", change("crash"));
        if (crash_at == 0) std::abort();
        if (changed("global")) x = runs++;
        if (changed("unsteady")) x = getpid();
        std::puts("the game talks on stdout");
    }

    void step(const Input& input, tickreel::Tick& tick) {
        now = tick.number();
        if (now == crash_at) std::raise(SIGSEGV);
        if (now == change("throw")) throw std::out_of_range("no such room");
        if (now == change("exit")) std::exit(0);
        while (now == change("hang")) usleep(1000);
        if (changed("slow")) usleep(1000);
        if (now == change("nudge")) ++x;

        if (input.go) x += stride * static_cast<int>(input.gear);
        if (input.jump && now != change("mute")) tick.emit("jump", CEREAL_NVP(x));
        for (const Order& order : input.orders) y += order.x;
        chat = input.chat;
        target = input.target;
    }

    void check(tickreel::Checks& checks) const {
        checks.require("on the floor", now != change("breach"), {7});
    }
    [[nodiscard]] bool done() const { return now == change("done"); }

    void scene(tickreel::Scene& scene) const {
        scene.stage({100, 100}, {96, 54});
        scene.layer("bodies").circle(7, {148, 127}, changed("redraw") ? 9.0F : 20.0F);
    }

    static Input read(const tickreel::Devices& devices) {
        Input input{.go = devices.held(tickreel::Key::right)};
        if (devices.held(tickreel::MouseButton::left)) input.target = devices.mouse_x;
        return input;
    }

    template <class Ar> void serialize(Ar& ar) {
        if (changed("stateless")) return;
        if (changed("reorder")) ar(CEREAL_NVP(y));
        ar(CEREAL_NVP(seed), CEREAL_NVP(x), cereal::make_nvp(changed("rename") ? "time" : "now", now),
           CEREAL_NVP(chat), CEREAL_NVP(target));
        if (!changed("reorder")) ar(CEREAL_NVP(y));
        if (changed("gain")) ar(CEREAL_NVP(stride));
    }

    static inline int runs = 0;
    std::uint64_t seed;
    int stride = 1, x = 0;
    float y = 0;
    std::int64_t now = 0, crash_at = -1;
    std::string chat;
    std::optional<int> target;
};
