#include "support.hpp"

#include <cmath>
#include <map>
#include <numbers>
#include <support/catch.hpp>

using namespace tickreel;

namespace {

constexpr double step = Fixed::epsilon().to_double();
constexpr double pi = std::numbers::pi;
constexpr int trials = 20'000;

double error(Fixed actual, double exact) {
    return std::abs(actual.to_double() -
                    std::clamp(exact, Fixed::lowest().to_double(), Fixed::highest().to_double()));
}

double bounce_out(double t) {
    if (t < 1 / 2.75) return 7.5625 * t * t;
    if (t < 2 / 2.75) return 7.5625 * std::pow(t - 1.5 / 2.75, 2) + 0.75;
    if (t < 2.5 / 2.75) return 7.5625 * std::pow(t - 2.25 / 2.75, 2) + 0.9375;
    return 7.5625 * std::pow(t - 2.625 / 2.75, 2) + 0.984375;
}

double textbook_ease_in(Ease ease, double t) {
    switch (ease) {
    case Ease::quad_in: return std::pow(t, 2);
    case Ease::cubic_in: return std::pow(t, 3);
    case Ease::quart_in: return std::pow(t, 4);
    case Ease::quint_in: return std::pow(t, 5);
    case Ease::sine_in: return 1 - std::cos(t * pi / 2);
    case Ease::circ_in: return 1 - std::sqrt(1 - t * t);
    case Ease::expo_in: return std::exp2(10 * t - 10);
    case Ease::back_in: return 2.70158 * t * t * t - 1.70158 * t * t;
    case Ease::elastic_in: return -std::exp2(10 * t - 10) * std::sin((10 * t - 10.75) * 2 * pi / 3);
    default: return 1 - bounce_out(1 - t);
    }
}

} // namespace

TEST_CASE("Fixed arithmetic is the true result, rounded toward zero and saturated") {
    Rng rng(1);
    for (int trial = 0; trial < trials; ++trial) {
        const Fixed a = any_fixed(rng), b = any_fixed(rng);
        const double x = a.to_double(), y = b.to_double();
        CAPTURE(a, b);
        REQUIRE(error(a + b, x + y) + error(a - b, x - y) + error(-a, -x) + error(abs(a), std::abs(x)) == 0);
        REQUIRE(error(a * b, std::trunc(x * y / step) * step) == 0);
        if (b != 0) REQUIRE(error(a / b, std::trunc(x / y / step) * step) == 0);
        REQUIRE(error(sqrt(a), std::floor(std::sqrt(std::max(x, 0.0)) / step) * step) == 0);
        REQUIRE((a.floor() == std::floor(x) && a.ceil() == std::ceil(x) && a.round() == std::floor(x + 0.5)));
        REQUIRE((lerp(a, b, 0) == a && lerp(a, b, 1) == b && Fixed::from_double(x) == a));
        const Fixed t = any_fixed(rng);
        REQUIRE(error(lerp(a, b, t), x + (y - x) * t.to_double()) < step);
    }
}

TEST_CASE("Fixed has an answer where integers have none") {
    STATIC_REQUIRE(Fixed::epsilon() / 0 == Fixed::highest());
    STATIC_REQUIRE(-Fixed::epsilon() / 0 == Fixed::lowest());
    STATIC_REQUIRE(Fixed(0) / 0 == 0);
    STATIC_REQUIRE(Fixed(1'000'000) == Fixed::highest());
    STATIC_REQUIRE(Fixed::from_double(-1e300) == Fixed::lowest());
    STATIC_REQUIRE(Fixed::from_double(-0.1).raw() == -410);
    STATIC_REQUIRE_FALSE(std::is_constructible_v<Fixed, double>);
    CHECK(Fixed::from_double(std::nan("")) == 0);
    CHECK(integer_sqrt(UINT64_MAX) == UINT32_MAX);
    CHECK(integer_sqrt(0) == 0);
}

