#include "audited.hpp"
#include "bot.hpp"
#include "listing.hpp"
#include "replay_inputs.hpp"
#include "setup_source.hpp"
#include <fmt/format.h>
#include <tickreel/checks.hpp>
#include <tickreel/files.hpp>
#include <tickreel/recorder/script.hpp>
#include <tickreel/recorder/simulation.hpp>
#include <tickreel/scene.hpp>
#include <tickreel/state/unloadable.hpp>
#include <tickreel/tick.hpp>

namespace tickreel {

const GameType& Program::find(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const GameType& game : games) {
        if (game.name == name || (name.empty() && games.size() == 1)) return game;
        names.push_back(game.name);
    }
    if (name.empty())
        throw Error(fmt::format("name a game ({}), or give a program after --", listing(names)));
    const std::string suggestion = did_you_mean(name, names);
    throw Error(fmt::format("this program has no game {} (its games: {}){}", quote(name), listing(names),
                            suggestion.empty() ? "; give the one that has after --" : suggestion));
}

struct Simulation::Run {
    Run(const Program& program, const Request& asked)
        : type(program.find(asked.header.game)), open_window(program.open_window), request(asked),
          source(std::make_shared<Setup::Source>(Setup::Source{asked.header, asked.assets})), setup(source) {
        source->header.game = type.name;
        source->header.tick_rate = type.tick_rate;
    }

    [[nodiscard]] std::unique_ptr<InputSource> make_driver() const {
        switch (request.driver) {
        case Request::Driver::script:
            return script_inputs(std::make_unique<std::ifstream>(open_to_read(request.script)),
                                 request.script_name);
        case Request::Driver::bot: return bot_inputs(*held, request.header.seed, hunted);
        case Request::Driver::person:
            if (open_window == nullptr)
                throw Error(
                    "this program has no window: link tickreel::tickreel to play, or give --script or --bot");
            if (!type.playable)
                throw Error(
                    fmt::format("to be played, {} needs: static Input read(const tickreel::Devices&). "
                                "Or give --script or --bot",
                                type.name));
            return open_window(type, *held);
        default: return nullptr;
        }
    }

    /// Goes on in a fresh game that has loaded this one's state. Two never live at once: they may share
    /// globals.
    void reload() {
        const Snapshot state = game->capture();
        std::vector<Assignment> input;
        for (const InputField& field : held->fields()) input.push_back({field.path, field.value});
        game.reset();
        settle_surroundings(0);
        game = type.create(setup);
        try {
            game->restore(state);
        } catch (const Unloadable&) {
            throw;
        } catch (const Error& misfit) {
            throw std::logic_error(misfit.what()); // The game's fault, and so a crash.
        }
        held.emplace(*game).apply(input);
    }

    GameType type;
    OpenWindow open_window;
    Request request;
    bool hunted = request.conditions.contains(hunt_condition);
    std::shared_ptr<Setup::Source> source;
    Setup setup;
    std::uint64_t restore_every = number_asked(request, condition::restore_every).value_or(0);

    std::unique_ptr<AnyGame> game;
    std::optional<HeldInput> held;
    std::unique_ptr<InputSource> replay;

    detail::Capture events;
    Scene scene;
    Capturer scene_capturer;
    Frame frame;
    Ending ending;
    bool ended = false;
};

Simulation::Simulation(const Program& program, const Request& request)
    : run_(std::make_unique<Run>(program, request)) {}
Simulation::~Simulation() { driver.reset(); } // A window goes before the game that it shows.

const Header& Simulation::header() const { return run_->source->header; }
const Ending& Simulation::ending() const { return run_->ending; }
const AnyGame* Simulation::game() const { return run_->game.get(); }

const Frame* Simulation::next() {
    Run& run = *run_;
    if (run.ended) return nullptr;
    Frame& frame = run.frame;
    const TickNumber previous = frame.tick;
    try {
        if (previous < 0) {
            set_up();
        } else if (take_input()) {
            step();
        } else {
            // The game goes now, so that a crash on its way out is part of the run.
            driver.reset();
            run.game.reset();
            run.ended = true;
            return nullptr;
        }
        observe();
        return &frame;
    } catch (const std::exception& thrown) {
        const bool misused = previous >= 0 && dynamic_cast<const Misuse*>(&thrown) != nullptr;
        if (dynamic_cast<const Error*>(&thrown) != nullptr && !misused) throw;
        run.ending = {Ending::Cause::crashed, fmt::format("exception: {}", thrown.what())};
    } catch (...) {
        run.ending = {Ending::Cause::crashed, "an exception"};
    }
    run.ended = true;
    frame.state = frame.events = frame.scene = nullptr;
    frame.facts = std::exchange(run.source->news, {});
    return frame.tick != previous ? &frame : nullptr;
}

void Simulation::set_up() {
    Run& run = *run_;
    run.frame.tick = 0;
    settle_surroundings(0);
    run.game = run.type.create(run.setup);
    run.source->require_options_read();
    for (const InputField& field : run.held.emplace(*run.game).fields())
        run.source->news.push_back({Fact::Topic::input_field, field.path, field.value});
    if (!run.request.replay.empty())
        run.replay = replay_inputs(*run.held, run.request.replay, run.request.replay_until);
    run.events.begin();
}

bool Simulation::take_input() {
    Run& run = *run_;
    const TickNumber tick = run.frame.tick + 1;
    if (run.game->done() || (run.request.last_tick && tick > *run.request.last_tick)) return false;

    TickInput& input = run.frame.input;
    input.changes.clear();
    input.events.clear();
    if (run.replay && !run.replay->next(tick, input)) run.replay.reset();
    if (!run.replay && !driver) driver = run.make_driver();
    if (!run.replay && (!driver || !driver->next(tick, input))) return false;

    try {
        if (run.hunted && run.request.driver == Request::Driver::nobody)
            run.held->apply_what_fits(input.changes);
        else
            run.held->apply(input.changes);
        for (const InputEvent& event : input.events)
            if (event.name != bookmark_event)
                throw BadInput('!' + event.name,
                               fmt::format("the game takes no input event {}: a stepped game has "
                                           "input fields, and !bookmark",
                                           quote(event.name)));
    } catch (const BadInput& bad) {
        throw Error((run.replay ? run.replay : driver)->blame(bad));
    }
    return true;
}

void Simulation::step() {
    Run& run = *run_;
    ++run.frame.tick;
    run.frame.broken.clear();
    if (before_step) before_step(run.frame);
    if (run.restore_every != 0 && (run.frame.tick - 1) % run.restore_every == 0) run.reload();
    Tick tick(run.frame.tick, run.events.begin());
    settle_surroundings(run.frame.tick);
    run.game->step(tick, break_at == run.frame.tick);
}

void Simulation::observe() {
    Run& run = *run_;
    Frame& frame = run.frame;
    frame.events = &run.events.finish();
    frame.state = with_states ? &run.game->capture() : nullptr;
    Checks checks(frame.broken);
    run.game->check(checks);
    if (header().with_scene) {
        run.scene.clear();
        run.game->scene(run.scene);
        frame.scene = &run.scene_capturer(run.scene);
    }
    frame.facts = std::exchange(run.source->news, {});
}

} // namespace tickreel
