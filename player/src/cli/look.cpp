// view and export.

#include "cli/look.hpp"
#include "cli/json.hpp"
#include "cli/next_steps.hpp"
#include "cli/progress.hpp"
#include "listing.hpp"
#include "view/graphics.hpp"
#include <algorithm>
#include <fmt/ranges.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/claim.hpp>

namespace tickreel {
namespace {

namespace fs = std::filesystem;
using namespace view;

struct LookArguments {
    const Graphics* graphics = nullptr;
    fs::path actual, expected, output;
    ReplaySettings settings;
    std::optional<TickNumber> tick;
    std::optional<TickRange> ticks;
    std::optional<Point> size;
    float scale = 0;
    Id selected = Scene::no_entity;
    bool whole_stage = false;
    LayerNames hidden;
};

/// The numbers of such as "10:20", whose `form` is "A:B".
std::pair<std::uint32_t, std::uint32_t> pair_from(const std::string& text, std::string_view form) {
    const std::size_t middle = text.find(form[1]);
    if (middle == std::string::npos) throw Error(fmt::format("{} is not {}", quote(text), form));
    return {number_from<std::uint32_t>(text.substr(0, middle)),
            number_from<std::uint32_t>(text.substr(middle + 1))};
}

std::vector<Flag> look_flags(LookArguments& given) {
    const auto size = [&given](const std::string& text) {
        const auto [width, height] = pair_from(text, "WxH");
        if (std::min(width, height) < 100 || std::max(width, height) > 4096)
            throw Error(quote(text) + " is not from 100x100 to 4096x4096");
        given.size = Point{static_cast<float>(width), static_cast<float>(height)};
    };
    std::vector<Flag> flags{
        required(path_flag("FILE", "REEL", given.actual, "The reel")),
        path_flag("OTHER", "REEL", given.expected, "The expected run, to show as a ghost"),
        number_flag<std::uint32_t>("--tick", "N", given.tick, "The tick to show (default: the first fault)"),
        number_flag<Id>("--select", "ID", given.selected,
                        "The entity to close in on (default: the culprits)"),
        switch_flag("--whole-stage", given.whole_stage, "Show all of the scene, not a close-up"),
        {"--hide", "LAYER", "Switch off a layer, such as trails or 'game picture'",
         [&given](const std::string& layer) { given.hidden.insert(layer); }, Flag::Count::any},
        {"--size", "WxH", "The size of the window or the picture", size},
        ignore_flag(given.settings.ignore)};
    std::ranges::move(game_flags(given.settings), std::back_inserter(flags));
    return flags;
}

const Graphics& graphics_for(std::string_view purpose, const LookArguments& arguments) {
    if (arguments.graphics != nullptr) return *arguments.graphics;
    throw Error(fmt::format("this program cannot {}: link tickreel::tickreel in place of tickreel::headless, "
                            "or export to an .html page",
                            purpose));
}

/// It is no error: a layer may come and go.
void note_unknown_layers(const Review& review, const LayerNames& hidden) {
    std::vector<std::string_view> layers = layer_names(review.sight(Scene::no_entity));
    layers.push_back(picture_layer);
    for (const std::string& name : hidden)
        if (std::ranges::count(layers, name) == 0)
            fmt::print(stderr, "--hide: tick {} has no layer {} (it has: {}){}\n", review.tick(), quote(name),
                       listing(layers), did_you_mean(name, layers));
}

/// Moves the review to the tick that the arguments ask for, and frames it.
Clip open_clip(Review& review, const LookArguments& arguments, int seconds) {
    const TickNumber last_tick = review.overview().last_tick;
    if (const TickNumber asked = arguments.ticks ? arguments.ticks->last : arguments.tick.value_or(0);
        asked > last_tick)
        throw Error(fmt::format("tick {} is past the end of {}, at tick {}", asked, shown(arguments.actual),
                                last_tick));
    if (arguments.tick) review.seek(*arguments.tick);
    if (arguments.ticks && !arguments.ticks->has(review.tick())) review.seek(arguments.ticks->first);
    const Id selected = arguments.selected;
    if (selected != Scene::no_entity && review.entity(selected) == nullptr &&
        shape_of(review.actual().scene(), selected) == nullptr)
        throw Error(fmt::format("--select: no entity has the id {} on tick {}", selected, review.tick()));
    note_unknown_layers(review, arguments.hidden);

    Clip clip = clip_round(review, seconds, selected);
    clip.ticks = arguments.ticks.value_or(clip.ticks);
    clip.size = arguments.size.value_or(clip.size);
    clip.hidden = arguments.hidden;
    if (arguments.whole_stage) clip.framed = review.whole_stage();
    return clip;
}

/// Only what the user named is ever run: a game in this program, or the command after `--`.
std::unique_ptr<GameAtHand> game_at_hand(const Invocation& invocation, const LookArguments& arguments,
                                         const Header& header) {
    const bool linked = header.way_in == way_stepped &&
                        std::ranges::count(invocation.program.games, header.game, &GameType::name) != 0;
    if (!linked && invocation.child_command.empty()) return nullptr;
    return std::make_unique<GameAtHand>(GameAtHand{
        {invocation.program, invocation.child_command, arguments.settings.timeout}, arguments.settings});
}

void print_result(const Invocation& invocation, const Review& review, const fs::path& output, Id selected) {
    if (invocation.json)
        fmt::print("{{\"tick\":{},\"headline\":{},\"culprits\":[{}],\"selected\":{},\"output\":{}}}\n",
                   review.tick(), json_text(review.headline()), fmt::join(review.culprits(), ","),
                   selected != Scene::no_entity ? fmt::to_string(selected) : "null",
                   output.empty() ? "null" : json_text(output.string()));
    else if (!output.empty())
        fmt::print("wrote {}: {}\n", shown(output), review.headline());
}

int run_view(const Invocation& invocation, const LookArguments& arguments) {
    const Graphics& graphics = graphics_for("show the viewer", arguments);
    if (!arguments.output.empty() && arguments.output.extension() != ".png")
        throw Error(fmt::format("--screenshot: {} does not end in .png", shown(arguments.output)));
    Review review({arguments.actual, arguments.expected, arguments.settings.ignore});
    const auto game = game_at_hand(invocation, arguments, review.overview().header);
    ViewSettings settings{open_clip(review, arguments, 0), arguments.output, arguments.scale, game.get()};
    settings.opening.size = arguments.size.value_or(Point{1360, 840});
    settings.take_over_command = [&](TickNumber tick, const std::string& reel) {
        ReplaySettings unignored = arguments.settings;
        unignored.ignore.clear();
        return command_for(invocation, unignored,
                           {"record", "--from", as_argument(arguments.actual), "--at", fmt::to_string(tick),
                            "-o", as_argument(reel)});
    };
    const Id selected = graphics.view(review, settings);
    print_result(invocation, review, arguments.output, selected);
    return 0;
}

int run_export(const Invocation& invocation, const LookArguments& arguments) {
    const fs::path format = arguments.output.extension();
    if (format != ".png" && format != ".gif" && format != ".html")
        throw Error(fmt::format("{} does not end in .png, .gif or .html", shown(arguments.output)));
    if (arguments.tick && arguments.ticks) throw Error("give --tick or --ticks, not both");
    if (arguments.ticks && format == ".png")
        throw Error("a PNG shows one tick: give --tick, or export a .gif");
    const Graphics* graphics = format != ".html" ? &graphics_for("draw a PNG or a GIF", arguments) : nullptr;

    Progress progress;
    Review review({arguments.actual, arguments.expected, arguments.settings.ignore}, [&](TickNumber tick) {
        progress.update([&] { return fmt::format("exporting: tick {}", tick); });
    });
    const Clip clip = open_clip(review, arguments, format == ".html" ? 2 : format == ".gif" ? 1 : 0);
    if (graphics != nullptr) {
        const auto game = game_at_hand(invocation, arguments, review.overview().header);
        write_whole(arguments.output,
                    (format == ".png" ? graphics->png : graphics->gif)(review, clip, game.get()));
    } else {
        const std::array steps{look_step(invocation, arguments.settings, review.reels(), clip.focus)};
        const PageLength length = arguments.ticks ? PageLength::as_asked : PageLength::within_budget;
        write_whole(arguments.output, page_html(review, clip, steps, length));
    }
    review.seek(clip.focus);
    progress.clear();
    print_result(invocation, review, arguments.output, clip.selected);
    return 0;
}

} // namespace

Command view_command(const Graphics* graphics) {
    const auto given = std::make_shared<LookArguments>(LookArguments{graphics});
    Command command{"view",
                    "Look through a reel, or two, in the visual debugger",
                    "actual.reel goldens/crowd.reel",
                    true,
                    look_flags(*given),
                    run_with(run_view, given)};
    const auto scale = [given](const std::string& text) {
        given->scale = number_from<float>(text);
        if (!(given->scale >= 1 && given->scale <= 4)) throw Error(quote(text) + " is not from 1 to 4");
    };
    command.add(
        {path_flag("--screenshot", "PNG", given->output, "Write the window as it opens; needs no display"),
         {"--scale", "FACTOR", "Enlarge the whole window (default: as the display asks)", scale}});
    return command;
}

Command export_command(const Graphics* graphics) {
    const auto given = std::make_shared<LookArguments>(LookArguments{graphics});
    Command command{"export",
                    "Write a reel's scene as a PNG, an animated GIF or an HTML page",
                    "run.reel --ticks 300:420 -o run.gif",
                    true,
                    look_flags(*given),
                    run_with(run_export, given)};
    const auto ticks = [given](const std::string& text) {
        const auto [first, last] = pair_from(text, "A:B");
        if (first > last) throw Error(quote(text) + " ends before it starts");
        given->ticks = {first, last};
    };
    command.add({required(path_flag("-o,--output", "FILE", given->output, "A .png, .gif or .html file")),
                 {"--ticks", "A:B", "The ticks of a GIF or a page (default: those round --tick)", ticks}});
    return command;
}

} // namespace tickreel
