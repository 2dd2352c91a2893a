#pragma once

#include <tickreel/game.hpp>

struct Pong {
    static constexpr std::string_view name = "pong";

    struct Input {
        bool up = false, down = false;
        template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(up), CEREAL_NVP(down)); }
    };

    explicit Pong(const tickreel::Setup& setup)
        : vx(setup.option("speed", 7.5F)), vy(1.1F + static_cast<float>(setup.seed() % 5)) {}

    void step(const Input& input, tickreel::Tick& tick) {
        bat = std::clamp(bat + (input.down ? 6.0F : 0.0F) - (input.up ? 6.0F : 0.0F), 0.0F, 460.0F);
        if (y + vy < 0 || y + vy > 540) vy = -vy;
        if (x + vx < 20) tick.emit(y >= bat && y <= bat + 80 ? "hit" : "miss", CEREAL_NVP(y));
        if (x + vx < 20 || x + vx > 960) vx = -vx;
        x += vx;
        y += vy;
    }

    void check(tickreel::Checks& checks) const { checks.require("ball in court", y >= 0 && y <= 540); }

    void scene(tickreel::Scene& scene) const {
        scene.stage({0, 0}, {960, 540});
        scene.layer("bodies").circle(1, {x, y}, 8);
        scene.layer("bodies").box(2, {4, bat}, {8, 80});
    }

    static Input read(const tickreel::Devices& devices) {
        return {devices.held(tickreel::Key::up), devices.held(tickreel::Key::down)};
    }

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(x), CEREAL_NVP(y), CEREAL_NVP(vx), CEREAL_NVP(vy), CEREAL_NVP(bat));
    }

    float x = 480, y = 270, vx, vy, bat = 230;
};
