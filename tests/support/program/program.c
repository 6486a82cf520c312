#include "program.h"

#include <ftw.h>
#include <locale.h>
#include <stdio.h>
#include <sys/wait.h>
#include <tread/text.h>
#include <unistd.h>

static char folder[1024];

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_folder(void) { nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

static void enter_folder(void) {
    if (*folder == '\0') {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/tread-test-XXXXXX", parent != NULL ? parent : "/tmp");
        assert_that(mkdtemp(folder) != NULL && chdir(folder) == 0 && atexit(remove_folder) == 0);
    }
}

void write_bytes(const char *name, const void *bytes, size_t count) {
    enter_folder();
    FILE *file = fopen(name, "wb");
    assert_that(file != NULL && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
}

void write_text(const char *name, const char *text) { write_bytes(name, text, strlen(text)); }

size_t read_bytes(const char *name, void *bytes, size_t capacity) {
    FILE *file = fopen(name, "rb");
    assert_that(file != NULL);
    const size_t size = fread(bytes, 1, capacity, file);
    assert_that(fclose(file) == 0 && size < capacity);
    return size;
}

static const char *read_into(char **text, const char *name) {
    FILE *file = fopen(name, "rb");
    assert_that(file != NULL && fseek(file, 0, SEEK_END) == 0);
    const size_t size = (size_t)ftell(file);
    rewind(file);
    free(*text);
    *text = calloc(size + 1, 1);
    assert_that(*text != NULL && fread(*text, 1, size, file) == size && fclose(file) == 0);
    return *text;
}

Output shell(const char *format, ...) {
    static char *out;
    static char *err;
    char command[4096];
    char whole[sizeof command + 1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    describe_case("%s", command);
    enter_folder();
    snprintf(whole, sizeof whole, "PATH='%s':$PATH; { %s\n} >.out 2>.err", BIN_DIR, command);
    const int status = system(whole); /* NOLINT(cert-env33-c): a shell is what a user has */
    assert_that(WIFEXITED(status));
    return (Output){WEXITSTATUS(status), read_into(&out, ".out"), read_into(&err, ".err")};
}

/* Most test levels are bare floors with no spawn, so the notice of a guess is expected. */
static bool has_messages(const char *err) {
    return count_occurrences(err, "\n") > count_occurrences(err, ": guessed a spawn at ") ||
           (*err != '\0' && err[strlen(err) - 1] != '\n');
}

const char *checked_output(Output output) {
    if (output.status != 0 || has_messages(output.err)) {
        FAIL_TEST("exit status %d: %s", output.status, output.err);
    }
    return output.out;
}

void require_command(const char *name) {
    if (shell("command -v %s", name).status != 0) {
        skip_test("%s is not installed", name);
    }
}

void require_xvfb(void) {
    EACH(const char *, command, "xvfb-run", "Xvfb", "xauth", "xdotool") {
        require_command(*command);
    }
}

void enter_locale(const char *name) {
    if (shell("command -v localedef && test -d /usr/share/i18n/locales").status != 0) {
        skip_test("localedef or the locales' sources are not installed");
    }
    const int length = (int)strcspn(name, ".");
    output_of("localedef -i %.*s -f %s ./%s", length, name, name + length + 1, name);
    assert_that(setenv("LOCPATH", folder, 1) == 0 && setlocale(LC_ALL, name) != NULL);
    assert_that(unsetenv("LOCPATH") == 0 && strcmp(localeconv()->decimal_point, ".") != 0);
}

void check_refused(Output output, const char *const *words) {
    assert_near(output.status, 2, 0);
    assert_that(*output.out == '\0');
    for (; *words != NULL; words++) {
        assert_contains(output.err, *words);
    }
}

size_t count_occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

static const char *after(const char *text, char separator) {
    const char *found = strchr(text, separator);
    assert_that(found != NULL);
    return found + 1;
}

const char *trace_cell(const char *trace, int row, const char *column) {
    static char cell[128];
    const char *line = trace;
    for (int i = 0; row < 0 ? *after(line, '\n') != '\0' : i <= row; i++) {
        line = after(line, '\n');
    }
    for (const char *name = trace;
         strcspn(name, ",\n") != strlen(column) || strncmp(name, column, strlen(column)) != 0;) {
        assert_that(name[strcspn(name, ",\n")] == ',');
        name = after(name, ',');
        line = after(line, ',');
    }
    snprintf(cell, sizeof cell, "%.*s", (int)strcspn(line, ",\n"), line);
    return cell;
}

double trace_number(const char *trace, int row, const char *column) {
    double number = 0;
    assert_that(tread_parse_number(trace_cell(trace, row, column), &number, NULL));
    return number;
}

double number_after(const char *text, const char *label) {
    assert_contains(text, label);
    return strtod(strstr(text, label) + strlen(label), NULL);
}

TreadVec3 labelled_point(const char *text, const char *label) {
    const char *line = strstr(text, label);
    assert_that(line != NULL);
    char *end = NULL;
    const double x = strtod(line + strlen(label), &end);
    const double y = strtod(end, &end);
    return xyz(x, y, strtod(end, NULL));
}
