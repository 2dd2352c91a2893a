// What the viewer works out, on reels that are written by hand.

#include "support/catch.hpp"
#include "support/shell.hpp"
#include "view/envelope.hpp"
#include "view/event_list.hpp"
#include "view/outline.hpp"
#include "view/read_scene.hpp"
#include "view/series.hpp"
#include "view/transport.hpp"
#include <tickreel/reel/writer.hpp>
#include <tickreel/state/text.hpp>
#include <tickreel/tick.hpp>

using namespace tickreel;
using namespace tickreel::view;

namespace {

struct Ball {
    int id = 0;
    float x = 0;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(id), CEREAL_NVP(x)); }
};

struct World {
    std::vector<Ball> balls;
    std::map<std::string, int> scores{{"a.b]", 1}};
    std::string phase;
    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(balls), CEREAL_NVP(scores), CEREAL_NVP(phase));
    }
};

/// 700 ticks, in which ball 1 rests at 0 and ball 2 moves by one a tick. From tick 400 ball 2 is `slip`
/// further on, and on ticks 500 to 509 the two break a rule.
std::filesystem::path write_reel(const std::filesystem::path& path, float slip = 0) {
    ReelWriter writer(path, {.game = "balls"});
    Capturer states, scenes;
    detail::Capture events;
    for (TickNumber tick = 0; tick <= 700; ++tick) {
        const World world{.balls = {{1, 0}, {2, static_cast<float>(tick) + (tick >= 400 ? slip : 0)}},
                          .phase = tick < 350 ? "early" : "late"};
        Scene scene;
        scene.stage({0, -200}, {800, 400});
        for (const Ball& ball : world.balls) scene.layer("balls").circle(ball.id, {ball.x, 0}, 5);
        Tick emitter(tick, events.begin());
        if (tick > 100)
            emitter.emit("bounce", cereal::make_nvp("ball", tick == 650 ? 1 : 2),
                         cereal::make_nvp("kind", 1));

        Frame frame{
            .tick = tick, .state = &states(world), .events = &events.finish(), .scene = &scenes(scene)};
        if (tick == 10 || tick == 20) frame.input.changes = {{"jump", tick == 10 ? "true" : "false"}};
        if (tick == 50) frame.input.events = {{"bookmark", {{"name", "here"}}}};
        if (tick >= 500 && tick < 510) frame.broken = {{"apart", {2, 1}}};
        writer.add(frame);
    }
    writer.finish({});
    return path;
}

const OutlineRow& row_at(const std::vector<OutlineRow>& rows, const std::string& path) {
    const auto row = std::ranges::find(rows, path, &OutlineRow::path);
    REQUIRE(row != rows.end());
    return *row;
}

/// A scene from some other version: members are missing, added, reordered and of other types.
struct OtherScene {
    struct Shape {
        double x = 0;
        int form = 0;
        template <class Ar> void serialize(Ar& ar) {
            Scene::Point at{static_cast<float>(x), 2};
            std::string extent = "wide";
            ar(CEREAL_NVP(form), CEREAL_NVP(extent), CEREAL_NVP(at));
        }
    };
    struct Layer {
        std::vector<Shape> shapes{{1, 1}, {NAN, 1}, {1e30, 1}, {1, 99}};
        std::vector<Scene::Image> images{{.columns = 1000, .pixels = {1, 2}},
                                         {.columns = 2, .pixels = {1, 2, 3, 4, 5}}};
        template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(images), CEREAL_NVP(shapes)); }
    };
    std::vector<Layer> layers{1};
    int size = 3;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(layers), CEREAL_NVP(size)); }
};

} // namespace

TEST_CASE("one reel opens on its first breach, with marks and lanes") {
    const tests::Sandbox box;
    Review review({write_reel(box.path("a.reel"))});
    CHECK(review.tick() == 500);
    CHECK(review.culprits() == std::vector<Id>{2, 1});
    CHECK(review.remarks() == std::vector<std::string>{"\"apart\" is broken by balls[id=2] and balls[id=1]"});

    const Overview& overview = review.overview();
    REQUIRE(overview.marks.size() == 2);
    CHECK(overview.marks[0].text == "bookmark \"here\"");
    CHECK(overview.marks[1].last == 509);
    REQUIRE(overview.lanes.size() == 1);
    CHECK(std::ranges::count(overview.lanes[0].levels, 1) == 10);

    for (const TickNumber tick : {301, 300, 299, 700, 5, 6, 20}) {
        review.seek(tick);
        CHECK(shape_of(review.actual().scene(), 2)->at.x == static_cast<float>(tick));
        CHECK(footprint_of(review.actual().trails().front(), 2)->at.x ==
              static_cast<float>(std::max<TickNumber>(tick - 20, 0)));
        CHECK(to_text(*find_field(*review.actual().earlier_state(), "balls[id=2].x")) ==
              std::to_string(tick - 1));
    }
}

