#include "formats/sink.hpp"

#include <memory>
#include <vector>

#include "support/parallel.hpp"
#include "support/turnstile.hpp"

namespace bearings::formats {

void write_blocks(const Sink& sink, std::size_t blocks, std::size_t most_bytes, unsigned threads,
                  const BlockFormatter& format) {
  Turnstile in_order;
  std::vector<std::unique_ptr<char[]>> texts(threads);  // NOLINT(*-avoid-c-arrays): left untouched
  parallel_for(blocks, threads, [&](std::size_t block, unsigned worker) {
    try {
      auto& text = texts[worker];
      if (!text) text = std::make_unique_for_overwrite<char[]>(most_bytes);  // NOLINT(*-c-arrays)
      const char* end = format(block, text.get());
      in_order.pass(block, [&] { sink({text.get(), end}); });
    } catch (...) {
      in_order.close();
      throw;
    }
  });
}

}  // namespace bearings::formats
