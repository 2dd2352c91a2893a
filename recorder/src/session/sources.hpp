#pragma once

// Where the inputs of a game that keeps its loop come from, when not from a person.

#include <tickreel/recorder/inputs.hpp>
#include <tickreel/recorder/request.hpp>

namespace tickreel {

/// The fields that the bot may set, each with the values to choose from.
using BotChoices = std::map<std::string, std::vector<std::string>>;

/// The inputs of the reel that the request replays. Null if there is none.
std::unique_ptr<InputSource> replayed_inputs(const Request& request);

/// The request's script or bot. Null for a person, or for nobody. The choices may grow as the game runs.
std::unique_ptr<InputSource> driver_inputs(const Request& request, const BotChoices& choices);

} // namespace tickreel
