#include "base/failure.h"

#include <filesystem>
#include <new>

#include "base/error.h"

namespace unhash {

Failure current_failure() {
  using enum Failure::Kind;
  try {
    throw;
  } catch (const UsageError& error) {
    return {usage, error.what()};
  } catch (const InputError& error) {
    return {input, error.what()};
  } catch (const StorageError& error) {
    return {storage, error.what()};
  } catch (const std::filesystem::filesystem_error& error) {
    return {storage, error.path1().string() + ": " + error.code().message()};
  } catch (const BusyError& error) {
    return {busy, error.what()};
  } catch (const CancelledError& error) {
    return {cancelled, error.what()};
  } catch (const DeviceError& error) {
    return {device, error.what()};
  } catch (const std::bad_alloc&) {
    return {internal, "out of memory"};
  } catch (const std::exception& error) {
    return {internal, std::string("internal error: ") + error.what()};
  }
}

}  // namespace unhash
