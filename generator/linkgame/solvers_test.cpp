// The solvers, on generated inputs.

#include <gtest/gtest.h>

#include "generator/common/testing.hpp"
#include "generator/linkgame/profiles.hpp"
#include "solvers/linkgame/plain.hpp"
#include "solvers/linkgame/reference.hpp"

namespace gavel::linkgame {
namespace {

TEST(LinkgameSolvers, AgreeOnEveryProfile) {
  for (const Profile& profile : profiles()) {
    for (const int size : {3, 8, 15, 25, 40, 70}) {
      const std::string input = generate_input(profile, size, size);
      EXPECT_EQ(solve(input), solve_plainly(input)) << profile.name << " at size " << size;
    }
  }
}

}  // namespace
}  // namespace gavel::linkgame
