#include "hunt/stage.hpp"
#include <algorithm>
#include <tickreel/reel/reader.hpp>

namespace tickreel::hunt {
namespace {

namespace fs = std::filesystem;

Request request_for(const Stage& stage, Header header, bool with_scene) {
    header.with_scene = header.with_scene && with_scene;
    return {.header = std::move(header),
            .assets = stage.assets,
            .conditions = {{std::string(hunt_condition), "1"}}};
}

/// A linked game in this process.
class LinkedGame {
public:
    LinkedGame(const Stage& stage, const Header& header)
        : simulation_(stage.runner.program(), request_for(stage, header, false)) {}

    /// Plays on to the end of the play, and stays there if `pause` is set. The lookout is shown the ticks
    /// from `watched` on.
    void play(const Play& play, Mailbox& mailbox, bool pause, Lookout* lookout, TickNumber watched,
              const Failure* wanted = nullptr) {
        Pulse& pulse = mailbox.pulse;
        simulation_.driver = std::make_unique<PlayInputs>(play);
        simulation_.before_step = [&](const Frame& frame) {
            pulse.tick.store(frame.tick, std::memory_order_relaxed);
        };
        pulse.tick = outcome.ticks;
        pulse.in_game = true;
        if (!outcome.failures.empty()) mailbox.post({&outcome, 1});
        for (; !pause || next_tick_ <= play.ticks; ++next_tick_) {
            simulation_.with_states = lookout != nullptr && next_tick_ >= watched;
            const Frame* frame = simulation_.next();
            if (frame == nullptr) {
                ended = true;
                outcome.note(simulation_.ending());
                break;
            }
            if (lookout != nullptr) lookout->look(*frame);
            if (!outcome.note(*frame)) continue;
            mailbox.post({&outcome, 1});
            if (wanted != nullptr && outcome.find(*wanted) != nullptr) break;
        }
        pulse.in_game = false;
    }

    Outcome outcome;
    bool ended = false;

private:
    Simulation simulation_;
    TickNumber next_tick_ = 0;
};

/// Kept to the end of the worker: a game's destructor is no part of a run that was stopped short.
LinkedGame& linked_game(const Stage& stage, const Header& header) {
    static LinkedGame* game = nullptr;
    return *(game = new LinkedGame(stage, header));
}

/// A fork has only the thread that made it.
bool has_threads() {
    std::error_code unknown;
    return std::distance(fs::directory_iterator("/proc/self/task", unknown), {}) > 1;
}

/// Has the runner record the play, or the bot's in its place, and reads what came of it.
Outcome record(const Stage& stage, const Scratch& scratch, const Play& play, bool by_bot, Lookout* lookout,
               const fs::path& reel) {
    Request request = request_for(stage, play.header, !reel.empty());
    request.last_tick = play.ticks;
    if (by_bot)
        request.driver = Request::Driver::bot;
    else
        write_play(request.replay = scratch / "play", play);

    std::unique_ptr<TickSource> ticks;
    if (reel.empty()) {
        ticks = stage.runner.replay_child(request, scratch);
    } else {
        request.output = reel;
        stage.runner.record(request, scratch);
        ticks = std::make_unique<ReelReader>(reel, ReelReader::Depth::inputs);
    }
    Outcome outcome;
    if (by_bot || !reel.empty()) {
        outcome.played = {ticks->header()};
        // What is found from here is for looking at.
        outcome.played->header.with_scene = play.header.with_scene;
    }
    while (const Frame* frame = ticks->next()) {
        outcome.note(*frame);
        if (outcome.played) outcome.played->append(*frame);
        if (lookout != nullptr) lookout->look(*frame);
    }
    outcome.note(ticks->ending());
    return outcome;
}

/// The work of `Stage::search`, in its worker.
struct Search {
    Outcome play_tail(const Play& tail, Mailbox& mailbox) {
        Outcome outcome;
        if (scratch != nullptr) {
            outcome = record(stage, *scratch, sortie.whole(tail), sortie.by_bot, &lookout, {});
        } else {
            LinkedGame& game = paused != nullptr ? *paused : linked_game(stage, tail.header);
            game.play(paused != nullptr ? tail : sortie.whole(tail), mailbox, false, &lookout,
                      sortie.stem.ticks);
            outcome = game.outcome;
        }
        lookout.report(outcome);
        return outcome;
    }

    Outcomes run(bool may_fork, const std::function<bool()>& enough, Mailbox& mailbox) {
        if (may_fork && scratch == nullptr && sortie.stem.ticks > 0) {
            LinkedGame& game = linked_game(stage, sortie.stem.header);
            game.play(sortie.stem, mailbox, true, &lookout, sortie.stem.ticks);
            if (game.ended) return {game.outcome};
            if (has_threads()) return {{.cannot_fork = true}};
            paused = &game;
        }
        Outcomes outcomes;
        for (const Play& tail : sortie.tails) {
            const auto work = [&](Mailbox& own) { return Outcomes{play_tail(tail, own)}; };
            const bool alone = sortie.tails.size() == 1;
            const Outcome& outcome = outcomes.emplace_back(
                std::move((alone ? work(mailbox) : Worker({work, stage.runner.timeout()}).finish()).front()));
            if (std::ranges::count(outcome.failures, Failure::Type::hang, &Failure::type) != 0 || enough())
                break;
        }
        return outcomes;
    }

    const Stage& stage;
    const Sortie& sortie;
    const Scratch* scratch; ///< Null where the game is to run in the worker itself.
    Lookout lookout;
    LinkedGame* paused = nullptr;
};

} // namespace

Play Sortie::whole(const Play& tail) const {
    Play play = stem;
    play.header = tail.header;
    play.append(tail);
    return play;
}

Stage Stage::impatient(const Header& header) const {
    // The game's set-up must not pass for a hang.
    const auto start = std::chrono::steady_clock::now();
    Worker(trial({.header = header, .ticks = 1}, nullptr)).finish();
    const std::chrono::duration<double> set_up = std::chrono::steady_clock::now() - start;
    const double brief = (runner.is_child() ? 1 : 0.2) + 3 * set_up.count();
    return {runner.with_timeout(std::min(runner.timeout(), brief)), assets};
}

Task Stage::trial(const Play& play, const Failure* wanted) const {
    if (runner.is_child()) return recording(play);
    const auto work = [stage = *this, &play, wanted](Mailbox& mailbox) {
        LinkedGame& game = linked_game(stage, play.header);
        game.play(play, mailbox, false, nullptr, 0, wanted);
        return Outcomes{game.outcome};
    };
    return {work, runner.timeout()};
}

Task Stage::recording(const Play& play, const fs::path& reel) const {
    const auto scratch = std::make_shared<const Scratch>();
    const auto work = [stage = *this, scratch, &play, reel](Mailbox& /*mailbox*/) {
        return Outcomes{record(stage, *scratch, play, false, nullptr, reel)};
    };
    return {work, runner.timeout(), scratch};
}

Task Stage::search(const Sortie& sortie, const Atlas& atlas, bool may_fork,
                   const std::function<bool()>& enough) const {
    const auto scratch = runner.is_child() || sortie.by_bot ? std::make_shared<const Scratch>() : nullptr;
    const auto work = [stage = *this, scratch, &sortie, &atlas, may_fork, enough](Mailbox& mailbox) {
        const Lookout lookout(atlas, sortie.stem.ticks, sortie.world);
        return Search{stage, sortie, scratch.get(), lookout}.run(may_fork, enough, mailbox);
    };
    return {work, runner.timeout(), scratch};
}

} // namespace tickreel::hunt
