/* Scripts, tunings and bindings must load however they were typed and saved. */
#include "support/program/program.h"

#include <locale.h>
#include <stdio.h>
#include <tread/bindings.h>
#include <tread/script.h>
#include <tread/tunings.h>

enum { SCRIPT, TUNING, BINDINGS, KIND_COUNT };

static const struct {
    const char *command, *text;
} KINDS[KIND_COUNT] = {
    [SCRIPT] = {"tread sim floor.obj --script",
                "version 1\nbody walker\nhz 50\nspawn 1.5,0,2\nset walker.walk_speed=6.5\n\n"
                "0 forward=1 right=-0.5\n0.1 jump=1 shift 1,0,0.5 set walker.gravity=5\n0.3 end\n"},
    [TUNING] = {"tread tuning --tuning",
                "[walker]\nwalk_speed=6.5\nradius=0.3\n\n[camera]\nchase_rate=4\n"},
    [BINDINGS] = {"tread bindings --bindings",
                  "[bindings]\nforward=I,Up\njump=J\n\n[gamepad]\ndead_zone=0.375\n"},
};

static Output run(int kind, const char *text) {
    write_text("floor.obj", FLOOR_OBJ);
    write_text("typed", text);
    return shell("%s typed", KINDS[kind].command);
}

/* Each shell filter saves a clean text as another editor or typist might. */
static const char *const SAVE_FILTERS[] = {
    "{ printf '\\357\\273\\277'; cat; }",
    "{ printf '\\377\\376'; sed 's/$/\\r/' | iconv -t UTF-16LE; }",
    "{ printf '\\376\\377'; iconv -t UTF-16BE; }",
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "head -c -1",
    "sed 's/ /\\t/g; s/.*/\\t&\\t/'",
    "tr a-z A-Z",
    "sed 's/[=,]/ & /g'",
    "sed 's/[=, ]/&\\xC2\\xA0/g'",
    "sed 's/$/ # was 0,5 = \\xE5\\x8D\\x8A [old]/'",
    "sed 's/$/#caf\\xE9/'",
    "sed \"s/\\$/ # $(seq -s ' ' 200)/\"",
};

TEST(a_text_gives_the_same_result_however_it_was_saved) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        write_text("clean.out", checked_output(run(kind, KINDS[kind].text)));
        for (size_t i = 0; i < COUNT_OF(SAVE_FILTERS); i++) {
            output_of("%s < typed > saved && ! cmp -s typed saved && %s saved | cmp - clean.out",
                      SAVE_FILTERS[i], KINDS[kind].command);
        }
        output_of("cat typed | %s /dev/stdin | cmp - clean.out", KINDS[kind].command);
        EACH(char *, encoding, "UTF-16LE", "UTF-32") {
            assert_refused(
                shell("iconv -t %s typed > wide; %s wide", *encoding, KINDS[kind].command), "wide",
                "save it as UTF-8");
        }
    }
}

TEST(a_typo_is_named_with_the_nearest_right_word_or_its_cause) {
    static const struct {
        int kind;
        const char *text, *words;
    } cases[] = {
        {SCRIPT, "spwan 0,0,0\n1 end", "did you mean 'spawn'"},
        {SCRIPT, "verison 1\n1 end", "did you mean 'version'"},
        {SCRIPT, "0 ywa=1\n1 end", "did you mean 'yaw'"},
        {SCRIPT, "0 shfit 1,0,0\n1 end", "did you mean 'shift'"},
        {SCRIPT, "1 edn", "did you mean 'end'"},
        {SCRIPT, "0 shift=1,0,0\n1 end", "takes no ="},
        {SCRIPT, "0,5 jump=1\n1 end", "decimal comma"},
        {SCRIPT, "hz 59,94\n1 end", "decimal comma"},
        {SCRIPT, "spawn 0,5,0,4\n1 end", "decimal comma"},
        {SCRIPT, "0 set walker.radius=0,3\n1 end", "decimal comma"},
        {SCRIPT, "", "empty"},
        {TUNING, "[car]\nmass = 1.300,5", "decimal comma"},
        {TUNING, "[car]\nmass = \"900\"", "in quotes"},
        {TUNING, "[camera]\nwalk_speed = 3", "did you mean 'walker.walk_speed'"},
        {BINDINGS, "[bindigns]\njump = J", "did you mean 'bindings'"},
        {BINDINGS, "[bindings]\njmup = J", "did you mean 'jump'"},
        {BINDINGS, "[bindings]\njump = Sapce", "did you mean 'Space'"},
        {BINDINGS, "[gamepad]\ndeadzone = 0.2", "did you mean 'gamepad.dead_zone'"},
        {BINDINGS, "[gamepad]\ndead_zone = 0,2", "decimal comma"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(run(cases[i].kind, cases[i].text), "typed", cases[i].words);
    }
    assert_refused(shell("tread info --sacle=0.01"), "did you mean '--scale'");
}

TEST(a_script_finds_its_tuning_on_a_path_with_spaces_in_any_script) {
    output_of("mkdir -p 'мои 关卡'");
    write_text("мои 关卡/طويل ✓.ini", "[walker]\nheight = 2.5\n");
    write_text("мои 关卡/my run.txt", "tuning طويل ✓.ini # tall\n0 end\n");
    assert_near(trace_number(output_of("tread sim --script 'мои 关卡/my run.txt'"), 0, "height"),
                2.5, 0);
}

/* Loads a script, a tuning and bindings through the library, and writes them all to one file. */
static void load_and_write(const char *name) {
    TreadTunings tunings;
    TreadInput input = tread_default_input();
    TreadScript script;
    FILE *file = fopen(name, "w");
    assert_that(file != NULL && tread_tunings_preset(&tunings, "DRIFT", NULL));
    assert_that(tread_tunings_load(&tunings, "1", NULL) && tread_bindings_load(&input, "2", NULL));
    assert_that(tread_script_load("0", &script, NULL));
    tread_tunings_write(&tunings, file);
    tread_bindings_write(&input, file);
    for (size_t i = 0; i < script.cue_count; i++) {
        tread_cue_write(&script.cues[i], file);
    }
    tread_script_release(&script);
    assert_that(fclose(file) == 0);
}

/* Turkish has a decimal comma, and its own lower case of I. Pashto's decimal mark is two bytes. */
TEST(a_game_may_set_any_locale) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        write_text("typed", KINDS[kind].text);
        output_of("tr a-z A-Z < typed > %d", kind);
    }
    load_and_write("plain.out");
    assert_contains(output_of("cat plain.out"), "\ndead_zone = 0.375\n");
    EACH(char *, name, "tr_TR.ISO-8859-9", "ps_AF.UTF-8") {
        enter_locale(*name);
        load_and_write("local.out");
        assert_that(setlocale(LC_ALL, "C") != NULL);
        output_of("cmp plain.out local.out");
    }
}

TEST(every_button_of_the_walker_has_a_script_input_that_presses_it) {
    size_t count = 0;
    const TreadButtonField *buttons = tread_walker_buttons(&count);
    assert_that(count > 0);
    for (const TreadButtonField *button = buttons; button < buttons + count; button++) {
        char text[100];
        TreadScript script;
        TreadError error;
        TreadWalkerCommand command = {0};
        describe_case("%s", button->action);
        (void)snprintf(text, sizeof text, "0 %s=1\n1 end\n", button->action);
        write_text("button.txt", text);
        assert_that(tread_script_load("button.txt", &script, &error));
        assert_that(tread_cue_to_walker(&script.cues[0], &command));
        assert_that(((const TreadButton *)((const char *)&command + button->offset))->held);
        tread_script_release(&script);
    }
}
