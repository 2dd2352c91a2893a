#pragma once

// Of the processes that one command starts, one records.

#include <tickreel/recorder/request.hpp>

namespace tickreel {

/// The values of `Header::way_in`.
inline constexpr std::string_view way_stepped = "stepped", way_session = "session", way_preload = "preload";

/// The name of an ELF note in every program that serves its own requests, and so needs no preload library.
inline constexpr char serves_requests_note[] = "tickreel-serves";

/// The environment in which SDL needs no display or sound device, and does not wait for either.
Options headless_sdl_variables();

/// The request that tickreel started this process or an ancestor with, if any.
std::optional<Request> find_request();

/// Takes the request for this process, for as long as it lives. False if another has it, or has served it.
bool claim(const Request& request);

/// Keeps the request from the processes that come after this one.
void keep_claim();

/// The id of the process that has the request. It need not be the one that the command started.
std::optional<int> claimant(const Request& request);

/// A folder for the game's side of one run. The runner empties it first, and removes it in the end.
inline std::filesystem::path private_folder(const Request& request) {
    return request.error_file.parent_path() / "private";
}

/// A reel of one tick: the one that a game was in when its `Session` closed the real reel.
inline std::filesystem::path dropped_tick_file(const Request& request) {
    return private_folder(request) / "dropped";
}

} // namespace tickreel
