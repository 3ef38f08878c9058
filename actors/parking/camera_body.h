// Makes an event of the JSON that a camera sends.
#pragma once

#include "actors/parking/options.h"
#include "actors/parking/parking.pb.h"
#include "runtime/result.h"

namespace odeon::parking {

// The id is the camera's own, or else one that a resend of this body would get too.
Result<Report> read_camera_body(std::string_view body, const Camera& camera,
                                const Options& options);

}  // namespace odeon::parking
