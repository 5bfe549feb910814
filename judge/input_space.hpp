#pragma once

#include <atomic>

#include "gen/mutate/mutate.hpp"
#include "judge/helper.hpp"
#include "judge/test_case.hpp"

namespace lockstep {

/// The legal inputs of a problem. Every search gets its cases here, so that none can blame a
/// program for an input that another would refuse. Any worker may use it.
///
/// This class is the space of a format, or with none, of any text. Each other kind overrides what
/// it does differently. Those that run a helper throw BrokenHelper and Cancelled.
class InputSpace {
 public:
  explicit InputSpace(std::shared_ptr<const gen::Format> format) : format_(std::move(format)) {}
  InputSpace(const InputSpace&) = delete;
  InputSpace& operator=(const InputSpace&) = delete;
  virtual ~InputSpace() = default;

  /// What cuts a case into cells, which can be edited to shrink it. Null if cases are only text.
  const std::shared_ptr<const gen::Format>& format() const { return format_; }
  std::string describe(const Extent& extent) const {
    return lockstep::describe(format_.get(), extent);
  }

  /// The case of this recipe and seed, unless it is not legal.
  std::optional<TestCase> draw(const gen::Recipe& recipe, std::uint64_t seed,
                               const Deadline& deadline) const;
  /// A text from elsewhere as a case. Throws IllegalInput.
  virtual TestCase admit(std::string text, const std::string& name, const Deadline& deadline) const;

  /// Whether it can make cases, and not only admit them.
  virtual bool can_draw() const { return format_ != nullptr; }
  /// Whether recipes steer what is drawn. If not, only the seed does.
  virtual bool follows_recipes() const { return format_ != nullptr; }
  /// These two propose a case, which has yet to be vetted.
  virtual TestCase propose(const gen::Recipe& recipe, std::uint64_t seed,
                           const Deadline& deadline) const;
  virtual TestCase mutate(const TestCase& parent, Random& random,
                          const gen::MutationOptions& options, const Deadline& deadline) const;
  /// Says what rule beyond the format's the case breaks. If none, makes it what programs are to
  /// read.
  virtual std::optional<std::string> vet(TestCase& /*test*/, const Deadline& /*deadline*/) const {
    return std::nullopt;
  }
  /// The random draws that decide a case, if it came from some and all were caught.
  virtual std::shared_ptr<const Draws> draws_of(const TestCase& /*test*/,
                                                const Deadline& /*deadline*/) const {
    return nullptr;
  }
  /// Proposes the case of these draws, with more from `seed` if they run out. Nothing if there is
  /// none.
  virtual std::optional<TestCase> redraw(const Draws& /*draws*/, std::uint64_t /*seed*/,
                                         const Deadline& /*deadline*/) const {
    return std::nullopt;
  }
  /// Puts the helpers that vouch for a case on trial, before a program is blamed for it.
  virtual void audit(const TestCase& /*test*/, const Deadline& /*deadline*/) const {}
  /// Why the draws so far amount to next to nothing, if they do.
  virtual std::optional<std::string> starvation() const;
  virtual std::vector<Program> helpers() const { return {}; }

 private:
  struct Yield {
    std::atomic<std::uint64_t> legal = 0;
    std::atomic<std::uint64_t> refused = 0;
  };

  std::shared_ptr<const gen::Format> format_;
  mutable Yield all_;
  mutable Yield beyond_tiny_;
};

using InputSpacePtr = std::shared_ptr<const InputSpace>;

/// A space that does as another does, but for what it overrides.
class InputLayer : public InputSpace {
 public:
  InputLayer(InputSpacePtr inner, Helper helper)
      : InputSpace(inner->format()), inner_(std::move(inner)), helper_(std::move(helper)) {}
  InputLayer(InputSpacePtr inner, std::shared_ptr<const gen::Format> format)
      : InputSpace(std::move(format)), inner_(std::move(inner)) {}

  bool can_draw() const override { return inner_->can_draw(); }
  bool follows_recipes() const override { return inner_->follows_recipes(); }
  TestCase propose(const gen::Recipe& recipe, std::uint64_t seed,
                   const Deadline& deadline) const override {
    return follows_recipes() ? InputSpace::propose(recipe, seed, deadline)
                             : inner_->propose(recipe, seed, deadline);
  }
  TestCase mutate(const TestCase& parent, Random& random, const gen::MutationOptions& options,
                  const Deadline& deadline) const override {
    return follows_recipes() ? InputSpace::mutate(parent, random, options, deadline)
                             : inner_->mutate(parent, random, options, deadline);
  }
  std::optional<std::string> vet(TestCase& test, const Deadline& deadline) const override {
    return inner_->vet(test, deadline);
  }
  std::shared_ptr<const Draws> draws_of(const TestCase& test,
                                        const Deadline& deadline) const override {
    return inner_->draws_of(test, deadline);
  }
  std::optional<TestCase> redraw(const Draws& draws, std::uint64_t seed,
                                 const Deadline& deadline) const override {
    return inner_->redraw(draws, seed, deadline);
  }
  void audit(const TestCase& test, const Deadline& deadline) const override {
    inner_->audit(test, deadline);
  }
  std::optional<std::string> starvation() const override;
  std::vector<Program> helpers() const override;

 protected:
  const InputSpace& inner() const { return *inner_; }
  /// Requires that it has one.
  const Helper& helper() const { return *helper_; }

 private:
  InputSpacePtr inner_;
  std::optional<Helper> helper_;
};

/// The cases that a generator prints. They must fit the format of `inner`, if that has one.
InputSpacePtr with_generator(const InputSpacePtr& inner, Helper generator);

/// The cases of `inner` that a validator accepts.
InputSpacePtr with_validator(const InputSpacePtr& inner, Helper validator);

/// The cases of `inner` as an encoder prints them, say with each query XORed with the last answer.
InputSpacePtr with_encoder(const InputSpacePtr& inner, Helper encoder);

}  // namespace lockstep
