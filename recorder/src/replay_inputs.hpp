#pragma once

#include <filesystem>
#include <optional>
#include <tickreel/recorder/inputs.hpp>

namespace tickreel {

/// The inputs that a reel holds, up to the tick given or as far as the reel is whole.
std::unique_ptr<InputSource> replay_inputs(const HeldInput& held, const std::filesystem::path& reel,
                                           std::optional<TickNumber> until);

} // namespace tickreel
