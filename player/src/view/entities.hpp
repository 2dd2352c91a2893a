#pragma once

#include "picture/geometry.hpp"
#include <optional>
#include <set>
#include <tickreel/state/path.hpp>

namespace tickreel::view {

/// A part of the state that has a whole number as its `id`.
struct Entity : Part {
    Id id = Scene::no_entity;
};

/// In the order of the state.
std::vector<Entity> entities_of(const std::optional<Value>& state);

/// The ids of those that only one side has, or that the sides disagree on.
std::set<Id> differing_entities(std::span<const Entity> actual, std::span<const Entity> expected);

/// The innermost entity that holds the field, or null.
const Entity* owner_of(std::span<const Entity> entities, std::string_view path);

} // namespace tickreel::view
