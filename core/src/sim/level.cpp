#include "sim/level_file.hpp"
#include <algorithm>
#include <tickreel/error.hpp>
#include <utility>

namespace tickreel {
namespace {

using std::to_string;

std::string listing(std::span<const SpawnPool> pools) {
    std::string text;
    for (const SpawnPool& pool : pools) {
        text += (text.empty() ? "" : ", ") + to_string(pool.type) + ' ' + to_string(pool.first_kind);
        if (pool.last_kind != pool.first_kind) text += ".." + to_string(pool.last_kind);
        text += " (" + std::string(pool.name) + ')';
    }
    return text;
}

std::uint32_t pool_for(const Spawn& spawn, std::span<const SpawnPool> pools, std::string_view file) {
    const auto found = std::ranges::find_if(pools, [&](const SpawnPool& pool) {
        return pool.type == spawn.type && pool.first_kind <= spawn.kind && spawn.kind <= pool.last_kind;
    });
    if (found == pools.end())
        refuse_line(file, spawn.line,
                    "nothing has type " + to_string(spawn.type) + " and kind " + to_string(spawn.kind) +
                        "; the game has " + listing(pools));
    return static_cast<std::uint32_t>(found - pools.begin());
}

void require_fit(std::span<const Spawn> formation, std::span<const SpawnPool> pools, std::string_view file) {
    std::vector<std::size_t> wanted(pools.size());
    for (const Spawn& spawn : formation) {
        const SpawnPool& pool = pools[spawn.pool];
        if (++wanted[spawn.pool] <= pool.capacity) continue;
        refuse_line(file, spawn.line,
                    "the formation that starts on line " + to_string(formation.front().line) + " has more " +
                        std::string(pool.name) + " than the " + to_string(pool.capacity) +
                        " that their pool holds; give this one another trigger");
    }
}

} // namespace

Level::Level(std::string_view text, std::string_view file, std::span<const SpawnPool> pools)
    : spawns_(read_level_file(text, file)) {
    for (Spawn& spawn : spawns_) spawn.pool = pool_for(spawn, pools, file);
    std::ranges::sort(spawns_, {}, [](const Spawn& spawn) { return std::pair(spawn.trigger, spawn.line); });
    for (std::size_t first = 0; first < spawns_.size(); first += formation_at(first).size())
        require_fit(formation_at(first), pools, file);
}

std::span<const Spawn> Level::release(Fixed position, std::span<const std::size_t> room) {
    if (finished() || position < spawns_[released_].trigger) return {};
    const std::span<const Spawn> formation = upcoming();
    for (std::size_t pool = 0; pool < room.size(); ++pool)
        if (std::cmp_greater(std::ranges::count(formation, pool, &Spawn::pool), room[pool])) return {};
    if (std::ranges::max(formation, {}, &Spawn::pool).pool >= room.size())
        throw Misuse("Level::release needs the room of every pool that the level was loaded with");
    released_ += static_cast<std::uint32_t>(formation.size());
    return formation;
}

std::span<const Spawn> Level::formation_at(std::size_t first) const {
    if (first >= spawns_.size()) return {};
    std::size_t end = first;
    while (end < spawns_.size() && spawns_[end].trigger == spawns_[first].trigger) ++end;
    return spawns().subspan(first, end - first);
}

} // namespace tickreel
