#include "formats/sink.hpp"

#include <atomic>
#include <limits>
#include <memory>

#include <vector>

#include "support/parallel.hpp"

namespace bearings::formats {

void write_blocks(const Sink& sink, std::size_t blocks, std::size_t most_bytes, unsigned threads,
                  const BlockFormatter& format) {
  constexpr std::size_t abandoned = std::numeric_limits<std::size_t>::max();
  std::atomic<std::size_t> written = 0;
  std::vector<std::unique_ptr<char[]>> texts(threads);  // NOLINT(*-avoid-c-arrays): left untouched
  parallel_for(blocks, threads, [&](std::size_t block, unsigned worker) {
    try {
      auto& text = texts[worker];
      if (!text) text = std::make_unique_for_overwrite<char[]>(most_bytes);  // NOLINT(*-c-arrays)
      const char* end = format(block, text.get());
      spin_until([&] { return written >= block; });
      for (std::size_t seen = written; seen != block; seen = written) {
        if (seen == abandoned) return;
        written.wait(seen);
      }
      sink({text.get(), end});
      written.compare_exchange_strong(block, block + 1);
      written.notify_all();
    } catch (...) {
      written = abandoned;
      written.notify_all();
      throw;
    }
  });
}

}  // namespace bearings::formats
