/* Tests `tread check` as a command: its options, its files and its exit statuses. */
#include "support/program/check_report.h"

#define CHECK "tread check level.obj "

/* Writes a room with one fault of each kind. */
static void write_faulty_room(const char *goal) {
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    add_cut(&writer, square_at(-1.2, 0, 1));
    write_pit(&writer, square_at(1.2, 0, 1), 2);
    write_room(&writer, (Rect){-2.2, -1.2, 2.2, 1.2}, WALL_HEIGHT);
    write_box(&writer, goal, square_at(0, 0, 0.4), 5, 6);
    end_level(&writer);
    output_of("rm -rf out");
}

TEST(the_summary_and_the_report_tell_each_finding_and_how_much_was_searched) {
    write_faulty_room("flag-goal");
    const Output output = shell(CHECK "--out out/in/here");
    assert_int_equal(output.status, 1);
    EACH(const char *, words, ": out/in/here/fall-1.txt\n",
         "unreachable at 0.00,5.50,0.00: flag-goal\n",
         "1 fall, 1 trap, 1 unreachable goal.\nSearched ", "Report: out/in/here/report.html\n") {
        assert_contains(output.out, *words);
    }
    const char *html = output_of("cat out/in/here/report.html");
    EACH(const char *, words, "<pre>tread play level.obj --replay out/in/here/trap-1.txt</pre>",
         "A search can miss things", " square metres", "class=\"reached\" d=\"M",
         "class=\"stranded\" d=\"M", "href=\"#finding-3\"", "id=\"finding-3\"") {
        assert_contains(html, *words);
    }
    EACH(const char *, fetch, "<script", "<link", "src=", "url(", "http") {
        assert_int_equal(count_occurrences(html, *fetch), 0);
    }
}

TEST(a_finding_plays_in_the_window_as_it_does_in_sim_with_its_own_tuning) {
    write_faulty_room("flag-goal");
    write_text("slow.ini", "[walker]\nwalk_speed = 3\n");
    assert_int_equal(check_level("level.obj", "--tuning slow.ini --hz 50 --yaw 30").count, 3);
    assert_contains(output_of("rm slow.ini; cat out/trap-1.txt"), "set walker.walk_speed=3\n");
    EACH(const char *, script, "out/fall-1.txt", "out/trap-1.txt") {
        output_of(PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play level.obj --fast --size "
                                   "160x90 --replay %s --trace played.csv",
                  *script);
        output_of("tread sim level.obj --script %s | cmp - played.csv", *script);
    }
}

TEST(ignoring_drops_a_kind_and_ignoring_all_passes) {
    write_faulty_room("flag-goal");
    Report report = check_level("level.obj", "--ignore trap");
    assert_int_equal(report.count, 2);
    assert_string_equal(report.findings[0].kind, "fall");
    assert_string_equal(report.findings[1].kind, "unreachable");
    report = check_level("level.obj", "--ignore fall --ignore=UNREACHABLE");
    assert_int_equal(report.count, 1);
    assert_string_equal(report.findings[0].kind, "trap");
    assert_contains(output_of(CHECK "--out out --ignore fall --ignore trap --ignore unreachable"),
                    "falls ignored, traps ignored");
}

TEST(threads_do_not_change_a_byte_but_the_seed_does) {
    write_faulty_room("flag-goal");
    EACH(const char *, level, "../level.obj", "park --spawn -16,0.2,-20 --budget 4000") {
        EACH(int, threads, 1, 2, 7) {
            const Output output =
                shell("rm -rf %d; mkdir %d; cd %d; tread check %s --out . --threads %d", *threads,
                      *threads, *threads, *level, *threads);
            assert_between(output.status, 0, 1);
            assert_string_equal(output.err, "");
            output_of("diff -r 1 %d", *threads);
        }
        shell("cd 2; tread check %s --out . --seed 2", *level);
        assert_that(read_report("1").places != read_report("2").places ||
                    read_report("1").runs != read_report("2").runs);
    }
}

TEST(a_trap_is_still_found_when_the_budget_ends_the_exploring) {
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    write_pit(&writer, square_at(1.5, 0, 1), 2);
    write_room(&writer, square_at(0, 0, 200), WALL_HEIGHT);
    const Report report = check_written_level(&writer, "--budget 25000");
    assert_string_equal(report.stop, "budget");
    assert_int_equal(report.count, 1);
    finding_near(&report, "trap", xyz(1.5, -2, 0), 0.2);
}

TEST(a_spent_budget_is_said_and_makes_no_traps_of_untried_ground) {
    EACH(int, budget, 1, 30, 3000) {
        assert_contains(output_of("tread check --out out --budget %d", *budget),
                        "The budget ran out");
        const Report report = read_report("out");
        assert_string_equal(report.stop, "budget");
        assert_between(report.runs, 0.85 * *budget, 2 * *budget + 16);
    }
}

/* Types Ctrl-C once the progress bar shows that the search has begun. The loop that waits to type
 * also ends when `script` ends, for whatever reason. */
