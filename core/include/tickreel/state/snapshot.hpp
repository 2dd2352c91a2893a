#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <tickreel/state/kind.hpp>
#include <utility>
#include <vector>

namespace tickreel {

/// Tick 0 is the state after set-up; input n goes into the step that yields tick n.
using TickNumber = std::int64_t;

inline constexpr std::size_t max_link_depth = 2000;
inline constexpr std::size_t max_record_depth = 100;
inline constexpr std::size_t max_tables = std::size_t{1} << 20;
inline constexpr std::size_t max_snapshot_bytes = std::size_t{1} << 29;

/// `count` rows of `table`: the next ones that no earlier link has taken, in depth-first order.
/// A shared pointer to the n-th shared object met so far has a count of 0 and n as its table.
struct Link {
    std::uint32_t table = 0;
    std::uint32_t count = 0;

    bool operator==(const Link&) const = default;
};

/// Numbers lie on their own alignment up to that of a word, the codec's unit.
constexpr std::size_t aligned_offset(std::size_t offset, std::size_t size) {
    const std::size_t alignment = size < 4 ? size : 4;
    return (offset + alignment - 1) & ~(alignment - 1);
}

constexpr std::size_t row_width(std::size_t used) {
    if (used == 0) return 1;
    return used <= 2 ? used : aligned_offset(used, 4);
}

constexpr std::uint64_t add_kind(std::uint64_t kinds, Kind kind) {
    return (kinds + static_cast<std::uint64_t>(kind) + 1) * 0x9E3779B97F4A7C15;
}

struct Field {
    std::string name;
    Kind kind = Kind::record;
    std::uint8_t scale = 0;
    std::vector<Field> members;

    // `Shape` works out the rest.
    std::uint32_t offset = 0;
    std::uint32_t link = 0; ///< Its place among the row's links.
    int id_member = -1;
    std::uint64_t hash = 0;
};

/// The layout of a row. A type whose `serialize` branches has several.
struct Shape {
    Shape(std::string shape_label, Field fields);

    struct LinkSlot {
        std::uint32_t offset;
        Kind kind;
    };

    std::string label; ///< An event's name, a polymorphic type's, or `#` and a variant's index.
    Field root;
    std::uint32_t width = 0;
    std::size_t field_count = 0;
    std::vector<LinkSlot> links;
    std::uint64_t kinds = 0; ///< Of its numbers and links, in order, folded by `add_kind`.
    std::uint64_t hash = 0;
};

/// The rows of one shape from one place in the state.
struct Table {
    std::shared_ptr<const Shape> shape;
    std::uint32_t rows = 0;
    std::vector<std::byte> storage; ///< May be longer than the rows.

    [[nodiscard]] std::size_t size() const { return rows == 0 ? 0 : std::size_t{rows} * shape->width; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return {storage.data(), size()}; }
};

/// A value, taken apart into tables of fixed-width rows. Table 0 is never used, so that a zero link is empty.
struct Snapshot {
    Link root;
    std::vector<Table> tables;
};

/// True if the two are the same to the byte. Snapshots that are not may still hold the same value.
bool identical(const Snapshot& a, const Snapshot& b);

} // namespace tickreel
