#include "cli/junit.hpp"
#include <algorithm>
#include <pugixml.hpp>
#include <sstream>
#include <tickreel/files.hpp>

namespace tickreel {

void write_junit(const std::filesystem::path& file, std::span<const Verdict> verdicts) {
    using Status = Verdict::Status;
    pugi::xml_document document;
    pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
    suite.append_attribute("name") = "tickreel";
    suite.append_attribute("tests") = verdicts.size();
    suite.append_attribute("failures") = std::ranges::count(verdicts, Status::differs, &Verdict::status);
    suite.append_attribute("errors") = std::ranges::count(verdicts, Status::error, &Verdict::status);
    for (const Verdict& verdict : verdicts) {
        pugi::xml_node test = suite.append_child("testcase");
        test.append_attribute("classname") = "goldens";
        test.append_attribute("name") = shown(verdict.reel).c_str();
        if (verdict.status == Status::same) continue;
        pugi::xml_node problem = test.append_child(verdict.status == Status::error ? "error" : "failure");
        problem.append_attribute("message") = verdict.reason().c_str();
        problem.text() = (verdict.reason() + '\n' + verdict.details()).c_str();
    }
    std::ostringstream text;
    document.save(text, "  ");
    if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path());
    write_file(file, text.str());
}

} // namespace tickreel
