#include <tickreel/error.hpp>
#include <tickreel/state/value.hpp>

namespace tickreel {
namespace {

void require(bool holds) {
    if (!holds) throw Error("the state is damaged: its tables do not fit together");
}

/// Whether a link of this kind may lead to rows of this shape.
bool fits(Kind kind, Link link, const Shape& shape) {
    const Field& row = shape.root;
    if (row.kind == Kind::run) return is_sequence(kind);
    if (kind == Kind::text) return row.kind == Kind::u8;
    return !is_pointer(kind) || link.count == 1;
}

} // namespace

void Tree::index(const Snapshot& snapshot) {
    snapshot_ = &snapshot;
    taken_.assign(snapshot.tables.size(), 0);
    first_rows_.resize(snapshot.tables.size());
    shared_.clear();
    std::uint64_t values = 0;
    for (std::size_t id = 0; id < snapshot.tables.size(); ++id) {
        const Table& table = snapshot.tables[id];
        if (table.rows == 0) continue;
        values += std::uint64_t{table.rows} * table.shape->field_count;
        // Empty structs take no bytes, so the size of a snapshot does not bound the time to walk it.
        if (values > 2 * max_snapshot_bytes)
            throw Error("the state is over the limit of 1,073,741,824 values");
        first_rows_[id].resize(table.rows * table.shape->links.size());
    }
    follow(snapshot.root, Kind::list, 0);
    for (std::size_t id = 0; id < snapshot.tables.size(); ++id)
        require(taken_[id] == snapshot.tables[id].rows);
}

std::uint32_t Tree::follow(Link link, Kind kind, std::size_t depth) {
    if (link.count == 0) {
        require(link.table <= (kind == Kind::shared ? shared_.size() : 0));
        return 0;
    }
    require(link.table < taken_.size() && depth <= max_link_depth);
    const Table& table = snapshot_->tables[link.table];
    const std::uint32_t first = taken_[link.table];
    require(link.count <= table.rows - first && fits(kind, link, *table.shape));
    taken_[link.table] += link.count;
    if (kind == Kind::shared) shared_.push_back({link.table, first});

    const Shape& shape = *table.shape;
    if (shape.links.empty()) return first;
    std::uint32_t* first_row = &first_rows_[link.table][first * shape.links.size()];
    for (std::size_t row = first; row < first + link.count; ++row) {
        for (const Shape::LinkSlot& slot : shape.links) {
            Link inner;
            std::memcpy(static_cast<void*>(&inner), &table.storage[row * shape.width + slot.offset],
                        sizeof inner);
            *first_row++ = follow(inner, slot.kind, slot.kind == Kind::run ? depth : depth + 1);
        }
    }
    return first;
}

Value Tree::root() const {
    require(snapshot_->root.count == 1);
    const Items all = roots();
    require(all.size() == 1);
    return all[0];
}

Value Tree::row(std::uint32_t table, std::uint32_t index) const {
    const Table& rows = snapshot_->tables[table];
    return {*this, rows.shape->root, rows.storage.data() + std::size_t{index} * rows.shape->width, table,
            index};
}

Items Tree::items(Link link, std::uint32_t first) const {
    Items items;
    if (link.count == 0) return items;
    if (const Value head = row(link.table, first); head.kind() != Kind::run) {
        items.size_ = link.count;
        items.first_ = head;
        items.width_ = head.shape().width;
        return items;
    }
    for (std::uint32_t i = 0; i < link.count; ++i) {
        const Value run = row(link.table, first + i);
        for (std::uint32_t j = 0; j < run.link().count; ++j)
            items.listed_.push_back(row(run.link().table, run.first_linked_row() + j));
    }
    items.size_ = items.listed_.size();
    return items;
}

const Table& Value::table() const { return tree_->snapshot_->tables[table_]; }

std::string_view Value::label() const { return field_ == &shape().root ? shape().label : std::string_view(); }

std::uint32_t Value::first_linked_row() const {
    return tree_->first_rows_[table_][index_ * shape().links.size() + field_->link];
}

std::string_view Value::text() const {
    if (link().count == 0) return {};
    return {reinterpret_cast<const char*>(tree_->row(link().table, first_linked_row()).row()), link().count};
}

Items Value::items() const {
    if (kind() != Kind::array) return tree_->items(link(), first_linked_row());
    Items items;
    for (const Field& element : field_->members) items.listed_.push_back(at(element));
    items.size_ = items.listed_.size();
    return items;
}

std::optional<Value> Value::target() const {
    if (link().count != 0) return tree_->row(link().table, first_linked_row());
    if (!is_alias()) return {};
    const Tree::RowId held = tree_->shared_[link().table - 1];
    return tree_->row(held.table, held.index);
}

std::optional<Value> Value::id() const {
    std::optional<Value> object = *this;
    // A variant of pointers takes two steps; the bound stops a pointer that leads to itself.
    for (int step = 0; step < 4 && object && is_pointer(object->kind()); ++step) object = object->target();
    if (!object || object->field_->id_member < 0) return {};
    return object->member(static_cast<std::size_t>(object->field_->id_member));
}

std::span<const std::byte> Items::flat_bytes() const {
    if (!first_ || !first_->shape().links.empty()) return {};
    return {first_->row(), size_ * width_};
}

} // namespace tickreel
