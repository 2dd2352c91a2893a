# Writes the C++ file SOURCE, which defines NAME as the bytes of FILE.
file(READ ${FILE} digits HEX)
file(SIZE ${FILE} size)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${digits}")
file(WRITE ${SOURCE} "#include <string_view>
namespace tickreel::embedded {
extern const std::string_view ${NAME}{\"${bytes}\", ${size}};
}
")
