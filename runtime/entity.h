// How to write an entity. See docs/entities.md for a worked example.
//
//   class Counter : public Entity<CounterState> {
//    public:
//     static constexpr std::string_view kKind = "counter";
//     using Commands = CommandList<Add>;
//     Result<Total> on(Turn& turn, const Add& add);
//   };
//
// An entity has no clock, disk or socket: it gets everything from its Turn. Its `state_` is saved
// with any turn that changes it, so it must stay small. All that grows belongs in rows.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <type_traits>

#include "runtime/turn.h"

namespace odeon {

class AnyEntity {
 public:
  virtual ~AnyEntity() = default;

  virtual Message& state() = 0;
  // Runs before the first turn, to build what the entity keeps in memory beside its state. It may
  // only read.
  virtual void activate(Turn& /*turn*/) {}
  // The size of what activate() and later turns have built, for the memory budget.
  virtual size_t derived_bytes() const { return 0; }
};

template <typename State>
class Entity : public AnyEntity {
 public:
  Message& state() final { return state_; }

 protected:
  State state_;
};

template <typename... Commands>
struct CommandList {};

// What the caller gets when `E` handles `Command`. A handler returns a Result or nothing.
template <typename E, typename Command>
using HandlerResult =
    decltype(std::declval<E&>().on(std::declval<Turn&>(), std::declval<const Command&>()));

template <typename E, typename Command>
using ReplyTo = typename std::conditional_t<std::is_void_v<HandlerResult<E, Command>>,
                                            Result<Nothing>, HandlerResult<E, Command>>::value_type;

// A class of entity with its types erased, which is how the runtime holds it.
struct Kind {
  using Handler = Result<std::string> (*)(AnyEntity&, Turn&, std::string_view body);

  std::function<std::unique_ptr<AnyEntity>()> make;
  std::map<std::string, Handler, std::less<>> handlers;
  std::string notice_command;
  std::string notice_body;
};

class Kinds {
 public:
  // Each `E` is made from a copy of `arguments`, such as its service's settings.
  template <typename E, typename... Arguments>
  void add(Arguments... arguments) {
    Kind& kind = kinds_[std::string{E::kKind}];
    kind.make = [arguments...] { return std::make_unique<E>(arguments...); };
    add_handlers<E>(kind, typename E::Commands{});
  }

  // For a setting that sleeping entities must act on, such as a greatest age. When `notice` differs
  // from the last that the stored entities of kind `E` had, each is woken to handle it, at least
  // once and at the rate of timers. They start out having had the empty one.
  template <typename E>
  void notify(const Message& notice) {
    Kind& kind = kinds_.at(std::string{E::kKind});
    kind.notice_command = command_name(notice);
    kind.notice_body = notice.SerializeAsString();
  }

  const auto& all() const { return kinds_; }

  const Kind* find(std::string_view name) const {
    const auto found = kinds_.find(name);
    return found == kinds_.end() ? nullptr : &found->second;
  }

 private:
  template <typename E, typename... Commands>
  static void add_handlers(Kind& kind, CommandList<Commands...> /*list*/) {
    (kind.handlers.emplace(Commands::descriptor()->name(), &handle<E, Commands>), ...);
  }

  template <typename E, typename Command>
  static Result<std::string> handle(AnyEntity& entity, Turn& turn, std::string_view body) {
    const auto command = decode<Command>(body);
    if constexpr (std::is_void_v<HandlerResult<E, Command>>) {
      static_cast<E&>(entity).on(turn, command);
      return std::string{};
    } else {
      auto result = static_cast<E&>(entity).on(turn, command);
      if (!result) return Refused{std::move(result.error())};
      return result->SerializeAsString();
    }
  }

  std::map<std::string, Kind, std::less<>> kinds_;
};

}  // namespace odeon
