#pragma once

#include <map>
#include <memory>
#include <tickreel/state/diff.hpp>
#include <tickreel/state/snapshot.hpp>
#include <unordered_map>

namespace tickreel {

class Place;

/// How the members of an expected struct line up with those of an actual one.
struct Plan {
    struct Pair {
        std::size_t expected, actual;
        Place* place; ///< Null for numbers and strings.
    };
    struct Span {
        std::uint32_t expected, actual, size;
    };

    /// Whether all that the spans cover is the same in the two rows.
    [[nodiscard]] bool spans_agree(const std::byte* expected_row, const std::byte* actual_row) const;

    std::vector<Pair> pairs;
    std::vector<std::size_t> missing;  ///< Expected members.
    std::vector<std::size_t> extra;    ///< Actual members.
    std::vector<std::size_t> unsteady; ///< The extra members that were not extra before.

    // A short cut, once the pairs have been walked: numbers of one type can be compared as bytes.
    bool has_spans = false;
    std::vector<Span> spans;
    std::vector<Pair> unspanned;
};

/// A path with its subscripts left out, such as `bunnies[*].pos`, and what has been seen there.
class Place {
public:
    explicit Place(std::string path = {}) : path_(std::move(path)) {}

    Place& member(const std::string& name);
    Place& rows();
    Place& labelled(std::string_view label);

    Plan& plan_for(const Field& expected, const Field& actual);
    static void add_spans(Plan& plan, const Field& expected, const Field& actual);

    void list_gained(std::vector<std::string>& paths) const;

    struct Sighting {
        TickNumber tick;
        Difference difference;
    };
    /// The members that have been extra in every struct here so far.
    std::map<std::string, std::optional<Sighting>> gained;
    bool visited = false;

private:
    using Places = std::map<std::string, std::unique_ptr<Place>, std::less<>>;

    std::string path_;
    Places members_, labels_;
    std::unique_ptr<Place> rows_;
    std::unordered_map<std::uint64_t, Plan> plans_;
};

} // namespace tickreel
