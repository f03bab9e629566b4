#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "base/awake.h"
#include "base/desktop.h"
#include "base/error.h"
#include "base/win32.h"

// It needs windows.h first.
#include <shellapi.h>

namespace unhash {

ByteStreams::ByteStreams() : earlier_code_page_(GetConsoleOutputCP()) {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // These fail, harmlessly, where there is no console.
  SetConsoleOutputCP(CP_UTF8);
  const HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(output, &mode))
    SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

ByteStreams::~ByteStreams() {
  SetConsoleOutputCP(earlier_code_page_);
}

StayAwake::StayAwake()
    : earlier_state_(SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED)) {}

StayAwake::~StayAwake() {
  // Restarting the idle timer keeps the PC awake between two runs, such as the games of a batch.
  SetThreadExecutionState(ES_SYSTEM_REQUIRED);
  SetThreadExecutionState(ES_CONTINUOUS | earlier_state_);
}

bool terminal_closes_on_exit() {
  std::array<DWORD, 2> processes;
  return GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

std::filesystem::path user_data_folder() {
  const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
  if (folder == nullptr)
    throw StorageError("there is no folder for your data: LOCALAPPDATA is not set");
  return folder;
}

void open_in_browser(const std::string& url) {
  ShellExecuteA(nullptr, "open", url.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
}

}  // namespace unhash