static Output interrupt_on_terminal(const char *options) {
    return shell("rm -rf out ended; : > seen; "
                 "{ until [ -e ended ] || grep -qE '[0-9]{3} places' seen; do sleep 0.05; done; "
                 "printf '\\003'; } | (trap ': > ended' EXIT; "
                 "script -qefc 'exec " CHECK "--out out --budget 1e8 %s' seen)",
                 options);
}

TEST(on_a_terminal_a_bar_shows_and_ctrl_c_still_writes_what_was_found) {
    if (shell(": <> /dev/ptmx").status != 0) {
        skip_test("there are no terminals, as in a chroot without /dev/pts");
    }
    require_command("script");
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    add_cut(&writer, square_at(1, 0, 1.5));
    write_slab(&writer, square_at(0, 0, 600), -1, 0);
    for (int i = -280; i < 280; i += 20) {
        write_box(&writer, "kerb", (Rect){-290, i + 5, 290, i + 6}, 0, 0.1);
    }
    write_box(&writer, "far-goal", square_at(0, 0, 1), 50, 51);
    end_level(&writer);
    EACH(const char *, options, "", "--ignore fall") {
        const Output output = interrupt_on_terminal(*options);
        const bool has_falls = **options == '\0';
        assert_contains(output.out, "\rSearching [");
        assert_contains(output.out, "The search was interrupted");
        assert_int_equal(output.status, has_falls ? 1 : 130);
        const Report report = read_report("out");
        assert_string_equal(report.stop, "interrupted");
        assert_int_equal(report.count, has_falls);
        assert_contains(output_of("cat out/report.html"), "</html>");
    }
}

TEST(names_stay_text_in_the_report_and_on_the_terminal) {
    write_faulty_room("</code><script>&\"\\\xFF\x1B[2J\xC3\xA9-goal");
    const Output output =
        shell("cp level.obj \"<b>it's.obj\"; tread check \"<b>it's.obj\" --out out");
    assert_contains(output.out, "\xFF?[2J");
    assert_string_equal(read_report("out").findings[2].name,
                        "</code><script>&\"\\?\x1B[2J\xC3\xA9-goal");
    const char *html = output_of("iconv -f UTF-8 -t UTF-8 out/report.html");
    assert_contains(html,
                    "&#60;/code&#62;&#60;script&#62;&#38;&#34;\\&#65533;&#65533;[2J\xC3\xA9-goal");
    assert_contains(html, "tread sim '&#60;b&#62;it'\\''s.obj' --script out/fall-1.txt");
    assert_int_equal(count_occurrences(html, "<script") + count_occurrences(html, "<b>"), 0);
}

TEST(an_earlier_checks_scripts_are_removed_and_nobody_elses_files_are_touched) {
    write_faulty_room("flag-goal");
    check_level("level.obj", "");
    output_of("cd out; cp fall-1.txt kept.txt; cp fall-1.txt fall-7.txt; echo mine > fall-1.txt; "
              "echo mine > trap-9.txt; ln -s kept.txt fall-2.txt");
    assert_string_equal(check_level("level.obj", "--ignore trap").findings[0].script, "fall-3.txt");
    assert_string_equal(
        output_of("cd out; cat fall-1.txt trap-9.txt; LC_ALL=C ls -A | xargs"),
        "mine\nmine\nfall-1.txt fall-2.txt fall-3.txt kept.txt report-markers.glb report.html "
        "report.json trap-9.txt\n");
    assert_refused(shell(CHECK "--out out --spawn nowhere"), "--spawn");
    output_of("test -f out/fall-3.txt");
}

TEST(bad_input_is_refused_with_its_cause) {
    write_faulty_room("air-kill");
    assert_refused(shell(CHECK), "--out DIR");
    assert_refused(shell(CHECK "--out ''"), "--out", "empty");
    assert_refused(shell(CHECK "--out level.obj"), "level.obj", "Not a directory");
    assert_refused(shell(CHECK "--out level.obj/out"), "level.obj/out", "cannot make");
    assert_refused(shell("mkdir -p taken/report.json; " CHECK "--out taken --budget 9"),
                   "taken/report.json", "cannot write");
    assert_refused(shell("tread check absent.obj --out out"), "absent.obj");
    EACH(const char *, body, "hover", "xr", "car") {
        assert_refused(shell(CHECK "--out out --body %s", *body), "only with the walker", *body);
    }
    assert_refused(shell(CHECK "--out out --physics bullet"), "--physics", "builtin");
    assert_refused(shell(CHECK "--out out --ignore holes"), "holes", "fall, trap or unreachable");
    EACH(const char *, option, "--seed", "--budget", "--threads") {
        EACH(const char *, value, "-1", "1.5", "many", "1e30") {
            assert_refused(shell(CHECK "--out out %s %s", *option, *value), *option, *value);
        }
    }
    output_of("test ! -e out");
    assert_refused(shell(CHECK "--out out --spawn 0,5,0"), "spawn", "-kill");
    assert_refused(shell(CHECK "--out out --set walker.gravity=0 --spawn 0,1,0"),
                   "never comes to rest");
    assert_contains(output_of("tread check --help"), "--ignore KIND");
}
