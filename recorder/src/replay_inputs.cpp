#include "replay_inputs.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/reel/reader.hpp>

namespace tickreel {
namespace {

class ReplayInputs final : public InputSource {
public:
    ReplayInputs(const HeldInput& held, const std::filesystem::path& reel, std::optional<TickNumber> until)
        : reel_(reel, ReelReader::Depth::inputs), until_(until) {
        const Frame* start = reel_.next();
        if (start == nullptr) return;
        // A field that was never touched held the default of its day, which the game may since have changed.
        for (const Fact& fact : start->facts) {
            const auto field = std::ranges::find(held.fields(), fact.name, &InputField::path);
            if (fact.topic == Fact::Topic::input_field && field != held.fields().end() &&
                field->value != fact.value)
                old_defaults_.push_back({fact.name, fact.value});
        }
    }

    bool next(TickNumber tick, TickInput& input) override {
        const Frame* frame = until_ && tick > *until_ ? nullptr : reel_.next();
        if (frame == nullptr) return false;
        tick_ = tick;
        input = frame->input;
        input.changes.insert(input.changes.begin(), old_defaults_.begin(), old_defaults_.end());
        old_defaults_.clear();
        return true;
    }

    [[nodiscard]] std::string blame(const BadInput& bad) const override {
        return fmt::format("the reel's input at tick {} no longer fits: {}", tick_, bad.what());
    }

private:
    ReelReader reel_;
    std::optional<TickNumber> until_;
    std::vector<Assignment> old_defaults_;
    TickNumber tick_ = 0;
};

} // namespace

std::unique_ptr<InputSource> replay_inputs(const HeldInput& held, const std::filesystem::path& reel,
                                           std::optional<TickNumber> until) {
    return std::make_unique<ReplayInputs>(held, reel, until);
}

} // namespace tickreel
