#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <tickreel/devices.hpp>
#include <tickreel/state/snapshot.hpp>

struct SDL_Renderer;

namespace tickreel {

class Checks;
class InputVisitor;
class Scene;
class Setup;
class Tick;
struct Ranges;

/// A running game with its type erased, so that all that drives it is compiled once. It holds the next input.
class AnyGame {
public:
    using Draw = std::function<void(const Devices&)>;

    virtual ~AnyGame() = default;

    virtual void list_input(InputVisitor& visitor) = 0;
    /// Starts from a default `Input`.
    virtual void load_input(InputVisitor& visitor) = 0;
    /// Lists the input that the devices make.
    virtual void read_devices(const Devices& devices, InputVisitor& visitor) = 0;
    virtual void ranges(Ranges& ranges) const = 0;

    virtual void step(Tick& tick, bool stop_debugger) = 0;
    [[nodiscard]] virtual bool done() const = 0;

    virtual const Snapshot& capture() = 0;
    /// Loads what `capture` gave into a game that is fresh from the same set-up. The held input stays as it
    /// is. Throws `Error` if the game's state cannot be loaded.
    virtual void restore(const Snapshot& state) = 0;
    virtual void check(Checks& checks) const = 0;
    virtual void scene(Scene& scene) const = 0;
    /// Empty if the game has no `View`.
    virtual Draw make_view(SDL_Renderer* renderer) const = 0;

    /// The game itself, for those who know its type.
    [[nodiscard]] virtual const void* object() const = 0;
};

struct GameType {
    std::string_view name;
    std::uint32_t tick_rate = 60;
    WindowSize window{};
    bool playable = false;
    std::unique_ptr<AnyGame> (*create)(const Setup&) = nullptr;
};

} // namespace tickreel
