// All of the program's own file. Its code is in the shared library, so a package holds that once.

#include "cli/main.h"

int main(int count, char** words) {
  return unhash_main(count, words);
}
