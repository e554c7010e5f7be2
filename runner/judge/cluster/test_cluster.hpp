#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <list>

#include "runner/judge/cluster/link.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {

// A real nats-server on loopback, and workers that each have a folder and a cache of their own. The test is skipped if
// there is no nats-server. The grading machine is `here`, with the problem "sum".
class ClusterTest : public ::testing::Test {
 protected:
  struct Machine {
    Playground playground;
    std::unique_ptr<Running> worker;

    void signal(int number) const;
    // Waits until its log holds the text, and says whether it came.
    bool logs(const std::string& text) const;
    std::size_t times_logged(const std::string& text) const;
  };

  void SetUp() override;
  // Prints the workers' logs if the test has failed.
  void TearDown() override;

  // Starts it on the port that it had before, if any. `options` takes the place of -js.
  void start_server(const Words& options = {"-js"});
  void signal_server(int number) const;
  void kill_server() { server_.reset(); }
  std::string url(const std::string& prefix = "nats://") const { return prefix + "127.0.0.1:" + port_; }
  std::unique_ptr<cluster::Link> connect() const;

  // A machine whose PATH holds these programs, and nothing else.
  Machine& add_machine(const Words& programs = {"gcc"});
  // Each waits until the worker is ready. It judges one job at a time.
  void start_worker(Machine& machine, const std::string& name, const Words& more = {});
  Machine& add_worker(const std::string& name, const Words& programs = {"gcc"});

  // These add --json and --cluster, which a later --cluster overrides.
  std::unique_ptr<Running> start_grading(Words arguments) const;
  Graded grade_on_cluster(const Words& arguments) const { return read_graded(start_grading(arguments)->wait()); }

  // Writes FOLDER/1.c and so on: right answers that sleep this long in their first test.
  void write_class(const std::string& folder, int count, int milliseconds) const;

  Playground here;

 private:
  std::string server_program_;
  std::string port_;
  std::unique_ptr<Running> server_;
  std::list<Machine> machines_;
};

// "AC AC WA".
std::string verdicts(const Graded& graded);

// Looks in /usr/bin and /usr/sbin, and then on the PATH. Empty if it is nowhere.
std::string find_program(const std::string& name);

}  // namespace gavel::testing
