#pragma once

#include <tickreel/game.hpp>

/// The sample games. Each is compiled in a file of its own, which adds it here before main.
inline std::vector<tickreel::GameType>& sample_games() {
    static std::vector<tickreel::GameType> games;
    return games;
}

template <class Game> struct Sample {
    Sample() { sample_games().push_back(tickreel::game_type<Game, true>()); }
};
