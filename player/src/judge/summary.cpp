#include "judge/summary.hpp"
#include "judge/compare.hpp"
#include <algorithm>
#include <tickreel/reel/reader.hpp>

namespace tickreel {

Summary::Summary(const std::filesystem::path& reel) {
    ReelReader reader(reel, ReelReader::Depth::inputs);
    while (const Frame* frame = reader.next()) {
        last_tick = frame->tick;
        facts.insert(facts.end(), frame->facts.begin(), frame->facts.end());
        note_breaches(*frame, broken);
        for (const InputEvent& event : frame->input.events) {
            if (event.name != bookmark_event) continue;
            const auto name = std::ranges::find(event.fields, "name", &Assignment::name);
            bookmarks.push_back({frame->tick, name != event.fields.end() ? name->value : ""});
        }
    }
    header = reader.header();
    ending = reader.ending();
    bytes = std::filesystem::file_size(reel);
}

std::string Summary::ending_text() const { return tickreel::ending_text(ending, last_tick); }

} // namespace tickreel
