#include "formats/sink.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "support/parallel.hpp"
#include "support/turnstile.hpp"

namespace bearings::formats {

void write_blocks(const Sink& sink, std::size_t blocks, std::size_t most_bytes, unsigned threads,
                  const BlockFormatter& format) {
  threads = std::min(threads, most_writer_threads);
  using Bytes = char[];  // NOLINT(modernize-avoid-c-arrays): only the part in use is ever touched
  std::vector<std::unique_ptr<Bytes>> texts(threads);
  Turnstile in_order;
  parallel_for(blocks, threads, [&](std::size_t block, unsigned worker) {
    try {
      auto& text = texts[worker];
      if (!text) text = std::make_unique_for_overwrite<Bytes>(most_bytes);
      const char* end = format(block, text.get());
      in_order.pass(block, [&] { sink({text.get(), end}); });
    } catch (...) {
      in_order.close();
      throw;
    }
  });
}

}  // namespace bearings::formats
