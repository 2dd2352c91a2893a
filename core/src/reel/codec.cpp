#include "reel/table_decoder.hpp"
#include "reel/table_encoder.hpp"
#include <algorithm>
#include <tickreel/reel/codec.hpp>
#include <utility>

namespace tickreel {

StreamEncoder::StreamEncoder() = default;
StreamEncoder::~StreamEncoder() = default;

bool StreamEncoder::accepts(const Snapshot& snapshot) const {
    for (std::size_t id = 0; id < std::min(tables_.size(), snapshot.tables.size()); ++id)
        if (const Table& table = snapshot.tables[id];
            table.rows != 0 && tables_[id] && tables_[id]->shape().hash != table.shape->hash)
            return false;
    return true;
}

void StreamEncoder::add(const Snapshot& snapshot) {
    tables_.resize(std::max(tables_.size(), snapshot.tables.size()));
    put_varint(ticks_, snapshot.root.table);
    put_varint(ticks_, snapshot.root.count);
    std::size_t previous = 0;
    for (std::size_t id = 1; id < snapshot.tables.size(); ++id) {
        const Table& table = snapshot.tables[id];
        if (table.rows == 0) continue;
        if (!tables_[id]) {
            tables_[id] = std::make_unique<TableEncoder>(table.shape);
            size_ += table.shape->field_count * sizeof(Field); // What the shape will cost a reader.
        }
        put_varint(ticks_, id - std::exchange(previous, id));
        size_ += tables_[id]->add(table, ticks_);
    }
    put_varint(ticks_, 0);
}

Bytes StreamEncoder::finish() {
    Bytes out;
    put_blob(out, ticks_);
    for (std::size_t id = 0; id < tables_.size(); ++id) {
        if (!tables_[id]) continue;
        put_varint(out, id);
        tables_[id]->finish(out);
    }
    tables_.clear();
    ticks_.clear();
    size_ = 0;
    return out;
}

StreamDecoder::StreamDecoder() = default;
StreamDecoder::~StreamDecoder() = default;

void StreamDecoder::start(Bytes stream) {
    stream_ = std::move(stream);
    tables_.clear();
    snapshot_ = {};
    const std::size_t size = stream_.size();
    stream_.resize(size + varint_slack);
    ByteReader in({stream_.data(), size});
    ticks_ = ByteReader(in.blob());
    while (!in.empty()) {
        const std::size_t id = in.up_to(max_tables - 1);
        if (id == 0 || id < tables_.size()) throw Malformed("the tables are out of order");
        tables_.resize(id + 1);
        snapshot_.tables.resize(id + 1);
        tables_[id] = std::make_unique<TableDecoder>(in, snapshot_.tables[id]);
    }
}

const Snapshot& StreamDecoder::next() {
    snapshot_.root.table = static_cast<std::uint32_t>(ticks_.up_to(max_tables));
    snapshot_.root.count = static_cast<std::uint32_t>(ticks_.up_to(max_snapshot_bytes));
    for (Table& table : snapshot_.tables) table.rows = 0;
    std::size_t id = 0;
    while (const std::size_t skip = ticks_.up_to(max_tables)) {
        id += skip;
        if (id >= tables_.size() || !tables_[id]) throw Malformed("a tick uses a table that is not defined");
        tables_[id]->advance(ticks_, snapshot_.tables[id]);
    }
    return snapshot_;
}

} // namespace tickreel
