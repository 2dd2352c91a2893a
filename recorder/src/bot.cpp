#include "bot.hpp"
#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <tickreel/ranges.hpp>
#include <tickreel/recorder/dice.hpp>
#include <tickreel/state/literal.hpp>
#include <tickreel/state/path.hpp>

namespace tickreel {
namespace {

/// The list, variant or optional whose size or alternative this field is. It decides which fields there are.
std::optional<std::string_view> governed_by(std::string_view path) {
    for (const std::string_view ending : {".size", ".index", ".has_value"})
        if (path.ends_with(ending)) return path.substr(0, path.size() - ending.size());
    return {};
}

/// Whether the range is the field's, or may be for one that the field brings about.
bool concerns(const std::string& range, const InputField& field) {
    const std::string wanted = pattern_of(range), path = pattern_of(field.path);
    const std::optional<std::string_view> whole = governed_by(path);
    return wanted == path || (whole && lies_in(wanted, *whole));
}

class Bot final : public InputSource {
public:
    Bot(const HeldInput& held, std::uint64_t seed, bool eager)
        : held_(held), dice_(seed ^ 0xB07), eager_(eager) {
        held.game().ranges(ranges_);
        for (const auto& [path, range] : ranges_.fields) {
            const auto related = [&name = path](const InputField& field) { return concerns(name, field); };
            if (std::ranges::none_of(held.fields(), related))
                throw Error(
                    fmt::format("the game's ranges name {}, which its Input does not have", quote(path)));
            if (!(range.least <= range.most && range.most - range.least < 0x1p63))
                throw Error(fmt::format("the game's range for {} is empty or too wide", quote(path)));
        }
    }

    bool next(TickNumber /*tick*/, TickInput& input) override {
        const std::uint64_t mean_hold = eager_ ? 4 : 20; // Ticks.
        for (const InputField& field : held_.fields()) {
            if (field.kind == Kind::text || !dice_.one_in(mean_hold)) continue;
            input.changes.push_back({field.path, value_for(field)});
            if (governed_by(field.path)) break;
        }
        return true;
    }

    [[nodiscard]] std::string blame(const BadInput& bad) const override {
        return fmt::format("the game's ranges gave the bot a bad value: {}", bad.what());
    }

private:
    std::uint64_t up_to(std::uint64_t most) {
        return eager_ && dice_.one_in(4) ? dice_.below(2) * most : dice_.below(most + 1);
    }

    std::string value_for(const InputField& field) {
        auto given = ranges_.fields.find(field.path);
        if (given == ranges_.fields.end()) given = ranges_.fields.find(pattern_of(field.path));
        const bool has_range = given != ranges_.fields.end();
        if (!has_range && field.kind == Kind::boolean) return field.value == "true" ? "false" : "true";
        if (!has_range && !field.choices.empty())
            return fmt::to_string(field.choices[dice_.below(field.choices.size())]);

        // Without a range a number may be an index, which only the smallest values are safe for.
        const double least = is_signed(field.kind) || is_float(field.kind) ? -1 : 0;
        const Ranges::Range range = has_range ? given->second : Ranges::Range{least, 1};
        if (!is_float(field.kind) && field.scale == 0) {
            const double first = std::ceil(range.least), span = std::max(std::floor(range.most) - first, 0.0);
            return fmt::format("{:.0f}",
                               first + static_cast<double>(up_to(static_cast<std::uint64_t>(span))) + 0.0);
        }
        constexpr std::uint64_t steps = 1024;
        const double value =
            range.least + (range.most - range.least) * static_cast<double>(up_to(steps)) / steps;
        return is_float(field.kind) ? fmt::to_string(value) : fmt::format("{:.17f}", value);
    }

    const HeldInput& held_;
    Ranges ranges_;
    Dice dice_;
    bool eager_;
};

} // namespace

std::unique_ptr<InputSource> bot_inputs(const HeldInput& held, std::uint64_t seed, bool eager) {
    return std::make_unique<Bot>(held, seed, eager);
}

} // namespace tickreel
