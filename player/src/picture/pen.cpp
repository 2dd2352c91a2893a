#include "picture/pen.hpp"
#include "picture/bodies.hpp"
#include "picture/palette.hpp"
#include <array>
#include <tickreel/state/literal.hpp>

namespace tickreel::view {

void Pen::shape(const Scene::Shape& shape, const Stroke& stroke) {
    constexpr float least_radius = 1.5F, contact_radius = 3, normal_length = 26;
    const Point at = camera_.to_screen(shape.at), extent = shape.extent;
    switch (shape.form) {
    case Form::circle:
        dot(shape.at, std::max(std::abs(extent.x) * camera_.zoom(), least_radius), stroke);
        break;
    case Form::box: box(bounds(shape), stroke); break;
    case Form::line: line(shape.at, shape.at + extent, stroke); break;
    case Form::arrow: screen_arrow(at, at + extent * camera_.zoom(), stroke); break;
    case Form::contact:
        screen_arrow(at, at + extent * (normal_length / extent.length()), stroke);
        dot(shape.at, contact_radius, {.fill = stroke.ink});
    }
}

void Pen::image(const Scene::Image& image, float opacity) {
    const std::size_t rows = image.columns == 0 ? 0 : image.pixels.size() / image.columns;
    const Area whole = on_screen({image.at, image.at + image.size});
    if (rows == 0 || !whole.touches(camera_.screen())) return;
    const Point cell{whole.size().x / static_cast<float>(image.columns),
                     whole.size().y / static_cast<float>(rows)};
    constexpr float largest_cell = 2000;
    if (!(cell.x > 0 && cell.y > 0 && cell.x < largest_cell && cell.y < largest_cell)) return;

    const Point first = camera_.screen().nearest(whole.min) - whole.min;
    const Point last = camera_.screen().nearest(whole.max) - whole.min;
    const auto index = [](float cells, std::size_t count) {
        return std::min(static_cast<std::size_t>(std::clamp(cells, 0.0F, 1e9F)), count);
    };
    const std::size_t left = index(first.x / cell.x, image.columns), top = index(first.y / cell.y, rows);
    const std::size_t right = index(std::ceil(last.x / cell.x), image.columns);
    const std::size_t bottom = index(std::ceil(last.y / cell.y), rows);
    if (left >= right || top >= bottom) return;

    const auto corner = [&](std::size_t x, std::size_t y) {
        return whole.min + Point{static_cast<float>(x) * cell.x, static_cast<float>(y) * cell.y};
    };
    Figure& figure = drawing_.emplace_back(Figure{Figure::Form::image,
                                                  corner(left, top),
                                                  corner(right, bottom),
                                                  {.fill = palette::faded(0xFFFFFFFF, opacity)},
                                                  layer});
    figure.columns = static_cast<std::uint32_t>(right - left);
    for (std::size_t y = top; y < bottom; ++y) {
        const auto row = std::span(image.pixels).subspan(y * image.columns + left, figure.columns);
        figure.pixels.insert(figure.pixels.end(), row.begin(), row.end());
    }
}

void Pen::box(const Area& area, const Stroke& stroke) {
    if (const Area box = on_screen(area); box.touches(margin()))
        drawing_.push_back(
            {Figure::Form::box, margin().nearest(box.min), margin().nearest(box.max), stroke, layer});
}

void Pen::line(Point from, Point to, const Stroke& stroke) {
    screen_line(camera_.to_screen(from), camera_.to_screen(to), stroke);
}

void Pen::dot(Point centre, float radius, const Stroke& stroke) {
    constexpr float largest_radius = 12000;
    const Point at = camera_.to_screen(centre);
    if (radius < largest_radius && Area{at, at}.grown(radius).touches(margin()))
        drawing_.push_back({Figure::Form::circle, at, {radius, radius}, stroke, layer});
}

void Pen::brackets(const Area& area, const Stroke& stroke) {
    const Area frame = on_screen(area).grown(6);
    const float arm = std::min({10.0F, frame.size().x / 3, frame.size().y / 3});
    for (const float x : {frame.min.x, frame.max.x}) {
        for (const float y : {frame.min.y, frame.max.y}) {
            screen_line({x, y}, {x == frame.min.x ? x + arm : x - arm, y}, stroke);
            screen_line({x, y}, {x, y == frame.min.y ? y + arm : y - arm}, stroke);
        }
    }
}

void Pen::text(const Area& about, std::string_view text, Colour colour) {
    constexpr std::size_t most_texts = 200, longest = 140;
    constexpr float usual_letter_width = 0.5F * text_height;
    const Area whole = on_screen(about), screen = camera_.screen();
    if (texts_.size() == most_texts || !whole.touches(screen)) return;

    std::string shown = printable(text.substr(0, longest));
    const Point size =
        Point{static_cast<float>(shown.size()) * usual_letter_width, text_height} + text_padding * 2;
    const Area room{size * 0.5F, screen.max - size * 0.5F};
    const Area subject{screen.nearest(whole.min), screen.nearest(whole.max)};
    const bool is_point = whole.size().length() == 0;
    const Point reach = (subject.size() + size) * 0.5F + Point{10, 10};
    constexpr auto sides = std::to_array<Point>({{0, 0},
                                                 {0, -1},
                                                 {0, 1},
                                                 {1, 0},
                                                 {-1, 0},
                                                 {1, -1},
                                                 {-1, 1},
                                                 {1, 1},
                                                 {-1, -1},
                                                 {1.5F, 0},
                                                 {0, -2},
                                                 {0, 2}});
    for (const Point side : sides) {
        if (!is_point && side.length() == 0) continue;
        const Area plate =
            Area::round(room.nearest(subject.centre() + Point{side.x * reach.x, side.y * reach.y}), size);
        if (std::ranges::any_of(taken_, [&](const Area& other) { return other.touches(plate); })) continue;
        taken_.push_back(plate);
        const Stroke stroke{colour, palette::faded(palette::backdrop, 0.85F)};
        texts_.push_back({Figure::Form::text, plate.centre(), {}, stroke, layer, std::move(shown)});
        return;
    }
}

void Pen::keep_clear(const Area& area) {
    // What fills the screen would leave text no room at all.
    const Area wanted = on_screen(area);
    const Point seen = margin().nearest(wanted.max) - margin().nearest(wanted.min), all = margin().size();
    if (seen.x * seen.y < all.x * all.y / 12) taken_.push_back(wanted);
}

void Pen::finish() {
    std::ranges::move(texts_, std::back_inserter(drawing_));
    texts_.clear();
}

void Pen::screen_line(Point from, Point to, const Stroke& stroke) {
    if (!from.sane() || !to.sane() || !Area::between(from, to).touches(margin())) return;
    // The stretch of the line, from 0 to 1, that lies between both pairs of edges.
    float enter = 0, leave = 1;
    const Point way = to - from;
    for (const auto axis : {&Point::x, &Point::y}) {
        if (way.*axis == 0) continue;
        const float a = (margin().min.*axis - from.*axis) / way.*axis;
        const float b = (margin().max.*axis - from.*axis) / way.*axis;
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
    }
    if (enter < leave)
        drawing_.push_back({Figure::Form::line, margin().nearest(from + way * enter),
                            margin().nearest(from + way * leave), stroke, layer});
}

void Pen::screen_arrow(Point from, Point to, const Stroke& stroke) {
    const float length = (to - from).length();
    if (!(length >= 2)) return;
    screen_line(from, to, stroke);
    const Point back = (from - to) * (std::min(8.0F, length / 2) / length);
    const Point aside = Point{-back.y, back.x} * 0.5F;
    screen_line(to, to + back + aside, stroke);
    screen_line(to, to + back - aside, stroke);
}

} // namespace tickreel::view
