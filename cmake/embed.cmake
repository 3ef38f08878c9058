# Writes OUTPUT, a C++ file that defines embedded_files() as the files in FOLDER.

file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
set(count 0)
foreach(name ${names})
  # The hash is the file's ETag, and makes this source change whenever the file does.
  file(SHA256 ${FOLDER}/${name} hash)
  string(SUBSTRING ${hash} 0 24 hash)
  math(EXPR count "${count} + 1")
  set(symbol odeon_embedded_${count})
  string(APPEND data
         "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${FOLDER}/${name}\"\n"
         "${symbol}_end: .popsection)\");\n"
         "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
  string(APPEND rows "      {\"${name}\", \"${hash}\", {${symbol}, ${symbol}_end}},\n")
endforeach()

file(WRITE ${OUTPUT}
     "#include \"actors/bridge/embedded_files.h\"\n${data}"
     "std::vector<odeon::bridge::EmbeddedFile> odeon::bridge::embedded_files() {\n"
     "  return {\n${rows}  };\n}\n")
