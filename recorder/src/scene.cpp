#include <algorithm>
#include <tickreel/scene.hpp>

namespace tickreel {

Scene::Layer& Scene::layer(std::string_view name) {
    const auto known = std::ranges::find(layers_, name, &Layer::name);
    return known != layers_.end() ? *known : layers_.emplace_back(Layer{std::string(name)});
}

void Scene::clear() {
    corner_ = size_ = {};
    for (Layer& layer : layers_) {
        layer.shapes.clear();
        layer.labels.clear();
    }
}

} // namespace tickreel
