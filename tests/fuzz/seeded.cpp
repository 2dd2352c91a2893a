// The quick part of the fuzzing: seeded mutations of good input. Given a folder, it writes the good input
// there instead, for libFuzzer to start from.

#include "readers.hpp"
#include <fmt/format.h>
#include <random>
#include <tickreel/files.hpp>
#include <tickreel/reel/codec.hpp>
#include <tickreel/reel/records.hpp>
#include <tickreel/reel/writer.hpp>
#include <tickreel/state.hpp>
#include <unistd.h>

using namespace tickreel;

namespace {

struct Thing {
    int id = 0;
    std::variant<float, std::string> x;
    std::shared_ptr<Thing> next;
    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(id), CEREAL_NVP(next));
        if (id % 3 != 0) ar(CEREAL_NVP(x));
    }
};

std::string good_stream() {
    std::tuple<std::vector<std::shared_ptr<Thing>>, std::map<std::string, std::array<short, 2>>,
               std::set<int>>
        state;
    auto& [things, names, numbers] = state;
    Capturer capture;
    StreamEncoder encoder;
    for (int tick = 0; tick < 6; ++tick) {
        things.insert(things.begin(),
                      std::make_shared<Thing>(Thing{tick, {}, things.empty() ? nullptr : things.back()}));
        things.back()->x = tick % 2 == 0 ? decltype(Thing::x)("text") : static_cast<float>(tick);
        ++names[std::to_string(tick % 3)][0];
        numbers.insert(-tick);
        encoder.add(capture(state));
    }
    return std::string(as_text(encoder.finish()().bytes));
}

std::string good_log() {
    Bytes bytes;
    put_log_entry(
        bytes,
        {1, {{{"left", "true"}, {"chat", "a b"}}, {{"bookmark", {{"name", "é"}}}}}, {{}}, {{"rule", {3}}}});
    return std::string(as_text(bytes));
}

/// A chunk with states, and one of inputs alone.
std::string good_reel() {
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("tickreel-fuzz-{}", getpid());
    ReelWriter writer(path, {.game = "g", .options = {{"a", "1"}}});
    Capturer capture;
    for (TickNumber tick = 0; tick < 5; ++tick)
        writer.add({.tick = tick, .input = {{{"x", "1"}}}, .state = tick < 3 ? &capture(tick) : nullptr});
    writer.finish({Ending::Cause::crashed, "why"});
    std::string bytes = read_file(path);
    std::filesystem::remove(path);
    return bytes;
}

} // namespace

int main(int argc, char** argv) {
    const std::array<std::string, 5> seeds{
        '0' + good_stream(), '1' + good_log(),
        "2@seed 7\n@set a=1\n@ticks 9\n1 x=1.5 s=\"a\\x41\" # c\r\n2 !e k=v\n",
        "3Title\ntrigger;type;kind;x;y\n10;0;1;2,5;3 # c\r\n10;1;1;2;3e1\n", '4' + good_reel()};
    if (argc == 2) {
        for (const std::string& seed : seeds)
            write_file(std::filesystem::path(argv[1]) / seed.substr(0, 1), seed);
        return 0;
    }
    constexpr int rounds = 10'000;
    std::mt19937 random(1);
    for (const std::string& seed : seeds) {
        for (int round = 0; round < rounds; ++round) {
            std::vector<std::uint8_t> bytes(seed.begin(), seed.end());
            for (auto changes = 1 + random() % 3; changes > 0; --changes) {
                const auto value = static_cast<std::uint8_t>(random() % 2 == 0 ? random() : random() % 22);
                bytes[1 + random() % (bytes.size() - 1)] = value;
            }
            LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
        }
    }
    fmt::print("{} mutations of each of {} inputs crashed nothing\n", rounds, seeds.size());
}
