// Works out all that a page shows. page.js has the types of the data, and only puts it on the screen.

#include "report/embedded.hpp"
#include "report/html.hpp"
#include "view/outline.hpp"
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <tickreel/files.hpp>
#include <unordered_map>

namespace tickreel::view {
namespace {

using Json = nlohmann::json;
/// Pairs of a first place in a pool and a count.
using Runs = std::vector<std::size_t>;

/// With `<` escaped, no text from a reel can close the element that holds the data.
std::string script_safe(const Json& data) {
    std::string safe;
    for (const char c : data.dump(-1, ' ', true, Json::error_handler_t::replace))
        c == '<' ? safe += "\\u003c" : safe += c;
    return safe;
}

/// A JSON list that holds each distinct item once, since most of a tick is as it was on the last.
class Pool {
public:
    std::size_t place_of(const std::string& item) {
        const auto [known, is_new] = places_.try_emplace(item, places_.size());
        if (is_new) items.append(items.empty() ? "" : ",").append(item);
        return known->second;
    }

    void add(const std::string& item, Runs& runs) {
        const std::size_t place = place_of(item);
        if (!runs.empty() && runs[runs.size() - 2] + runs.back() == place)
            ++runs.back();
        else
            runs.insert(runs.end(), {place, 1});
    }

    std::string items;

private:
    std::unordered_map<std::string, std::size_t> places_;
};

class PageData {
public:
    PageData(Review& review, const Clip& clip) : review_(review), clip_(clip) {
        review.seek(clip.focus);
        outline_.pinned = clip.selected != Scene::no_entity ? std::vector{clip.selected} : review.culprits();
    }

    void add(TickNumber tick) {
        review_.seek(tick);
        const Runs drawn = figures(), wrong = faults(), state = fields();
        ticks_[tick] = fmt::format(R"({{"figures":[{}],"faults":[{}],"fields":[{}]}})", fmt::join(drawn, ","),
                                   fmt::join(wrong, ","), fmt::join(state, ","));
        ticks_size_ += ticks_[tick].size();
    }

    [[nodiscard]] std::size_t size() const {
        return ticks_size_ + figures_.items.size() + rows_.items.size();
    }

    [[nodiscard]] std::string json(std::span<const NextStep> steps) const {
        Json marks = Json::array(), commands = Json::array();
        for (const Mark& mark : review_.overview().marks)
            if (ticks_.contains(mark.tick))
                marks.push_back(
                    {{"tick", mark.tick}, {"text", mark.text}, {"fault", mark.sort != Mark::Sort::bookmark}});
        for (const NextStep& step : steps) commands.push_back(Json::array({step.purpose, step.command}));
        const Reels& reels = review_.reels();
        std::string head = script_safe({{"title", shown(reels.actual.filename())},
                                        {"headline", review_.headline()},
                                        {"faulty", review_.first_fault() != nullptr},
                                        {"size", {clip_.size.x, clip_.size.y}},
                                        {"first", ticks_.begin()->first},
                                        {"focus", clip_.focus},
                                        {"rate", review_.overview().header.tick_rate},
                                        {"marks", marks},
                                        {"commands", commands}});
        head.back() = ',';
        std::vector<std::string_view> ticks;
        ticks.reserve(ticks_.size());
        for (const auto& tick : ticks_) ticks.emplace_back(tick.second);
        return fmt::format(R"({}"styles":[{}],"figures":[{}],"rows":[{}],"ticks":[{}]}})", head,
                           styles_.items, figures_.items, rows_.items, fmt::join(ticks, ","));
    }

private:
    Runs figures() {
        Runs runs;
        for (const Figure& figure : draw_scene(clip_.sight(review_), clip_.camera())) {
            if (figure.form == Figure::Form::image)
                add_image(figure, runs);
            else
                figures_.add(
                    placed(figure, figure.a, figure.b, figure.text.empty() ? "" : script_safe(figure.text)),
                    runs);
        }
        return runs;
    }

