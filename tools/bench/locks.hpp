#pragma once

#include <tickreel/game.hpp>
#include <tickreel/sim/rng.hpp>

namespace bench {

/// A fault behind a long sequence of right moves: `length` presses of four keys, in an order that the seed
/// decides. A wrong one starts it all again. It emits no events, and has a clock and a generator to mislead a
/// search.
struct Vault {
    static constexpr std::string_view name = "vault";

    struct Input {
        std::array<bool, 4> keys{};
        template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(keys)); }
    };

    explicit Vault(const tickreel::Setup& setup) : Vault(setup.seed(), setup.option("length", 12U)) {}
    Vault(std::uint64_t seed, std::size_t length) : combination(length), flicker(seed) {
        for (std::uint32_t& key : combination) key = flicker.below(4);
    }

    void step(const Input& input, tickreel::Tick& /*tick*/) { press(input); }

    void press(const Input& input) {
        unsigned pressed = 0;
        for (unsigned key = 0; key < 4; ++key)
            pressed |= static_cast<unsigned>(input.keys[key] && !held.keys[key]) << key;
        if (pressed != 0 && !open()) right = pressed == 1U << combination[right] ? right + 1 : 0;
        held = input;
        flicker.next();
        ++clock;
    }

    [[nodiscard]] bool open() const { return right == combination.size(); }
    void check(tickreel::Checks& checks) const { checks.require("the vault stays shut", !open()); }

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(right), CEREAL_NVP(held), CEREAL_NVP(flicker), CEREAL_NVP(clock));
    }

    std::vector<std::uint32_t> combination;
    std::size_t right = 0;
    Input held;
    tickreel::Rng flicker;
    std::int64_t clock = 0;
};

/// A fault that needs three presses: `a`, later `b`, and later still `c`. The bot has only the other keys.
struct Tripwire {
    static constexpr std::string_view name = "tripwire";

    struct Input {
        bool a = false, b = false, c = false, left = false, right = false;
        template <class Ar> void serialize(Ar& ar) {
            ar(CEREAL_NVP(a), CEREAL_NVP(b), CEREAL_NVP(c), CEREAL_NVP(left), CEREAL_NVP(right));
        }
    };

    explicit Tripwire(const tickreel::Setup& /*setup*/) {}

    void step(const Input& input, tickreel::Tick& /*tick*/) {
        const std::array pressed{input.a && !held.a, input.b && !held.b, input.c && !held.c, false};
        if (pressed.at(stage)) ++stage;
        x += static_cast<int>(input.right) - static_cast<int>(input.left);
        held = input;
    }

    void ranges(tickreel::Ranges& ranges) const {
        for (const char* key : {"a", "b", "c"}) ranges.set(key, 0, 0);
    }
    void check(tickreel::Checks& checks) const { checks.require("the wire holds", stage < 3); }

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(stage), CEREAL_NVP(x), CEREAL_NVP(held)); }

    std::size_t stage = 0;
    int x = 0;
    Input held;
};

} // namespace bench
