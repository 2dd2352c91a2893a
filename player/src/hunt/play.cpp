#include "hunt/play.hpp"
#include "judge/compare.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/claim.hpp>
#include <tickreel/reel/reader.hpp>
#include <tickreel/reel/records.hpp>
#include <tickreel/reel/writer.hpp>

namespace tickreel::hunt {

std::span<const Cue> Play::between(TickNumber first, TickNumber last) const {
    const auto begin = std::ranges::lower_bound(cues, first, {}, &Cue::tick);
    return {begin, std::ranges::upper_bound(begin, cues.end(), last, {}, &Cue::tick)};
}

Options Play::held() const {
    Options held;
    for (const Cue& cue : cues)
        if (const Assignment* change = cue.change()) held[change->name] = change->value;
    return held;
}

void Play::end_at(TickNumber last) {
    ticks = last;
    cues.resize(between(0, last).size());
}

void Play::append(const Play& tail) {
    ticks = tail.ticks;
    cues.insert(cues.end(), tail.cues.begin(), tail.cues.end());
}

void Play::append(const Frame& frame) {
    ticks = frame.tick;
    for (const Assignment& change : frame.input.changes) cues.push_back({ticks, change});
    for (const InputEvent& event : frame.input.events)
        if (event.name != bookmark_event) cues.push_back({ticks, event});
}

Play read_play(const std::filesystem::path& reel) {
    ReelReader reader(reel, ReelReader::Depth::inputs);
    Play play{reader.header()};
    const bool stepped = play.header.way_in == way_stepped;
    while (const Frame* frame = reader.next()) {
        // A field that was never touched held the default of its day, which the game may since have changed.
        for (const Fact& fact : frame->facts)
            if (stepped && fact.topic == Fact::Topic::input_field)
                play.cues.push_back({1, Assignment{fact.name, fact.value}});
        play.append(*frame);
    }
    if (reader.ending().cause == Ending::Cause::damaged)
        throw Error(fmt::format("{} {}", shown(reel), describe(reader.ending(), play.ticks)));
    play.end_at(play.ticks);
    return play;
}

void write_play(const std::filesystem::path& reel, const Play& play) {
    ReelWriter writer(reel, play.header);
    PlayInputs inputs(play);
    for (Frame frame{0}; inputs.next(frame.tick, frame.input); frame = {frame.tick + 1}) writer.add(frame);
    writer.finish({});
}

void put_play(Bytes& out, const Play& play) {
    put_header(out, play.header);
    put_varint(out, play.ticks);
    PlayInputs inputs(play);
    for (TickNumber last = 0; const Cue& cue : play.cues) {
        if (std::exchange(last, cue.tick) == cue.tick) continue;
        TickInput input;
        inputs.next(cue.tick, input);
        put_varint(out, cue.tick);
        put_input(out, input);
    }
    put_varint(out, 0);
}

Play read_play(ByteReader& in) {
    Play play{read_header(in)};
    const auto ticks = static_cast<TickNumber>(in.varint());
    while (const auto tick = static_cast<TickNumber>(in.varint())) {
        Frame frame{tick};
        read_input(in, frame.input);
        play.append(frame);
    }
    play.ticks = ticks;
    return play;
}

bool PlayInputs::next(TickNumber tick, TickInput& input) {
    for (; next_ < play_.cues.size() && play_.cues[next_].tick == tick; ++next_) {
        const Cue& cue = play_.cues[next_];
        if (const Assignment* change = cue.change())
            input.changes.push_back(*change);
        else
            input.events.push_back(std::get<InputEvent>(cue.what));
    }
    return tick <= play_.ticks;
}

} // namespace tickreel::hunt
