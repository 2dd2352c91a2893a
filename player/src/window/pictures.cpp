#include "window/pictures.hpp"
#include "picture/palette.hpp"
#include "picture/pen.hpp"
#include "window/gif.hpp"
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/player/cli.hpp>

namespace tickreel {
namespace view {
namespace {

/// Draws a clip's ticks into bitmaps.
class Photographer {
public:
    Photographer(Review& review, const Clip& clip, const GameAtHand* game)
        : review_(review), clip_(clip), offscreen_(clip.size) {
        if (game != nullptr && !clip.hidden.contains(picture_layer))
            pictures_.emplace(*game, review.reels().actual, review.overview());
    }

    Bitmap shoot(TickNumber tick) {
        review_.seek(tick);
        const std::optional<Scene::Image> picture = game_picture(tick);
        const bool has_scene = stage_of(review_.actual().scene()).has_value();
        const bool has_state = review_.actual().frame() != nullptr;
        if (!picture && !has_scene && has_state && tick == clip_.focus)
            throw Error(
                fmt::format("{} has no scene on tick {}, and no game at hand draws it: give the game after "
                            "--, or export to an .html page for its fields",
                            shown(review_.reels().actual), tick));

        Sight sight = clip_.sight(review_);
        sight.picture = picture ? &*picture : nullptr;
        const Camera camera =
            picture && !has_scene ? Camera({{}, picture->size}, clip_.size) : clip_.camera();
        Drawing drawing = draw_scene(sight, camera);
        caption(drawing, !picture && !has_state);
        offscreen_.gui().show(drawing, clip_.size);
        return offscreen_.take();
    }

private:
    std::optional<Scene::Image> game_picture(TickNumber tick) {
        if (!pictures_) return {};
        pictures_->wait_for({tick, clip_.ticks.last});
        if (const std::string problem = pictures_->problem(tick);
            !problem.empty() && !std::exchange(warned_, true))
            fmt::print(stderr, "note: {}\n", problem);
        return load_picture(*pictures_, review_);
    }

    void caption(Drawing& drawing, bool lost) const {
        const Camera flat({{}, clip_.size}, clip_.size);
        Pen pen(flat, drawing);
        const Point top{clip_.size.x / 2, 18}, corner{44, clip_.size.y - 18};
        const Mark* fault = review_.first_fault();
        if (fault != nullptr && fault->tick <= review_.tick())
            pen.text({top, top}, fault->text, palette::fault);
        pen.text({corner, corner}, fmt::format("tick {}", review_.tick()), palette::text);
        if (const Point middle{clip_.size.x / 2, clip_.size.y / 2}; lost)
            pen.text({middle, middle}, "This tick's state was lost. verify --report replays it.",
                     palette::text);
        pen.finish();
    }

    Review& review_;
    const Clip& clip_;
    Offscreen offscreen_;
    std::optional<GamePictures> pictures_;
    bool warned_ = false;
};

} // namespace

std::optional<Scene::Image> load_picture(const GamePictures& pictures, const Review& review) {
    const std::optional<std::filesystem::path> file = pictures.file(review.tick());
    const Owned<SDL_Surface> loaded(file ? SDL_LoadBMP(file->c_str()) : nullptr);
    if (!loaded) return {};
    const auto surface = made(SDL_ConvertSurfaceFormat(loaded.get(), SDL_PIXELFORMAT_RGBX8888, 0));
    const auto* pixels = static_cast<const Colour*>(surface->pixels);
    Scene::Image image{.size = {static_cast<float>(surface->w), static_cast<float>(surface->h)},
                       .columns = static_cast<std::uint32_t>(surface->w),
                       .pixels = {pixels, pixels + std::ptrdiff_t{surface->w} * surface->h}};
    for (Colour& pixel : image.pixels) pixel |= 0xFF;

    const Scene& scene = review.actual().scene();
    if (scene.camera_size().x > 0)
        std::tie(image.at, image.size) = std::pair(scene.camera_corner(), scene.camera_size());
    else if (scene.stage_size().x > 0)
        std::tie(image.at, image.size) = std::pair(scene.stage_corner(), scene.stage_size());
    return image;
}

std::string export_png(Review& review, const Clip& clip, const GameAtHand* game) {
    return png_of(Photographer(review, clip, game).shoot(clip.focus));
}

std::string export_gif(Review& review, const Clip& clip, const GameAtHand* game) {
    constexpr double pause_on_fault = 1;
    Photographer photographer(review, clip, game);
    GifWriter gif(photographer.shoot(clip.focus));
    for (TickNumber tick = clip.ticks.first; tick <= clip.ticks.last; ++tick) {
        const bool at_fault = review.first_fault() != nullptr && review.first_fault()->tick == tick;
        gif.add(photographer.shoot(tick),
                at_fault ? pause_on_fault : 1.0 / review.overview().header.tick_rate);
    }
    return gif.finish();
}

} // namespace view

SavePicture open_pictures(const GameType& type, const AnyGame& game) {
    struct Easel {
        Owned<SDL_Surface> surface;
        Owned<SDL_Renderer> renderer;
        AnyGame::Draw draw;
    };
    const auto easel = std::make_shared<Easel>();
    easel->surface = made(
        SDL_CreateRGBSurfaceWithFormat(0, type.window.width, type.window.height, 32, SDL_PIXELFORMAT_RGB888));
    easel->renderer = made(SDL_CreateSoftwareRenderer(easel->surface.get()));
    easel->draw = game.make_view(easel->renderer.get());
    if (!easel->draw) return {};
    return [easel](const std::filesystem::path& file) {
        if (file.empty()) { // Only the draw calls are wanted, so clip nearly all the pixels away.
            const SDL_Rect corner{0, 0, 1, 1};
            SDL_RenderSetClipRect(easel->renderer.get(), &corner);
            easel->draw({});
            SDL_RenderFlush(easel->renderer.get());
            return;
        }
        SDL_FillRect(easel->surface.get(), nullptr, view::palette::stage >> 8);
        easel->draw({});
        SDL_RenderFlush(easel->renderer.get());
        if (SDL_SaveBMP(easel->surface.get(), file.c_str()) != 0)
            throw Error(fmt::format("cannot write {}: {}", shown(file), SDL_GetError()));
    };
}

} // namespace tickreel
