// Every connection starts as HTTP, and may become one of the other two.
#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "actors/bridge/connection.h"
#include "actors/bridge/http_response.h"

namespace odeon::bridge {

using HttpRequest = boost::beast::http::request<boost::beast::http::string_body>;

void serve_http(Loop& loop, Line line);
void serve_websocket(Loop& loop, Line line, const HttpRequest& upgrade, Who who,
                     std::string address);
void serve_sse(Loop& loop, Line line, const TopicName& topic, Subscription::Wish wish,
               HttpManner manner);

}  // namespace odeon::bridge
