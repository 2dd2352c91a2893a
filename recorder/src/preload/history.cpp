#include "preload/history.hpp"
#include "session/feed.hpp"
#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/script.hpp>
#include <tickreel/reel/reader.hpp>

namespace tickreel::preload {
namespace {

constexpr std::array<std::string_view, 4> kind_names{"absent", "folder", "file", "asset"};

void assign(Original& file, const Assignment& field) {
    if (field.name == "size") {
        scalar_of(file.size).assign(field.value);
    } else if (field.name == "modified") {
        scalar_of(file.modified.emplace()).assign(field.value);
    } else if (field.name == "listed") {
        scalar_of(file.is_listed).assign(field.value);
    } else if (field.name == "locked") {
        scalar_of(file.is_locked).assign(field.value);
    } else if (field.name == "data") {
        file.kind = Original::Kind::file;
        file.size = (file.content ? *file.content : file.content.emplace()).append(field.value).size();
    } else if (const auto kind = std::ranges::find(kind_names, field.value);
               field.name == "is" && kind != kind_names.end()) {
        file.kind = static_cast<Original::Kind>(kind - kind_names.begin());
    } else {
        throw Error(
            "after its path it takes is=absent, folder, file or asset, and size, modified, listed, locked "
            "and data");
    }
    if (file.size > largest_embedded_file)
        throw Error(fmt::format("it is over {} MiB", largest_embedded_file >> 20));
}

} // namespace

InputEvent existence_event(const std::string& name, const Original& file) {
    InputEvent event{std::string(file_event),
                     {{"path", name}, {"is", std::string(kind_names[static_cast<std::size_t>(file.kind)])}}};
    if (file.kind == Original::Kind::file) event.fields.push_back({"size", std::to_string(file.size)});
    if (file.is_locked) event.fields.push_back({"locked", "true"});
    return event;
}

std::vector<InputEvent> content_events(const std::string& name, const std::string& content) {
    constexpr std::size_t piece = 128 << 10;
    std::vector<InputEvent> events;
    for (std::size_t at = 0; at < content.size() || at == 0; at += piece)
        events.push_back({std::string(file_event), {{"path", name}, {"data", content.substr(at, piece)}}});
    return events;
}

InputEvent listed_event(const std::string& name) {
    return {std::string(file_event), {{"path", name}, {"listed", "true"}}};
}

InputEvent time_event(const std::string& name, std::int64_t modified) {
    return {std::string(file_event), {{"path", name}, {"modified", std::to_string(modified)}}};
}

History::History(const Request& request) {
    if (!request.replay.empty()) {
        ReelReader reel(request.replay, ReelReader::Depth::inputs);
        while (const Frame* frame = reel.next()) {
            for (const Fact& fact : frame->facts)
                if (fact.topic == Fact::Topic::asset) assets.insert(fact.name);
            for (const InputEvent& event : frame->input.events) {
                take(frame->tick, event);
                if (event.name == file_event && frame->tick > request.replay_until.value_or(frame->tick))
                    left_behind.push_back(event);
            }
        }
    }
    if (request.driver != Request::Driver::script) return;
    std::ifstream text = open_to_read(request.script);
    scan_script(text, request.script_name, [&](TickNumber tick, const TickInput& input) {
        for (const InputEvent& event : input.events) take(tick, event);
    });
}

void History::take(TickNumber tick, const InputEvent& event) {
    if (event.name == read_pixels_event) last_pixel_read = tick;
    if (event.name != file_event) return;
    if (event.fields.empty() || event.fields[0].name != "path") throw Error("!file starts with path=");
    const std::string& name = event.fields[0].value;
    try {
        for (const Assignment& field : std::span(event.fields).subspan(1)) assign(files[name], field);
    } catch (const Error& error) {
        throw Error(fmt::format("!file {}: {}", quote(name), error.what()));
    }
}

} // namespace tickreel::preload
