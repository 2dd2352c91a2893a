#include "view/desk.hpp"
#include <cstring>
#include <fmt/format.h>
#include <unistd.h>

namespace tickreel::view {

Plot::Plot(const Review& review, const std::string& field)
    : path(field), actual(review.reels().actual, field, review.overview().last_tick) {
    if (review.expected() != nullptr)
        expected.emplace(review.reels().expected, field, review.overview().last_tick);
}

Desk::Desk(Review& shown, const ViewSettings& settings)
    : review(shown), transport(shown.overview(), shown.tick()), selected(settings.opening.selected),
      framed(settings.opening.framed), whole(shown.whole_stage()), hidden(settings.opening.hidden),
      settings_(settings) {
    if (settings.game != nullptr) pictures.emplace(*settings.game, review.reels().actual, review.overview());
    if (selected == Scene::no_entity && !review.culprits().empty()) selected = review.culprits().front();
    if (const auto& listed = review.differences().listed; !listed.empty() && !listed.front().is_event)
        watch(listed.front().path);
}

void Desk::update(double seconds) {
    transport.advance(seconds);
    seek_change();
    review.seek(transport.tick());
    if (stage_of(review.actual().scene())) whole = review.whole_stage();
    if (const Scene::Shape* shape = following ? shape_of(review.actual().scene(), selected) : nullptr)
        framed = Area::round(bounds(*shape).centre(), framed.size());
    if (pictures && !hidden.contains(picture_layer)) pictures->prepare(review.tick(), transport.direction());
    collect_take_over();
}

bool Desk::busy() const {
    const auto reading = [](const Plot& plot) {
        return !plot.actual.done() || (plot.expected && !plot.expected->done());
    };
    return transport.direction() != 0 || change_sought_ != 0 || std::ranges::any_of(plots, reading) ||
           (pictures && !hidden.contains(picture_layer) && pictures->busy());
}

void Desk::select(Id entity) {
    selected = entity;
    following = following && entity != Scene::no_entity;
}

void Desk::watch(const std::string& path) {
    constexpr std::size_t most_plots = 4;
    change_sought_ = 0;
    plots.remove_if([&](const Plot& plot) { return !plot.pinned && plot.path != path; });
    if (const auto known = std::ranges::find(plots, path, &Plot::path); known != plots.end())
        plots.splice(plots.end(), plots, known);
    else
        plots.emplace_back(review, path);
    if (plots.size() > most_plots) plots.pop_front();
}

void Desk::go_to_change(int direction) {
    transport.step(0);
    change_sought_ = direction;
    if (plots.empty()) message = "Click a field first, to jump to its changes.";
}

/// The answer may lie in a part of the reel that has not been read yet.
void Desk::seek_change() {
    if (plots.empty()) change_sought_ = 0;
    if (change_sought_ == 0) return;
    const Plot& plot = plots.back();
    const bool whole_reel = plot.actual.done();
    if (const std::optional<TickNumber> tick = plot.actual.change_from(transport.tick(), change_sought_))
        transport.go_to(*tick);
    else if (whole_reel)
        message = fmt::format("{} has no {} change.", plot.path, change_sought_ > 0 ? "later" : "earlier");
    else
        return;
    change_sought_ = 0;
}

void Desk::go_to_fault() {
    if (review.first_fault() == nullptr) return;
    transport.go_to(std::min(review.first_fault()->tick, review.overview().last_state));
    review.seek(transport.tick());
    select(review.culprits().empty() ? Scene::no_entity : review.culprits().front());
    framed = review.close_up(review.culprits());
}

void Desk::close_in() {
    const std::vector<Id>& culprits = review.culprits();
    const bool alone = selected != Scene::no_entity && std::ranges::count(culprits, selected) == 0;
    framed = review.close_up(alone ? std::vector{selected} : culprits);
}

void Desk::show_whole_stage() {
    following = false;
    framed = whole;
}

void Desk::toggle_following() {
    following = !following && selected != Scene::no_entity;
    if (selected == Scene::no_entity) message = "Click a body first, to follow it.";
}

void Desk::zoom(float factor, Point about) {
    const float share = framed.size().length() / factor / whole.size().length();
    if (factor > 1 ? share < 1e-4F : share > 8) return;
    framed = {about + (framed.min - about) * (1 / factor), about + (framed.max - about) * (1 / factor)};
}

void Desk::take_over(const std::string& reel) {
    if (recording_) {
        message = "The game's window is open already.";
        return;
    }
    transport.step(0);
    std::vector<std::string> words = settings_.take_over_command(transport.tick(), reel);
    // Before the fork, after which another thread's hold on the allocator might never end.
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    recording_.emplace(
        [&](int pipe) {
            for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(pipe, stream);
            execvp(arguments[0], arguments.data());
            fmt::print(stderr, "cannot run {}: {}\n", words[0], std::strerror(errno));
            return 2;
        },
        false);
    message = fmt::format("Playing on from tick {} in the game's window.", transport.tick());
}

void Desk::wait_for_take_over() {
    for (; recording_; collect_take_over()) Process::wait_briefly(std::array{&*recording_});
}

void Desk::collect_take_over() {
    if (!recording_ || !recording_->ended()) return;
    std::string_view said = recording_->received;
    fmt::print(stderr, "{}", said);
    // Its result, or its error, is the last line that is not indented.
    for (std::size_t end = 0; (end = said.find('\n')) != std::string_view::npos; said.remove_prefix(end + 1))
        if (!said.starts_with(' ')) message = printable(said.substr(0, end));
    recording_.reset();
}

} // namespace tickreel::view
