#pragma once

#include <cereal/types/vector.hpp>
#include <tickreel/game.hpp>
#include <tickreel/sim/rng.hpp>

namespace bench {

/// Ten fields, 40 bytes.
template <class Real> struct Entity {
    std::int32_t id = 0, kind = 0;
    Real x = 0, y = 0, vx = 0, vy = 0;
    std::int32_t hp = 0, timer = 0, mode = 0, owner = 0;

    bool operator==(const Entity&) const = default;

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(id), CEREAL_NVP(kind), CEREAL_NVP(x), CEREAL_NVP(y), CEREAL_NVP(vx), CEREAL_NVP(vy),
           CEREAL_NVP(hp), CEREAL_NVP(timer), CEREAL_NVP(mode), CEREAL_NVP(owner));
    }
};

/// A game with a cheap step. A fifth of its entities move, and turn when their timers run out; `Erratic` in
/// four of those turn on every tick. About every ten ticks one is added, and one is erased from the middle.
template <class Real, int Erratic = 1> struct Crowd {
    static constexpr std::string_view name = "crowd";
    struct Input {};
    enum Mode : std::int32_t { resting, steady, erratic };

    explicit Crowd(int count = 1000) {
        while (std::ssize(entities) < count) spawn();
    }
    explicit Crowd(const tickreel::Setup& setup) : Crowd(setup.option("count", 1000)) {}

    void step(const Input& /*input*/, tickreel::Tick& /*tick*/) { step(); }

    void step() {
        for (Entity<Real>& entity : entities) {
            if (entity.mode == resting) continue;
            if (--entity.timer == 0 || entity.mode == erratic) turn(entity);
            entity.x += entity.vx;
            entity.y += entity.vy;
        }
        if (below(10) == 0) spawn();
        if (below(10) == 0) entities.erase(entities.begin() + below(static_cast<int>(entities.size())));
    }

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(entities), CEREAL_NVP(rng), CEREAL_NVP(next_id));
    }

    std::vector<Entity<Real>> entities;
    tickreel::Rng rng{1};
    std::int32_t next_id = 1;

private:
    std::int32_t below(std::int32_t bound) { return static_cast<std::int32_t>(rng.next() % bound); }

    /// In pixels, or for integers in 256ths of one.
    Real length(std::int32_t most) {
        if constexpr (std::is_integral_v<Real>)
            return below(most * 256);
        else
            return static_cast<Real>(below(1 << 24)) / (1 << 24) * static_cast<Real>(most);
    }

    void turn(Entity<Real>& entity) {
        constexpr Real half = std::is_integral_v<Real> ? 2 * 256 : 2;
        entity.vx = length(4) - half;
        entity.vy = length(4) - half;
        if (entity.timer == 0) entity.timer = 60 + below(120);
    }

    void spawn() {
        Entity<Real>& entity =
            entities.emplace_back(Entity<Real>{.id = next_id++, .kind = below(4), .hp = 100});
        entity.x = length(2000);
        entity.y = length(2000);
        entity.owner = below(8);
        if (below(5) != 0) return;
        entity.mode = below(4) < Erratic ? erratic : steady;
        turn(entity);
    }
};

struct DrawnCrowd : Crowd<std::int32_t> {
    using Crowd::Crowd;

    void scene(tickreel::Scene& scene) const {
        tickreel::Scene::Layer& layer = scene.layer("entities");
        for (const auto& entity : entities)
            layer.circle(entity.id, {static_cast<float>(entity.x) / 256, static_cast<float>(entity.y) / 256},
                         8, 0xFFFFFFFF);
    }
};

} // namespace bench
