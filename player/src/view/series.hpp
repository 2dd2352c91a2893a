#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <thread>
#include <tickreel/state/snapshot.hpp>

namespace tickreel::view {

/// One field over a whole reel. A thread of its own reads it, and what has been read can be used at once.
class Series {
public:
    Series(std::filesystem::path reel, std::string path, TickNumber last_tick);

    [[nodiscard]] bool done() const { return done_; }
    /// From tick 0, as far as has been read. Not a number where the field is absent, or is no number.
    [[nodiscard]] std::span<const double> values() const { return {values_.data(), read_}; }

    /// The nearest tick after `tick`, or with a `direction` of -1 before it, on which the field changes.
    /// Empty if there is none, or while that is not yet known.
    [[nodiscard]] std::optional<TickNumber> change_from(TickNumber tick, int direction) const;

private:
    void read(const std::filesystem::path& reel, const std::string& path, const std::stop_token& stop);

    std::vector<double> values_;
    std::vector<std::uint64_t> fingerprints_;
    std::atomic<std::size_t> read_ = 0;
    std::atomic<bool> done_ = false;
    std::jthread thread_; ///< Last, so that it stops before the rest goes.
};

} // namespace tickreel::view
