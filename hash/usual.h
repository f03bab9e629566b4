#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "hash/function.h"

// What to try first on a game whose hash is not known.
namespace unhash {

// Textbook functions with their authors' constants, at their full width.
const std::vector<HashFunction>& textbook_functions();
// Those, and then the functions of the built-in schemes and other relatives.
const std::vector<HashFunction>& usual_functions();

// What games put before a path, the likeliest first.
constexpr auto usual_roots = std::to_array<std::string_view>(
    {"",           "/",      "data/", "assets/",   "game/",  "res/",      "content/",
     "resources/", "./",     "base/", "gamedata/", "media/", "/data/",    "/assets/",
     "/game/",     "main/",  "root/", "files/",    "pak/",   "resource/", "pc/",
     "game:/",     "data:/", "res:/", "res://",    "../",    "../data/",  "./data/",
     "game/data/", "rom:/",  "app:/"});

}  // namespace unhash
