// The recipes of docs/goldens-in-ci.md, run as they are written there.

#include "manual/pages.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

namespace {

using tests::manual_code;

/// A git repository in `game`, which none of the user's settings reach.
struct Repository : tests::Sandbox {
    Repository() {
        must("mkdir -p game/goldens");
        in_game("git init -q && git config user.name test && git config user.email test");
    }

    std::string in_game(const std::string& commands) const {
        return must("set -e; cd game; unset ${!GIT_@}; export GIT_CONFIG_GLOBAL=/dev/null "
                    "GIT_CONFIG_NOSYSTEM=1 LC_ALL=C; " +
                    commands);
    }
    void commit(const std::string& subject) const {
        in_game("git add . && git commit -q --allow-empty -m '" + subject + "'");
    }
};

/// Commits a game whose "build" takes no time: its `build/pong` is the probe, with these changes.
void commit_game(const Repository& repository, const std::string& subject, const std::string& changes,
                 bool builds = true) {
    repository.write("game/pong", "#!/bin/sh\nPROBE='" + changes + "' exec probe \"$@\"\n");
    repository.write("game/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(pong NONE)\n"
                                            "add_custom_target(game ALL install ../pong pong COMMAND " +
                                                std::string(builds ? "true" : "false") + ")\n");
    repository.commit(subject);
}

} // namespace

TEST_CASE("with the textconv recipe, git diff shows the tick and the field that changed") {
    const Repository repository;
    repository.in_game("pong record --bot --ticks 20 -o goldens/rally.reel");
    repository.commit("Record a rally");
    repository.in_game("pong accept goldens --set speed=8");
    CHECK_THAT(repository.in_game("git diff"), Contains("Binary files"));

    repository.in_game(manual_code("goldens-in-ci/read-a-changed-golden-in-git.sh"));
    CHECK_THAT(repository.in_game("git diff"), Contains(" tick 0\n") && Contains("\n-  vx = 7.5\n") &&
                                                   Contains("\n+  vx = 8\n") &&
                                                   Contains("\n+@set speed=8\n"));

    repository.write("game/goldens/rally.reel", "not fetched");
    repository.commit("Spoil it");
    CHECK_THAT(repository.in_game("git log -p"), Contains("is not a reel") && Contains("Record a rally"));
}

TEST_CASE("the bisect recipe blames the commit that differs, and none that is in trouble") {
    const Repository repository;
    repository.write("game/.gitignore", "build\n");
    repository.in_game("echo '10 jump=true' | probe record --script - --ticks 30 -o goldens/rally.reel");
    commit_game(repository, "Release", "");
    repository.in_game("git tag v1.0 && cmake -B build -G Ninja");
    commit_game(repository, "Break the build", "nudge=5", false);
    for (const char* subject : {"Drop an input", "Go on", "Go on", "Go on"})
        commit_game(repository, subject, "no_jump=1");
    commit_game(repository, "Bring the input back", "");
    commit_game(repository, "Change the rule", "nudge=5");
    commit_game(repository, "Go on", "nudge=5");

    const auto blamed = [&](const std::string& recipe) {
        repository.in_game("set +e\n" + recipe + "true");
        return repository.in_game("git log -1 --format=%s bisect/bad; git bisect reset >&2");
    };
    const std::string recipe = manual_code("goldens-in-ci/find-the-commit-that-broke-one.sh");
    CHECK(blamed(recipe) == "Change the rule\n");
    CHECK(blamed(tests::replaced(recipe, "|| s=125", "")) == "Drop an input\n");
}

TEST_CASE("the workflow's shards share the goldens, and the one that fails leaves what is uploaded") {
    const Repository repository;
    repository.write("goldens.yml", manual_code("goldens-in-ci/github-actions.yaml"));
    const std::string step = repository.must("sed -n 's/.*- run: \\(.* verify .*\\)/\\1/p' goldens.yml");
    repository.in_game(
        "mkdir build && ln -s \"$(which probe)\" build/pong; probe record --bot --ticks 9 -o goldens/a.reel; "
        "probe record --bot --ticks 30 -o goldens/b.reel");
    const auto run_shard = [&](const std::string& shard) {
        return repository.run(
            "cd game; export PROBE=nudge=20 GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=../summary; " +
            tests::replaced(step, "${{ matrix.shard }}", shard));
    };
    CHECK(run_shard("1").status == 0);
    const tests::Outcome second = run_shard("2");
    CHECK(second.status == 1);
    CHECK_THAT(second.err, Contains("::error file=goldens/b.reel"));
    CHECK_THAT(repository.read("summary"), Contains("1 of 1 reels") && Contains("0 of 1 reels"));
    CHECK_THAT(repository.read("game/junit.xml"), Contains("<failure"));
    CHECK_THAT(repository.read("game/report/index.html"), Contains("b.html"));
}

TEST_CASE("the workflow installs what the manual says to, and tickreel's own lists have all of that") {
    const tests::Sandbox box;
    box.write("install", manual_code("install/install.sh"));
    box.write("workflow", manual_code("goldens-in-ci/github-actions.yaml"));
    const auto packages = [&](const std::string& file) {
        return box.must(R"(sed -z 's/\\\n//g' )" + file +
                        " | sed -n 's/.*apt-get install -y//p' | xargs -n 1");
    };
    CHECK_THAT(packages("install"), Contains("libcereal-dev\n"));
    CHECK(packages("workflow") == packages("install"));
    box.write("packages", packages("install"));
    CHECK(box.run("cut -d' ' -f1 '" TICKREEL_SOURCE_DIR "'/tools/packages/build*.txt | grep -vxFf - packages")
              .out.empty());
}
