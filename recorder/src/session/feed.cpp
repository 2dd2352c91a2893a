#include "session/feed.hpp"
#include "listing.hpp"
#include <algorithm>
#include <fmt/format.h>

namespace tickreel {
namespace {

bool is_device_event(const InputEvent& event) {
    return event.name != bookmark_event && event.name != file_event && event.name != read_pixels_event &&
           event.name != wait_event;
}

} // namespace

bool is_device_field(std::string_view name) { return name.starts_with("key.") || name.starts_with("mouse."); }

Feed::Feed(const Request& request, std::function<void()> on_growth)
    : request_(request), on_growth_(std::move(on_growth)), replay_(replayed_inputs(request)),
      driver_(driver_inputs(request, bot_choices)) {}

bool Feed::advance() {
    if (request_.last_tick && tick_ >= *request_.last_tick) return false;
    TickInput input;
    if (replay_ && !replay_->next(tick_ + 1, input)) {
        if (request_.driver == Request::Driver::nobody) return false;
        replay_.reset();
    }
    if (!replay_ && driver_) driver_->next(tick_ + 1, input);
    ++tick_;
    input_ = std::move(input);
    for (const auto& [name, value] : input_.changes) {
        Field& field = fields_[name];
        field.value = value;
        field.given = tick_;
    }
    queue_devices(input_);
    return true;
}

void Feed::sample(const std::string& name, std::string value, const std::optional<std::string>& implied) {
    Field& field = fields_[name];
    if (std::exchange(field.sampled, tick_) == tick_ || value == (field.value ? field.value : implied))
        return;
    field.value = value;
    input_.changes.push_back({name, std::move(value)});
    on_growth_();
}

void Feed::load(const std::string& name, std::string& value) {
    Field& field = fields_[name];
    field.read = true;
    if (field.value) value = *field.value;
}

void Feed::load(const std::string& name, Scalar value) {
    Field& field = fields_[name];
    field.read = true;
    try {
        if (field.value) value.assign(*field.value);
    } catch (const Error& error) {
        refuse(field.given, BadInput(name, fmt::format("{}: {}", printable(name), error.what())));
    }
}

bool Feed::is_given(const std::string& path) const {
    if (live()) return false;
    for (auto at = fields_.lower_bound(path); at != fields_.end() && at->first.starts_with(path); ++at) {
        const char next = at->first[path.size()];
        if (at->second.given != 0 && (next == '\0' || next == '.' || next == '[')) return true;
    }
    return false;
}

void Feed::add(const TickInput& more) {
    if (more.empty()) return;
    input_.changes.insert(input_.changes.end(), more.changes.begin(), more.changes.end());
    input_.events.insert(input_.events.end(), more.events.begin(), more.events.end());
    on_growth_();
    queue_devices(more);
}

void Feed::add_once(const InputEvent& event) {
    if (std::ranges::count(input_.events, event) == 0) add({{}, {event}});
}

void Feed::queue_devices(const TickInput& input) {
    TickInput devices;
    for (const Assignment& change : input.changes)
        if (is_device_field(change.name)) devices.changes.push_back(change);
    std::ranges::copy_if(input.events, std::back_inserter(devices.events), is_device_event);
    if (!devices.empty()) untaken_.emplace_back(tick_, std::move(devices));
}

void Feed::take_devices(const std::function<void(const TickInput&)>& deliver) {
    takes_devices_ = true;
    for (const auto& [tick, input] : std::exchange(untaken_, {})) {
        try {
            deliver(input);
        } catch (const BadInput& bad) {
            refuse(tick, bad);
        }
    }
}

void Feed::require_all_read() const {
    std::vector<std::string_view> read;
    if (takes_devices_) read = {"key.NAME", "mouse.NAME"};
    for (const auto& [name, field] : fields_)
        if (field.read) read.emplace_back(name);
    for (const auto& [name, field] : fields_)
        if (field.given != 0 && !field.read && !(takes_devices_ && is_device_field(name)))
            refuse(field.given,
                   BadInput(name,
                            fmt::format("the game never read the input field {} (it read: {}){}", quote(name),
                                        listing(read), did_you_mean(name, {read.begin(), read.end()}))));
    if (takes_devices_) return;
    for (const auto& [tick, input] : untaken_)
        for (const InputEvent& event : input.events)
            refuse(tick, BadInput('!' + event.name,
                                  fmt::format("the game never polled for the event {}", quote(event.name))));
}

void Feed::refuse(TickNumber tick, const BadInput& bad) const {
    // A source knows only the lines of its last tick.
    const InputSource* source = replay_ ? replay_.get() : driver_.get();
    if (source != nullptr && tick == tick_) throw Error(source->blame(bad));
    throw Error(fmt::format("the input at tick {}: {}", tick, bad.what()));
}

} // namespace tickreel
