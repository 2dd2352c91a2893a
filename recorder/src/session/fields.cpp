#include "session/fields.hpp"

namespace tickreel {
namespace {

/// A number may be an index, which only the smallest values are safe for.
std::vector<std::string> bot_values(Scalar value, std::span<const int> choices) {
    if (value.kind == Kind::boolean) return {"false", "true"};
    if (choices.empty() && (is_signed(value.kind) || is_float(value.kind))) return {"-1", "0", "1"};
    if (choices.empty()) return {"0", "1"};
    std::vector<std::string> values;
    for (const int choice : choices) values.push_back(std::to_string(choice));
    return values;
}

/// A struct's member may be called what a field of the session's is, such as `mouse.x`.
std::string name_of(const std::string& path) {
    return is_device_field(path) || path.starts_with("pointer.") || path == "dt" ? "input." + path : path;
}

} // namespace

bool FieldSampler::sample(const std::string& path, const std::string& value) {
    Feed& feed = recording_.feed();
    if (!of_player_ || feed.live()) feed.sample(path, value);
    if (!of_player_ || !known_.insert(path).second) return false;
    recording_.note({Fact::Topic::input_field, path, ""});
    return true;
}

void FieldSampler::number(const std::string& path, Scalar value, std::span<const int> choices) {
    const std::string name = name_of(path);
    if (sample(name, value.literal())) recording_.feed().bot_choices[name] = bot_values(value, choices);
}

void FieldSampler::text(const std::string& path, std::string& value) { sample(name_of(path), value); }

void FieldLoader::number(const std::string& path, Scalar value, std::span<const int> /*choices*/) {
    recording_.attempt([&] { recording_.feed().load(name_of(path), value); });
}

void FieldLoader::text(const std::string& path, std::string& value) {
    recording_.feed().load(name_of(path), value);
}

} // namespace tickreel
