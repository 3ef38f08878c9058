// Reads comma-, semicolon- or tab-separated text as people save it. Failures throw
// std::runtime_error, with a text for whoever gave the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace odeon {

// The cells of each row. Empty rows are kept, so the first is row 1 of a spreadsheet, and so on.
using DelimitedRows = std::vector<std::vector<std::string>>;

// Of UTF-8, with or without a byte order mark.
DelimitedRows split_delimited(std::string_view text);

// The file as UTF-8. `encoding` is the value of the flag --encoding, and is empty for UTF-8.
std::string read_text_file(const std::filesystem::path& file, std::string encoding);

}  // namespace odeon
