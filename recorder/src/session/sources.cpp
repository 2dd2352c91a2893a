#include "session/sources.hpp"
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/script.hpp>
#include <tickreel/reel/reader.hpp>
#include <tickreel/state/capture.hpp>

namespace tickreel {
namespace {

class Replayed final : public InputSource {
public:
    explicit Replayed(const Request& request)
        : reel_(request.replay, ReelReader::Depth::inputs), until_(request.replay_until) {}

    bool next(TickNumber tick, TickInput& input) override {
        const Frame* frame = until_ && tick > *until_ ? nullptr : reel_.seek(tick);
        if (frame != nullptr) input = frame->input;
        return frame != nullptr;
    }

    [[nodiscard]] std::string blame(const BadInput& bad) const override {
        return fmt::format("the reel's input no longer fits: {}", bad.what());
    }

private:
    ReelReader reel_;
    std::optional<TickNumber> until_;
};

class ChoosingBot final : public InputSource {
public:
    ChoosingBot(const BotChoices& choices, std::uint64_t seed) : choices_(choices), seed_(seed) {}

    bool next(TickNumber tick, TickInput& input) override {
        constexpr std::uint64_t mean_hold = 12; // Ticks.
        const std::uint64_t moment =
            detail::scramble(detail::scramble(seed_) + static_cast<std::uint64_t>(tick));
        for (const auto& [name, values] : choices_) {
            const std::uint64_t roll = detail::scramble(moment ^ detail::hash_name(name));
            if (roll % mean_hold != 0) continue;
            const std::string& value = values[roll / mean_hold % values.size()];
            if (std::exchange(chosen_[name], value) != value) input.changes.push_back({name, value});
        }
        return true;
    }

private:
    const BotChoices& choices_;
    std::uint64_t seed_;
    Options chosen_;
};

} // namespace

std::unique_ptr<InputSource> replayed_inputs(const Request& request) {
    return request.replay.empty() ? nullptr : std::make_unique<Replayed>(request);
}

std::unique_ptr<InputSource> driver_inputs(const Request& request, const BotChoices& choices) {
    if (request.driver == Request::Driver::bot)
        return std::make_unique<ChoosingBot>(choices, request.header.seed);
    if (request.driver != Request::Driver::script) return nullptr;
    return script_inputs(std::make_unique<std::ifstream>(open_to_read(request.script)), request.script_name);
}

} // namespace tickreel
