#pragma once

#include "run/process.hpp"
#include "run/runner.hpp"
#include "view/review.hpp"
#include "view/transport.hpp"
#include <list>
#include <tickreel/player/replay.hpp>

namespace tickreel::view {

/// The game of a reel, where the user has it.
struct GameAtHand {
    Runner runner;
    ReplaySettings settings;
};

/// The game's own pictures of a reel. Another process replays it and saves them, a batch at a time, so a game
/// that crashes or hangs costs only its pictures.
class GamePictures {
public:
    GamePictures(const GameAtHand& game, std::filesystem::path reel, const Overview& overview)
        : game_(game), reel_(std::move(reel)), overview_(overview) {}

    /// Has the pictures round the tick made, and then those that come next in that direction. It never waits.
    void prepare(TickNumber tick, int direction);
    void wait_for(TickRange ticks);

    [[nodiscard]] bool busy() const { return process_.has_value(); }
    /// The tick's BMP file, if there is one yet.
    [[nodiscard]] std::optional<std::filesystem::path> file(TickNumber tick) const;
    /// Why the tick will have no picture, if there is more to say than that the game draws none.
    [[nodiscard]] std::string problem(TickNumber tick) const;

private:
    struct Batch {
        explicit Batch(TickRange range) : ticks(range) {}
        TickRange ticks;
        Scratch folder;
        bool done = false;
    };

    void start(TickRange ticks);
    void collect();
    void replay(const Batch& batch) const;
    [[nodiscard]] const Batch* batch_with(TickNumber tick) const;

    const GameAtHand& game_;
    std::filesystem::path reel_;
    const Overview& overview_;
    std::list<Batch> batches_;       ///< The latest last.
    std::optional<Process> process_; ///< Last, so that it ends before its folder goes.
};

} // namespace tickreel::view
