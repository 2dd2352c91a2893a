#include <algorithm>
#include <tickreel/scene.hpp>

namespace tickreel {

std::span<Scene::Colour> Scene::Layer::image(Id id, Point corner, Point size, std::uint32_t columns,
                                             std::uint32_t rows) {
    images.push_back({id, corner, size, columns, std::vector<Colour>(std::size_t{columns} * rows)});
    return images.back().pixels;
}

Scene::Layer& Scene::layer(std::string_view name) {
    const auto known = std::ranges::find(layers_, name, &Layer::name);
    return known != layers_.end() ? *known : layers_.emplace_back(Layer{std::string(name)});
}

void Scene::clear() {
    corner_ = size_ = camera_corner_ = camera_size_ = {};
    for (Layer& layer : layers_) {
        layer.shapes.clear();
        layer.labels.clear();
        layer.images.clear();
    }
}

} // namespace tickreel
