/* Fuzzes the text reader: character encodings, lines, words and numbers. */
#include "fuzz.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>

static void check_word(const char *word) {
    double number = 0;
    double again = 0;
    TreadVec3 vector;
    TreadError error;
    if (tread_parse_number(word, &number, &error)) {
        EXPECT(tread_parse_number(tread_format_number(number).text, &again, &error) &&
               again == number);
    }
    EXPECT(!tread_parse_vector(word, &vector, &error) || vector.x <= TREAD_MAX_COORDINATE);
    Nearest nearest = {0};
    tr_consider_word(&nearest, word, "forward");
    EXPECT((nearest.distance == 0) == tr_same_word(word, "forward"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = NULL;
    if (tr_read_text(fuzz_file("text", data, size), 1, &text, NULL)) {
        Lines lines = {tr_plain_spaces(text), 0};
        for (char *line; (line = tr_next_line(&lines, "#;")) != NULL;) {
            EXPECT(strpbrk(line, "\r\n#;") == NULL);
            for (const char *word; (word = tr_next_word(&line)) != NULL;) {
                check_word(word);
            }
        }
        free(text);
    }
    return 0;
}