TEST_CASE("Vector measures hold from the tiniest vector to the longest") {
    Rng rng(2);
    for (int trial = 0; trial < trials; ++trial) {
        const Vec2 a = any_vec2(rng), b = any_vec2(rng);
        const double ax = a.x.to_double(), ay = a.y.to_double(), bx = b.x.to_double(), by = b.y.to_double();
        const double apart = std::hypot(bx - ax, by - ay);
        CAPTURE(a, b);
        REQUIRE(error(dot(a, b), ax * bx + ay * by) < 1.5 * step);
        REQUIRE(error(cross(a, b), ax * by - ay * bx) < 1.5 * step);
        REQUIRE(error(distance(a, b), apart) <= step);
        if (a == b) continue;
        REQUIRE(error(direction(a, b).x, (bx - ax) / apart) <= step);
        REQUIRE(error(direction(a, b).y, (by - ay) / apart) <= step);
    }
    CHECK(length({3, -4}) == 5);
    CHECK(normalized({0, -7}) == Vec2{0, -1});
    CHECK(normalized({}) == Vec2{});
}

TEST_CASE("Trigonometry is within a step of libm, and exact on the axes") {
    Rng rng(3);
    for (int trial = 0; trial < trials; ++trial) {
        const Angle angle{any_fixed(rng)};
        const Vec2 v = any_vec2(rng);
        CAPTURE(angle.degrees, v);
        REQUIRE(error(sin(angle), std::sin(angle.degrees.to_double() * pi / 180)) < 0.6 * step);
        REQUIRE(error(cos(angle), std::cos(angle.degrees.to_double() * pi / 180)) < 0.6 * step);
        REQUIRE(error(atan2(v.y, v.x).degrees, std::atan2(v.y.to_double(), v.x.to_double()) * 180 / pi) <
                0.6 * step);
    }
    CHECK(rotated({3, 4}, Angle{90}) == Vec2{-4, 3});
    CHECK(rotated({3, 4}, Angle{-540}) == Vec2{-3, -4});
    CHECK(atan2(Fixed(0), Fixed(-2)).degrees == 180);
}

TEST_CASE("Rng gives PCG32's published numbers") {
    Rng rng(42, 54);
    for (const std::uint32_t expected : {0xA15C02B7U, 0x7B47F409U, 0xBA1D3330U, 0x83D2F293U})
        CHECK(rng.next() == expected);
}

TEST_CASE("Named streams repeat, and are unrelated to each other") {
    CHECK(Rng(7, "hops") == Rng(7, "hops"));
    Rng one(7, "a");
    Rng other = GENERATE(Rng(7, "b"), Rng(8, "a"));
    int agreeing_bits = 0;
    for (int trial = 0; trial < trials; ++trial) agreeing_bits += std::popcount(~(one.next() ^ other.next()));
    CHECK(std::abs(agreeing_bits - 16 * trials) < 2000);
}

