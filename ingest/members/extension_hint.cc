#include "ingest/members/extension_hint.h"

#include <algorithm>

namespace unhash {

std::string_view extension_hint(std::string_view head) {
  using std::string_view_literals::operator""sv;
  struct Signature {
    std::string_view start;  // '?' stands for any byte.
    std::string_view extension;
  };
  // The first that fits is taken.
  static constexpr Signature signatures[] = {
      // Pictures
      {"DDS ", "dds"},
      {"\x89PNG", "png"},
      {"\xFF\xD8\xFF", "jpg"},
      {"GIF8", "gif"},
      {"BM????\0\0\0\0"sv, "bmp"},
      {"RIFF????WEBP", "webp"},
      {"\xABKTX 11", "ktx"},
      {"\xABKTX 20", "ktx2"},
      {"BLP1", "blp"},
      {"BLP2", "blp"},
      {"TEX\0"sv, "tex"},
      {"TPF\0"sv, "tpf"},
      {"<svg", "svg"},
      // Sound and film. Wwise's own codecs have format tags of FFFF and 3041.
      {"OggS", "ogg"},
      {"RIFF????AVI ", "avi"},
      {"RIFF????WAVEfmt ????\xFF\xFF", "wem"},
      {"RIFF????WAVEfmt ????A0", "wem"},
      {"RIFX", "wem"},
      {"RIFF????FEV ", "fev"},
      {"RIFF", "wav"},
      {"ID3", "mp3"},
      {"\xFF\xFB", "mp3"},
      {"fLaC", "flac"},
      {"FSB4", "fsb"},
      {"FSB5", "fsb"},
      {"MThd", "mid"},
      {"BKHD", "bnk"},
      {"AKPK", "pck"},
      {"BIK", "bik"},
      {"KB2", "bk2"},
      {"\x1A\x45\xDF\xA3", "webm"},
      {"????ftyp", "mp4"},
      {"FORM????WVQA", "vqa"},
      // Models and engine data
      {"MDLX", "mdx"},
      {"MD20", "m2"},
      {"MD21", "m2"},
      {"43DM", "m3"},
      {"glTF", "glb"},
      {"Kaydara FBX", "fbx"},
      {"Voxel Animation", "vxl"},
      {"r3d2anmd", "anm"},
      {"r3d2canm", "anm"},
      {"r3d2Mesh", "scb"},
      {"\x33\x22\x11\0"sv, "skn"},
      {"????\xC3\x4F\xFD\x22", "skl"},
      {"PROP", "bin"},
      {"PTCH", "bin"},
      {"USR\0"sv, "user"},
      {"MESH", "mesh"},
      {"MDF\0"sv, "mdf2"},
      {"PFB\0"sv, "pfb"},
      {"SCN\0"sv, "scn"},
      {"DCX\0"sv, "dcx"},
      // Others
      {"PK\3\4", "zip"},
      {"\x1F\x8B\x08", "gz"},
      {"MPQ\x1A", "mpq"},
      {"<?xml", "xml"},
      {"\xEF\xBB\xBF<?xml", "xml"},
      {"\x1BLua", "luac"},
      {"OTTO", "otf"},
      {"\0\1\0\0\0?\1\0\0\4"sv, "ttf"},
      {"%PDF", "pdf"},
      {"CWS", "swf"},
      {"FWS", "swf"},
      {"GFX", "gfx"},
      // TGA has no magic. These are its headers for true colour with no palette: plain, and packed.
      {"?\0\2\0\0\0\0?\0\0\0\0????\x18"sv, "tga"},
      {"?\0\2\0\0\0\0?\0\0\0\0????\x20"sv, "tga"},
      {"?\0\x0A\0\0\0\0?\0\0\0\0????\x18"sv, "tga"},
      {"?\0\x0A\0\0\0\0?\0\0\0\0????\x20"sv, "tga"}};
  const auto fits = [&](const Signature& signature) {
    return std::ranges::equal(signature.start, head.substr(0, signature.start.size()),
                              [](char wanted, char c) { return wanted == '?' || wanted == c; });
  };
  const auto* const found = std::ranges::find_if(signatures, fits);
  return found == std::end(signatures) ? "" : found->extension;
}

}  // namespace unhash
