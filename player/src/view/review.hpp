#pragma once

#include "view/entities.hpp"
#include "view/overview.hpp"
#include "view/playhead.hpp"
#include <functional>
#include <tickreel/state/diff.hpp>

namespace tickreel::view {

struct Reels {
    std::filesystem::path actual;
    std::filesystem::path expected; ///< Empty if there is only one.
    std::vector<std::string> ignore;
};

/// A run, beside the expected one if there is one, at a tick that can be moved. The window, the pictures and
/// the page all show this.
class Review {
public:
    /// Starts at the first fault, if there is one. Throws `Error` if the reels cannot be read or compared.
    /// `on_progress` is told of the ticks that it comes to.
    explicit Review(Reels reels, std::function<void(TickNumber)> on_progress = [](TickNumber /*tick*/) {});

    [[nodiscard]] const Reels& reels() const { return reels_; }
    [[nodiscard]] const Overview& overview() const { return overview_; }
    /// The first difference, broken invariant or crash, or null.
    [[nodiscard]] const Mark* first_fault() const;
    /// One line that says what is wrong, or that nothing is.
    [[nodiscard]] std::string headline() const;

    /// A tick outside the reel stands for the nearer end.
    void seek(TickNumber tick);
    [[nodiscard]] TickNumber tick() const { return tick_; }
    [[nodiscard]] const Playhead& actual() const { return actual_; }
    [[nodiscard]] const Playhead* expected() const { return expected_ ? &*expected_ : nullptr; }

    /// What is wrong on this tick besides its differences: each broken invariant, or that it has no state.
    [[nodiscard]] std::vector<std::string> remarks() const;
    [[nodiscard]] const Differences& differences() const { return differences_; }
    /// Those that break an invariant on this tick, or else the first that differs.
    [[nodiscard]] const std::vector<Id>& culprits() const { return culprits_; }

    /// In the actual run, or else in the expected. Null if there is none.
    [[nodiscard]] const Entity* entity(Id id) const;
    [[nodiscard]] const Entity* owner(std::string_view path) const;
    /// Its path, or else its layer and id.
    [[nodiscard]] std::string name_of(Id id) const;

    [[nodiscard]] Sight sight(Id selected) const;
    /// All of the scene, with a margin.
    [[nodiscard]] Area whole_stage() const;
    /// The entities and their surroundings, or the whole stage if they are not in the scene.
    [[nodiscard]] Area close_up(std::span<const Id> ids) const;

private:
    void mark_first_difference();
    void compare_tick();
    [[nodiscard]] std::span<const Breach> breaches() const;

    Reels reels_;
    std::function<void(TickNumber)> on_progress_;
    Overview overview_;
    Playhead actual_;
    std::optional<Playhead> expected_;

    TickNumber tick_ = -1;
    std::vector<Entity> entities_, expected_entities_;
    Differences differences_;
    std::set<Id> differing_;
    std::vector<Id> culprits_;
};

} // namespace tickreel::view
