#include "picture/draw_scene.hpp"
#include "picture/palette.hpp"
#include "picture/pen.hpp"
#include <fmt/format.h>

namespace tickreel::view {
namespace {

using palette::faded;

auto geometry_of(const Scene::Shape& s) {
    return std::tuple(s.id, s.form, s.at.x, s.at.y, s.extent.x, s.extent.y);
}

class SceneArtist {
public:
    SceneArtist(const Sight& sight, const Camera& camera, Drawing& drawing)
        : sight_(sight), camera_(camera), pen_(camera, drawing) {}

    void draw() {
        draw_ground();
        for (const Scene::Layer& layer : sight_.scene.layers())
            if (enter(layer.name))
                for (const Scene::Image& image : layer.images) pen_.image(image, 1);
        if (sight_.trails != nullptr && enter(trail_layer)) draw_trails(*sight_.trails);
        draw_shapes(false);
        draw_shapes(true);
        if (sight_.ghost != nullptr && enter(ghost_layer)) draw_ghost(*sight_.ghost);
        draw_notes();
        pen_.finish();
    }

private:
    /// False if the layer is switched off.
    bool enter(std::string_view layer) {
        pen_.layer = layer;
        return !sight_.hidden.contains(layer);
    }

    [[nodiscard]] bool is_culprit(Id id) const { return std::ranges::count(sight_.culprits, id) != 0; }
    [[nodiscard]] bool stands_out(Id id) const {
        return id != Scene::no_entity && (id == sight_.selected || is_culprit(id));
    }

    void draw_ground() {
        if (const std::optional<Area> stage = declared_stage(sight_.scene))
            pen_.box(*stage, {palette::faint, palette::stage});
        if (sight_.picture != nullptr && enter(picture_layer))
            pen_.image(*sight_.picture, sight_.scene.layers().empty() ? 1 : 0.45F);
    }

    void draw_shapes(bool standing_out) {
        for (const Scene::Layer& layer : sight_.scene.layers())
            if (enter(layer.name))
                for (const Scene::Shape& shape : layer.shapes)
                    if (stands_out(shape.id) == standing_out) pen_.shape(shape, stroke_of(shape));
    }

    [[nodiscard]] Stroke stroke_of(const Scene::Shape& shape) const {
        if (is_body(shape) && is_culprit(shape.id))
            return {palette::fault, faded(palette::fault, 0.25F), 2.5F};
        if (is_body(shape) && sight_.differing.contains(shape.id))
            return {palette::fault, faded(palette::fault, 0.1F), 2};
        if (stands_out(shape.id)) return {shape.colour, faded(shape.colour, 0.2F), 2};
        const Colour colour = faded(shape.colour, sight_.culprits.empty() ? 1 : 0.7F);
        return {colour, faded(colour, 0.1F), 1.25F};
    }

    void draw_trails(const std::deque<Footprints>& trails) {
        if (trails.empty()) return;
        for (const Scene::Shape& body : trails.back()) {
            const Point here = camera_.to_screen(bounds(body).centre());
            if (stands_out(body.id) || Area{here, here}.touches(camera_.screen())) draw_trail(trails, body);
        }
    }

    /// One that stands out has a dot for each tick, so that a jump shows, and its outline of a tick ago.
    void draw_trail(const std::deque<Footprints>& trails, const Scene::Shape& body) {
        const bool in_detail = stands_out(body.id);
        const std::size_t stride = in_detail ? 1 : 4;
        const Colour colour = in_detail ? palette::text : faded(body.colour, 0.4F);
        Point later = bounds(body).centre();
        for (std::size_t age = stride; age < trails.size(); age += stride) {
            const Scene::Shape* then = footprint_of(trails[trails.size() - 1 - age], body.id);
            if (then == nullptr) return;
            const Point earlier = bounds(*then).centre();
            const float pixels = (later - earlier).length() * camera_.zoom();
            if (pixels < 2) continue;
            const Colour ink = faded(colour, 1 - static_cast<float>(age) / static_cast<float>(trails.size()));
            pen_.line(earlier, later, {faded(ink, in_detail ? 0.5F : 1)});
            if (in_detail) pen_.dot(earlier, 2, {.fill = ink});
            if (age == 1 && pixels > 12) pen_.shape(*then, {faded(colour, 0.55F)});
            later = earlier;
        }
    }

