/* Tests how `make` installs packages, with stand-ins for the system's package tools. */
#include "support/program/program.h"

#define PACKAGES "'" SOURCE_DIR "/tools/packages' program"
#define INSTALL "apt-get install --no-install-recommends cmake libsdl2-dev"
#define QUESTION "[Y/n]"

/* The stand-ins play a user who is not root, on a system that lacks two packages. */
static void write_stand_ins(void) {
    require_command("script");
    output_of("rm -rf fake && mkdir fake");
    write_text("fake/dpkg-query", "#!/bin/sh\ncase $4 in cmake | libsdl2-dev) exit 1 ;; esac\n"
                                  "echo install ok installed\n");
    write_text("fake/apt-get", "#!/bin/sh\necho \"$@\" >>calls.txt\n");
    write_text("fake/sudo", "#!/bin/sh\nexec \"$@\"\n");
    write_text("fake/id", "#!/bin/sh\necho 1000\n");
    output_of("chmod +x fake/* && : > calls.txt");
}

/* Runs a command on a pseudo-terminal, at which `typed` is typed. */
static Output at_terminal(const char *command, const char *typed) {
    write_stand_ins();
    write_text("typed.txt", typed);
    return shell("PATH=\"$PWD/fake:$PATH\" CI= SHELL=/bin/sh timeout 20 script -qec \"%s\" "
                 "/dev/null < typed.txt",
                 command);
}

static void assert_installed(void) {
    assert_string_equal(output_of("cat calls.txt"),
                        "update -qq\ninstall -y -qq --no-install-recommends cmake libsdl2-dev\n");
}

TEST(a_person_sees_the_list_and_yes_installs_it) {
    EACH(const char *, typed, "y\n", "YES\n", "\n", "what\ny\n") {
        describe_case("'%s'", *typed);
        const Output output = at_terminal(PACKAGES, *typed);
        assert_int_equal(output.status, 0);
        assert_contains(output.out, "missing: cmake libsdl2-dev");
        assert_int_equal(count_occurrences(output.out, QUESTION), count_occurrences(*typed, "\n"));
        assert_installed();
    }
}

TEST(no_or_the_end_of_input_prints_the_command_and_stops) {
    EACH(const char *, typed, "n\n", "No\n", "\004") {
        describe_case("'%s'", *typed);
        const Output output = at_terminal(PACKAGES, *typed);
        assert_int_equal(output.status, 1);
        assert_contains(output.out, "\nsudo " INSTALL);
        assert_string_equal(output_of("cat calls.txt"), "");
    }
}

TEST(nothing_is_asked_in_ci_or_in_a_pipe) {
    EACH(const char *, command, "CI=true " PACKAGES, PACKAGES " | cat", "true | " PACKAGES,
         PACKAGES " 2> log.txt") {
        describe_case("%s", *command);
        const Output output = at_terminal(*command, "");
        assert_int_equal(output.status, 0);
        assert_int_equal(count_occurrences(output.out, QUESTION), 0);
        assert_installed();
    }
}

TEST(nothing_is_said_if_nothing_is_missing) {
    const Output output = at_terminal("'" SOURCE_DIR "/tools/packages' js", "");
    assert_int_equal(output.status, 0);
    assert_string_equal(output.out, "");
    assert_string_equal(output_of("cat calls.txt"), "");
}
