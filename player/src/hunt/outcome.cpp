#include "hunt/outcome.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/player/verdict.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel::hunt {
namespace {

constexpr std::array type_words{"invariant", "crashed", "hung"};

/// An exception's message often has the index or the tick in it.
std::string without_numbers(std::string text) {
    std::erase_if(text, [](char c) { return (c >= '0' && c <= '9') || c == '-' || c == '.'; });
    return text;
}

std::string stable_name(const Failure& failure) {
    if (failure.type == Failure::Type::hang) return {};
    const bool thrown = failure.type == Failure::Type::crash && failure.name.starts_with("exception");
    return thrown ? without_numbers(failure.name) : failure.name;
}

template <class T> void put_array(Bytes& out, const std::vector<T>& items) {
    put_blob(out, std::as_bytes(std::span(items)));
}

template <class T> void read_array(ByteReader& in, std::vector<T>& items) {
    const ByteSpan bytes = in.blob();
    items.resize(bytes.size() / sizeof(T));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(items)).begin());
}

} // namespace

std::string Failure::identity() const {
    return fmt::format("{} {} {}", static_cast<int>(type), stable_name(*this), site);
}

std::string Failure::text() const {
    if (type == Type::invariant) return describe(BrokenInvariant{name, tick});
    return printable(fmt::format("the game {} at tick {} ({}{}{})",
                                 type_words.at(static_cast<std::size_t>(type)), tick, name,
                                 site.empty() ? "" : ", ", site));
}

bool Outcome::note(const Frame& frame) {
    constexpr std::size_t most = 100; // Names made at run time could be without number.
    ticks = frame.tick;
    const std::size_t before = failures.size();
    for (const Breach& breach : frame.broken)
        if (failures.size() < most && std::ranges::count(failures, breach.invariant, &Failure::name) == 0)
            failures.push_back({Failure::Type::invariant, breach.invariant, frame.tick});
    return failures.size() != before;
}

void Outcome::note(const Ending& ending) {
    if (!ending.game_failed()) return;
    failures.push_back({ending.cause == Ending::Cause::hung ? Failure::Type::hang : Failure::Type::crash,
                        ending.detail, ticks});
}

const Failure* Outcome::find(const Failure& failure) const {
    const auto found = std::ranges::find(failures, failure.identity(), &Failure::identity);
    return found != failures.end() ? &*found : nullptr;
}

Bytes encode(std::span<const Outcome> outcomes) {
    Bytes out;
    for (const Outcome& outcome : outcomes) {
        put_varint(out, outcome.ticks);
        put_varint(out, outcome.failures.size());
        for (const Failure& failure : outcome.failures) {
            put_varint(out, static_cast<std::uint64_t>(failure.type));
            put_text(out, failure.name);
            put_varint(out, failure.tick);
            put_text(out, failure.site);
        }
        put_array(out, outcome.sightings);
        put_array(out, outcome.restless);
        put_varint(out, outcome.played ? 1 : 0);
        if (outcome.played) put_play(out, *outcome.played);
        put_text(out, outcome.error);
        put_varint(out, outcome.cannot_fork ? 1 : 0);
    }
    return out;
}

Outcomes decode_outcomes(ByteSpan bytes) {
    Outcomes outcomes;
    for (ByteReader in(bytes); !in.empty();) {
        Outcome& outcome = outcomes.emplace_back();
        outcome.ticks = static_cast<TickNumber>(in.varint());
        outcome.failures.resize(in.count());
        for (Failure& failure : outcome.failures)
            failure = {static_cast<Failure::Type>(in.varint()), in.text(),
                       static_cast<TickNumber>(in.varint()), in.text()};
        read_array(in, outcome.sightings);
        read_array(in, outcome.restless);
        if (in.varint() != 0) outcome.played = read_play(in);
        outcome.error = in.text();
        outcome.cannot_fork = in.varint() != 0;
    }
    return outcomes;
}

} // namespace tickreel::hunt
