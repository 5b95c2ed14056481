cmake_minimum_required(VERSION 3.18)
project(choose_config LANGUAGES C)
find_package(tunedb 0.1 REQUIRED)
find_program(TUNEDB tunedb REQUIRED)

# The tables become a C array. Without --db, they are those of tunedb's own kernels.
add_custom_command(OUTPUT tuned.h COMMAND "${TUNEDB}" export --format c-header -o tuned.h)

add_executable(choose_config choose_config.c tuned.h)
target_include_directories(choose_config PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(choose_config PRIVATE tunedb::lookup)
