#pragma once

#include "run/process.hpp"
#include "run/runner.hpp"
#include "view/review.hpp"
#include "view/transport.hpp"
#include <array>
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
    /// Forks that process, so make it before any thread or window: a lock that a thread holds at a fork, such
    /// as the allocator's, is never released in the child.
    GamePictures(const GameAtHand& game, std::filesystem::path reel, const Overview& overview);
    ~GamePictures();
    GamePictures(const GamePictures&) = delete;
    GamePictures& operator=(const GamePictures&) = delete;

    /// Has the pictures round the tick made, and then those that come next in that direction. It never waits.
    void prepare(TickNumber tick, int direction);
    void wait_for(TickRange ticks);

    [[nodiscard]] bool busy() const { return !batches_.empty() && !batches_.back().done; }
    /// The tick's BMP file, if there is one yet.
    [[nodiscard]] std::optional<std::filesystem::path> file(TickNumber tick) const;
    /// Why the tick will have no picture, if there is more to say than that the game draws none.
    [[nodiscard]] std::string problem(TickNumber tick) const;

private:
    struct Batch {
        Batch(TickRange range, const Scratch& parent, const std::string& name)
            : ticks(range), folder(parent, name) {}
        TickRange ticks;
        Scratch folder;
        bool done = false;
    };

    Batch& add_batch(TickRange ticks);
    void start(TickRange ticks);
    void collect();
    void finish();
    int serve(int replies);
    void replay(const Batch& batch) const;
    [[nodiscard]] const Batch* batch_with(TickNumber tick) const;

    const GameAtHand& game_;
    std::filesystem::path reel_;
    const Overview& overview_;
    Scratch folder_;
    std::list<Batch> batches_; ///< The latest last.
    std::size_t started_ = 0;
    std::array<int, 2> orders_{};    ///< A pipe of tick ranges. The process answers each with a byte.
    std::optional<Process> process_; ///< Last, so that it ends before its folder goes.
};

} // namespace tickreel::view
