#include "ingest/archives/codecs.h"

#include <bzlib.h>
#include <fmt/core.h>
#include <lz4.h>
#include <lz4frame.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <span>

#include "base/units.h"
#include "ingest/archives/limits.h"
#include "ingest/archives/lz77.h"

extern "C" {
#include <libdynamite.h>
}

namespace unhash {
namespace {

// What one call of a streaming decoder did.
struct DecoderStep {
  std::size_t input_left = 0;
  std::size_t room_left = 0;
  bool ended = false;
  bool failed = false;
};
using Decoder = std::function<DecoderStep(std::string_view input, std::span<char> room)>;

// zlib, bzip2 and liblzma have one interface in three sets of types. `run` returns 0 to go on, and
// `ended` at the end of the stream. Once the input is used up, its complaints mean nothing.
template <class Stream, class End>
Decoder zlib_like(auto open, auto run, End (*close)(Stream*), int ended) {
  const std::shared_ptr<Stream> stream(new Stream{}, [=](Stream* old) { close(old), delete old; });
  if (open(stream.get()) != 0) throw std::bad_alloc();
  return [=](std::string_view input, std::span<char> room) {
    stream->next_in = reinterpret_cast<decltype(stream->next_in)>(const_cast<char*>(input.data()));
    stream->avail_in = input.size();
    stream->next_out = reinterpret_cast<decltype(stream->next_out)>(room.data());
    stream->avail_out = room.size();
    const int status = run(stream.get());
    return DecoderStep{stream->avail_in, stream->avail_out, status == ended,
                       status != 0 && status != ended && !input.empty()};
  };
}

Decoder lz4_frame_decoder() {
  LZ4F_dctx* made = nullptr;
  if (LZ4F_createDecompressionContext(&made, LZ4F_VERSION) != 0) throw std::bad_alloc();
  const std::shared_ptr<LZ4F_dctx> context(made, LZ4F_freeDecompressionContext);
  return [=](std::string_view input, std::span<char> room) {
    std::size_t taken = input.size();
    std::size_t given = room.size();
    const auto status =
        LZ4F_decompress(context.get(), room.data(), &given, input.data(), &taken, nullptr);
    return DecoderStep{input.size() - taken, room.size() - given, status == 0,
                       LZ4F_isError(status) != 0};
  };
}

Decoder zstd_decoder(bool one_frame) {
  const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  return [=](std::string_view input, std::span<char> room) {
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context.get(), &out, &in);
    return DecoderStep{in.size - in.pos, out.size - out.pos, one_frame && status == 0,
                       ZSTD_isError(status) != 0};
  };
}

Decoder decoder_for(Codec codec) {
  if (codec == Codec::zstd) return zstd_decoder(true);
  if (codec == Codec::lz4_frame) return lz4_frame_decoder();
  if (codec == Codec::bzip2 || codec == Codec::headless_bzip2) {
    return zlib_like([](bz_stream* stream) { return BZ2_bzDecompressInit(stream, 0, 0); },
                     BZ2_bzDecompress, BZ2_bzDecompressEnd, BZ_STREAM_END);
  }
  if (codec == Codec::lzma || codec == Codec::sizeless_lzma) {
    return zlib_like(
        [](lzma_stream* stream) { return lzma_alone_decoder(stream, most_bytes_held); },
        [](lzma_stream* stream) { return lzma_code(stream, LZMA_RUN); }, lzma_end, LZMA_STREAM_END);
  }
  const int window = codec == Codec::deflate ? -MAX_WBITS : MAX_WBITS + 16 * (codec == Codec::gzip);
  return zlib_like([=](z_stream* stream) { return inflateInit2(stream, window); },
                   [](z_stream* stream) { return inflate(stream, Z_NO_FLUSH); }, inflateEnd,
                   Z_STREAM_END);
}

// Runs `header` and then `packed` through a decoder until the stream ends or fails, or has given
// over `most` bytes. Returns the last step, whose `input_left` counts all that is left of `packed`.
DecoderStep pump(const Decoder& decode, std::string header, const ByteRange& packed,
                 std::uint64_t most, const Sink& sink) {
  std::array<char, 1 << 16> room;
  std::string held = std::move(header);
  DecoderStep step{held.size(), room.size()};
  std::uint64_t read = 0;
  for (std::uint64_t given = 0; !step.ended && !step.failed && given <= most;) {
    if (step.input_left == 0) read += step.input_left = (held = packed.peek(read, 1 << 15)).size();
    if (step.input_left == 0 && step.room_left != 0) break;
    step = decode(std::string_view(held).substr(held.size() - step.input_left), room);
    sink({room.data(), room.size() - step.room_left});
    given += room.size() - step.room_left;
  }
  step.input_left += packed.size() - read;
  return step;
}

void pump_all(const Decoder& decode, std::string header, const ByteRange& packed,
              const Sink& sink) {
  if (pump(decode, std::move(header), packed, most_member_bytes, sink).failed)
    packed.fail(0, "the compressed data is damaged");
}

void unpack_zstd_and_plain(const ByteRange& packed, const Sink& sink) {
  const std::string bytes = packed.bytes();
  const Decoder zstd = zstd_decoder(false);
  for (std::string_view rest = bytes; !rest.empty();) {
    std::size_t size = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
    if (rest.starts_with(zstd_magic) && ZSTD_isError(size) == 0) {
      pump_all(zstd, "", packed.part(bytes.size() - rest.size(), size, "a frame"), sink);
    } else {
      size = std::min(rest.find(zstd_magic, 1), rest.size());
      sink(rest.substr(0, size));
    }
    rest.remove_prefix(size);
  }
}

std::optional<std::string> try_lz4(const ByteRange& packed, std::uint64_t size) {
  constexpr std::uint64_t best_ratio = 255;
  if (size > packed.size() * best_ratio) return std::nullopt;
  limit_unpacked_size(packed, size, most_bytes_held);
  const std::string block = packed.bytes();
  std::string bytes(size, '\0');
  const int written = LZ4_decompress_safe(block.data(), bytes.data(),
                                          static_cast<int>(block.size()), static_cast<int>(size));
  if (written != static_cast<int>(size)) return std::nullopt;
  return bytes;
}

void unpack_lz4(const ByteRange& packed, std::uint64_t size, bool may_be_plain, const Sink& sink) {
  if (may_be_plain && size > most_bytes_held) return packed.stream(sink);
  if (const auto bytes = try_lz4(packed, size)) return sink(*bytes);
  if (!may_be_plain) packed.fail(0, "the LZ4 block is damaged");
  packed.stream(sink);
}

// libdynamite goes on with zeros after its input ends, and stops only when a write fails.
std::string explode_pkware(const ByteRange& packed, std::uint64_t size) {
  limit_unpacked_size(packed, size, most_bytes_held);
  struct Buffers {
    std::string input, bytes;
    std::size_t read = 0, written = 0;
  } buffers{packed.bytes(), std::string(size, '\0')};
  const auto feed = [](void* to, std::size_t count, void* state) {
    auto& [input, bytes, read, written] = *static_cast<Buffers*>(state);
    read += count;
    return input.copy(static_cast<char*>(to), count, std::min(read - count, input.size()));
  };
  const auto drain = [](void* from, std::size_t count, void* state) -> std::size_t {
    auto& [input, bytes, read, written] = *static_cast<Buffers*>(state);
    if (read > input.size() || written + count > bytes.size()) return 0;
    std::copy_n(static_cast<const char*>(from), count, &bytes[written]);
    written += count;
    return count;
  };
  const DynamiteResult result = dynamite_explode(feed, drain, &buffers);
  if (result == DYNAMITE_NOT_IMPLEMENTED) packed.fail(0, "PKWARE's text mode is not supported");
  if (result == DYNAMITE_BAD_FORMAT) packed.fail(0, "the compressed data is damaged");
  return buffers.bytes.substr(0, buffers.written);
}

void decode_as(Codec codec, const ByteRange& packed, std::uint64_t size, const Sink& sink) {
  using enum Codec;
  if (codec == plain) return packed.stream(sink);
  if (codec == lz4 || codec == lz4_or_plain) return unpack_lz4(packed, size, codec != lz4, sink);
  if (codec == pkware) return sink(explode_pkware(packed, size));
  if (codec == lzo) return sink(unpack_lzo(packed, size));
  if (codec == refpack) return sink(unpack_refpack(packed, size));
  if (codec == zstd_and_plain) return unpack_zstd_and_plain(packed, sink);
  if (codec == zstd) return pump_all(zstd_decoder(false), "", packed, sink);
  if (codec != sizeless_lzma)
    return pump_all(decoder_for(codec), codec == headless_bzip2 ? "BZh1" : "", packed, sink);
  std::string header = packed.part(0, 5, "the LZMA properties").bytes();
  for (int shift = 0; shift < 64; shift += 8) header += static_cast<char>(size >> shift);
  pump_all(decoder_for(codec), header, packed.from(5, "the LZMA stream"), sink);
}

}  // namespace

