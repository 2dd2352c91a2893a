#pragma once

#include "hunt/outcome.hpp"
#include <tickreel/recorder/dice.hpp>
#include <unordered_map>
#include <unordered_set>

namespace tickreel::hunt {

/// A play, kept small: it shares its start with the route that it branched from.
class Route {
public:
    Route(std::shared_ptr<const Route> parent, TickNumber fork, const Play& tail);

    [[nodiscard]] Play play() const;

private:
    std::shared_ptr<const Route> parent_;
    TickNumber fork_;
    Bytes tail_;
};

struct Spot {
    std::shared_ptr<const Route> route;
    TickNumber tick = 0;
};

/// All that has been seen of a game, and the shortest known way to each. A field has a chart of a few hundred
/// cells, which grow when it overflows. So a random generator or a clock soon has nothing new to show.
class Atlas {
public:
    /// A number for the sighting's cell, unless the atlas has as good a way there.
    [[nodiscard]] std::optional<std::uint64_t> news(const Sighting& sighting) const;
    /// Whether the field has few values and seldom changes, as a level's number does.
    [[nodiscard]] bool steady(std::uint64_t chart) const;

    void add(const Outcome& outcome, const std::shared_ptr<const Route>& route);
    /// Where to go on from. Fields that have lately shown something new are favoured, and those with few
    /// values.
    Spot pick(Dice& dice);

    [[nodiscard]] std::size_t size() const { return size_; }

private:
    struct Mark {
        std::int64_t x, y;
        Spot spot;
        std::uint32_t tries = 0;
    };

    struct Chart {
        [[nodiscard]] std::uint64_t cell(std::int64_t x, std::int64_t y) const;
        void coarsen(std::size_t most);

        Sighting::Sort sort;
        int shift = 0;
        std::uint64_t last_news = 0;
        std::vector<Mark> marks; ///< The newest last.
        std::unordered_map<std::uint64_t, std::uint32_t> by_cell;
    };

    void add(const Sighting& sighting, const std::shared_ptr<const Route>& route);
    void make_room();
    Chart* pick_chart(Dice& dice, bool local);

    std::unordered_map<std::uint64_t, Chart> charts_;
    std::unordered_set<std::uint64_t> restless_;
    std::size_t size_ = 0;
    std::uint64_t runs_ = 0;
};

} // namespace tickreel::hunt
