/* Serves one page on loopback, and nothing else. */
#include "cli/native.h"

#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/text.h"

enum {
    REQUEST_BYTES = 1 << 16,
    CONNECTION_SECONDS = 60,
};

/* Another name means that a web site has pointed its own at this machine. */
static bool is_addressed_to_loopback(tdb_text headers) {
    while (headers.length > 0) {
        tdb_text value = tdb_text_take(&headers, '\n');
        if (tdb_text_names(tdb_text_take(&value, ':'), "host")) {
            const tdb_text host = tdb_text_trim(tdb_text_take(&value, ':'));
            return tdb_text_is(host, "127.0.0.1") || tdb_text_is(host, "localhost");
        }
    }
    return false;
}

const char *tdb_native_refusal(tdb_text request) {
    const tdb_text method = tdb_text_take_word(&request);
    tdb_text target = tdb_text_take_word(&request);
    if (!is_addressed_to_loopback(request)) {
        return "403 Forbidden";
    }
    if (!tdb_text_is(method, "GET") && !tdb_text_is(method, "HEAD")) {
        return "405 Method Not Allowed";
    }
    return tdb_text_is(tdb_text_take(&target, '?'), "/") ? NULL : "404 Not Found";
}

static void answer(int connection, const char *page, size_t size) {
    char received[REQUEST_BYTES];
    tdb_text request = {received, 0};
    while (!tdb_text_contains(request, "\r\n\r\n")) {
        const ssize_t more =
            read(connection, received + request.length, sizeof received - request.length);
        if (more <= 0) {
            return;
        }
        request.length += (size_t)more;
    }
    const char *refused = tdb_native_refusal(request);
    dprintf(connection,
            "HTTP/1.1 %s\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: %zu\r\n"
            "Cache-Control: no-store\r\nConnection: close\r\n\r\n",
            refused ? refused : "200 OK", refused ? 0 : size);
    if (refused == NULL && tdb_text_is(tdb_text_take_word(&request), "GET")) {
        tdb_native_write(connection, page, size);
    }
}

static bool start_listening(int listener, uint16_t *port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, length) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &length) != 0) {
        return false;
    }
    *port = ntohs(address.sin_port);
    return true;
}

/* A process for each connection, because browsers open some that they never use. */
static void accept_until_failure(int listener, const char *page, size_t size) {
    signal(SIGCHLD, SIG_IGN);
    for (;;) {
        const int connection = accept(listener, NULL, NULL);
        if (connection < 0 && errno != EINTR && errno != ECONNABORTED) {
            return;
        }
        if (connection >= 0 && fork() == 0) {
            close(listener);
            close(STDOUT_FILENO);
            close(STDERR_FILENO);
            alarm(CONNECTION_SECONDS);
            answer(connection, page, size);
            _exit(0);
        }
        if (connection >= 0) {
            close(connection);
        }
    }
}

tdb_status tdb_native_serve(void *context, const char *page, size_t size, uint16_t port,
                            bool open_browser, tdb_error *error) {
    (void)context;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const bool listening = listener >= 0 && start_listening(listener, &port);
    char url[32];
    snprintf(url, sizeof url, "http://127.0.0.1:%u/", port);
    if (listening) {
        fprintf(stderr, "The dashboard is at %s (Ctrl-C stops it).\n", url);
        if (open_browser) {
            tdb_native_open_browser(url);
        }
        accept_until_failure(listener, page, size);
    }
    const tdb_status status = tdb_blame(tdb_native_fail(error), error, url, 0);
    if (listener >= 0) {
        close(listener);
    }
    return status;
}
