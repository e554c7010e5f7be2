#include "runner/engine/doctor.hpp"

#include "runner/base/locations.hpp"

namespace gavel {
namespace {

LanguageHealth try_language(Box& box, Builder& builder, const Language& language) {
  LanguageHealth health{language.name, language.extensions.front()};
  try {
    const Toolchain& toolchain = builder.toolchain(language);
    health.state = LanguageHealth::State::broken;
    builder.require_working(box, language);
    health.detail = toolchain_version(language, toolchain);
    health.state = LanguageHealth::State::works;
  } catch (const JudgeError& error) {
    const std::string_view message = error.what();
    health.detail = message.substr(message.find(": ") + 2);
  }
  return health;
}

}  // namespace

Diagnosis doctor(const EngineOptions& options) {
  constexpr std::size_t kMostBoxes = 4;
  Builder builder(Languages::standard(options.languages), cache_folder());
  Sandbox sandbox(options.with_at_most(kMostBoxes).sandbox);
  const std::vector<Language>& languages = builder.languages().all();

  Diagnosis found{sandbox.layers(), std::vector<LanguageHealth>(languages.size())};
  found.layers.push_back(sandbox.fixed_addresses());
  sandbox.for_each(languages.size(), [&](Box& box, std::size_t index) {
    found.languages[index] = try_language(box, builder, languages[index]);
  });
  if (options.sandbox.confine) found.failure.catch_from([&] { sandbox.require_confinement(); });
  return found;
}

}  // namespace gavel
