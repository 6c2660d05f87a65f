#pragma once

#include <cstdint>

/// The bits with which a JPS file says how its eyes lie.
namespace stereoshim::jps {

inline constexpr std::uint32_t media_mask = 0xff;
inline constexpr std::uint32_t stereo = 0x01;

inline constexpr std::uint32_t layout_mask = 0xff00;
inline constexpr std::uint32_t side_by_side = 0x200;
inline constexpr std::uint32_t over_under = 0x300;

inline constexpr std::uint32_t half_height = 0x10000;
inline constexpr std::uint32_t half_width = 0x20000;
inline constexpr std::uint32_t left_first = 0x40000;

}  // namespace stereoshim::jps
