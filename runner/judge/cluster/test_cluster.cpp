#include "runner/judge/cluster/test_cluster.hpp"

#include <algorithm>
#include <csignal>
#include <iostream>

#include "runner/base/text.hpp"

namespace gavel::testing {

std::string verdicts(const Graded& graded) {
  Words words(graded.submissions.size());
  std::ranges::transform(graded.submissions, words.begin(), &GradedSubmission::verdict);
  return join(words, " ");
}

std::string find_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  for (const std::string& folder : split(std::string("/usr/bin:/usr/sbin:") + (path != nullptr ? path : ""), ':')) {
    if (is_executable(fs::path(folder) / name)) return fs::path(folder) / name;
  }
  return {};
}

void ClusterTest::Machine::signal(int number) const { kill(worker->pid(), number); }

bool ClusterTest::Machine::logs(const std::string& text) const {
  return eventually([&] { return contains(worker->err(), text); });
}

std::size_t ClusterTest::Machine::times_logged(const std::string& text) const {
  const std::string log = worker->err();
  return std::ranges::count_if(split_lines(log), [&](std::string_view line) { return contains(line, text); });
}

void ClusterTest::SetUp() {
  server_program_ = find_program("nats-server");
  if (server_program_.empty()) GTEST_SKIP() << "nats-server is not installed";
  here.use_own_cache();
  write_sum_problem(here);
}

void ClusterTest::TearDown() {
  if (!HasFailure()) return;
  for (const Machine& machine : machines_) {
    if (machine.worker) std::cout << "A worker's log:\n" << machine.worker->err();
  }
}

void ClusterTest::start_server(const Words& options) {
  Words command{server_program_, "-a", "127.0.0.1", "-p", port_.empty() ? "-1" : port_, "-sd", here / "server"};
  command.insert(command.end(), options.begin(), options.end());
  server_.reset(new Running(here.start_program(command)));
  if (!eventually([&] { return contains(server_->err(), "Server is ready"); }))
    throw std::runtime_error(server_->err());
  const std::string log = server_->err();
  const std::string_view before = "client connections on 127.0.0.1:";
  port_ = std::to_string(std::stoi(log.substr(log.find(before) + before.size())));
}

void ClusterTest::signal_server(int number) const { kill(server_->pid(), number); }

std::unique_ptr<cluster::Link> ClusterTest::connect() const {
  return std::make_unique<cluster::Link>(cluster::parse_server(url()));
}

ClusterTest::Machine& ClusterTest::add_machine(const Words& programs) {
  Playground& playground = machines_.emplace_back().playground;
  playground.use_own_cache();
  playground.environment["PATH"] = playground / "path";
  fs::create_directory(playground / "path");
  for (const std::string& program : programs) fs::create_symlink(find_program(program), playground / "path" / program);
  return machines_.back();
}

void ClusterTest::start_worker(Machine& machine, const std::string& name, const Words& more) {
  Words arguments{"worker", "--cluster", url(), "--jobs", "1", "--verbose", "--name", name};
  arguments.insert(arguments.end(), more.begin(), more.end());
  machine.worker.reset(new Running(machine.playground.start(arguments)));
  eventually([&] { return machine.times_logged(" is ready at ") + machine.times_logged("error:") > 0; });
  if (machine.times_logged(" is ready at ") == 0) throw std::runtime_error(machine.worker->err());
}

ClusterTest::Machine& ClusterTest::add_worker(const std::string& name, const Words& programs) {
  Machine& machine = add_machine(programs);
  start_worker(machine, name);
  return machine;
}

std::unique_ptr<Running> ClusterTest::start_grading(Words arguments) const {
  arguments.insert(arguments.begin(), {"grade", "--json", "-", "--cluster", url()});
  return std::unique_ptr<Running>(new Running(here.start(arguments)));
}

void ClusterTest::write_class(const std::string& folder, int count, int milliseconds) const {
  const std::string nap = "if (a == 1) poll(0, 0, " + std::to_string(milliseconds) + "); printf(";
  for (int number = 1; number <= count; ++number) {
    here.write(
        folder + "/" + std::to_string(number) + ".c",
        "#include <poll.h>\n// " + folder + std::to_string(number) + "\n" + replace_all(kSumInC, "printf(", nap));
  }
}

}  // namespace gavel::testing
