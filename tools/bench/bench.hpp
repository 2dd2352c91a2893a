#pragma once

#include <benchmark/benchmark.h>
#include <cereal/archives/binary.hpp>
#include <cstring>
#include <ostream>
#include <span>
#include <vector>

namespace bench {

/// Ends the whole run, with a failure, if ours and a peer do not give the same answer.
void require(bool holds, const std::string& what);

template <class Function> auto* add(const std::string& name, const Function& function) {
    return benchmark::RegisterBenchmark(name.c_str(), function)->Unit(benchmark::kMicrosecond);
}

/// Makes the compiler work the value out.
template <class T> void keep(const T& value) { benchmark::DoNotOptimize(&value); }

/// The hash that every side uses: XXH3, on the widest vectors that the CPU has.
std::uint64_t hash(std::span<const std::byte> bytes, std::uint64_t seed = 0);

/// The fastest way to use cereal's binary archive: a reused stream over a flat buffer.
class CerealBuffer : std::streambuf {
public:
    template <class T> std::span<const std::byte> save(const T& value) {
        setp(bytes_.data(), bytes_.data() + bytes_.size());
        cereal::BinaryOutputArchive{stream_}(value);
        return std::as_bytes(std::span(pbase(), pptr()));
    }

    /// Loads what was last saved.
    template <class T> void load(T& value) {
        setg(pbase(), pbase(), pptr());
        cereal::BinaryInputArchive{stream_}(value);
    }

private:
    int_type overflow(int_type c) override {
        const auto used = static_cast<int>(pptr() - pbase());
        bytes_.resize(2 * bytes_.size());
        setp(bytes_.data(), bytes_.data() + bytes_.size());
        pbump(used);
        return sputc(traits_type::to_char_type(c));
    }

    std::vector<char> bytes_ = std::vector<char>(4096);
    std::iostream stream_{this};
};

} // namespace bench
