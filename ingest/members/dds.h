#pragma once

#include "ingest/members/picture.h"

namespace unhash {

// One mipmap of the first surface of a DirectDraw Surface, as `read_picture` says.
Picture read_dds(std::string_view file, std::uint32_t wanted_side);

}  // namespace unhash
