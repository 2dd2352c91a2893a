#include "report/embedded.hpp"
#include "report/html.hpp"
#include <fmt/format.h>
#include <pugixml.hpp>
#include <sstream>
#include <tickreel/files.hpp>

namespace tickreel::view {
namespace {

std::string url_of(std::string_view file_name) {
    std::string url;
    for (const unsigned char c : file_name) {
        const bool plain = c < 0x80 && (std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_');
        url += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
    }
    return url;
}

pugi::xml_node add(pugi::xml_node parent, const char* tag, const std::string& text,
                   const char* style = nullptr) {
    pugi::xml_node node = parent.append_child(tag);
    if (style != nullptr) node.append_attribute("class") = style;
    node.text() = text.c_str();
    return node;
}

} // namespace

std::string html_file(std::string_view body) {
    return fmt::format(fmt::runtime(embedded::frame_html), fmt::arg("style", embedded::style_css),
                       fmt::arg("body", body));
}

std::string index_html(std::span<const Verdict> verdicts, const std::map<std::string, std::string>& pages) {
    const auto same = std::ranges::count(verdicts, Verdict::Status::same, &Verdict::status);
    pugi::xml_document document;
    pugi::xml_node main = add(document, "main", "", "index");
    add(main, "h1", fmt::format("{} of {} reels failed", std::ssize(verdicts) - same, verdicts.size()));
    for (const Verdict& verdict : verdicts) {
        if (verdict.status == Verdict::Status::same) continue;
        pugi::xml_node card = main.append_child("section");
        const auto page = pages.find(verdict.reel);
        pugi::xml_node name =
            add(card.append_child("h3"), page != pages.end() ? "a" : "span", shown(verdict.reel));
        if (page != pages.end()) name.append_attribute("href") = url_of(page->second).c_str();
        add(card, "p", verdict.reason(), "fault");
        if (const std::string details = verdict.details(); !details.empty()) add(card, "pre", details);
    }
    std::ostringstream body;
    document.save(body, "",
                  pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
    return html_file(body.str());
}

} // namespace tickreel::view
