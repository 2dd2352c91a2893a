// The vector code, on each instruction set that this CPU has.

#include "support/catch.hpp"
#include <hwy/targets.h>
#include <tickreel/kit.hpp>
#include <tickreel/reel/codec.hpp>
#include <tickreel/state.hpp>

using namespace tickreel;

namespace {

template <class Work> void require_alike_on_every_target(Work work) {
    const auto expected = work();
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    for (const std::int64_t target : targets) {
        hwy::SetSupportedTargetsForTest(target);
        const bool alike = work() == expected;
        hwy::SetSupportedTargetsForTest(0);
        CAPTURE(hwy::TargetName(target));
        CHECK(alike);
    }
    CHECK(targets.size() > 1);
}

} // namespace

TEST_CASE("a stream has the same bytes, and reads back, on every target") {
    const int count = GENERATE(1, 15, 64, 2100, 4099);
    require_alike_on_every_target([&] {
        Rng rng(count);
        std::vector<std::uint32_t> words(count);
        Capturer capture;
        StreamEncoder encoder;
        std::vector<Snapshot> snapshots;
        while (snapshots.size() < 20) {
            for (std::size_t i = 0; i < words.size(); ++i)
                words[i] += rng.chance(1, 5) ? rng.next() : static_cast<std::uint32_t>(i);
            encoder.add(snapshots.emplace_back(capture(words)));
        }
        const Bytes stream = encoder.finish()().bytes;
        StreamDecoder decoder;
        decoder.start(stream);
        for (std::size_t tick = 1; tick < snapshots.size(); tick += 2) {
            decoder.skip();
            CHECK(identical(decoder.next(), snapshots[tick]));
        }
        return stream;
    });
}

TEST_CASE("a grid finds the same bodies on every target") {
    const int count = GENERATE(3, 9, 100, 1500);
    require_alike_on_every_target([&] {
        Rng rng(count);
        const auto any_box = [&] {
            const Vec2 corner{rng.between(-20, 2 * count), rng.between(-20, 60)};
            return Box{corner,
                       corner + Vec2{rng.between(0, rng.chance(1, 9) ? 300 : 12), rng.between(0, 40)}};
        };
        std::vector<Body> bodies;
        while (std::ssize(bodies) < count)
            bodies.push_back({any_box(), static_cast<TypeMask>(rng.between(1, 3))});
        Grid grid(Box{{}, {count + count, 60}});
        grid.rebuild(bodies);
        std::vector<BodyId> found;
        for (const auto [first, second] : grid.pairs(1, any_type)) found.insert(found.end(), {first, second});
        for (int query = 0; query < 50; ++query)
            std::ranges::copy(grid.query(any_box(), 2), std::back_inserter(found));
        CHECK(!found.empty());
        return found;
    });
}
