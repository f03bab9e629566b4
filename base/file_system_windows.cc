#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>

#include "base/file_system.h"
#include "base/text.h"
#include "base/win32.h"

namespace unhash {
namespace {

struct EndListing {
  void operator()(HANDLE listing) const { FindClose(listing); }
};

// The last part of `pattern` may have wildcards.
std::vector<WIN32_FIND_DATAW> folder_entries(const std::filesystem::path& pattern) {
  std::vector<WIN32_FIND_DATAW> entries;
  WIN32_FIND_DATAW entry;
  const HANDLE first = FindFirstFileW(win32::long_path(pattern).c_str(), &entry);
  if (first == INVALID_HANDLE_VALUE) return entries;
  const std::unique_ptr<void, EndListing> listing(first);
  do {
    const std::wstring_view name = entry.cFileName;
    if (name != L"." && name != L"..") entries.push_back(entry);
  } while (FindNextFileW(listing.get(), &entry));
  return entries;
}

// OneDrive's files and compressed files are reparse points too, but lead nowhere else.
bool leads_elsewhere(const std::filesystem::path& reparse_point) {
  const std::vector<WIN32_FIND_DATAW> entries = folder_entries(reparse_point);
  const DWORD tag = entries.empty() ? 0 : entries.front().dwReserved0;
  return tag == 0 || IsReparseTagNameSurrogate(tag);
}

// These name a device in every folder, and with any extension.
bool is_device_name(std::string_view name) {
  constexpr std::array devices = {"con", "prn", "aux", "nul", "conin$", "conout$"};
  const std::string stem = to_lower(trim(name.substr(0, name.find('.'))));
  if (!stem.starts_with("com") && !stem.starts_with("lpt"))
    return std::ranges::find(devices, stem) != devices.end();
  const std::string port = stem.substr(3);
  return (port.size() == 1 && is_digit(port[0])) || port == "¹" || port == "²" || port == "³";
}

std::vector<std::filesystem::path> matching_paths(const std::filesystem::path& pattern) {
  if (pattern.native().find_first_of(L"*?") == std::wstring::npos) return {pattern};
  if (!pattern.has_filename()) return matching_paths(pattern.parent_path());
  std::vector<std::filesystem::path> paths;
  for (const std::filesystem::path& folder : matching_paths(pattern.parent_path())) {
    for (const WIN32_FIND_DATAW& entry : folder_entries(folder / pattern.filename())) {
      paths.push_back(folder / entry.cFileName);
    }
  }
  return paths;
}

std::filesystem::path final_path(const std::filesystem::path& full) {
  const win32::File file = win32::open(full, 0, win32::share_all);
  if (!file) {
    const bool has_parent = full.has_relative_path() && full.has_filename();
    return has_parent ? final_path(full.parent_path()) / full.filename() : full;
  }
  const std::wstring real = win32::text_from([&](wchar_t* text, DWORD size) {
    return GetFinalPathNameByHandleW(file.get(), text, size, FILE_NAME_NORMALIZED);
  });
  // It reads \\?\C:\... on a local disk. std::filesystem cannot take the form that a share has.
  return real.size() > 6 && real[5] == L':' ? std::filesystem::path(real.substr(4)) : full;
}

}  // namespace

FileKind kind_of(const std::filesystem::path& path) {
  const DWORD attributes = GetFileAttributesW(win32::long_path(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) {
    const std::error_code error = win32::last_error();
    if (error == std::errc::no_such_file_or_directory) return FileKind::absent;
    throw std::filesystem::filesystem_error("cannot inspect", path, error);
  }
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && leads_elsewhere(path))
    return FileKind::link;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::file;
}

// With forward slashes, so that what a database stores reads alike on every system.
std::filesystem::path real_path(const std::filesystem::path& path) {
  std::wstring text = final_path(win32::full_path(path)).native();
  std::ranges::replace(text, L'\\', L'/');
  return text;
}

bool is_valid_file_name(std::string_view name) {
  const auto is_refused = [](unsigned char c) {
    return c < ' ' || std::string_view(R"(<>:"/\|?*)").find(c) != std::string_view::npos;
  };
  return is_utf8(name) && std::ranges::none_of(name, is_refused) && !name.ends_with('.') &&
         !name.ends_with(' ') && !is_device_name(name);
}

std::string without_case(const std::string& name) {
  std::wstring text = std::filesystem::path(name).native();
  CharUpperBuffW(text.data(), static_cast<DWORD>(text.size()));
  return std::filesystem::path(text).string();
}

std::vector<std::filesystem::path> expand_wildcards(const std::string& word) {
  std::vector<std::filesystem::path> paths = matching_paths(word);
  if (paths.empty()) return {word};
  std::ranges::sort(paths);
  return paths;
}

// The C library of Windows has no "x" mode.
std::FILE* create_new_file(const std::filesystem::path& path) {
  win32::File file = win32::open(path, GENERIC_WRITE, 0, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT);
  if (!file) return nullptr;
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(file.get()), _O_WRONLY);
  if (descriptor < 0) return nullptr;
  std::ignore = file.release();
  std::FILE* const stream = _fdopen(descriptor, "wb");
  if (stream == nullptr) _close(descriptor);
  return stream;
}

void make_folders(const std::filesystem::path& path) {
  if (!path.has_relative_path() || kind_of(path) != FileKind::absent) return;
  make_folders(path.parent_path());
  if (CreateDirectoryW(win32::long_path(path).c_str(), nullptr)) return;
  const std::error_code error = win32::last_error();
  if (error.value() != ERROR_ALREADY_EXISTS)
    throw std::filesystem::filesystem_error("cannot make a folder", path, error);
}

// A new file gets its access list from its folder, as nearly every old one did.
bool prepare_to_replace(const std::filesystem::path& file, const std::filesystem::path&) {
  const win32::File old = win32::open(file, 0, win32::share_all);
  BY_HANDLE_FILE_INFORMATION about;
  return !old || !GetFileInformationByHandle(old.get(), &about) || about.nNumberOfLinks == 1;
}

std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  // Virus scanners and the search indexer hold each new file for a moment.
  constexpr int tries = 20;
  constexpr DWORD pause_milliseconds = 25;
  for (int attempt = 0; attempt < tries; ++attempt) {
    if (MoveFileExW(win32::long_path(from).c_str(), win32::long_path(to).c_str(),
                    MOVEFILE_REPLACE_EXISTING)) {
      return {};
    }
    const std::error_code error = win32::last_error();
    if (error.value() != ERROR_ACCESS_DENIED && error.value() != ERROR_SHARING_VIOLATION)
      return error;
    Sleep(pause_milliseconds);
  }
  // An open file and a forbidden one are both "access denied", until one asks for sole use.
  const bool is_open = !win32::open(to, DELETE, 0) && GetLastError() == ERROR_SHARING_VIOLATION;
  return make_error_code(is_open ? std::errc::device_or_resource_busy
                                 : std::errc::permission_denied);
}

}  // namespace unhash
