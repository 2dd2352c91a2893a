#pragma once

#include <cstring>
#include <optional>
#include <string_view>
#include <tickreel/state/literal.hpp>
#include <tickreel/state/snapshot.hpp>

namespace tickreel {

class Items;
class Tree;

/// One field of a snapshot, read without the game. Valid as long as its `Tree` and snapshot are unchanged.
class Value {
public:
    [[nodiscard]] const Field& field() const { return *field_; }
    [[nodiscard]] Kind kind() const { return field_->kind; }
    [[nodiscard]] const Shape& shape() const { return *table().shape; }
    /// The label of the row, if this is the whole of it.
    [[nodiscard]] std::string_view label() const;

    /// The start of the row that holds the field.
    [[nodiscard]] const std::byte* row() const { return row_; }
    [[nodiscard]] const std::byte* data() const { return row_ + field_->offset; }

    [[nodiscard]] Numeral number() const { return Numeral::read(kind(), field_->scale, data()); }
    [[nodiscard]] std::string_view text() const;

    [[nodiscard]] std::size_t member_count() const { return field_->members.size(); }
    [[nodiscard]] Value member(std::size_t index) const { return at(field_->members[index]); }
    [[nodiscard]] Value at(const Field& field_of_row) const {
        return {*tree_, field_of_row, row_, table_, index_};
    }

    /// The elements of a sequence.
    [[nodiscard]] Items items() const;

    /// What a box or shared pointer holds.
    [[nodiscard]] std::optional<Value> target() const;
    /// True for a shared pointer to an object that an earlier field holds.
    [[nodiscard]] bool is_alias() const { return link().count == 0 && link().table != 0; }

    /// The `id` member of a row, or of the object that it points to.
    [[nodiscard]] std::optional<Value> id() const;

private:
    friend Items;
    friend Tree;

    Value(const Tree& tree, const Field& field, const std::byte* row, std::uint32_t table,
          std::uint32_t index)
        : tree_(&tree), field_(&field), row_(row), table_(table), index_(index) {}

    [[nodiscard]] const Table& table() const;
    [[nodiscard]] Link link() const {
        Link link;
        std::memcpy(static_cast<void*>(&link), data(), sizeof link);
        return link;
    }
    [[nodiscard]] std::uint32_t first_linked_row() const;

    const Tree* tree_;
    const Field* field_;
    const std::byte* row_;
    std::uint32_t table_, index_;
};

class Items {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    [[nodiscard]] Value operator[](std::size_t i) const {
        if (!first_) return listed_[i];
        Value item = *first_;
        item.row_ += i * width_;
        item.index_ += static_cast<std::uint32_t>(i);
        return item;
    }

    /// The rows' bytes, if they have one shape and no links. Else empty.
    [[nodiscard]] std::span<const std::byte> flat_bytes() const;

private:
    friend Tree;
    friend Value;

    std::size_t size_ = 0;
    std::optional<Value> first_; ///< Set where the items are rows of one table.
    std::size_t width_ = 0;
    std::vector<Value> listed_;
};

/// Finds where each link of a snapshot leads, so that it can be read in any order.
class Tree {
public:
    Tree() = default;
    explicit Tree(const Snapshot& snapshot) { index(snapshot); }
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;

    /// Throws `Error` if the links do not account for exactly the rows that there are.
    void index(const Snapshot& snapshot);

    /// A state has one root; a tick's events have one each.
    [[nodiscard]] Items roots() const { return items(snapshot_->root, 0); }
    [[nodiscard]] Value root() const;

private:
    friend Value;

    struct RowId {
        std::uint32_t table, index;
    };

    std::uint32_t follow(Link link, Kind kind, std::size_t depth);
    [[nodiscard]] Value row(std::uint32_t table, std::uint32_t index) const;
    [[nodiscard]] Items items(Link link, std::uint32_t first) const;

    const Snapshot* snapshot_ = nullptr;
    std::vector<std::uint32_t> taken_;
    std::vector<std::vector<std::uint32_t>> first_rows_; ///< By table, then by row and link.
    std::vector<RowId> shared_;
};

} // namespace tickreel
