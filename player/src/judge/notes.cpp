#include "judge/notes.hpp"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tickreel {

void RunLog::add(const Frame& frame) {
    last_tick = frame.tick;
    if (frame.state != nullptr) last_state = frame.tick;
    for (const Fact& fact : frame.facts) facts[{fact.topic, fact.name}] = fact.value;
}

std::string first_few(const std::vector<std::string>& names) {
    const std::size_t shown = std::min<std::size_t>(names.size(), 8);
    return fmt::format("{}{}", fmt::join(std::span(names).first(shown), ", "),
                       shown < names.size() ? fmt::format(" and {} more", names.size() - shown) : "");
}

std::vector<std::string> circumstances(const RunLog& expected, const RunLog& actual, bool runs_differ) {
    std::vector<std::string> notes, assets, new_inputs;
    for (const auto& [key, value] : actual.facts) {
        const auto& [topic, name] = key;
        const auto before = expected.facts.find(key);
        const bool is_new = before == expected.facts.end();
        if (topic == Fact::Topic::input_field && is_new && expected.last_state >= 0)
            new_inputs.push_back(name);
        if (is_new || before->second == value) continue;
        if (topic == Fact::Topic::asset) assets.push_back(name);
        if (topic == Fact::Topic::option)
            notes.push_back(fmt::format("option {} was {}, and is {}", name, before->second, value));
    }
    for (const auto& [key, value] : expected.facts)
        if (key.first == Fact::Topic::caveat && runs_differ) notes.push_back(key.second);
    if (!assets.empty())
        notes.insert(notes.begin(),
                     fmt::format("{}changed asset: {}", runs_differ ? "the first suspect is a " : "",
                                 first_few(assets)));
    if (!new_inputs.empty())
        notes.push_back(fmt::format("the reel does not cover new input fields, which keep their defaults: {}",
                                    first_few(new_inputs)));
    if (expected.header.seed != actual.header.seed)
        notes.push_back(fmt::format("the seed was {}, and is {}", expected.header.seed, actual.header.seed));
    if (expected.header.tick_rate != actual.header.tick_rate)
        notes.push_back(fmt::format("the tick rate was {}, and is {}", expected.header.tick_rate,
                                    actual.header.tick_rate));
    return notes;
}

} // namespace tickreel