TEST_CASE("two reels open on the first difference, with a ghost of only what differs") {
    const tests::Sandbox box;
    const Reels reels{write_reel(box.path("a.reel"), 30), write_reel(box.path("b.reel"))};
    const Review review(reels);
    CHECK(review.tick() == 400);
    CHECK(review.culprits() == std::vector<Id>{2});

    const Area framed = review.close_up(review.culprits());
    CHECK((framed.min.x > 300 && framed.min.x < 395 && framed.max.x > 435 && framed.max.x < 530));
    const Camera camera(framed, {800, 600});
    Sight sight = review.sight(Scene::no_entity);
    std::vector<float> ghosts;
    for (const Figure& figure : draw_scene(sight, {review.whole_stage(), {800, 600}}))
        if (figure.stroke.dashed) ghosts.push_back(figure.a.x);
    CHECK(ghosts == std::vector<float>{400});
    sight.hidden = {"balls"};
    CHECK(std::ranges::count(draw_scene(sight, camera), "balls", &Figure::layer) == 0);

    const std::vector<OutlineRow> rows = outline(review, {.pinned = {2}});
    CHECK(row_at(rows, "balls[id=2].x").value == "430");
    CHECK(row_at(rows, "balls[id=2].x").expected == "400");
    CHECK(row_at(rows, "balls[id=2].x").changed);
    CHECK_FALSE(row_at(rows, "phase").changed);
    CHECK(row_at(rows, "phase").expected.empty());
    CHECK(outline(review, {.search = "BALLS .x"}).size() == 2);
    CHECK(row_at(outline(review, {.search = "scores"}), "scores[\"a.b]\"]").value == "1");

    CHECK(Review({reels.actual, reels.expected, {"balls[*].x"}}).tick() == 500);
}

TEST_CASE("plots, changes and events are read in the background") {
    const tests::Sandbox box;
    const auto reel = write_reel(box.path("a.reel"));
    const Series x(reel, "balls[id=2].x", 700), phase(reel, "phase", 700), absent(reel, "balls[id=9].x", 700);
    const Overview overview(reel);
    const EventList all(reel, overview, 690, Scene::no_entity), of_one(reel, overview, 0, 1);
    tests::wait_until(
        [&] { return x.done() && phase.done() && absent.done() && all.done() && of_one.done(); });

    const std::vector<Extent> halves = envelope(x.values(), 0, 700, 2);
    CHECK((halves[0].high == 349 && halves[1].low == 350));
    CHECK(envelope(absent.values(), 0, 700, 1)[0].empty());
    CHECK(phase.change_from(0, 1) == 350);
    CHECK(phase.change_from(700, -1) == 350);
    CHECK_FALSE(phase.change_from(350, 1));

    CHECK(all.events().back().tick == 700);
    CHECK(all.serves(600, Scene::no_entity));
    CHECK_FALSE(all.serves(150, Scene::no_entity));
    REQUIRE(of_one.events().size() == 1);
    CHECK(of_one.events()[0].text == "bounce{ball=1, kind=1}");
}

TEST_CASE("the transport plays both ways, at any speed, and loops") {
    const tests::Sandbox box;
    const Overview overview(write_reel(box.path("a.reel")));
    Transport transport(overview, 100);
    transport.toggle_play(-1);
    transport.scale_speed(0.5);
    transport.advance(1);
    CHECK(transport.tick() == 70);
    transport.set_loop(80, 60);
    transport.advance(0.5);
    CHECK(transport.tick() == 80);
    transport.toggle_loop();
    transport.advance(100);
    CHECK((transport.tick() == 0 && transport.direction() == 0));
    for (const TickNumber next : {50, 101, 102}) {
        transport.go_to_mark(1, true);
        CHECK(transport.tick() == next);
    }
    transport.go_to_mark(1, false);
    CHECK(transport.tick() == 500);
}

TEST_CASE("a scene of another version, or with wild numbers, gives what makes sense") {
    Capturer capture;
    const Scene scene = read_scene(capture(OtherScene{}));
    const Scene::Layer& layer = scene.layers().at(0);
    REQUIRE(layer.shapes.size() == 1);
    CHECK((layer.shapes[0].form == Form::box && layer.shapes[0].at.y == 2 &&
           layer.shapes[0].id == Scene::no_entity));
    REQUIRE(layer.images.size() == 1);
    CHECK(layer.images[0].pixels == std::vector<Colour>{1, 2, 3, 4});

    Scene wild;
    wild.layer("a").line(1, {-1e9F, 50}, {1e9F, 50});
    wild.layer("a").box(2, {-1e9F, -1e9F}, {2e9F, 2e9F});
    wild.layer("a").contact(3, {50, 50}, {0, 0});
    wild.layer("a").circle(4, {NAN, 0}, INFINITY);
    const Drawing drawing = draw_scene({wild}, {{{}, {100, 100}}, {100, 100}});
    CHECK(drawing.size() == 3);
    for (const Figure& figure : drawing) CHECK((figure.a.length() < 200 && figure.b.length() < 200));
}

TEST_CASE("gaps are measured, and a click takes the smallest body") {
    Scene scene;
    Scene::Layer& layer = scene.layer("a");
    layer.circle(1, {13, 14}, 2);
    layer.circle(2, {9, 5}, 2);
    layer.box(3, {0, 0}, {10, 10});
    CHECK(gap_between(layer.shapes[0], layer.shapes[2]) == 3);
    CHECK(gap_between(layer.shapes[1], layer.shapes[2]) == -3);
    CHECK(entity_at(scene, {}, {9, 5}, 0) == 2);
    CHECK(entity_at(scene, {}, {1, 1}, 0) == 3);
    CHECK(entity_at(scene, {"a"}, {1, 1}, 0) == Scene::no_entity);
}
