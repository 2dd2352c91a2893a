#pragma once

#include <string_view>

/// The files beside this one, which the build puts into the library.
namespace tickreel::embedded {

extern const std::string_view frame_html, page_html, page_js, style_css;

} // namespace tickreel::embedded
