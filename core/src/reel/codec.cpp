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
        if (const Table& table = snapshot.tables[id]; table.rows != 0 && tables_[id] &&
                                                      !tables_[id]->empty() &&
                                                      tables_[id]->shape().hash != table.shape->hash)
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
        std::unique_ptr<TableEncoder>& encoder = tables_[id];
        if (!encoder || encoder->shape().hash != table.shape->hash)
            encoder = std::make_unique<TableEncoder>(table.shape);
        if (encoder->empty())
            size_ += table.shape->field_count * sizeof(Field); // What the shape will cost a reader.
        put_varint(ticks_, id - std::exchange(previous, id));
        size_ += encoder->add(table, ticks_);
    }
    put_varint(ticks_, 0);
}

std::function<Section()> StreamEncoder::finish() {
    std::vector<std::pair<std::size_t, TableDraft>> drafts;
    for (std::size_t id = 0; id < tables_.size(); ++id) {
        if (tables_[id] && !tables_[id]->empty())
            drafts.emplace_back(id, tables_[id]->finish());
        else
            tables_[id].reset();
    }
    size_ = 0;
    return [ticks = std::exchange(ticks_, {}), drafts = std::move(drafts)] {
        Section out;
        put_blob(out.bytes, ticks);
        for (const auto& [id, draft] : drafts) {
            put_varint(out.bytes, id);
            draft.lay_out(out);
        }
        return out;
    };
}

StreamDecoder::StreamDecoder() = default;
StreamDecoder::~StreamDecoder() = default;

void StreamDecoder::start(Bytes stream, std::uint32_t version) {
    stream_ = std::move(stream);
    tables_.clear();
    snapshot_ = {};
    ByteReader in(stream_);
    ticks_ = ByteReader(in.blob());
    while (!in.empty()) {
        const std::size_t id = in.up_to(max_tables - 1);
        if (id == 0 || id < tables_.size()) throw Malformed("the tables are out of order");
        tables_.resize(id + 1);
        snapshot_.tables.resize(id + 1);
        tables_[id] = std::make_unique<TableDecoder>(in, version, snapshot_.tables[id]);
    }
}

const Snapshot& StreamDecoder::next() {
    skip();
    for (std::size_t id = 0; id < tables_.size(); ++id)
        if (Table& table = snapshot_.tables[id]; table.rows != 0) tables_[id]->catch_up(table);
    return snapshot_;
}

void StreamDecoder::skip() {
    snapshot_.root.table = static_cast<std::uint32_t>(ticks_.up_to(max_tables));
    snapshot_.root.count = static_cast<std::uint32_t>(ticks_.up_to(max_snapshot_bytes));
    for (Table& table : snapshot_.tables) table.rows = 0;
    std::size_t id = 0;
    while (const std::size_t further = ticks_.up_to(max_tables)) {
        id += further;
        if (id >= tables_.size() || !tables_[id]) throw Malformed("a tick uses a table that is not defined");
        tables_[id]->advance(ticks_, snapshot_.tables[id]);
    }
}

} // namespace tickreel