UnpackedStream unpack_stream(Codec codec, const ByteRange& packed, std::size_t most) {
  std::string bytes;
  const DecoderStep last =
      pump(decoder_for(codec), "", packed, most, [&](std::string_view piece) { bytes += piece; });
  const bool whole = last.ended && bytes.size() <= most;
  bytes.resize(std::min(bytes.size(), most));
  return {std::move(bytes), packed.size() - last.input_left, whole};
}

void limit_unpacked_size(const ByteRange& packed, std::uint64_t size, std::uint64_t limit) {
  if (size <= limit) return;
  packed.fail(0, fmt::format("an unpacked size of {} bytes is past the limit of {}",
                             format_count(size), format_count(limit)));
}

void unpack(Codec codec, const ByteRange& packed, std::optional<std::uint64_t> size,
            const Sink& sink) {
  const std::uint64_t most = size.value_or(most_bytes_held);
  limit_unpacked_size(packed, most, most_member_bytes);
  std::uint64_t total = 0;
  decode_as(codec, packed, most, [&](std::string_view piece) {
    total += piece.size();
    if (total > most) packed.fail(0, fmt::format("the data unpacks to over {} bytes", most));
    sink(piece);
  });
  if (size && total != size) {
    packed.fail(0, fmt::format("the data unpacks to {} bytes, not {}", total, *size));
  }
}

std::string unpack(Codec codec, const ByteRange& packed, std::optional<std::uint64_t> size) {
  limit_unpacked_size(packed, size.value_or(0), most_bytes_held);
  std::string bytes;
  unpack(codec, packed, size, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

}  // namespace unhash
