#pragma once

#include <tickreel/scene.hpp>
#include <tickreel/state/snapshot.hpp>

namespace tickreel::view {

/// Reads a stored scene by its fields' names. What is missing takes its default, and what makes no sense is
/// dropped. Throws `Error` if the snapshot is damaged.
Scene read_scene(const Snapshot& snapshot);

} // namespace tickreel::view
