#include "view/game_pictures.hpp"
#include "judge/compare.hpp"
#include "judge/verify.hpp"
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <unistd.h>

namespace tickreel::view {
namespace {

namespace fs = std::filesystem;

constexpr TickNumber batch_ticks = 60;
constexpr std::size_t most_batches = 3;

fs::path picture_in(const Scratch& folder, TickNumber tick) { return folder / fmt::format("{}.bmp", tick); }

} // namespace

GamePictures::GamePictures(const GameAtHand& game, fs::path reel, const Overview& overview)
    : game_(game), reel_(std::move(reel)), overview_(overview) {
    if (pipe(orders_.data()) != 0)
        throw Error(fmt::format("cannot start a process: {}", std::strerror(errno)));
    for (const int end : orders_) fcntl(end, F_SETFD, FD_CLOEXEC);
    process_.emplace([this](int replies) { return serve(replies); }, true);
}

GamePictures::~GamePictures() {
    for (const int end : orders_) close(end);
}

void GamePictures::prepare(TickNumber tick, int direction) {
    collect();
    for (const TickNumber wanted : {tick, tick + direction * batch_ticks}) {
        if (busy() || wanted < 0 || wanted > overview_.last_tick || batch_with(wanted) != nullptr) continue;
        const TickNumber first = wanted - wanted % batch_ticks;
        start({first, std::min(first + batch_ticks - 1, overview_.last_tick)});
    }
}

void GamePictures::wait_for(TickRange ticks) {
    finish();
    if (batch_with(ticks.first) == nullptr)
        start({ticks.first, std::min(ticks.last, ticks.first + batch_ticks - 1)});
    finish();
}

void GamePictures::finish() {
    const Interrupts interrupts;
    for (; busy(); collect()) {
        if (Interrupts::pending()) throw Interrupted();
        Process::wait_briefly(std::array{&*process_});
    }
}

std::optional<fs::path> GamePictures::file(TickNumber tick) const {
    const Batch* batch = batch_with(tick);
    if (batch == nullptr || !batch->done || !fs::exists(picture_in(batch->folder, tick))) return {};
    return picture_in(batch->folder, tick);
}

std::string GamePictures::problem(TickNumber tick) const {
    const Batch* batch = batch_with(tick);
    if (batch == nullptr || !batch->done || file(tick) || !fs::exists(batch->folder / "problem")) return {};
    return "no picture from the game: " + printable(read_file(batch->folder / "problem"));
}

GamePictures::Batch& GamePictures::add_batch(TickRange ticks) {
    return batches_.emplace_back(ticks, folder_, std::to_string(++started_));
}

void GamePictures::start(TickRange ticks) {
    if (batches_.size() == most_batches) batches_.pop_front();
    Batch& batch = add_batch(ticks);
    batch.done = process_->ended() || write(orders_[1], &ticks, sizeof ticks) != sizeof ticks;
}

void GamePictures::collect() {
    if (!busy()) return;
    const bool ended = process_->ended();
    batches_.back().done = ended || !std::exchange(process_->received, {}).empty();
}

/// The other process.
int GamePictures::serve(int replies) {
    close(orders_[1]);
    for (TickRange ticks; read(orders_[0], &ticks, sizeof ticks) == sizeof ticks;) {
        const Batch& batch = add_batch(ticks);
        try {
            replay(batch);
        } catch (const Interrupted&) {
            break;
        } catch (const std::exception& error) {
            std::ofstream(batch.folder / "problem") << error.what();
        }
        if (write(replies, "!", 1) != 1) break;
    }
    return 0;
}

/// A game that has changed since the reel was made would show another run, so its pictures go from where it
/// parts.
void GamePictures::replay(const Batch& batch) const {
    Request request = replay_request(reel_, overview_.header, game_.settings);
    request.header.with_scene = false;
    request.last_tick = batch.ticks.last;
    request.pictures = batch.folder.path();
    request.first_picture = batch.ticks.first;
    request.output = batch.folder / "replay";
    game_.runner.record(request, batch.folder);

    ReelReader recorded(reel_), replayed(request.output);
    Differ differ(game_.settings.ignore);
    TickNumber last = -1;
    while (const Frame* again = replayed.next()) {
        last = again->tick;
        const Frame* frame = recorded.next();
        if (frame == nullptr || frame->state == nullptr || again->state == nullptr) continue;
        if (frame->state->root.count != 0) differ.compare_states(last, *frame->state, *again->state);
        if (differ.values().count == 0) continue;
        for (TickNumber tick = std::max(last, batch.ticks.first); tick <= batch.ticks.last; ++tick)
            fs::remove(picture_in(batch.folder, tick));
        throw Error(fmt::format("it plays differently from tick {}", last));
    }
    if (replayed.ending().game_failed()) throw Error("it " + describe(replayed.ending(), last));
}

const GamePictures::Batch* GamePictures::batch_with(TickNumber tick) const {
    const auto found =
        std::ranges::find_if(batches_, [&](const Batch& batch) { return batch.ticks.has(tick); });
    return found != batches_.end() ? &*found : nullptr;
}

} // namespace tickreel::view
