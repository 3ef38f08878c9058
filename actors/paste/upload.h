// Finds the text in the body of an upload.
#pragma once

#include "runtime/result.h"

namespace odeon::paste {

// The one field of a multipart/form-data body (RFC 7578). Any other body is the text as it is,
// whatever its type says: `curl --data-binary` calls everything a form.
Result<std::string> uploaded_text(std::string_view content_type, std::string body);

}  // namespace odeon::paste
