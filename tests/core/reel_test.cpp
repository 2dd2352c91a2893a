#include "core/support.hpp"
#include "support/shell.hpp"
#include <random>
#include <tickreel/reel/codec.hpp>
#include <tickreel/reel/reader.hpp>
#include <tickreel/reel/writer.hpp>

using namespace tickreel;

namespace {

struct Mover {
    std::uint16_t id = 0;
    std::int64_t x = 0, speed = 0;
    float y = 0;
    bool named = false;
    std::string name;

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(named), CEREAL_NVP(id), CEREAL_NVP(x), CEREAL_NVP(speed), CEREAL_NVP(y));
        if (named) ar(CEREAL_NVP(name));
    }
};

/// Does to its state all that the codec has a case for.
struct World {
    explicit World(unsigned seed) : random(seed) {}

    void step() {
        const auto chance = [&](unsigned one_in) { return random() % one_in == 0; };
        const auto place = [&](auto& items) {
            return items.begin() + static_cast<std::ptrdiff_t>(random() % (items.size() + 1));
        };
        for (Mover& mover : movers) {
            mover.x = static_cast<std::int64_t>(static_cast<std::uint64_t>(mover.x) + mover.speed);
            mover.y += 0.1F;
            if (chance(20)) mover.speed = static_cast<std::int64_t>(random()) >> random() % 64;
            if (chance(50)) mover.x = 0;
            if (chance(200)) mover.named = !mover.named;
        }
        if (chance(2))
            movers.insert(place(movers), {.id = static_cast<std::uint16_t>(random() % 64),
                                          .name = std::string(random() % 20, 'n')});
        std::erase_if(movers, [&](const Mover&) { return chance(60); });
        if (chance(30)) std::shuffle(movers.begin(), movers.end(), random);
        if (chance(100)) movers.clear();

        trail.push_back(static_cast<int>(random() % 1000));
        if (trail.size() > 12) trail.pop_front();
        if (chance(10)) std::rotate(trail.begin(), trail.end() - 1, trail.end());
        if (chance(5)) tiles[random() % tiles.size()] = static_cast<std::int16_t>(random());
        if (chance(20)) tiles.insert(place(tiles), 3);
    }

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(movers), CEREAL_NVP(trail), CEREAL_NVP(tiles));
    }

    std::mt19937_64 random;
    std::vector<Mover> movers;
    std::deque<int> trail;
    std::vector<std::int16_t> tiles = std::vector<std::int16_t>(300);
};

TickInput input_of(TickNumber tick) {
    if (tick % 7 != 1) return {};
    return {{{"x", std::to_string(tick)}}, {{"key", {{"a", "b"}}}}};
}

/// Writes ticks 0 to `last`, and returns their states.
template <class State> std::vector<Snapshot> write_ticks(ReelWriter& writer, State state, TickNumber last) {
    Capturer capture;
    std::vector<Snapshot> states;
    for (TickNumber tick = 0; tick <= last; ++tick, state.step()) {
        if (tick != 0) writer.journal(input_of(tick));
        writer.add({.tick = tick, .input = input_of(tick), .state = &states.emplace_back(capture(state))});
    }
    return states;
}

struct Counter {
    int count = 0;
    void step() { count += 1 + count / 100; }
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(count)); }
};

/// Reads to the end, checking each frame. Returns the last tick.
TickNumber read_all(ReelReader& reader, const std::vector<Snapshot>& states) {
    TickNumber last = -1;
    while (const Frame* frame = reader.next()) {
        ++last;
        if (frame->tick != last || frame->input != input_of(last) ||
            (frame->state != nullptr && !identical(*frame->state, states.at(last))))
            FAIL("tick " << last << " is wrong");
    }
    return last;
}

Bytes encode(World world, int ticks) {
    Capturer capture;
    StreamEncoder encoder;
    for (int tick = 0; tick < ticks; ++tick, world.step()) encoder.add(capture(world));
    return encoder.finish()().bytes;
}

} // namespace

TEST_CASE("a reel gives back every tick, in order or by seeking") {
    const tests::Sandbox box;
    const Header header{"world", UINT64_MAX, 50, {{"size", "3"}}};
    ReelWriter writer(box.path("a.reel"), header);
    const std::vector<Snapshot> states = write_ticks(writer, World(GENERATE(range(0U, 8U))), 1000);
    writer.finish({Ending::Cause::hung, "why"});
    CHECK(box.files() == "a.reel");

    ReelReader reader(box.path("a.reel"));
    CHECK(reader.header() == header);
    CHECK(read_all(reader, states) == 1000);
    CHECK(reader.ending() == Ending{Ending::Cause::hung, "why"});
    for (const TickNumber tick : {1000, 0, 299, 300, 301, 301, 950, 599, 17}) {
        const Frame* frame = reader.seek(tick);
        REQUIRE(frame != nullptr);
        CHECK((frame->tick == tick && identical(*frame->state, states[tick])));
    }
    CHECK(reader.seek(1001) == nullptr);
}

