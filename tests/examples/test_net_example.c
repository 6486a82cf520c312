/* Runs the ENet example's server and two clients on loopback. The server runs commands as they come
 * and the clients wait for it, so a slow machine changes nothing that is asserted here. */
#include "support/program/program.h"

#include <stdio.h>

static void require_enet(void) {
#ifndef HAS_ENET
    skip_test("ENet is not installed, so the example is not built");
#endif
}

#define CLIENTS 2

/* The example delays each message by this many milliseconds, in each direction. */
#define DELAY_MS 100

typedef struct Reports {
    char server[1024], clients[CLIENTS][1024];
} Reports;

/* Runs one game. The server's first line gives the port, and the timeouts end any process that
 * hangs. */
static Reports play(const char *options) {
    require_enet();
    Reports reports;
    snprintf(reports.server, sizeof reports.server, "%s",
             output_of("timeout 60 net_server %s | { read -r _ _ _ port; "
                       "timeout 60 net_client $port > 0.txt & timeout 60 net_client $port > 1.txt; "
                       "wait; cat; }",
                       options));
    for (int i = 0; i < CLIENTS; i++) {
        snprintf(reports.clients[i], sizeof reports.clients[i], "%s", output_of("cat %d.txt", i));
    }
    return reports;
}

/* The server's report must contain the client's text from `start` up to `end`. */
static void check_agrees(const char *start, const char *end, const char *server) {
    char words[128];
    assert_that(start != NULL && strstr(start, end) != NULL);
    snprintf(words, sizeof words, "%.*s", (int)(strstr(start, end) - start), start);
    assert_contains(server, words);
}

static void check_game(const char *client, const char *server) {
    describe_case("%s", client);
    assert_contains(client, "after 240 ticks; hash");
    check_agrees(client, "\n", server);
    check_agrees(strstr(client + 1, "Player"), " as drawn here", server);
    assert_between(number_after(client, "Ticks on the ferry:"), 60, 240);
    assert_between(number_after(client, "Messages lost:"), 1, INFINITY);
    assert_between(number_after(client, "Quickest answer:"), 2 * DELAY_MS, 60000);
}

TEST(with_delay_and_loss_a_client_is_never_corrected) {
    const Reports reports = play("");
    for (int i = 0; i < CLIENTS; i++) {
        check_game(reports.clients[i], reports.server);
        assert_contains(reports.clients[i], "Corrections: 0\nLargest correction: 0.000 m");
    }
}

TEST(a_push_from_the_server_is_one_correction) {
    const Reports reports = play("--push");
    for (int i = 0; i < CLIENTS; i++) {
        check_game(reports.clients[i], reports.server);
        assert_contains(reports.clients[i], "Corrections: 1\n");
        assert_between(number_after(reports.clients[i], "Largest correction:"), 0.01, 5);
    }
}

TEST(bad_arguments_get_the_usage) {
    require_enet();
    EACH(const char *, command, "net_server --shove", "net_client", "net_client 70000",
         "net_client 12x") {
        const Output output = shell("%s", *command);
        assert_int_equal(output.status, 1);
        assert_contains(output.err, "usage: net_");
    }
}
