#include "hunt/audit_causes.hpp"
#include <array>
#include <fmt/format.h>
#include <tickreel/recorder/claim.hpp>
#include <tickreel/recorder/conditions.hpp>

namespace tickreel {
namespace {

using shim::Fill, shim::Layout, shim::Pace;
using enum Cause;

struct Words {
    std::string_view name, advice;
};

constexpr std::array<Words, 9> words{{
    {"unknown", "Look for threads, process ids, files or the network. Hand the game such values as input."},
    {"uninitialised-memory", "Give every member and local a value, and read nothing after it is freed."},
    {"wall-clock", "Count ticks in place of reading a clock, and seed from the set-up's seed."},
    {"unseeded-random",
     "Draw every random number from a generator in the state, seeded from the set-up's seed."},
    {"address-order", "Sort, key and hash by id, not by pointer."},
    {"platform",
     "Avoid libm's sin, exp and pow, <random>'s distributions, std::shuffle, ties in std::sort and hash "
     "order. Build with -ffp-contract=off and without -ffast-math."},
    {"draw-changes-state", "Let drawing only read the game. Give it a random generator of its own."},
    {"global-state", "Move the static or global variable into the game, and into its serialize."},
    {"unsaved-state", "Add to serialize the member that feeds this field, and do not rely on the order of an "
                      "unordered container."},
}};

std::string_view unless(bool applies, std::string_view obstacle) { return applies ? "" : obstacle; }

std::vector<Trial> random_trials(std::string_view obstacle) {
    // A game may toss only one coin.
    constexpr std::uint8_t tosses = 6;
    std::vector<Trial> trials;
    for (std::uint8_t random = 1; random <= tosses; ++random)
        trials.push_back({"with other outside randomness", {.variants{.random = random}}, obstacle});
    return trials;
}

std::vector<Trial> platform_trials(const Subject& subject, std::string_view obstacle) {
    std::vector<Trial> trials{{"with the CPU's FMA masked",
                               {.without_fma = true},
                               cpu_has_fma() ? obstacle : "this CPU has no FMA to mask"}};
    for (const std::string& command : subject.other_builds)
        trials.push_back({fmt::format("in `{}`", command), {.other_build = command}});
    return trials;
}

} // namespace

std::string_view name_of(Cause cause) { return words.at(static_cast<std::size_t>(cause)).name; }
std::string_view advice_for(Cause cause) { return words.at(static_cast<std::size_t>(cause)).advice; }

std::vector<Check> checks_for(const Subject& subject) {
    const std::string_view loose =
        unless(subject.grip != Rig::Grip::none,
               "the program takes no preloaded library: it is static, emulated, sanitised or not for Linux");
    const std::string_view no_heap =
        subject.grip == Rig::Grip::all_but_heap ? "the game has an allocator of its own" : loose;
    const std::string_view own_loop = unless(subject.header.way_in == way_stepped,
                                             "a game with its own loop is never run twice or restored");
    const auto after_session = [&](std::uint64_t seed) {
        return Conditions{.asked{{condition::earlier_seed, fmt::to_string(seed)},
                                 {condition::earlier_ticks, fmt::to_string(subject.last_state)}}};
    };

    return {
        {uninitialised_memory,
         {{"with new memory full of 0x41", {.variants{.fill = Fill::positive}}, no_heap},
          {"with new memory full of 0xC2", {.variants{.fill = Fill::negative}}, no_heap}}},
        {wall_clock,
         {{"on another day, on a slower machine", {.variants{.pace = Pace::slow}}, loose},
          {"on another day, on a far slower machine", {.variants{.pace = Pace::crawling}}, loose}}},
        {unseeded_random, random_trials(loose)},
        {address_order,
         {{"with allocations in falling order", {.variants{.layout = Layout::falling}}, no_heap},
          {"with allocations scattered", {.variants{.layout = Layout::scattered}}, no_heap},
          {"with allocations scattered", {.variants{.layout = Layout::scattered_again}}, no_heap},
          {"with the stack, globals and code moved", {.random_addresses = true}, loose}},
         {uninitialised_memory}},
        {platform,
         platform_trials(subject, loose),
         {uninitialised_memory, wall_clock, unseeded_random, address_order}},
        {draw_changes_state,
         {{"with drawing on", {.asked{{condition::draw, "on"}}}},
          {"with its scene built", {.with_scene = true}}},
         {uninitialised_memory, address_order}},
        {global_state,
         {{"in a second run in one process", after_session(subject.header.seed), own_loop},
          {"after another session", after_session(subject.header.seed + 1), own_loop}},
         {uninitialised_memory, wall_clock, unseeded_random, address_order}},
        {unsaved_state,
         {{"once saved and loaded into a fresh game",
           {.asked{{condition::restore_every, fmt::to_string(subject.restore_every)}}},
           own_loop}},
         {uninitialised_memory, wall_clock, unseeded_random, address_order, draw_changes_state,
          global_state}},
    };
}

} // namespace tickreel
