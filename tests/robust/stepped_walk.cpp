#include "walk.hpp"
#include <tickreel/tickreel.hpp>

namespace {

struct SteppedWalk : Walk {
    static constexpr std::string_view name = "walk";

    /// Named as SDL's keys are, so that one script serves every kind of game.
    struct Input {
        bool right = false, space = false;
        template <class Ar> void serialize(Ar& ar) {
            ar(cereal::make_nvp("key.Right", right), cereal::make_nvp("key.Space", space));
        }
    };

    explicit SteppedWalk(const tickreel::Setup& setup) {
        settle_in();
        speed = setup.option("speed", speed);
    }

    void step(const Input& input, tickreel::Tick& /*tick*/) { Walk::step(input.right, input.space); }
    [[nodiscard]] bool done() const { return over(); }
    static Input read(const tickreel::Devices& /*devices*/) { return {}; }
    void scene(tickreel::Scene& scene) const {
        scene.layer("bodies").circle(1, {static_cast<float>(x), 0}, 2.5F);
    }
};

} // namespace

int main(int argc, char** argv) { return tickreel::main<SteppedWalk>(argc, argv); }
