// Small files with good checksums that describe huge things, under a cap on memory.

#include "reel/chunks.hpp"
#include "robust/support.hpp"
#include <tickreel/reel/records.hpp>
#include <tickreel/reel/writer.hpp>
#include <tickreel/scene.hpp>
#include <tickreel/state.hpp>

using namespace tickreel;
using tests::Outcome;

namespace {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) // They reserve terabytes.
constexpr bool can_cap = false;
#else
constexpr bool can_cap = true;
#endif

const Header header{.game = "probe", .tick_rate = 50};

Outcome run_capped(const tests::Sandbox& box, const std::string& command) {
    return box.run((can_cap ? "ulimit -v 700000; " : "") + command);
}

void check_refusal(const tests::Sandbox& box, const std::string& command, const std::string& cause) {
    const Outcome outcome = run_capped(box, command);
    CAPTURE(command);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.out + outcome.err, Contains(cause));
}

void check_refused_by_all(const tests::Sandbox& box, const std::string& cause) {
    CHECK(std::filesystem::file_size(box.path("a.reel")) < 100'000);
    for (const std::string command :
         {"info a.reel", "dump a.reel --inputs", "diff a.reel a.reel", "verify a.reel", "accept a.reel",
          "audit a.reel", "shrink a.reel -o b.reel"})
        check_refusal(box, "probe " + command, cause);
    const Outcome page = run_capped(box, "probe export a.reel -o a.html");
    CHECK_THAT(page.out + page.err, Contains(cause));
}

void write_log(const tests::Sandbox& box, std::uint32_t ticks, Bytes log) {
    ChunkWriter chunks(box.path("a.reel"), header);
    const Section section{std::move(log)};
    chunks.write_ticks(ticks, {&section, 1});
    chunks.write_end({});
}

void write_tick(const tests::Sandbox& box, const Snapshot& state, const Snapshot* scene = nullptr) {
    ReelWriter writer(box.path("a.reel"), header);
    writer.add({.tick = 0, .state = &state, .scene = scene});
    writer.finish({});
}

Table table_of(Field row, std::uint32_t rows) {
    auto shape = std::make_shared<const Shape>("", std::move(row));
    const std::size_t size = std::size_t{rows} * shape->width;
    return {std::move(shape), rows, Bytes(size)};
}

/// A row whose one field links to these rows of the next table.
Table link_to(const char* name, Link link) {
    Table table = table_of({.members = {{name, Kind::list}}}, 1);
    std::memcpy(table.storage.data(), &link, sizeof link);
    return table;
}

Snapshot list_of(Field row, std::uint32_t rows) {
    return {{1, 1}, {{}, link_to("rows", {2, rows}), table_of(std::move(row), rows)}};
}

} // namespace

