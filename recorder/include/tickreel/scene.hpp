#pragma once

#include <cereal/cereal.hpp>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tickreel {

/// Things to look at, in named layers and in the game's own coordinates. Stored, never compared.
class Scene {
public:
    /// An entity's id, as its row in the state has it.
    using Id = std::int64_t;
    static constexpr Id no_entity = -1;

    /// 0xRRGGBBAA.
    using Colour = std::uint32_t;
    static constexpr Colour default_colour = 0xE6E6E6FF;

    struct Point {
        float x = 0, y = 0;
        template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(x), CEREAL_NVP(y)); }
    };

    struct Shape {
        enum class Form : std::uint8_t { circle, box, line, arrow, contact };

        Id id = no_entity;
        Form form = Form::circle;
        Point at;     ///< A circle's centre, a box's least corner, or where the others start.
        Point extent; ///< Radius (twice), size, the way to the end, or a contact's normal.
        Colour colour = default_colour;

        template <class Ar> void serialize(Ar& ar) {
            ar(CEREAL_NVP(id), CEREAL_NVP(form), CEREAL_NVP(at), CEREAL_NVP(extent), CEREAL_NVP(colour));
        }
    };

    struct Label {
        Id id = no_entity;
        Point at;
        std::string text;
        template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(id), CEREAL_NVP(at), CEREAL_NVP(text)); }
    };

    struct Image {
        Id id = no_entity;
        Point at, size; ///< The box that it fills.
        std::uint32_t columns = 0;
        std::vector<Colour> pixels; ///< Row by row.

        template <class Ar> void serialize(Ar& ar) {
            ar(CEREAL_NVP(id), CEREAL_NVP(at), CEREAL_NVP(size), CEREAL_NVP(columns), CEREAL_NVP(pixels));
        }
    };

    struct Layer {
        void circle(Id id, Point centre, float radius, Colour colour = default_colour) {
            shapes.push_back({id, Shape::Form::circle, centre, {radius, radius}, colour});
        }
        void box(Id id, Point corner, Point size, Colour colour = default_colour) {
            shapes.push_back({id, Shape::Form::box, corner, size, colour});
        }
        void line(Id id, Point from, Point to, Colour colour = default_colour) {
            shapes.push_back({id, Shape::Form::line, from, {to.x - from.x, to.y - from.y}, colour});
        }
        /// A vector such as a velocity, drawn from `from`.
        void arrow(Id id, Point from, Point vector, Colour colour = default_colour) {
            shapes.push_back({id, Shape::Form::arrow, from, vector, colour});
        }
        void contact(Id id, Point point, Point normal, Colour colour = default_colour) {
            shapes.push_back({id, Shape::Form::contact, point, normal, colour});
        }
        void label(Id id, Point at, std::string_view text) { labels.push_back({id, at, std::string(text)}); }
        /// Adds a transparent image under the layer's shapes, and returns its pixels to fill in, row by row.
        /// Pixels that stay as they were on the last tick take no room in the reel.
        std::span<Colour> image(Id id, Point corner, Point size, std::uint32_t columns, std::uint32_t rows);

        template <class Ar> void serialize(Ar& ar) {
            ar(CEREAL_NVP(name), CEREAL_NVP(shapes), CEREAL_NVP(labels), CEREAL_NVP(images));
        }

        std::string name;
        std::vector<Shape> shapes;
        std::vector<Label> labels;
        std::vector<Image> images;
    };

    /// The layer of that name, made at first use. Later layers lie on top. The reference stays valid.
    Layer& layer(std::string_view name);

    /// The part of the world to show. Without it, that is the window's own area.
    void stage(Point corner, Point size) {
        corner_ = corner;
        size_ = size;
    }

    /// The part of the world that the game's own picture shows, if it scrolls. Without it, that is the stage.
    void camera(Point corner, Point size) {
        camera_corner_ = corner;
        camera_size_ = size;
    }

    [[nodiscard]] const std::deque<Layer>& layers() const { return layers_; }
    [[nodiscard]] Point stage_corner() const { return corner_; }
    [[nodiscard]] Point stage_size() const { return size_; }
    [[nodiscard]] Point camera_corner() const { return camera_corner_; }
    [[nodiscard]] Point camera_size() const { return camera_size_; }

    /// Empties the layers and keeps their memory.
    void clear();

    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::make_nvp("corner", corner_), cereal::make_nvp("size", size_),
           cereal::make_nvp("camera_corner", camera_corner_), cereal::make_nvp("camera_size", camera_size_),
           cereal::make_nvp("layers", layers_));
    }

private:
    Point corner_, size_, camera_corner_, camera_size_;
    std::deque<Layer> layers_;
};

} // namespace tickreel