    std::string placed(const Figure& figure, Point a, Point b, std::string_view content) {
        constexpr std::array forms{"circle", "box", "line", "text", "pixels"};
        const Stroke& stroke = figure.stroke;
        const auto [layer, is_new] = layers_.try_emplace(std::string(figure.layer));
        if (is_new) layer->second = script_safe(figure.layer);
        const std::size_t style = styles_.place_of(fmt::format(
            R"({{"form":"{}","layer":{},"ink":"#{:08x}","fill":"#{:08x}","width":{},"dashed":{}}})",
            forms.at(static_cast<std::size_t>(figure.form)), layer->second, stroke.ink, stroke.fill,
            stroke.width, stroke.dashed));
        const auto rounded = [](float pixels) { return std::round(pixels * 10.0) / 10; };
        return fmt::format("[{},{},{},{},{}{}{}]", style, rounded(a.x), rounded(a.y), rounded(b.x),
                           rounded(b.y), content.empty() ? "" : ",", content);
    }

    /// Row by row, since most rows stay as they are.
    void add_image(const Figure& image, Runs& runs) {
        const std::size_t rows = image.pixels.size() / image.columns;
        const auto top_of = [&](std::size_t row) {
            return std::lerp(image.a.y, image.b.y, static_cast<float>(row) / static_cast<float>(rows));
        };
        for (std::size_t row = 0; row < rows; ++row) {
            const auto pixels = std::span(image.pixels).subspan(row * image.columns, image.columns);
            std::vector<std::string> stretches;
            for (auto start = pixels.begin(); start != pixels.end();) {
                const auto end = std::find_if(start, pixels.end(), [&](Colour c) { return c != *start; });
                stretches.push_back(fmt::format(R"([{},"#{:08x}"])", end - start, *start));
                start = end;
            }
            const std::string content = fmt::format("[{}]", fmt::join(stretches, ","));
            figures_.add(placed(image, {image.a.x, top_of(row)}, {image.b.x, top_of(row + 1)}, content),
                         runs);
        }
    }

    Runs faults() {
        Runs runs;
        const auto add_line = [&](const std::string& text) {
            rows_.add(script_safe({"line", 0, text, "", ""}), runs);
        };
        for (const std::string& remark : review_.remarks()) add_line(remark);
        const Differences& differences = review_.differences();
        for (const Difference& d : differences.listed)
            rows_.add(script_safe({"differs", 0, d.path, d.expected.value_or("missing"),
                                   d.actual.value_or("missing")}),
                      runs);
        if (differences.count > differences.listed.size())
            add_line(fmt::format("and {} more", differences.count - differences.listed.size()));
        return runs;
    }

    Runs fields() {
        constexpr std::size_t most_rows = 60;
        std::vector<OutlineRow> rows = outline(review_, outline_);
        rows.resize(std::min(rows.size(), most_rows));
        Runs runs;
        for (const OutlineRow& row : rows) {
            const char* style = !row.expected.empty() ? "differs" : row.changed ? "changed" : "same";
            rows_.add(script_safe({style, row.depth, row.name, row.open ? "" : row.expected,
                                   row.open ? "" : row.value}),
                      runs);
        }
        return runs;
    }

    Review& review_;
    const Clip& clip_;
    OutlineSettings outline_;
    Pool styles_, figures_, rows_;
    std::map<std::string, std::string> layers_; ///< Each name as JSON.
    std::map<TickNumber, std::string> ticks_;
    std::size_t ticks_size_ = 0;
};

} // namespace

std::string page_html(Review& review, const Clip& clip, std::span<const NextStep> steps, PageLength length) {
    constexpr std::size_t budget = 900'000;
    PageData data(review, clip);
    if (length == PageLength::as_asked) {
        for (TickNumber tick = clip.ticks.first; tick <= clip.ticks.last; ++tick) data.add(tick);
    } else {
        data.add(clip.focus);
        for (TickNumber away = 1; away <= clip.ticks.last - clip.ticks.first; ++away)
            for (const TickNumber tick : {clip.focus - away, clip.focus + away})
                if (clip.ticks.has(tick) && data.size() < budget) data.add(tick);
    }
    return html_file(fmt::format(fmt::runtime(embedded::page_html), fmt::arg("data", data.json(steps)),
                                 fmt::arg("script", embedded::page_js)));
}

} // namespace tickreel::view
