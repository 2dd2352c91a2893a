#include "cli/script_file.hpp"
#include <iconv.h>
#include <iostream>
#include <iterator>
#include <tickreel/error.hpp>
#include <tickreel/files.hpp>

namespace tickreel {
namespace {

std::string from_utf16(std::string bytes, const std::filesystem::path& name) {
    std::string text(2 * bytes.size(), '\0');
    char *in = bytes.data(), *out = text.data();
    std::size_t in_left = bytes.size(), out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left != 0) throw Error(shown(name) + " is neither UTF-8 nor UTF-16 text");
    return text.substr(0, text.size() - out_left);
}

/// Stops after a NUL byte, which the reader refuses: what has one may be a device without an end.
void copy_text(std::istream& in, std::ostream& out) {
    for (std::string block(1 << 16, ' '); in && out && block.find('\0') == std::string::npos;)
        out.write(block.data(), in.read(block.data(), std::ssize(block)).gcount());
}

} // namespace

void copy_script(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::ifstream file = from == "-" ? std::ifstream() : open_to_read(from);
    std::istream& in = from == "-" ? std::cin : file;
    std::ofstream out = open_to_write(to);
    // Windows PowerShell's `>` writes UTF-16, whose byte order mark no UTF-8 text starts with.
    if (const int first = in.peek(); first == 0xFF || first == 0xFE)
        out << from_utf16({std::istreambuf_iterator<char>(in), {}}, from);
    else
        copy_text(in, out);
    write_through(out, {}, to);
}

} // namespace tickreel
