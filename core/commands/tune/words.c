/* Composes the arguments of a step. */
#include "commands/tune/words.h"

#include <stdarg.h>
#include <stdio.h>

#include "commands/invocation.h"

void tdb_words_add(tdb_words *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *word = TDB_NEW(&words->run->arena, char, size);
    words->list.failed |= word == NULL;
    if (word != NULL) {
        va_start(arguments, format);
        vsnprintf(word, size, format, arguments);
        va_end(arguments);
        tdb_buffer_add(&words->list, &word, sizeof word);
    }
}

void tdb_words_pass_on(tdb_words *words, const char *options) {
    const tdb_invocation *run = words->run;
    for (const tdb_setting *given = run->settings; given < run->settings + run->setting_count;
         given++) {
        if (tdb_text_names(tdb_text_of(given->option->name), options)) {
            tdb_words_add(words, "--%s%s%s", given->option->name,
                          given->option->value != NULL ? "=" : "", given->value);
        }
    }
}

tdb_status tdb_words_finish(tdb_words *words, tdb_strings *finished) {
    finished->count = TDB_ITEM_COUNT(const char *, words->list);
    tdb_buffer_add(&words->list, &(const char *){NULL}, sizeof(const char *));
    finished->items = (void *)tdb_arena_take(&words->run->arena, &words->list);
    return finished->items != NULL ? TDB_OK : TDB_FAIL_MEMORY(words->run->error);
}

void tdb_words_add_path(tdb_words *words, const char *path) {
    tdb_words_add(words, "%s%s", path[0] == '-' ? "./" : "", path);
}

tdb_status tdb_run_words(tdb_words *words, const tdb_command *command, tdb_buffer *printed) {
    tdb_strings arguments;
    tdb_buffer unwanted = {0};
    bool is_unanswered = false;
    TDB_TRY(tdb_words_finish(words, &arguments));
    const tdb_status status = tdb_run_step(words->run, command, arguments,
                                           printed != NULL ? printed : &unwanted, &is_unanswered);
    tdb_buffer_free(&unwanted);
    return status;
}

tdb_status tdb_path_in(tdb_invocation *run, const char *folder, const char *name,
                       const char *ending, const char **path) {
    tdb_buffer text = {0};
    tdb_buffer_format(&text, "%s/%s%s", folder, name, ending);
    *path = tdb_arena_take(&run->arena, &text);
    return *path != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error);
}
