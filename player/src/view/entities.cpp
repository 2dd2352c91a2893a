#include "view/entities.hpp"
#include <unordered_map>

namespace tickreel::view {
namespace {

bool may_hold_entities(const Field& field) {
    if (is_link(field.kind)) return field.kind != Kind::text;
    return std::ranges::any_of(field.members, [](const Field& member) {
        return member.id_member >= 0 || may_hold_entities(member);
    });
}

void collect(const Part& part, std::vector<Entity>& entities, int depth) {
    constexpr int deepest = 12;
    constexpr std::size_t most = 1 << 20;
    const Value value = content_of(part.value);
    if (const auto id = value.id(); id && is_integer(id->kind()) && !is_pointer(value.kind()) && depth != 0)
        entities.push_back({part, static_cast<Id>(id->number().bits)});
    if (depth == deepest || entities.size() >= most || !may_hold_entities(value.field())) return;
    // A tile map has many rows, and the first shows that none is an entity.
    if (is_sequence(value.kind()))
        if (const Items rows = value.items();
            !rows.flat_bytes().empty() && !rows[0].id() && !may_hold_entities(rows[0].field()))
            return;
    for (const Part& inner : parts_of(value, part.path, most - entities.size()))
        collect(inner, entities, depth + 1);
}

} // namespace

std::vector<Entity> entities_of(const std::optional<Value>& state) {
    std::vector<Entity> entities;
    if (state) collect({"", *state}, entities, 0);
    return entities;
}

std::set<Id> differing_entities(std::span<const Entity> actual, std::span<const Entity> expected) {
    std::unordered_map<std::string_view, const Entity*> unmatched;
    for (const Entity& entity : expected) unmatched[entity.path] = &entity;
    std::set<Id> ids;
    for (const Entity& entity : actual)
        if (const auto other = unmatched.extract(entity.path);
            !other || !agree(entity.value, other.mapped()->value))
            ids.insert(entity.id);
    for (const auto& missing : unmatched) ids.insert(missing.second->id);
    return ids;
}

const Entity* owner_of(std::span<const Entity> entities, std::string_view path) {
    const auto owner = std::find_if(entities.rbegin(), entities.rend(),
                                    [&](const Entity& entity) { return lies_in(path, entity.path); });
    return owner != entities.rend() ? &*owner : nullptr;
}

} // namespace tickreel::view
