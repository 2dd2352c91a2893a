#include "view/series.hpp"
#include <cmath>
#include <tickreel/reel/reader.hpp>
#include <tickreel/state/path.hpp>
#include <tickreel/state/text.hpp>

namespace tickreel::view {

Series::Series(std::filesystem::path reel, std::string path, TickNumber last_tick)
    : values_(static_cast<std::size_t>(last_tick) + 1, NAN), fingerprints_(values_.size()),
      thread_([this, reel = std::move(reel), path = std::move(path)](const std::stop_token& stop) {
          try {
              read(reel, path, stop);
          } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the plot ends at the damage
          }
          done_ = true;
      }) {}

void Series::read(const std::filesystem::path& reel, const std::string& path, const std::stop_token& stop) {
    ReelReader reader(reel);
    Tree tree;
    for (std::size_t tick = 0; tick < values_.size() && !stop.stop_requested(); read_ = ++tick) {
        const Frame* frame = reader.next();
        if (frame == nullptr || frame->state == nullptr) return;
        if (frame->state->root.count == 0) continue;
        tree.index(*frame->state);
        const std::optional<Value> field = find_field(tree.root(), path);
        if (!field) continue;
        if (const Value value = content_of(*field); is_number(value.kind())) {
            values_[tick] = value.number().to_double();
            // An absent field's is 0, which a zero must not pass for.
            fingerprints_[tick] = value.number().bits ^ 0x9E3779B97F4A7C15;
        } else {
            fingerprints_[tick] = std::hash<std::string>()(to_text(value));
        }
    }
}

std::optional<TickNumber> Series::change_from(TickNumber tick, int direction) const {
    const bool whole = done_;
    const auto known = static_cast<TickNumber>(read_.load());
    if (whole) tick = std::min(tick, known);
    for (tick += direction; tick > 0 && tick < known; tick += direction)
        if (fingerprints_[tick] != fingerprints_[tick - 1]) return tick;
    return {};
}

} // namespace tickreel::view