TEST_CASE("Distributions are even and include both ends") {
    Rng rng(4);
    std::map<int, int> rolls;
    std::map<std::array<int, 3>, int> orders;
    int low_third = 0, multiples_of_three = 0, low_floats = 0, reflex_angles = 0;
    for (int trial = 0; trial < 30'000; ++trial) {
        ++rolls[rng.between(3, -2)];
        std::array order{1, 2, 3};
        rng.shuffle(order);
        ++orders[order];
        // With this bound, a remainder favours the low third and plain scaling every third value.
        const std::uint32_t large = rng.below(3U << 30);
        low_third += large < 1U << 30;
        multiples_of_three += large % 3 == 0;
        low_floats += rng.unit_float() < 1.0F / 3;
        reflex_angles += rng.angle() >= Angle{240};
    }
    REQUIRE((rolls.size() == 6 && orders.size() == 6));
    for (int face = -2; face <= 3; ++face) CHECK(std::abs(rolls[face] - 5000) < 300);
    for (const auto& order : orders) CHECK(std::abs(order.second - 5000) < 300);
    for (const int third : {low_third, multiples_of_three, low_floats, reflex_angles})
        CHECK(std::abs(third - 10'000) < 400);
    CHECK(rng.between(5, 5) == 5);
    CHECK(rng.between(Fixed::lowest(), Fixed::highest()) != rng.between(Fixed::lowest(), Fixed::highest()));
}

TEST_CASE("A timer rings on its last tick, and again only with a period") {
    const auto rings = [](Timer timer) {
        std::vector<int> ticks;
        for (int tick = 1; tick <= 10; ++tick)
            if (timer.step()) ticks.push_back(tick);
        return ticks;
    };
    CHECK(rings(Timer(3)) == std::vector{3});
    CHECK(rings(Timer(1, 4)) == std::vector{1, 5, 9});
    CHECK(rings(Timer::every(5)) == std::vector{5, 10});
    CHECK(rings(Timer()).empty());
    CHECK(rings(Timer(INT32_MIN)).empty());
    STATIC_REQUIRE(ticks_from_ms(500) == 30);
    STATIC_REQUIRE(ticks_from_ms(30, 50) == 2);
}

TEST_CASE("Easings follow the textbook curves") {
    const int in = GENERATE(range(1, 31, 3));
    const auto curve = [&](double t) { return textbook_ease_in(static_cast<Ease>(in), t); };
    for (Fixed progress = Fixed::epsilon(); progress < 1; progress += Fixed::epsilon()) {
        const double t = progress.to_double();
        const double in_out = t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2;
        CAPTURE(in, t);
        REQUIRE(error(eased(static_cast<Ease>(in), progress), curve(t)) < 0.005);
        REQUIRE(error(eased(static_cast<Ease>(in + 1), progress), 1 - curve(1 - t)) < 0.005);
        REQUIRE(error(eased(static_cast<Ease>(in + 2), progress), in_out) < 0.005);
    }
}

TEST_CASE("A tween starts and ends exactly, on time, with every easing") {
    const int ease = GENERATE(range(0, 31));
    Rng rng(ease);
    Tween<Vec2> tween{any_vec2(rng), any_vec2(rng), rng.between(1, 90), static_cast<Ease>(ease)};
    CHECK(tween.value() == tween.from);
    int ticks = 0;
    for (; tween.running(); ++ticks) tween.step();
    CHECK(ticks == tween.duration);
    CHECK(tween.value() == tween.to);
    CHECK(tween.step() == tween.to);
}

TEST_CASE("A tween can stop part-way, or take no time") {
    Tween<Fixed> tween{10, 20, 4};
    CHECK(tween.step() == Fixed::ratio(25, 2));
    tween.stop_at(11);
    CHECK((!tween.running() && tween.step() == 11));
    CHECK(Tween<Angle>{{0}, {90}, 0}.value() == Angle{90});
}

TEST_CASE("Generators, timers and tweens survive saving in mid-run") {
    Rng rng(5, "saved");
    Timer timer(3, 7);
    Tween<Vec2> tween{{1, 2}, {Fixed::ratio(-7, 3), 9}, 10, Ease::back_out};
    rng.next();
    timer.step();
    tween.step();
    CHECK(saved_and_loaded(rng) == rng);
    CHECK(saved_and_loaded(timer) == timer);
    CHECK(saved_and_loaded(tween) == tween);
}

TEST_CASE("A wrapped angle turns for ever") {
    Angle spinner;
    for (int tick = 0; tick < 100'000; ++tick) spinner = wrapped(spinner + Angle{6});
    CHECK(spinner == Angle{-120});
    CHECK(wrapped(Angle{10} - Angle{350}) == Angle{20});
}

TEST_CASE("A float is not cut to a whole number in silence") {
    const auto takes = []<class T>(T bound) { return std::array{requires(Rng rng){rng.between(bound, 2); },
               requires(Rng rng) { rng.chance(bound, 2); }, requires { Fixed::ratio(bound, 2); }
};
}
;
CHECK(takes(1) == std::array{true, true, true});
CHECK(takes(0.5F) == std::array{false, false, false});
}
