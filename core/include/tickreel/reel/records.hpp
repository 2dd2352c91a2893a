#pragma once

// How the small things in a reel are written and read.

#include <tickreel/reel/bytes.hpp>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

void put_options(Bytes& out, const Options& options);
Options read_options(ByteReader& in);

void put_header(Bytes& out, const Header& header);
Header read_header(ByteReader& in);

void put_input(Bytes& out, const TickInput& input);
void read_input(ByteReader& in, TickInput& input);

/// All of a frame but its number and its snapshots.
void put_log_entry(Bytes& out, const Frame& frame);
void read_log_entry(ByteReader& in, Frame& frame);

void put_shape(Bytes& out, const Shape& shape);
std::shared_ptr<const Shape> read_shape(ByteReader& in);

} // namespace tickreel
