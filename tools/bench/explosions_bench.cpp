// A frame of 1,000 explosions of every kind and age, on SDL's software renderer.

#include "bench.hpp"
#include <art/painter.hpp>
#include <berserk/explosion.hpp>

namespace bench {
namespace {

using station::Explosion;
using tickreel::Flipbook;
using tickreel::Vec2;
using Kind = Explosion::Kind;

constexpr std::array kinds{Kind::spark, Kind::firework, Kind::blast};
constexpr int width = 960, height = 540;

class Screen {
public:
    /// Calls `draw(kind, age, pos)` for each explosion.
    template <class Draw> void show(int explosions, const Draw& draw) {
        painter.fill({{}, {width, height}}, 0x000000FF);
        tickreel::Rng rng(1);
        for (int index = 0; index < explosions; ++index) {
            const std::size_t kind = index % kinds.size();
            const int age = rng.between(0, Explosion::ticks(kinds[kind]) - 1);
            draw(kind, age, Vec2{rng.between(0, width), rng.between(0, height)});
        }
        SDL_RenderFlush(painter.renderer);
    }

    /// The sum of the red channel.
    [[nodiscard]] double light() const {
        double sum = 0;
        for (const std::uint32_t pixel :
             std::span(static_cast<std::uint32_t*>(surface_->pixels), std::size_t{width} * height))
            sum += (pixel >> 16) & 0xFF;
        return sum;
    }

private:
    std::shared_ptr<SDL_Surface> surface_{
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888), SDL_FreeSurface};
    std::shared_ptr<SDL_Renderer> renderer_{SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer};

public:
    const art::Painter painter{renderer_.get(), {}};
};

auto from_flipbooks(const art::Painter& painter) {
    std::vector<Flipbook<art::Sprite>> books;
    books.reserve(kinds.size());
    for (const Kind kind : kinds) books.push_back(station::explosion_flipbook(painter.renderer, kind, 0));
    return [=](std::size_t kind, int age, Vec2 pos) { painter.put(books[kind].at(age), pos); };
}

/// The particles are worked out beforehand, so only their drawing is timed.
template <class DrawParticle> auto by_particle(const DrawParticle& draw) {
    std::vector<Flipbook<std::vector<station::Particle>>> clouds;
    clouds.reserve(kinds.size());
    for (const Kind kind : kinds)
        clouds.push_back(
            {{.frames = Explosion::ticks(kind)}, [=](int age) { return station::particles(kind, 0, age); }});
    return [=](std::size_t kind, int age, Vec2 pos) {
        for (const station::Particle& particle : clouds[kind].at(age)) draw(particle, pos + particle.pos);
    };
}

/// As the flipbooks have it: each particle is a streak, scaled, turned and tinted.
auto as_streaks(const art::Painter& painter) {
    constexpr int size = 4;
    art::Canvas canvas({-size, -size / 2, 2 * size, size});
    canvas.stroke({-size / 2.0F, 0}, {size / 2.0F, 0}, size / 2.0F, 0xFFFFFFFF);
    return by_particle(
        [=, streak = canvas.sprite(painter.renderer)](const station::Particle& particle, Vec2 pos) {
            painter.put(streak, pos,
                        {.size = particle.size / size, .turn = particle.rotation, .tint = particle.colour});
        });
}

/// A cruder picture, by the cheapest call there is: each is an upright square of the streak's area.
auto as_squares(const art::Painter& painter) {
    return by_particle([=](const station::Particle& particle, Vec2 pos) {
        painter.fill(tickreel::Box{pos, pos}.grown(particle.size * 2 / 3), particle.colour);
    });
}

template <class Method, class Other> void add_side(const std::string& side, Method method, Other other) {
    add("explosions/draw/1000/" + side, [=](benchmark::State& run) {
        Screen screen;
        const auto draw = method(screen.painter);
        for ([[maybe_unused]] const auto _ : run) screen.show(1000, draw);

        // Each side rounds a particle to pixels in its own way, so the pictures can only be alike.
        constexpr int few = 60;
        screen.show(few, draw);
        const double light = screen.light();
        screen.show(few, other(screen.painter));
        require(light > 0.4 * screen.light() && screen.light() > 0.4 * light, "the explosions' brightness");
    });
}

const bool registered = [] {
    add_side("streaks", as_streaks, from_flipbooks);
    add_side("squares", as_squares, from_flipbooks);
    add_side("tickreel", from_flipbooks, as_squares);
    return true;
}();

} // namespace
} // namespace bench
