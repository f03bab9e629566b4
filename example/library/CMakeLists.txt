cmake_minimum_required(VERSION 3.16)
project(name_tracks LANGUAGES C)

find_package(unhash 0.1 REQUIRED)
add_executable(name-tracks name_tracks.c)
target_link_libraries(name-tracks PRIVATE unhash::unhash)
