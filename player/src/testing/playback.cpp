#include "judge/compare.hpp"
#include "listing.hpp"
#include <fmt/format.h>
#include <ostream>
#include <sstream>
#include <tickreel/play.hpp>
#include <tickreel/recorder/script.hpp>
#include <tickreel/state/text.hpp>

namespace tickreel {

Playback::Playback(const GameType& type, const PlaySettings& settings) {
    if (settings.bot && !settings.script.empty())
        throw Error("a game is played by a script or by the bot, not by both");
    std::istringstream text(settings.script);
    const ScriptSetup script = scan_script(text, "script");

    Request request{.header = {.options = settings.set, .with_scene = false}, .assets = settings.assets};
    request.header.seed = settings.seed.value_or(script.seed.value_or(request.header.seed));
    request.header.options.insert(script.options.begin(), script.options.end());
    if (settings.bot) request.driver = Request::Driver::bot;
    simulation_ = std::make_unique<Simulation>(Program{{type}}, request);
    if (!settings.bot)
        simulation_->driver = script_inputs(std::make_unique<std::istringstream>(settings.script), "script");
    advance();
}

void Playback::advance() {
    if (frame_ != nullptr && simulation_->game()->done())
        throw Error(fmt::format("the game is done at tick {}", tick()));
    if (const Frame* frame = simulation_->next()) frame_ = frame;
    if (!simulation_->ending().complete()) throw Error("the game " + describe(simulation_->ending(), tick()));

    note_breaches(*frame_, broken_);
    const Tree tree(*frame_->events);
    const Items events = tree.roots();
    for (std::size_t i = 0; i < events.size(); ++i) {
        SeenEvent& seen =
            events_.emplace_back(SeenEvent{tick(), std::string(events[i].label()), to_text(events[i])});
        for_each_leaf(events[i], [&](std::string_view path, std::string_view value) {
            seen.fields.emplace(path, value);
        });
    }
}

Playback& Playback::run_to(TickNumber tick) {
    if (tick < this->tick())
        throw Error(fmt::format("cannot run to tick {}: the game is at tick {}", tick, this->tick()));
    while (this->tick() < tick) advance();
    return *this;
}

std::string Playback::field(std::string_view path) const {
    std::optional<std::string> found;
    std::vector<std::string> others;
    if (frame_->state != nullptr)
        for_each_leaf(Tree(*frame_->state).root(), [&](std::string_view leaf, std::string_view value) {
            if (leaf == path)
                found = value;
            else
                others.emplace_back(leaf);
        });
    if (!found)
        throw Error(fmt::format("the state has no field {} at tick {}{}", path, tick(),
                                did_you_mean(path, {others.begin(), others.end()})));
    return *found;
}

std::vector<SeenEvent> Playback::events(std::string_view name) const {
    std::vector<SeenEvent> named;
    std::ranges::copy_if(events_, std::back_inserter(named),
                         [&](const SeenEvent& event) { return event.name == name; });
    return named;
}

const void* Playback::object() const { return simulation_->game()->object(); }

std::ostream& operator<<(std::ostream& out, const Playback& playback) {
    out << playback.simulation_->header().game << " at tick " << playback.tick();
    for (const BrokenInvariant& broken : playback.broken()) out << ", whose " << describe(broken) << ',';
    return out;
}

} // namespace tickreel
