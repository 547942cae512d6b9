#include <libdeflate.h>
#include <zlib.h>

#include <memory>

/// Takes the place of zlib's function, in which libBigWig would spend nearly all of its time. The
/// format is the same.
extern "C" int compress(Bytef* dest, uLongf* destLen,  // NOLINT(*-identifier-naming): as in zlib.h
                        const Bytef* source, uLong sourceLen) {  // NOLINT(*-identifier-naming)
  constexpr int level = 1;
  static const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>
      compressor(libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) return Z_MEM_ERROR;
  *destLen = libdeflate_zlib_compress(compressor.get(), source, sourceLen, dest, *destLen);
  return *destLen > 0 ? Z_OK : Z_BUF_ERROR;
}
