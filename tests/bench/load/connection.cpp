#include "load/connection.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "load/failure.h"

namespace odeon::load {
namespace {

constexpr size_t kLongestMessage = 16 * 1024;

constexpr std::string_view kUpgradeHeaders =
    "Upgrade: websocket\r\n"
    "Connection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

int checked(int result, const std::string& action) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), action);
  return result;
}

sockaddr_in parse_address(const std::string& text) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  const size_t colon = text.rfind(':');
  if (colon == std::string::npos ||
      inet_pton(AF_INET, text.substr(0, colon).c_str(), &address.sin_addr) != 1) {
    throw std::invalid_argument(text + " is not IPV4:PORT");
  }
  address.sin_port = htons(static_cast<uint16_t>(std::stoi(text.substr(colon + 1))));
  return address;
}

Failure closed() { return {Verdict::kMissing, "the server closed a connection"}; }

}  // namespace

Descriptor::Descriptor(int fd) : fd_(checked(fd, "cannot open a descriptor")) {}

Descriptor::~Descriptor() { close(fd_); }

Connection::Connection(const std::string& address, Opening opening, std::unique_ptr<Client> client,
                       const Descriptor& epoll)
    : socket_(socket(AF_INET, SOCK_STREAM, 0)),
      client_(std::move(client)),
      opening_(std::move(opening)) {
  const int fd = socket_.get();
  const int on = 1;
  checked(setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on), "TCP_NODELAY");
  // Closing with a reset leaves no port in TIME_WAIT for the next trial to step around.
  const linger reset{.l_onoff = 1, .l_linger = 0};
  checked(setsockopt(fd, SOL_SOCKET, SO_LINGER, &reset, sizeof reset), "SO_LINGER");

  const sockaddr_in server = parse_address(address);
  checked(connect(fd, reinterpret_cast<const sockaddr*>(&server), sizeof server),
          "cannot connect to " + address);
  epoll_event event{.events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, .data = {.ptr = this}};
  checked(epoll_ctl(epoll.get(), EPOLL_CTL_ADD, fd, &event), "epoll_ctl");

  output_ = fmt::format("GET {} HTTP/1.1\r\nHost: {}\r\n{}{}\r\n", opening_.path, address,
                        opening_.websocket ? kUpgradeHeaders : "", opening_.headers);
  flush();
}

void Connection::flush() {
  while (output_sent_ < output_.size()) {
    const ssize_t sent = send(socket_.get(), &output_[output_sent_], output_.size() - output_sent_,
                              MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && errno == EAGAIN) return;
    if (sent < 0) throw closed();
    output_sent_ += static_cast<size_t>(sent);
  }
  output_.clear();
  output_sent_ = 0;
}

void Connection::handle(uint32_t epoll_events, std::span<char> buffer) {
  for (bool more = (epoll_events & EPOLLIN) != 0; more;) more = receive(buffer);
  if ((epoll_events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR)) != 0) throw closed();
  flush();
}

bool Connection::receive(std::span<char> buffer) {
  const size_t kept = unfinished_.copy(buffer.data(), buffer.size());
  const std::span<char> room = buffer.subspan(kept);
  const ssize_t received = recv(socket_.get(), room.data(), room.size(), MSG_DONTWAIT);
  if (received < 0 && errno == EAGAIN) return false;
  if (received <= 0) throw closed();
  const Time now = Clock::now();

  std::span<char> bytes = buffer.first(kept + static_cast<size_t>(received));
  size_t stripped = kept;
  if (!accepted_) {
    bytes = bytes.subspan(take_response_head({bytes.data(), bytes.size()}));
    stripped = 0;
  }
  if (accepted_) {
    if (opening_.strips_frames) {
      bytes = bytes.first(stripped + stripper_.strip(bytes.subspan(stripped)));
    }
    bytes = bytes.subspan(client_->consume({bytes.data(), bytes.size()}, now, output_));
  }
  if (bytes.size() > kLongestMessage) throw Failure(Verdict::kWrong, "a message has no end");
  unfinished_.assign(bytes.data(), bytes.size());
  return static_cast<size_t>(received) == room.size();
}

size_t Connection::take_response_head(std::string_view bytes) {
  constexpr std::string_view kHeadEnd = "\r\n\r\n";
  const size_t end = bytes.find(kHeadEnd);
  if (end == std::string_view::npos) return 0;
  if (!bytes.starts_with(opening_.websocket ? "HTTP/1.1 101" : "HTTP/1.1 200")) {
    throw Failure(Verdict::kMissing, fmt::format("GET {} got {}", opening_.path, bytes));
  }
  accepted_ = true;
  output_ += opening_.greeting;
  return end + kHeadEnd.size();
}

}  // namespace odeon::load