    /// What coincides with the actual run is left out, so that all that shows is a difference.
    void draw_ghost(const Scene& ghost) {
        std::vector<decltype(geometry_of({}))> actual;
        for (const Scene::Layer& layer : sight_.scene.layers())
            std::ranges::transform(layer.shapes, std::back_inserter(actual), geometry_of);
        std::ranges::sort(actual);
        for (const Scene::Layer& layer : ghost.layers()) {
            if (sight_.hidden.contains(layer.name)) continue;
            for (const Scene::Shape& shape : layer.shapes)
                if (!std::ranges::binary_search(actual, geometry_of(shape)))
                    pen_.shape(shape, {palette::expected, 0, stands_out(shape.id) ? 2 : 1.25F, true});
        }
    }

    /// Text goes in the order of its weight, since the later gives way to the earlier.
    void draw_notes() {
        pen_.layer = {};
        if (const Scene::Shape* shape = shape_of(sight_.scene, sight_.selected))
            pen_.brackets(bounds(*shape), {palette::text, 0, 1.5F});
        if (!enter(label_layer)) return;
        for (const Scene::Layer& layer : sight_.scene.layers())
            for (const Scene::Shape& shape : layer.shapes)
                if (is_culprit(shape.id)) pen_.keep_clear(bounds(shape));
        for (const auto& [id, name] : sight_.names) {
            const Scene::Shape* ghost = sight_.ghost != nullptr ? shape_of(*sight_.ghost, id) : nullptr;
            if (const Scene::Shape* shape = shape_of(sight_.scene, id))
                pen_.text(bounds(*shape), name, is_culprit(id) ? palette::fault : palette::text);
            else if (ghost != nullptr)
                pen_.text(bounds(*ghost), name + " is missing", palette::expected);
        }
        if (sight_.culprits.size() == 2 && !sight_.differing.contains(sight_.culprits[0])) measure_culprits();
        for (const Scene::Layer& layer : sight_.scene.layers())
            if (!sight_.hidden.contains(layer.name))
                for (const Scene::Label& label : layer.labels)
                    pen_.text({label.at, label.at}, label.text, palette::text);
    }

    /// An overlap of a fraction of a pixel breaks a rule as well as a deep one, and no eye would see it.
    void measure_culprits() {
        const Scene::Shape* a = shape_of(sight_.scene, sight_.culprits[0]);
        const Scene::Shape* b = shape_of(sight_.scene, sight_.culprits[1]);
        if (a == nullptr || b == nullptr || a == b || !is_body(*a) || !is_body(*b)) return;
        const float gap = gap_between(*a, *b);
        const Area smaller = std::min(bounds(*a), bounds(*b), [](const Area& one, const Area& other) {
            return one.size().length() < other.size().length();
        });
        // Any less than this may be the rounding of the scene's own numbers.
        const bool touching = std::abs(gap) < 1e-6F * smaller.centre().length();
        pen_.text(smaller,
                  touching ? "touching"
                           : fmt::format("{} {:.3g}", gap < 0 ? "overlap" : "gap", std::abs(gap)),
                  palette::changed);
    }

    const Sight& sight_;
    const Camera& camera_;
    Pen pen_;
};

} // namespace

std::vector<std::string_view> layer_names(const Sight& sight) {
    std::vector<std::string_view> names;
    for (const Scene::Layer& layer : sight.scene.layers()) names.emplace_back(layer.name);
    for (const std::string_view name : {trail_layer, label_layer, ghost_layer})
        if (!sight.scene.layers().empty() && (name != ghost_layer || sight.ghost != nullptr) &&
            std::ranges::count(names, name) == 0)
            names.push_back(name);
    return names;
}

Footprints footprints_of(const Scene& scene) {
    std::vector<std::tuple<Id, std::size_t, const Scene::Shape*>> bodies;
    for (const Scene::Layer& layer : scene.layers())
        for (const Scene::Shape& shape : layer.shapes)
            if (shape.id != Scene::no_entity && is_body(shape))
                bodies.emplace_back(shape.id, bodies.size(), &shape);
    if (!std::ranges::is_sorted(bodies)) std::ranges::sort(bodies);
    Footprints firsts;
    for (const auto& [id, place, shape] : bodies)
        if (firsts.empty() || firsts.back().id != id) firsts.push_back(*shape);
    return firsts;
}

const Scene::Shape* footprint_of(const Footprints& footprints, Id id) {
    const auto found = std::ranges::lower_bound(footprints, id, {}, &Scene::Shape::id);
    return found != footprints.end() && found->id == id ? &*found : nullptr;
}

Drawing draw_scene(const Sight& sight, const Camera& camera) {
    Drawing drawing;
    SceneArtist(sight, camera, drawing).draw();
    return drawing;
}

} // namespace tickreel::view
