#include "view/read_scene.hpp"
#include "picture/geometry.hpp"
#include <tickreel/state/value.hpp>

namespace tickreel::view {
namespace {

constexpr std::size_t most_layers = 100, longest_text = 1000;

/// What is left to show of one scene. A reel of a few kilobytes can describe far more.
struct Room {
    std::size_t things = 1 << 20, pixels = 1 << 24;

    std::size_t take(const Items& rows) {
        const std::size_t taken = std::min(rows.size(), things);
        things -= taken;
        return taken;
    }
};

/// A member that may not be there. Rows of one shape have it in one place, so it is looked up only once.
class Member {
public:
    explicit Member(std::string_view name) : name_(name) {}

    std::optional<Value> in(const Value& record) {
        if (std::exchange(record_, &record.field()) != &record.field()) {
            const auto found = std::ranges::find(record_->members, name_, &Field::name);
            field_ = found != record_->members.end() ? &*found : nullptr;
        }
        return field_ != nullptr ? std::optional(record.at(*field_)) : std::nullopt;
    }

    template <class T> T integer(const Value& record, T otherwise) {
        const std::optional<Value> value = in(record);
        return value && is_integer(value->kind()) ? static_cast<T>(value->number().bits) : otherwise;
    }

    float real(const Value& record) {
        const std::optional<Value> value = in(record);
        const double number = value && is_number(value->kind()) ? value->number().to_double() : 0;
        return static_cast<float>(std::clamp(number, -1e30, 1e30));
    }

    std::string_view text(const Value& record) {
        const std::optional<Value> value = in(record);
        return value && value->kind() == Kind::text ? value->text().substr(0, longest_text) : "";
    }

    Items rows(const Value& record) {
        const std::optional<Value> value = in(record);
        return value && is_sequence(value->kind()) ? value->items() : Items();
    }

private:
    std::string_view name_;
    const Field *record_ = nullptr, *field_ = nullptr;
};

class PointMember {
public:
    explicit PointMember(std::string_view name) : point_(name) {}

    Point in(const Value& record) {
        const std::optional<Value> point = point_.in(record);
        return point ? Point{x_.real(*point), y_.real(*point)} : Point{};
    }

private:
    Member point_, x_{"x"}, y_{"y"};
};

void read_shapes(const Items& rows, Scene::Layer& layer, Room& room) {
    using Form = Scene::Shape::Form;
    Member id("id"), form("form"), colour("colour");
    PointMember at("at"), extent("extent");
    for (std::size_t i = 0, count = room.take(rows); i < count; ++i) {
        const Value row = rows[i];
        const Scene::Shape shape{id.integer(row, Scene::no_entity), form.integer(row, Form::circle),
                                 at.in(row), extent.in(row), colour.integer(row, Scene::default_colour)};
        if (shape.form <= Form::contact && Point(shape.at).sane() && Point(shape.extent).sane())
            layer.shapes.push_back(shape);
    }
}

void read_labels(const Items& rows, Scene::Layer& layer, Room& room) {
    Member id("id"), text("text");
    PointMember at("at");
    for (std::size_t i = 0, count = room.take(rows); i < count; ++i)
        if (const Value row = rows[i]; at.in(row).sane())
            layer.label(id.integer(row, Scene::no_entity), at.in(row), text.text(row));
}

void read_images(const Items& rows, Scene::Layer& layer, Room& room) {
    for (std::size_t i = 0, count = room.take(rows); i < count; ++i) {
        const Value row = rows[i];
        const Point at = PointMember("at").in(row), size = PointMember("size").in(row);
        const auto columns = Member("columns").integer<std::uint32_t>(row, 0);
        const Items pixels = Member("pixels").rows(row);
        if (!at.sane() || !size.sane() || columns == 0 || pixels.size() < columns ||
            pixels.size() > room.pixels || pixels.flat_bytes().size() != pixels.size() * sizeof(Colour))
            continue;
        room.pixels -= pixels.size();
        const std::span<Colour> copy =
            layer.image(Member("id").integer(row, Scene::no_entity), at, size, columns,
                        static_cast<std::uint32_t>(pixels.size() / columns));
        std::memcpy(copy.data(), pixels.flat_bytes().data(), copy.size_bytes());
    }
}

} // namespace

Scene read_scene(const Snapshot& snapshot) {
    Scene scene;
    if (snapshot.root.count == 0) return scene;
    const Tree tree(snapshot);
    const Value root = tree.root();
    const auto point = [&](std::string_view name) {
        const Point found = PointMember(name).in(root);
        return found.sane() ? found : Point{};
    };
    scene.stage(point("corner"), point("size"));
    scene.camera(point("camera_corner"), point("camera_size"));

    Room room;
    const Items layers = Member("layers").rows(root);
    for (std::size_t i = 0; i < std::min(layers.size(), most_layers); ++i) {
        Scene::Layer& layer = scene.layer(Member("name").text(layers[i]));
        read_shapes(Member("shapes").rows(layers[i]), layer, room);
        read_labels(Member("labels").rows(layers[i]), layer, room);
        read_images(Member("images").rows(layers[i]), layer, room);
    }
    return scene;
}

} // namespace tickreel::view
