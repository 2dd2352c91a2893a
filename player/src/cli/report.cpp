#include "cli/report.hpp"
#include "cli/next_steps.hpp"
#include "cli/paths.hpp"
#include "judge/verify.hpp"
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/reel/writer.hpp>

namespace tickreel {

namespace fs = std::filesystem;

Report::Report(const Invocation& invocation, const Runner& runner, const ReplaySettings& settings,
               fs::path folder)
    : invocation_(invocation), runner_(runner), settings_(settings), folder_(std::move(folder)) {
    make_folder(folder_);
}

fs::path Report::add(Verdict& verdict) {
    const std::string name = unused_name(verdict.reel);
    const fs::path reel = folder_ / (name + std::string(actual_reel_suffix));
    std::string html;
    try {
        record_actual(verdict.reel, reel);
        verdict.actual_reel = reel.string();
        view::Review review({reel, verdict.reel, settings_.ignore});
        html = page_html(review, clip_round(review, 2), next_steps(invocation_, settings_, verdict),
                         view::PageLength::within_budget);
    } catch (const Error& error) {
        verdict.notes.push_back(fmt::format("the report has no page for it: {}", error.what()));
        return {};
    }
    fs::path page = folder_ / (pages_[verdict.reel] = name + ".html");
    write_whole(page, html);
    return page;
}

void Report::write_index(std::span<const Verdict> verdicts) const {
    write_whole(folder_ / "index.html", view::index_html(verdicts, pages_));
}

std::string Report::unused_name(const fs::path& golden) {
    const std::string stem = golden.stem().string();
    std::string name = stem;
    for (int number = 2; !names_.insert(name).second; ++number) name = fmt::format("{}-{}", stem, number);
    return name;
}

void Report::record_actual(const fs::path& golden, const fs::path& reel) const {
    const Scratch scratch;
    Request request = replay_request(golden, ReelReader(golden).header(), settings_);
    request.header.with_scene = true;
    const std::unique_ptr<TickSource> run = runner_.replay_child(request, scratch);
    ReelWriter writer(scratch / "whole", run->header());
    while (const Frame* frame = run->next()) writer.add(*frame);
    if (!run->ending().complete() && !run->ending().game_failed()) throw Error(run->ending().detail);
    writer.finish(run->ending());
    copy_over(scratch / "whole", reel);
}

} // namespace tickreel
