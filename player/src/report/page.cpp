// Works out all that a page shows. page.js has the types of the data, and only puts it on the screen.

#include "report/embedded.hpp"
#include "report/html.hpp"
#include "view/outline.hpp"
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <tickreel/files.hpp>
#include <unordered_map>

namespace tickreel::view {
namespace {

using Json = nlohmann::json;

/// With `<` escaped, no text from a reel can close the element that holds the data.
std::string script_safe(const Json& data) {
    std::string safe;
    for (const char c : data.dump(-1, ' ', true, Json::error_handler_t::replace))
        c == '<' ? safe += "\\u003c" : safe += c;
    return safe;
}

/// Holds each distinct item once. Most of a tick is as it was on the last, so ticks name them in runs.
class Pool {
public:
    /// Extends `runs`, which has pairs of a first place and a count.
    void add(const Json& item, std::vector<std::size_t>& runs) {
        const auto [known, is_new] = places_.try_emplace(script_safe(item), places_.size());
        if (is_new) items.push_back(item);
        if (!runs.empty() && runs[runs.size() - 2] + runs.back() == known->second)
            ++runs.back();
        else
            runs.insert(runs.end(), {known->second, 1});
    }

    std::size_t place_of(const Json& item) {
        std::vector<std::size_t> run;
        add(item, run);
        return run.front();
    }

    Json items = Json::array();

private:
    std::unordered_map<std::string, std::size_t> places_;
};

std::string css(Colour colour) { return fmt::format("#{:08x}", colour); }
double rounded(float pixels) { return std::round(pixels * 10.0) / 10; }

class PageData {
public:
    PageData(Review& review, const Clip& clip) : review_(review), clip_(clip) {
        review.seek(clip.focus);
        outline_.pinned = clip.selected != Scene::no_entity ? std::vector{clip.selected} : review.culprits();
        for (TickNumber tick = clip.ticks.first; tick <= clip.ticks.last; ++tick) {
            review.seek(tick);
            ticks_.push_back({{"figures", figures()}, {"faults", faults()}, {"fields", fields()}});
        }
    }

    [[nodiscard]] Json json(std::span<const NextStep> steps) const {
        Json marks = Json::array(), commands = Json::array();
        for (const Mark& mark : review_.overview().marks)
            if (clip_.ticks.has(mark.tick))
                marks.push_back(
                    {{"tick", mark.tick}, {"text", mark.text}, {"fault", mark.sort != Mark::Sort::bookmark}});
        for (const NextStep& step : steps) commands.push_back(Json::array({step.purpose, step.command}));
        const Reels& reels = review_.reels();
        return {{"title", shown((reels.expected.empty() ? reels.actual : reels.expected).filename())},
                {"headline", review_.headline()},
                {"faulty", review_.first_fault() != nullptr},
                {"size", {clip_.size.x, clip_.size.y}},
                {"first", clip_.ticks.first},
                {"focus", clip_.focus},
                {"rate", review_.overview().header.tick_rate},
                {"marks", marks},
                {"commands", commands},
                {"styles", styles_.items},
                {"figures", figures_.items},
                {"rows", rows_.items},
                {"ticks", ticks_}};
    }

private:
    std::vector<std::size_t> figures() {
        std::vector<std::size_t> runs;
        for (const Figure& figure : draw_scene(clip_.sight(review_), clip_.camera())) {
            if (figure.form == Figure::Form::image)
                add_image(figure, runs);
            else
                figures_.add(placed(figure, figure.a, figure.b, figure.text), runs);
        }
        return runs;
    }

    Json placed(const Figure& figure, Point a, Point b, const Json& content) {
        constexpr std::array forms{"circle", "box", "line", "text", "pixels"};
        const Stroke& stroke = figure.stroke;
        const std::size_t style = styles_.place_of({{"form", forms.at(static_cast<std::size_t>(figure.form))},
                                                    {"layer", figure.layer},
                                                    {"ink", css(stroke.ink)},
                                                    {"fill", css(stroke.fill)},
                                                    {"width", stroke.width},
                                                    {"dashed", stroke.dashed}});
        Json item{style, rounded(a.x), rounded(a.y), rounded(b.x), rounded(b.y)};
        if (figure.form >= Figure::Form::text) item.push_back(content);
        return item;
    }

    /// Row by row, since most rows stay as they are.
    void add_image(const Figure& image, std::vector<std::size_t>& runs) {
        const std::size_t rows = image.pixels.size() / image.columns;
        const auto top_of = [&](std::size_t row) {
            return std::lerp(image.a.y, image.b.y, static_cast<float>(row) / static_cast<float>(rows));
        };
        for (std::size_t row = 0; row < rows; ++row) {
            const auto pixels = std::span(image.pixels).subspan(row * image.columns, image.columns);
            Json stretches = Json::array();
            for (auto start = pixels.begin(); start != pixels.end();) {
                const auto end = std::find_if(start, pixels.end(), [&](Colour c) { return c != *start; });
                stretches.push_back({end - start, css(*start)});
                start = end;
            }
            figures_.add(placed(image, {image.a.x, top_of(row)}, {image.b.x, top_of(row + 1)}, stretches),
                         runs);
        }
    }

    std::vector<std::size_t> faults() {
        std::vector<std::size_t> runs;
        const auto add_line = [&](const std::string& text) { rows_.add({"line", 0, text, "", ""}, runs); };
        for (const std::string& remark : review_.remarks()) add_line(remark);
        const Differences& differences = review_.differences();
        for (const Difference& d : differences.listed)
            rows_.add({"differs", 0, d.path, d.expected.value_or("missing"), d.actual.value_or("missing")},
                      runs);
        if (differences.count > differences.listed.size())
            add_line(fmt::format("and {} more", differences.count - differences.listed.size()));
        return runs;
    }

    std::vector<std::size_t> fields() {
        constexpr std::size_t most_rows = 60;
        std::vector<OutlineRow> rows = outline(review_, outline_);
        rows.resize(std::min(rows.size(), most_rows));
        std::vector<std::size_t> runs;
        for (const OutlineRow& row : rows) {
            const char* style = !row.expected.empty() ? "differs" : row.changed ? "changed" : "same";
            rows_.add({style, row.depth, row.name, row.open ? "" : row.expected, row.open ? "" : row.value},
                      runs);
        }
        return runs;
    }

    Review& review_;
    const Clip& clip_;
    OutlineSettings outline_;
    Pool styles_, figures_, rows_;
    Json ticks_ = Json::array();
};

} // namespace

std::string page_html(Review& review, Clip clip, std::span<const NextStep> steps, PageLength length) {
    constexpr std::size_t budget = 1'000'000;
    while (true) {
        std::string page =
            html_file(fmt::format(fmt::runtime(embedded::page_html),
                                  fmt::arg("data", script_safe(PageData(review, clip).json(steps))),
                                  fmt::arg("script", embedded::page_js)));
        if (length == PageLength::as_asked || page.size() <= budget || clip.ticks.first == clip.ticks.last)
            return page;
        const double share = 0.9 * budget / static_cast<double>(page.size());
        for (TickNumber* end : {&clip.ticks.first, &clip.ticks.last})
            *end = clip.focus + static_cast<TickNumber>(share * static_cast<double>(*end - clip.focus));
    }
}

} // namespace tickreel::view
