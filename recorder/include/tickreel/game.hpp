#pragma once

// All that a stepped game includes.

#include <csignal>
#include <tickreel/checks.hpp>
#include <tickreel/devices.hpp>
#include <tickreel/error.hpp>
#include <tickreel/ranges.hpp>
#include <tickreel/recorder/any_game.hpp>
#include <tickreel/recorder/input_archive.hpp>
#include <tickreel/scene.hpp>
#include <tickreel/setup.hpp>
#include <tickreel/state.hpp>
#include <tickreel/tick.hpp>

namespace tickreel {
namespace detail {

template <class G> constexpr void require_game() {
    static_assert(
        requires { std::string_view(G::name); },
        R"(A game needs: static constexpr std::string_view name = "...";)");
    static_assert(std::is_default_constructible_v<typename G::Input>,
                  "A game's Input needs a default for every field");
    static_assert(std::is_constructible_v<G, const Setup&>,
                  "A game needs a constructor from const tickreel::Setup&");
    static_assert(
        requires(G game, const typename G::Input input, Tick tick) { game.step(input, tick); },
        "A game needs: void step(const Input&, tickreel::Tick&);");

    // An optional function with a slip in its signature would otherwise be skipped in silence.
    static_assert(
        !requires(G game, Checks checks) {
            game.check(checks);
        } || requires(const G game, Checks checks) { game.check(checks); }, "A game's check must be const");
    static_assert(
        !requires(G game, Scene scene) {
            game.scene(scene);
        } || requires(const G game, Scene scene) { game.scene(scene); }, "A game's scene must be const");
    static_assert(
        !requires(G game, Ranges ranges) {
            game.ranges(ranges);
        } || requires(const G game, Ranges ranges) { game.ranges(ranges); }, "A game's ranges must be const");
    static_assert(
        !requires(G game) { game.done(); } || requires(const G game) { game.done(); },
        "A game's done must be const");
    static_assert(
        !requires(G game, Devices devices) { game.read(devices); } ||
            requires(const G game, Devices devices) { game.read(devices); },
        "A game's read must be static or const");
}

template <class G>
concept Playable = requires(const G game, const Devices devices) { game.read(devices); };

template <class G, bool HasView> class GameModel final : public AnyGame {
public:
    using Input = typename G::Input;

    explicit GameModel(const Setup& setup) : game_(setup) {}

    void list_input(InputVisitor& visitor) override { visit<true>(visitor, input_); }

    void load_input(InputVisitor& visitor) override {
        input_ = Input{};
        visit<false>(visitor, input_);
    }

    void read_devices([[maybe_unused]] const Devices& devices,
                      [[maybe_unused]] InputVisitor& visitor) override {
        if constexpr (Playable<G>) {
            Input input = std::as_const(game_).read(devices);
            visit<true>(visitor, input);
        }
    }

    void ranges([[maybe_unused]] Ranges& ranges) const override {
        if constexpr (requires { game_.ranges(ranges); }) game_.ranges(ranges);
    }

    void step(Tick& tick, bool stop_debugger) override {
        if (stop_debugger) {
#if defined(__x86_64__) || defined(__i386__)
            asm volatile("int3; nop"); // verify --break: step on into the game.
#elif defined(SIGTRAP)
            std::raise(SIGTRAP);
#endif
        }
        game_.step(std::as_const(input_), tick);
    }

    [[nodiscard]] bool done() const override {
        if constexpr (requires { game_.done(); })
            return game_.done();
        else
            return false;
    }

    const Snapshot& capture() override { return capturer_(game_); }
    void restore(const Snapshot& state) override { restorer_(state, game_); }

    void check([[maybe_unused]] Checks& checks) const override {
        if constexpr (requires { game_.check(checks); }) game_.check(checks);
    }

    void scene([[maybe_unused]] Scene& scene) const override {
        if constexpr (requires { game_.scene(scene); }) game_.scene(scene);
    }

    Draw make_view([[maybe_unused]] SDL_Renderer* renderer) const override {
        if constexpr (HasView)
            return [this, view = std::make_shared<typename G::View>(renderer)](const Devices& devices) {
                if constexpr (requires { view->draw(game_, devices); })
                    view->draw(game_, devices);
                else
                    view->draw(game_);
            };
        else
            return {};
    }

    [[nodiscard]] const void* object() const override { return &game_; }

private:
    template <bool Saving>
    static void visit([[maybe_unused]] InputVisitor& visitor, [[maybe_unused]] Input& input) {
        if constexpr (!std::is_empty_v<Input>)
            InputArchive<Saving>(visitor, {}).visit(BuiltIn<Input> ? "input" : "", input);
    }

    G game_;
    Input input_{};
    Capturer capturer_;
    Restorer restorer_;
};

} // namespace detail

/// A game's type, erased. Its `View` is used only where it is defined and wanted.
template <class G, bool WithView = false> GameType game_type() {
    detail::require_game<G>();
    GameType type{.name = G::name, .playable = detail::Playable<G>};
    if constexpr (requires { G::tick_rate; }) {
        static_assert(G::tick_rate > 0, "A game's tick_rate is its ticks a second");
        type.tick_rate = G::tick_rate;
    }
    if constexpr (requires { WindowSize(G::window); }) type.window = G::window;
    type.create = [](const Setup& setup) -> std::unique_ptr<AnyGame> {
        return std::make_unique<detail::GameModel<G, WithView&& requires { sizeof(typename G::View); }>>(
            setup);
    };
    return type;
}

} // namespace tickreel
