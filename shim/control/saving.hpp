#pragma once

#include <array>
#include <filesystem>
#include <string>

#include "shim/present/view.hpp"

/// Puts the live settings, snapshots and movies into files.
namespace stereoshim::control {

/// Returns the file. Throws with the cause.
std::filesystem::path save_live_settings();

/// What saving would write, for the user to read.
std::string settings_to_keep();

/// Throws if the pair cannot be read in a few seconds.
PairPixels await_snapshot(std::future<PairPixels> pixels);

/// A slow disk must not stop the picture, so these write on a thread, and then show a notice.
void save_settings_in_background();
void save_snapshot_in_background(View& view);
void start_movie_in_background(View& view);

/// Gives those a few seconds to finish, because the process is ending.
void await_background_writes();

}  // namespace stereoshim::control
