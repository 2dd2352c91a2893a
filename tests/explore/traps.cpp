// Small games with faults for explore and shrink. TRAPS_MENDED in the environment mends the pit's.

#include "../../tools/bench/locks.hpp"
#include <atomic>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <filesystem>
#include <thread>
#include <tickreel/collide/tile_map.hpp>
#include <tickreel/tickreel.hpp>
#include <unistd.h>

namespace {

int steps_in_process = 0;

int* volatile nowhere = nullptr;

[[gnu::noinline]] void crash_here(int value) { *nowhere = value; }
[[gnu::noinline]] void crash_there(int value) { *nowhere = -value; }

/// A walk along a line, with the fault that the option names.
struct Pit {
    static constexpr std::string_view name = "pit";

    struct Input {
        bool left = false, right = false, jump = false;
        int aim = 0;
        std::vector<std::uint8_t> orders;
        template <class Ar> void serialize(Ar& ar) {
            ar(CEREAL_NVP(left), CEREAL_NVP(right), CEREAL_NVP(jump), CEREAL_NVP(aim), CEREAL_NVP(orders));
        }
    };

    explicit Pit(const tickreel::Setup& setup) : fault(setup.option("fault", "none")), seed(setup.seed()) {
        if (std::getenv("TRAPS_MENDED") != nullptr) fault = "none";
        if (fault == "thread") std::thread(serve).detach();
        if (const int pause_ms = setup.option("set_up_ms", 0)) usleep(1000 * pause_ms);
    }

    void step(const Input& input, tickreel::Tick& tick) {
        x += static_cast<int>(input.right) - static_cast<int>(input.left);
        now = tick.number();
        last = input;
        ++steps_in_process;
        const bool east = x >= 5 && input.jump, west = x <= -5 && input.jump;
        if (fault == "crashes" && east) crash_here(x);
        if (fault == "crashes" && west) crash_there(x);
        if (fault == "throw" && east) throw std::runtime_error("no floor at " + std::to_string(x));
        if (fault == "misuse" && east) std::ignore = tickreel::TileMap({.side = 0});
        if (fault == "exit" && east) std::_Exit(3);
        while (fault == "hang" && east) pause();
        if (fault == "chatter") std::puts("step");
        if (fault == "thread") ask();
    }

    void check(tickreel::Checks& checks) const {
        checks.require("no step is counted twice", steps_in_process == now);
        if (fault == "two" || fault == "thread") checks.require("east is safe", x < 20 || !last.jump);
        if (fault == "two") checks.require("no early jump", now > 25 || !last.jump);
        if (fault == "seed") checks.require("the seed is lucky", seed % 50 != 0);
        if (fault == "far") checks.require("the aim is near", last.aim < 70'000 || now < 3);
        if (fault == "aim") checks.require("the aim is inside", last.aim != 100'000);
        if (fault == "orders")
            checks.require("orders differ", last.orders != std::vector<std::uint8_t>{1, 1});
        if (fault == "secret") checks.require("no secret", last.aim != -12345 || x != 3);
        if (fault == "once" && now == 700)
            checks.require("it never happens",
                           std::filesystem::remove("spare") || !std::filesystem::remove("token"));
    }

    void ranges(tickreel::Ranges& ranges) const { ranges.set("aim", 0, 100'000); }

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(x), CEREAL_NVP(now), CEREAL_NVP(last)); }

    static inline std::atomic<bool> asked = false;
    static void ask() {
        asked = true;
        asked.notify_one();
        asked.wait(true);
    }
    [[noreturn]] static void serve() {
        for (;; asked.notify_one()) {
            asked.wait(false);
            asked = false;
        }
    }

    std::string fault;
    std::uint64_t seed;
    int x = 0;
    tickreel::TickNumber now = 0;
    Input last;
};

/// A winding corridor. The key is at its far end and the door back at its start, so all of it is walked
/// twice.
struct Dungeon {
    static constexpr std::string_view name = "dungeon";
    static constexpr int size = 15;

    struct Input {
        bool left = false, right = false, up = false, down = false;
        template <class Ar> void serialize(Ar& ar) {
            ar(CEREAL_NVP(left), CEREAL_NVP(right), CEREAL_NVP(up), CEREAL_NVP(down));
        }
    };

    explicit Dungeon(const tickreel::Setup& /*setup*/) {}

    static bool is_floor(int column, int row) {
        if (std::min(column, row) < 0 || std::max(column, row) >= size) return false;
        return row % 2 == 0 || column == (row % 4 == 1 ? size - 3 : 2);
    }

    void step(const Input& input, tickreel::Tick& /*tick*/) {
        const int dx = static_cast<int>(input.right) - static_cast<int>(input.left);
        const int dy = dx != 0 ? 0 : static_cast<int>(input.down) - static_cast<int>(input.up);
        if (is_floor(x + dx, y + dy)) x += dx, y += dy;
        has_key = has_key || (x == 0 && y == size - 1);
    }

    void check(tickreel::Checks& checks) const { checks.require("the door holds", !has_key || x + y != 0); }

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(x), CEREAL_NVP(y), CEREAL_NVP(has_key)); }

    int x = 0, y = 0;
    bool has_key = false;
};

/// Its orders have one name for numbers of two types. The option names a range.
struct Foreman {
    static constexpr std::string_view name = "foreman";

    struct Input {
        std::variant<float, int> order;
        std::array<int, 2> aim{};
        template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(order), CEREAL_NVP(aim)); }
    };

    explicit Foreman(const tickreel::Setup& setup) : range(setup.option("range", "order")) {}
    void step(const Input& input, tickreel::Tick& /*tick*/) { last = input; }
    void ranges(tickreel::Ranges& ranges) const { ranges.set(range, 0, 9); }
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(last)); }

    std::string range;
    Input last;
};

} // namespace

int main(int argc, char** argv) {
    return tickreel::main<Pit, Dungeon, Foreman, bench::Vault, bench::Tripwire>(argc, argv);
}
