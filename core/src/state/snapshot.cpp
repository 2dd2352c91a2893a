#include <algorithm>
#include <tickreel/state/capture.hpp>
#include <tickreel/state/snapshot.hpp>

namespace tickreel {
namespace {

using detail::hash_name;
using detail::scramble;

void lay_out(Shape& shape, Field& field, std::size_t& used) {
    ++shape.field_count;
    if (is_number(field.kind) || is_link(field.kind)) {
        field.offset = static_cast<std::uint32_t>(aligned_offset(used, size_of(field.kind)));
        used = field.offset + size_of(field.kind);
        shape.kinds = add_kind(shape.kinds, field.kind);
    }
    if (is_link(field.kind)) {
        field.link = static_cast<std::uint32_t>(shape.links.size());
        shape.links.push_back({field.offset, field.kind});
    }
    const std::uint64_t type = static_cast<std::uint64_t>(field.kind) << 8 | field.scale;
    field.hash = scramble(hash_name(field.name) + (type << 32 | field.offset));
    for (Field& member : field.members) {
        lay_out(shape, member, used);
        field.hash = scramble(scramble(field.hash) + member.hash);
        if (field.id_member < 0 && member.name == "id")
            field.id_member = static_cast<int>(&member - field.members.data());
    }
}

bool identical(const Table& a, const Table& b) {
    if (a.rows != b.rows) return false;
    return a.rows == 0 ||
           (a.shape->hash == b.shape->hash && std::memcmp(a.storage.data(), b.storage.data(), a.size()) == 0);
}

} // namespace

Shape::Shape(std::string shape_label, Field fields) : label(std::move(shape_label)), root(std::move(fields)) {
    std::size_t used = 0;
    lay_out(*this, root, used);
    width = static_cast<std::uint32_t>(row_width(used));
    hash = scramble(root.hash + hash_name(label));
}

bool identical(const Snapshot& a, const Snapshot& b) {
    const Table none;
    for (std::size_t id = 0; id < std::max(a.tables.size(), b.tables.size()); ++id)
        if (!identical(id < a.tables.size() ? a.tables[id] : none,
                       id < b.tables.size() ? b.tables[id] : none))
            return false;
    return a.root == b.root;
}

} // namespace tickreel