TEST_CASE("a log that is too large is refused by every command") {
    const tests::Sandbox box;
    SECTION("inputs in one tick") {
        constexpr std::size_t changes = 20'000'000;
        Bytes log;
        put_varint(log, changes);
        log.resize(log.size() + 2 * changes + 3);
        write_log(box, 1, std::move(log));
        check_refused_by_all(box, "over the limit of 4,194,304");
    }
    SECTION("ticks in one chunk") {
        write_log(box, 4'000'000'000, Bytes(1000));
        check_refused_by_all(box, "out of place");
    }
    SECTION("a section that the memory cannot hold") {
        if (!can_cap) return;
        write_log(box, 1, Bytes(750'000'000));
        check_refused_by_all(box, "not enough memory");
    }
}

TEST_CASE("a reel's facts cannot pile up without end") {
    const tests::Sandbox box;
    ReelWriter writer(box.path("a.reel"), header);
    Frame frame{.facts = {{Fact::Topic::caveat, std::string(8'000'000, 'x')}}};
    while (++frame.tick < 35) writer.add(frame);
    writer.finish({});
    check_refusal(box, "probe dump a.reel --inputs", "over the limit of 256 MiB");
}

TEST_CASE("what a reader would refuse is not written") {
    Bytes bytes;
    const Frame frame{.broken = {{"rule", std::vector<std::int64_t>(max_items)}}};
    CHECK_THROWS_WITH(put_log_entry(bytes, frame), Contains("over the limit"));
}

TEST_CASE("a state that is too large or too deep is refused") {
    const tests::Sandbox box;
    std::string cause;
    SECTION("rows of empty structs") {
        write_tick(box, list_of({.members = std::vector<Field>(2000)}, 1'000'000));
        cause = "over the limit of 1,073,741,824 values";
    }
    SECTION("structs in structs") {
        Field row;
        for (std::size_t depth = 0; depth <= max_record_depth; ++depth) row = {.members = {row}};
        write_tick(box, list_of(row, 1));
        cause = "a shape is ill-formed";
    }
    SECTION("lists in lists") {
        Snapshot chain{{1, 1}, {{}, table_of({.members = {{"next", Kind::list}}}, 100'000)}};
        for (std::size_t row = 0; row + 1 < chain.tables[1].rows; ++row)
            std::memcpy(&chain.tables[1].storage[row * sizeof(Link)], &chain.root, sizeof(Link));
        write_tick(box, chain);
        cause = "the state is damaged";
    }
    for (const std::string command :
         {"dump a.reel", "dump a.reel --json", "diff a.reel a.reel", "verify a.reel"})
        check_refusal(box, "probe " + command, cause);
}

TEST_CASE("a shape with too many fields is refused") {
    constexpr std::size_t fields = 20'000'000;
    Bytes shape{std::byte{0}, std::byte{0}, static_cast<std::byte>(Kind::record)};
    put_varint(shape, fields);
    shape.resize(shape.size() + 2 * fields);
    ByteReader in(shape);
    CHECK_THROWS_WITH(read_shape(in), Contains("over the limit of 4,194,304"));
}

TEST_CASE("a huge state or scene within the limits is shown as far as there is room") {
    const tests::Sandbox box;
    SECTION("rows") {
        write_tick(box, list_of({}, 30'000'000));
        CHECK(run_capped(box, "probe dump a.reel | head -n 4 | tail -n 2").out == "tick 0\n  rows[0] = {}\n");
    }
    SECTION("shapes") {
        const Snapshot scene{
            {1, 1},
            {{}, link_to("layers", {2, 1}), link_to("shapes", {3, 30'000'000}), table_of({}, 30'000'000)}};
        write_tick(box, list_of({}, 1), &scene);
    }
    SECTION("pixels") {
        Scene scene;
        scene.layer("floor").image(1, {0, 0}, {100, 100}, 1, 20'000'000);
        Capturer capture;
        write_tick(box, list_of({}, 1), &capture(scene));
    }
    for (const std::string command : {"export a.reel -o a.html", "view a.reel --screenshot a.png"}) {
        const Outcome outcome = run_capped(box, "tickreel " + command);
        CAPTURE(command, outcome.err);
        CHECK(outcome.status == 0);
    }
}

TEST_CASE("a command that runs out of memory says so") {
    if (!can_cap) return;
    const tests::Sandbox box;
    write_tick(box, list_of({.members = {{"id", Kind::u8}}}, 30'000'000));
    check_refusal(box, "probe view a.reel --screenshot a.png", "there is not enough memory");
}

TEST_CASE("a script or level that is too large is refused", "[no-sanitizer]") {
    const tests::Sandbox box;
    const std::string record = "probe record -o a.reel --script ";
    check_refusal(box, "ulimit -f 1000; " + record + "/dev/zero", "not a UTF-8 text file");
    check_refusal(box, "head -c 2000000 /dev/zero | tr '\\0' 1 | " + record + '-', "longer than 1 MiB");
    check_refusal(box, "yes '1 go=1 go=1 go=1' | head -n 1400000 | " + record + '-', "over the limit");

    const std::string train = "tickreel record train --bot -o a.reel --set level=";
    check_refusal(box, train + "/dev/zero", "is not a plain file");
    check_refusal(box, "truncate -s 17M big; " + train + "big", "over the limit of 16 MiB");
    box.write("wide", std::string(1'000'000, ','));
    check_refusal(box, train + "wide", "wide:1: the line is over the limit of 64 KiB");
}
