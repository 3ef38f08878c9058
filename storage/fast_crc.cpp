// Debian builds RocksDB for any processor, so it works out the CRC of all that it logs or keeps in
// a blob file from tables. The linker sends those calls here, to a library that uses the
// instruction.

#include <isa-l/crc.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

// In place of rocksdb::crc32c::Extend.
uint32_t extend_crc(uint32_t crc, const char* data,
                    size_t size) asm("__wrap__ZN7rocksdb6crc32c6ExtendEjPKcm");

uint32_t extend_crc(uint32_t crc, const char* data, size_t size) {
  constexpr size_t kMostAtOnce = 1 << 30;
  auto* bytes = reinterpret_cast<unsigned char*>(const_cast<char*>(data));
  for (size_t done = 0; done < size; done += kMostAtOnce) {
    crc = ~crc32_iscsi(bytes + done, static_cast<int>(std::min(size - done, kMostAtOnce)), ~crc);
  }
  return crc;
}