TEST_CASE("noise of any size comes back, in order or by seeking") {
    struct Noise {
        void step() {
            for (std::uint32_t& word : words)
                word += (static_cast<std::uint32_t>(random()) & mask) - mask / 2;
        }
        void serialize(detail::Save& ar) { ar(CEREAL_NVP(words)); }

        std::uint32_t mask;
        std::mt19937 random{5};
        std::vector<std::uint32_t> words = std::vector<std::uint32_t>(3000); // More than one block.
    };
    const tests::Sandbox box;
    ReelWriter writer(box.path("a.reel"), {});
    const std::vector<Snapshot> states =
        write_ticks(writer, Noise{GENERATE(0x3U, 0xFFFU, 0xFFFFFU, ~0U)}, 60);
    writer.finish({});
    ReelReader reader(box.path("a.reel"));
    CHECK(read_all(reader, states) == 60);
    CHECK(identical(*reader.seek(41)->state, states[41]));
}

TEST_CASE("a reel holds names that are new on every tick") {
    struct Renamed : Counter {
        void step() { ++count; }
        void serialize(detail::Save& ar) {
            for (int i = 0; i < 100; ++i) ar(cereal::make_nvp("n" + std::to_string(count + i), i));
        }
    };
    const tests::Sandbox box;
    ReelWriter writer(box.path("a.reel"), {});
    const std::vector<Snapshot> states = write_ticks(writer, Renamed{}, 1300);
    writer.finish({});
    ReelReader reader(box.path("a.reel"));
    CHECK(read_all(reader, states) == 1300);
}

TEST_CASE("steady motion and a despawn cost next to nothing") {
    std::vector<Mover> movers(1000);
    for (std::size_t i = 0; i < movers.size(); ++i)
        movers[i] = {static_cast<std::uint16_t>(i), 0, static_cast<std::int64_t>(i)};
    Capturer capture;
    StreamEncoder encoder;
    std::size_t settled = 0;
    for (int tick = 0; tick < 102; ++tick) {
        if (tick == 2) settled = encoder.size();
        encoder.add(capture(movers));
        for (Mover& mover : movers) mover.x += mover.speed;
        movers.erase(movers.begin() + 500);
    }
    CHECK(encoder.size() - settled < 2000);
}

TEST_CASE(
    "a reel cut at any length, or with any byte changed, is right as far as it goes and never complete") {
    const tests::Sandbox box;
    ReelWriter writer(box.path("a.reel"), {"counter"});
    const std::vector<Snapshot> states = write_ticks(writer, Counter{}, 650);
    writer.finish({});
    const std::string whole = box.read("a.reel");

    std::set<TickNumber> lasts;
    const auto check = [&](const std::string& bytes) {
        box.write("b.reel", bytes);
        try {
            ReelReader reader(box.path("b.reel"));
            lasts.insert(read_all(reader, states));
            if (reader.ending().cause != Ending::Cause::damaged) FAIL("damage went unseen");
            if (const Frame* frame = reader.seek(620);
                frame != nullptr && !identical(*frame->state, states[620]))
                FAIL("a seek went wrong");
        } catch (const Error& error) {
            if (std::string_view(error.what()).find("b.reel ") == std::string_view::npos) FAIL(error.what());
        }
    };
    for (std::size_t i = 0; i < whole.size(); ++i) {
        check(whole.substr(0, i));
        check(whole.substr(0, i) + static_cast<char>(whole[i] ^ 1 << i % 8) + whole.substr(i + 1));
    }
    check(whole + '\n');
    check(whole.substr(0, 8) + '\1' + whole.substr(9)); // As if it were of the first version.
    CHECK(lasts == std::set<TickNumber>{-1, 299, 599, 650});

    box.write("b.reel", whole.substr(0, whole.size() - 1));
    CHECK(ReelReader(box.path("b.reel")).seek(620) != nullptr); // By a rebuilt index.
}

TEST_CASE("a stream that is damaged behind its checksum is refused or read, and nothing worse") {
    const Bytes whole = encode(World(3), 40);
    std::mt19937 random(4);
    int refused = 0;
    for (int attempt = 0; attempt < 3000; ++attempt) {
        Bytes bytes = whole;
        bytes[random() % bytes.size()] = static_cast<std::byte>(random() % 4 == 0 ? random() : random() % 8);
        try {
            StreamDecoder decoder;
            decoder.start(bytes);
            for (int tick = 0; tick < 40; ++tick) to_text(Tree(decoder.next()).root(), 200);
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 100);
}

TEST_CASE("the journal keeps the inputs of a writer that died") {
    const tests::Sandbox box;
    std::vector<Snapshot> states;
    {
        ReelWriter writer(box.path("a.reel"), {"counter"});
        states = write_ticks(writer, Counter{}, GENERATE(0, 450, 599));
        writer.journal(input_of(std::ssize(states)));
    }
    box.write("a.reel", box.read("a.reel") + "TICK torn");
    box.write("a.reel.journal", box.read("a.reel.journal") + "torn record");
    {
        ReelReader reader(box.path("a.reel"));
        CHECK(read_all(reader, states) == std::ssize(states));
        CHECK(reader.ending().cause == Ending::Cause::interrupted);
    }
    fold_journal(box.path("a.reel"), {Ending::Cause::crashed, "SIGSEGV"});
    CHECK(box.files() == "a.reel");
    ReelReader reader(box.path("a.reel"));
    CHECK(read_all(reader, states) == std::ssize(states));
    CHECK(reader.ending() == Ending{Ending::Cause::crashed, "SIGSEGV"});
}
